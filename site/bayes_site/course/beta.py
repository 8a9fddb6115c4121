"""The Beta model: any chance of heads from 0 to 1."""

from typing import Self

from bayes_py import Beta, Flips, predict_heads
from bayes_site.course.common.columns import why_flips_multiply
from bayes_site.course.common.handling import Dot, Handled, as_typed
from bayes_site.course.common.model import Step
from bayes_site.course.common.notating import coin_lines, literals
from bayes_site.course.common.quantities import Quantity, Term, given, root, within
from bayes_site.state.field import Texts
from bayes_site.state.fields.copies import COPIES, repeated_flips
from bayes_site.state.fields.flips import FLIPS_OR_COUNTS, FlipsField
from bayes_site.state.fields.simple import Shape
from bayes_site.state.inputs import Inputs, blame
from bayes_site.text.formulas import Math, equation, tex
from bayes_site.text.language import _
from bayes_site.text.names import renamable
from bayes_site.text.notation import chance, flips_in_words

A = Shape(
    "a",
    renamable("Prior a: pulls towards heads", "Prior a: pulls towards {outcome}"),
    "1",
    slider=(0.1, 50, 0.1),
)
B = Shape(
    "b",
    renamable("Prior b: pulls towards tails", "Prior b: pulls towards {outcome2}"),
    "1",
    slider=(0.1, 50, 0.1),
)
DATA = FlipsField("data", FLIPS_OR_COUNTS, "2H 8T")


class BetaModel(Handled):
    prior: Beta
    data: Flips
    posterior: Beta

    def __init__(self, a: Term, b: Term, flips: Flips, group: str = "") -> None:
        """`group` marks the mean's and the standard deviation's symbols, where there are two."""
        self.a0, self.b0 = a0, b0 = given(tex("a"), a), given(tex("b"), b)
        super().__init__(Beta(a0.value, b0.value), flips)
        self.heads, self.tails = given(tex("h"), flips.heads), given(tex("t"), flips.tails)
        self.a = Quantity(
            "a", tex("a_1"), a0 + self.heads, self.posterior.a, label=_("Posterior a"), style=None
        )
        self.b = Quantity(
            "b", tex("b_1"), b0 + self.tails, self.posterior.b, label=_("Posterior b"), style=None
        )
        self.strength = Quantity("", None, self.a + self.b, style=None)
        mu = tex(r"\mu_{<group>}", group=group) if group else tex(r"\mu")
        sigma = tex(r"\sigma_{<group>}", group=group) if group else tex(r"\sigma")
        self.mean = self.mean_by(mu, self.a / self.strength)
        self.sd = self.sd_by(sigma, root(self.mean * (1 - self.mean) / (self.strength + 1)))
        self.evidence = self.evidence_as(chance)

    @classmethod
    def of(cls, inputs: Inputs) -> Self:
        with blame(COPIES):
            flips = repeated_flips(inputs[DATA].data, inputs[COPIES])
        return cls(inputs[A], inputs[B], flips)

    def with_centre(self, mean: float) -> Texts:
        """As strong as before, or a little stronger if that spares it a spike at an end."""
        mean, a, b = min(max(mean, 0.02), 0.98), self.prior.a, self.prior.b
        strength = max(a + b, min(min(a, b, 1) / min(mean, 1 - mean), 5))
        return as_typed(4, a=mean * strength, b=(1 - mean) * strength)

    def with_width(self, sd: float) -> Texts:
        mean = self.prior.mean
        strength = max(mean * (1 - mean) / sd**2 - 1, 0.2)
        return as_typed(3, a=max(mean * strength, A.low), b=max((1 - mean) * strength, B.low))

    @staticmethod
    def dots(inputs: Inputs) -> list[Dot]:
        flips, label = inputs[DATA].data, _("The proportion in the data")
        if not (flips.n and DATA.is_plain(inputs)):
            return []
        return [Dot(flips.heads / flips.n, label, flips_in_words(flips), 1 / flips.n)]

    @staticmethod
    def with_dot(inputs: Inputs, place: int, value: float) -> Texts:
        n = inputs[DATA].data.n
        heads = round(value * n)
        return DATA.counting(inputs.texts, Flips(heads=heads, tails=n - heads))

    def notation(self, inputs: Inputs) -> list[str]:
        prior = f"theta ~ Beta({literals([self.prior.a, self.prior.b])})"
        return [prior, *coin_lines(self.data, inputs)]

    def then(self, flips: Flips) -> "BetaModel":
        """The next update, whose prior is this one's posterior."""
        return BetaModel(self.a, self.b, flips)

    @property
    def steps(self) -> list[Step]:
        before = _kernel(self.prior.a - 1, self.prior.b - 1)
        after = _kernel(self.posterior.a - 1, self.posterior.b - 1)
        fit = equation(tex(r"p(D \mid \theta)"), _kernel(self.data.heads, self.data.tails))
        return self.conjugate_steps(
            tex(r"p(\theta) \propto <x>", x=before),
            Step(why_flips_multiply(self.data), [fit]),
            tex(r"p(\theta \mid D) \propto <x>", x=after),
            [self.a, self.b],
        )

    def peak(self) -> tuple[Quantity, Step]:
        """The mode, where a and b are both above 1."""
        mode = Quantity(
            "mode",
            tex(r"\hat\theta"),
            (self.a - 1) / (self.strength - 2),
            self.posterior.modes[0],
            label=_("Posterior mode"),
            style=within(self.posterior),
        )
        return mode, Step(_("The mode is where the density is highest."), [mode])

    def two_more(self) -> tuple[Quantity, Quantity, Step]:
        """The chance of a second success after a first, and the chance of both."""
        second = Quantity(
            "then",
            tex(r"P(S_2 \mid S_1)"),
            (self.a + 1) / (self.strength + 1),
            self.posterior.update(Flips("H")).mean,
            label=_("If it does, so does the one after"),
        )
        both = Quantity(
            "both",
            tex("P(S_1, S_2)"),
            self.mean * second,
            predict_heads(self.posterior, 2)[2],
            label=_("Both succeed"),
        )
        why = _("A success adds one to a before the second trial. Multiply the two probabilities.")
        return second, both, Step(why, [second, both])


def _kernel(a: float, b: float) -> Math:
    return tex(r"\theta^{<a>} (1 - \theta)^{<b>}", a=a, b=b)
