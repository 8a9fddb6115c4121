"""The noisy channel: a Normal prior and normal noise."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Self

from bayes_py import Measurements, Normal
from bayes_site.course.common.handling import Dot, Handled, as_typed
from bayes_site.course.common.model import Step
from bayes_site.course.common.notating import MOST_LISTED, literal, literals
from bayes_site.course.common.quantities import Quantity, Real, given, root
from bayes_site.course.common.readings import mean_of
from bayes_site.state.field import Texts
from bayes_site.state.fields.copies import COPIES, repeated_numbers
from bayes_site.state.fields.measurements import MeasurementsField
from bayes_site.state.fields.secret import Hidden
from bayes_site.state.fields.simple import Number
from bayes_site.state.inputs import Inputs, blame
from bayes_site.text.formulas import tex
from bayes_site.text.language import N_, _, listed
from bayes_site.text.names import renamable
from bayes_site.text.notation import magnitude, number, typed

MU0 = Number("mu0", N_("Prior mean μ₀"), "5", slider=(-10, 20, 0.1))
SIGMA0 = Number("sigma0", N_("Prior standard deviation σ₀"), "1", 1e-50, slider=(0.1, 10, 0.1))
SIGMA = Number("sigma", N_("Noise standard deviation σ"), "2", 1e-50, slider=(0.1, 10, 0.1))
DATA = MeasurementsField("data", renamable("Readings", "Readings of {outcome}"), "3.1 7.9 7.0")


class Channel(Handled):
    prior: Normal
    data: Measurements
    posterior: Normal

    def __init__(
        self, mu0: Real, sigma0: Real, sigma: Real, data: Measurements, exact: Sequence[Fraction]
    ) -> None:
        """`exact` is the readings, or their mean, as they were typed."""
        super().__init__(Normal(float(mu0), float(sigma0)), data.with_sd(float(sigma)))
        self.mu0, self.sigma0 = given(tex(r"\mu_0"), mu0), given(tex(r"\sigma_0"), sigma0)
        self.sigma, self.n = given(tex(r"\sigma"), sigma), given(tex("n"), data.n)
        self.m = mean_of(data, exact, self.posterior.sd)
        self.w0 = Quantity("w0", tex("w_0"), 1 / self.sigma0**2, label=_("Precision of the prior"))
        self.w = Quantity("w", tex("w"), self.n / self.sigma**2, label=_("Precision of the data"))
        self.precision = Quantity(
            "precision",
            tex("w_1"),
            self.w0 + self.w,
            self.posterior.sd**-2,
            label=_("Posterior precision"),
        )
        self.weighted = self.w0 * self.mu0 + self.w * self.m
        self.mean = self.mean_by(tex(r"\mu_1"), self.weighted / self.precision)
        self.sd = self.sd_by(tex(r"\sigma_1"), root(1 / self.precision))
        self.evidence = self.evidence_as(magnitude)

    @classmethod
    def of(cls, inputs: Inputs) -> Self:
        with blame(COPIES):
            reading = repeated_numbers(inputs[DATA], inputs[COPIES])
        return cls(inputs[MU0], inputs[SIGMA0], inputs[SIGMA], reading.data, reading.exact)

    def with_centre(self, mean: float) -> Texts:
        return as_typed(15, mu0=mean)

    def with_width(self, sd: float) -> Texts:
        return as_typed(3, sigma0=sd)

    @staticmethod
    def dots(inputs: Inputs) -> list[Dot]:
        values = enumerate(DATA.movable(inputs), 1)
        return [Dot(x, _("Reading {n}", n=n), number(x, 8).text) for n, x in values]

    @staticmethod
    def with_dot(inputs: Inputs, place: int, value: float) -> Texts:
        return DATA.replacing(inputs, place, value)

    def notation(self, inputs: Inputs) -> list[str]:
        data, sigma = self.data, literal(self.sigma.value)
        seen = (
            [
                f"average ~ Normal(theta, {sigma} / sqrt({data.n}))",
                f"average = {literal(data.mean)}",
            ]
            if data.n
            else []
        )
        if data.values and data.n <= MOST_LISTED:
            seen = [f"reading ~ Normal(theta, {sigma})", f"reading = {literals(data.values)}"]
        prior = f"theta ~ Normal({literals([self.prior.mean, self.prior.sd])})"
        return [prior, *seen, f"next ~ Normal(theta, {sigma})", "θ = theta"]

    @property
    def steps(self) -> list[Step]:
        if not self.data.n:
            return [Step(_("With no data, the posterior is the prior."))]
        parameters = listed([self.mean.shown().text, self.sd.shown().text])
        return [
            Step(
                _("The readings matter only through their number, n, and their mean, m."),
                [self.n, self.m],
            ),
            Step(
                _("Precision is one over variance. Find the prior’s, and that of m."),
                [self.w0, self.w],
            ),
            Step(_("The precisions add up to the posterior’s."), [self.precision, self.sd]),
            Step(
                _("The posterior mean is the average of μ₀ and m, weighted by those precisions."),
                [self.mean],
            ),
            Step(
                _(
                    "So the posterior is {posterior}, by mean and standard deviation.",
                    posterior=f"Normal({parameters})",
                )
            ),
        ]


def _as_measured(belief: Normal, finest: float, count: int, luck: int) -> list[float]:
    """Draws, rounded as an instrument would show them."""
    decimals = 1 - math.floor(math.log10(finest))
    return [round(x, decimals) for x in belief.draws(count, luck)]


def draw_signal(inputs: Inputs, luck: int) -> float:
    prior = Normal(float(inputs[MU0]), float(inputs[SIGMA0]))
    return _as_measured(prior, prior.sd / 10, 1, luck)[0]


def send(inputs: Inputs, signal: float, count: int, luck: int) -> Texts:
    noisy = Normal(signal, float(inputs[SIGMA]))
    readings = _as_measured(noisy, noisy.sd, count, luck)
    return DATA.adding(inputs, " ".join(typed(x, 15) for x in readings))


HIDDEN = Hidden(
    "hidden",
    renamable("Draw a hidden signal", "Draw a hidden θ"),
    data=DATA,
    choose=draw_signal,
    observe=send,
    observe_labels=(renamable("Send", "Observe"), renamable("Send 10", "Observe 10")),
    revelation=renamable("The hidden signal is {value}.", "The hidden θ is {value}."),
)
