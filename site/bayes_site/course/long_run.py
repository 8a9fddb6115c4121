"""The long run: the proportion settles, and the posterior narrows around it."""

import random
from typing import NamedTuple, Self

from bayes_py import Beta, Flips
from bayes_py.work import Work, finish
from bayes_site.course.beta import BetaModel
from bayes_site.course.common.model import Step
from bayes_site.course.common.quantities import Quantity, Real, given, within
from bayes_site.course.repeats import EXPERIMENTS
from bayes_site.state.fields.simple import Choice, Number, Rounds, Seed, Whole
from bayes_site.state.inputs import Inputs
from bayes_site.text.formulas import tex
from bayes_site.text.language import N_, _
from bayes_site.text.names import renamable

THETA = Number(
    "theta",
    renamable("True chance of heads θ", "True θ"),
    "0.5",
    0,
    1,
    slider=(0, 1, 0.01),
    percent=True,
)
FLIPS = Whole(
    "n",
    renamable("Flips in the long run", "Observations in the long run"),
    "1000",
    2,
    2_000_000,
    slider=(10, 5000, 10),
)
SEED = Seed("seed", N_("Seed"), "89")
EACH = Whole(
    "each",
    renamable("Flips in each experiment", "Observations in each experiment"),
    "10",
    1,
    500,
    slider=(1, 200, 1),
)
SHOWN = Rounds("experiments", N_("Experiments"), str(EXPERIMENTS), 1, EXPERIMENTS)
TRUTH = Choice(
    "truth",
    N_("In the experiments, θ is"),
    "same",
    {"same": N_("Always the same"), "drawn": N_("Drawn from the prior each time")},
)
PROPORTION = renamable("Proportion of heads", "Proportion of {outcome}", "Proportion")


class Record(NamedTuple):
    """A simulated run."""

    heads: dict[int, int]  # after so many flips, in rising order
    opening: str  # its first flips

    def flips(self, count: int) -> Flips:
        return Flips(heads=self.heads[count], tails=count - self.heads[count])

    def posterior(self, count: int) -> Beta:
        return Beta(1, 1).update(self.flips(count))


def milestones(n: int) -> list[int]:
    return sorted({min(10**i, n) for i in range(1, 8)})


def simulate(theta: float, n: int, seed: int) -> Work[Record]:
    """The run is looked at ever less often, to suit a logarithmic axis."""
    heads: dict[int, int] = {}
    source, opening, done = random.Random(seed), "", 0
    for stop in sorted({*(round(n ** (i / 200)) for i in range(201)), *milestones(n)}):
        batch = Flips.simulate(theta, stop - done, source)
        heads[stop], done = heads.get(done, 0) + batch.heads, stop
        opening += (batch.sequence or "")[: 10 - len(opening)]
        yield stop / n / 2
    return Record(heads, opening)


def _simulate(inputs: Inputs) -> Work[Record]:
    return simulate(float(inputs[THETA]), inputs[FLIPS], inputs[SEED])


def simulated(inputs: Inputs) -> Work[Record]:
    return inputs.derive(_simulate, [THETA, FLIPS, SEED])


class LongRun(BetaModel):
    """A flat prior with all the flips of a run."""

    ending = ""

    def __init__(self, theta: Real, seed: int, flips: Flips) -> None:
        super().__init__(1, 1, flips)
        self.theta, self.seed, self.n = given(tex(r"\theta"), theta), seed, given(tex("n"), flips.n)
        self.heads.name, self.heads.code = "heads", "data.heads"
        self.proportion = Quantity(
            "proportion",
            tex("f"),
            self.heads / self.n,
            label=_(PROPORTION),
            code="data.heads / data.n",
            style=within(self.posterior) if flips.heads and flips.tails else None,
        )

    @classmethod
    def of(cls, inputs: Inputs) -> Self:
        record = finish(simulated(inputs))
        return cls(inputs[THETA], inputs[SEED], record.flips(inputs[FLIPS]))

    @property
    def steps(self) -> list[Step]:
        return [
            Step(
                _(
                    renamable(
                        "The proportion is the share of heads so far.",
                        "The proportion is the share of “{outcome}” so far.",
                    )
                ),
                [self.proportion],
            ),
            Step(
                _(
                    renamable(
                        "A flat prior is Beta(1, 1). Heads add to a, and tails add to b.",
                        "A flat prior is Beta(1, 1). Each “{outcome}” adds one to a, and each "
                        "“{outcome2}” adds one to b.",
                    )
                ),
                [self.a, self.b],
            ),
            super().steps[-1],
        ]

    def later(self, count: int) -> tuple[Quantity, Step]:
        """The proportion to expect after so many more flips, for one who knows θ."""
        more = given(tex("m"), count)
        expected = Quantity(
            "later",
            tex("f_1"),
            (self.heads + more * self.theta) / (self.n + more),
            label=_("Expected proportion over all the flips"),
        )
        why = _("The coin has no memory: m more flips are expected to add mθ heads.")
        return expected, Step(why, [expected])

    @property
    def results(self) -> list[Quantity]:
        return [self.heads, self.proportion, *super().results]

    @property
    def setup(self) -> list[str]:
        source = f"random.Random({self.seed})"
        return [
            "import random",
            f"data = Flips.simulate({self.theta.value}, {self.data.n}, {source})",
            "posterior = Beta(1, 1).update(data)",
        ]
