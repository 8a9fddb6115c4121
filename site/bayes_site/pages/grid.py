"""A grid of hypotheses under a prior of any shape."""

import math
from collections.abc import Callable
from functools import partial

from htpy import Node, p

from bayes_py import Discrete
from bayes_py.work import Work
from bayes_site.charts.beliefs import stem_plot
from bayes_site.fields.base import Inputs, blame
from bayes_site.fields.flips import FlipsField
from bayes_site.fields.simple import Choice, Whole
from bayes_site.fields.sketch import Sketch, height_at
from bayes_site.language import N_, _, first_few, listed, rich
from bayes_site.notation import chance, magnitude, number
from bayes_site.page import Example, Fold, Page, Report
from bayes_site.parts.model import Model, five_columns, mean_and_sd
from bayes_site.parts.python import as_python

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
DATA = FlipsField("data", N_("Flips, or their counts"), "3H 9T")

SHAPES: dict[str, Callable[[float], float]] = {
    "triangle": lambda theta: min(theta, 1 - theta),
    "flat": lambda theta: 1.0,
    "humps": lambda theta: math.sin(2 * math.pi * theta) ** 2 + 0.01,
}
FORMULAS = {  # the same shapes, as the Python that is shown
    "triangle": "min(x, 1 - x)",
    "flat": "1",
    "humps": "math.sin(2 * math.pi * x) ** 2 + 0.01",
    "drawn": "np.interp(10 * x, range(11), heights)",
}
_OPEN_ROWS = 12


def model(inputs: Inputs) -> Model:
    n, drawn = int(inputs[POINTS]), inputs[SHAPE] == "drawn"
    height = partial(height_at, inputs[SKETCH]) if drawn else SHAPES[inputs[SHAPE]]
    thetas = (i / (n + 1) for i in range(1, n + 1))
    with blame(SKETCH):
        return Model(Discrete({theta: height(theta) for theta in thetas}), inputs[DATA].data)


def compute(inputs: Inputs) -> Work[Report]:
    problem = model(inputs)
    prior, flips = problem.prior, problem.data
    yield 0.2
    posterior, thetas = problem.posterior, list(prior)
    best = posterior.modes
    yield 0.4
    evidence = chance(prior.log_evidence(flips), 6)
    peak = rich(
        N_("The points θ = {theta} tie, each with probability {posterior}.")
        if best[1:]
        else N_("The most probable point is θ = {theta}, with probability {posterior}."),
        theta=listed(first_few([number(theta).text for theta in best[:6]])),
        posterior=chance(posterior.logs[best[0]]),
    )
    summary = rich(
        "The posterior mean is {mean}, with standard deviation {sd}, and the evidence is "
        "{evidence}.",
        evidence=evidence.named("evidence") if len(prior) > _OPEN_ROWS else evidence,
        **mean_and_sd(posterior),
    )
    yield 0.6
    logs = list(map(flips.log_likelihood, thetas))
    # Likelihoods too small for an axis are drawn as multiples of their largest.
    unit = max(logs) if max(logs) < -200 else 0
    label = (
        _("Likelihood, in units of {unit}", unit=magnitude(unit, 2)) if unit else _("Likelihood")
    )
    yield 0.8
    plots = [
        stem_plot(thetas, list(prior.values()), "prior", _("Prior")),
        stem_plot(thetas, [math.exp(x - unit) for x in logs], "likelihood", label),
        stem_plot(thetas, list(posterior.values()), "posterior", _("Posterior")),
    ]
    return Report(
        p[peak, " ", summary],
        plots,
        len(prior) <= _OPEN_ROWS and five_columns(prior, flips, "θ", 6),
    )


def long_table(inputs: Inputs) -> Node:
    problem = model(inputs)
    if len(problem.prior) <= _OPEN_ROWS:
        return None  # the table is already on show, and the style sheet hides this fold
    return five_columns(problem.prior, problem.data, "θ", 6)


def code(inputs: Inputs) -> list[str]:
    n, shape = inputs[POINTS], inputs[SHAPE]
    heights = [f"import numpy as np\nheights = {inputs[SKETCH]}"] if shape == "drawn" else []
    return [
        *(["import math"] if shape == "humps" else heights),
        f"points = [i / {n + 1} for i in range(1, {n + 1})]",
        f"prior = Discrete.grid(lambda x: {FORMULAS[shape]}, points)",
        f"posterior = prior.update({inputs[DATA].data!r})",
        "print(posterior.mean, posterior.sd)\nposterior.plot()",
    ]


PAGE = Page(
    order=120,
    title=N_("Grid"),
    question=N_("What if your prior has a shape that no formula gives?"),
    compute=compute,
    fields=[POINTS, SHAPE, SKETCH, DATA],
    examples=[
        Example(N_("3 points, 3 of 12"), {}),
        Example(N_("3 points, 1 of 12"), {"data": "1H 11T"}),
        Example(N_("63 points, 3 of 12"), {"n": "63"}),
        Example(N_("63 points, 1 of 12"), {"n": "63", "data": "1H 11T"}),
        Example(N_("Draw your own"), {"n": "63", "shape": "drawn"}),
    ],
    idea=[
        N_(
            "Put n evenly spaced values, θ = i/(n + 1), in a box, weighted by any shape that you "
            "like. The update is then the coin box’s: multiply stem by stem, and divide by the sum."
        ),
        N_(
            "A finer grid comes ever closer to the continuous answer. The evidence here is that of "
            "the flips in their order, so it has no binomial coefficient."
        ),
    ],
    folds=[Fold("table", N_("The table of a large grid"), long_table), as_python(code)],
)
