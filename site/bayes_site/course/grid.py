"""A grid of hypotheses under a prior of any shape."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, Self

from bayes_py import Discrete, Flips
from bayes_site.course.common.columns import CoinColumns
from bayes_site.course.common.model import Step
from bayes_site.course.common.notating import coin_lines, literal
from bayes_site.course.common.quantities import Term
from bayes_site.state.fields.flips import FLIPS_OR_COUNTS, FlipsField
from bayes_site.state.fields.simple import Choice, Whole
from bayes_site.state.fields.sketch import HANDLES, Sketch
from bayes_site.state.inputs import Inputs, blame
from bayes_site.text.language import N_


class PriorShape(NamedTuple):
    height: Callable[[Any], Any]  # of a float or, exactly where it can, of a fraction
    code: str  # the same function of x, in Python
    formula: str  # and of theta, in the model notation
    needs: str = ""


SHAPES = {
    "triangle": PriorShape(lambda x: min(x, 1 - x), "min(x, 1 - x)", "min(theta, 1 - theta)"),
    "flat": PriorShape(lambda x: 1, "1", "1"),
    "humps": PriorShape(
        lambda x: math.sin(2 * math.pi * x) ** 2 + 0.01,
        "math.sin(2 * math.pi * x) ** 2 + 0.01",
        "sin(2 * pi * theta)^2 + 0.01",
        "import math",
    ),
}

POINTS = Whole("n", N_("Points on the grid"), "3", 1, 20_000, slider=(1, 200, 1))
SHAPE = Choice(
    "shape",
    N_("Shape of the prior"),
    "triangle",
    {
        "triangle": N_("Triangular"),
        "flat": N_("Flat"),
        "humps": N_("Two humps"),
        "drawn": N_("Drawn"),
    },
)
SKETCH = Sketch(
    "heights", N_("Draw the prior"), "5 20 60 90 60 25 15 30 45 25 5", when=("shape", "drawn")
)
DATA = FlipsField("data", FLIPS_OR_COUNTS, "3H 9T")


def drawn(heights: Sequence[Fraction]) -> PriorShape:
    floats = list(map(float, heights))

    def height(x: Any) -> Any:
        corners: Sequence[Any] = heights if isinstance(x, Fraction) else floats
        place, share = divmod(x * (HANDLES - 1), 1)
        return corners[int(place)] * (1 - share) + corners[int(place) + 1] * share

    code = f"np.interp({HANDLES - 1} * x, range({HANDLES}), heights)"
    peaks = (
        f"{literal(h)} * max(0, 1 - abs({HANDLES - 1} * theta - {i}))" for i, h in enumerate(floats)
    )
    return PriorShape(height, code, " + ".join(peaks), f"import numpy as np\nheights = {floats}")


class Grid(CoinColumns):
    ending = "posterior.plot()"

    def __init__(self, n: int, shape: PriorShape, flips: Flips) -> None:
        self.n, self.shape = n, shape
        thetas = (i / (n + 1) for i in range(1, n + 1))
        super().__init__(Discrete({theta: float(shape.height(theta)) for theta in thetas}), flips)

    @classmethod
    def of(cls, inputs: Inputs) -> Self:
        shape = drawn(inputs[SKETCH]) if inputs[SHAPE] == "drawn" else SHAPES[inputs[SHAPE]]
        with blame(SKETCH):
            return cls(inputs[POINTS], shape, inputs[DATA].data)

    def notation(self, inputs: Inputs) -> list[str]:
        step, last = f"1/{self.n + 1}", f"{self.n}/{self.n + 1}"
        prior = f"theta ~ Discrete({step}..{last} by {step}, {self.shape.formula})"
        return [prior, *coin_lines(self.data, inputs)]

    def theta(self, i: int) -> Fraction:
        return Fraction(i + 1, self.n + 1)

    def weight(self, i: int) -> Term:
        height: Term = self.shape.height(self.theta(i))
        return height

    @property
    def steps(self) -> list[Step]:
        return [*super().steps, self.averaging]

    @property
    def setup(self) -> list[str]:
        return [
            self.shape.needs,
            f"points = [i / {self.n + 1} for i in range(1, {self.n + 1})]",
            f"prior = Discrete.grid(lambda x: {self.shape.code}, points)",
            *super().setup[1:],
        ]
