"""Two proportions: an A/B test."""

from functools import cache
from typing import Self

from bayes_py import BayesError, Difference, Flips
from bayes_py.inference.compare import log_prob_greater
from bayes_site.course.beta import BetaModel
from bayes_site.course.common.model import Model, Step, interval_ends
from bayes_site.course.common.notating import literals
from bayes_site.course.common.quantities import Quantity, Real, as_width, from_log, root, within
from bayes_site.state.fields.arms import FirstArm, SecondArm
from bayes_site.state.fields.simple import Shape
from bayes_site.state.inputs import Inputs, Refusal
from bayes_site.text.formulas import equation, tex
from bayes_site.text.language import N_, _
from bayes_site.text.names import renamable

HINT = N_("12 of 100, or 1 0 0 1")
A = Shape("a", N_("Prior a, for both"), "1", slider=(0.1, 50, 0.1))
B = Shape("b", N_("Prior b, for both"), "1", slider=(0.1, 50, 0.1))
EXAMPLES = [("12/100", "21/100"), ("120/1000", "210/1000"), ("48/1000", "52/1000")]
OF_A, OF_B = zip(*EXAMPLES, strict=True)
FIRST = FirstArm(
    "data",
    renamable("Successes of A", "“{outcome}” in A"),
    OF_A[0],
    HINT,
    other="data2",
    examples=OF_A,
)
SECOND = SecondArm(
    "data2",
    renamable("Successes of B", "“{outcome}” in B"),
    OF_B[0],
    HINT,
    other="data",
    first=FIRST,
    examples=OF_B,
)


class TwoProportions(Model):
    def __init__(self, a: Real, b: Real, first: Flips, second: Flips) -> None:
        self.groups = {"A": BetaModel(a, b, first, "A"), "B": BetaModel(a, b, second, "B")}
        of_a, of_b = self.groups.values()
        self.difference = difference = Difference(of_b.posterior, of_a.posterior)
        self.mean = Quantity(
            "posterior-mean",
            tex(r"\mu"),
            of_b.mean - of_a.mean,
            difference.mean,
            label=_("Mean of B − A"),
            code="difference.mean",
            style=within(difference),
        )
        self.sd = Quantity(
            "posterior-sd",
            tex(r"\sigma"),
            root(of_a.sd**2 + of_b.sd**2),
            difference.sd,
            label=_("Standard deviation of B − A"),
            code="difference.sd",
            style=as_width,
        )
        self.ends = interval_ends(difference, "difference")
        log_greater = cache(lambda: log_prob_greater(of_b.posterior, of_a.posterior))
        self.greater = from_log(
            "prob-greater", tex("P(B > A)"), None, log_greater, code="prob_greater(b, a)"
        )

    @classmethod
    def of(cls, inputs: Inputs) -> Self:
        if groups := inputs[FIRST].groups:
            return cls(inputs[A], inputs[B], *groups.values())
        for arm in (FIRST, SECOND):
            if arm.is_lacking(inputs.texts):
                raise Refusal(arm, BayesError("Give your own data for this group too."))
        return cls(inputs[A], inputs[B], inputs[FIRST].data, inputs[SECOND].data)

    def notation(self, inputs: Inputs) -> list[str]:
        lines = []
        for name, group in zip("ab", self.groups.values(), strict=True):
            lines += [
                f"{name} ~ Beta({literals([group.prior.a, group.prior.b])})",
                f"successes_{name} ~ Binomial({group.data.n}, {name})",
                f"successes_{name} = {group.data.heads}",
            ]
        return lines

    @property
    def steps(self) -> list[Step]:
        updates = [
            Step(_("Update {group} on its own data.", group=name), [x.a, x.b, x.mean, x.sd])
            for name, x in self.groups.items()
        ]
        integral = tex(r"\int_0^1 p_A(\theta) P(B > \theta) d\theta")
        return [
            *updates,
            Step(_("The mean of a difference is the difference of the means."), [self.mean]),
            Step(_("The two are independent, so their variances add."), [self.sd]),
            Step(
                _(
                    "For each value of A, take the probability that B is above it, and average "
                    "over A. This is integrated numerically."
                ),
                [equation(tex("P(B > A)"), integral, self.greater.shown())],
            ),
        ]

    @property
    def results(self) -> list[Quantity]:
        return [self.greater, self.mean, self.sd, *self.ends]

    @property
    def setup(self) -> list[str]:
        first, second = self.groups.values()
        return [
            f"prior = {first.prior!r}",
            f"a = prior.update({first.data!r})",
            f"b = prior.update({second.data!r})",
            "difference = Difference(b, a)",
        ]
