"""A mean when the spread is unknown too: Student's t."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, Self

from bayes_py import Measurements, NormalInvChi2, StudentT
from bayes_site.course.common.model import Step, Update, interval_ends
from bayes_site.course.common.notating import literal
from bayes_site.course.common.quantities import Formula, Quantity, Real, given, root, within
from bayes_site.course.common.readings import mean_of, spread_of
from bayes_site.state.fields.measurements import MeasurementsField
from bayes_site.state.fields.simple import Choice, Number, Shape
from bayes_site.state.inputs import Inputs, blame
from bayes_site.text.formulas import Math, tex
from bayes_site.text.language import N_, _
from bayes_site.text.names import renamable

PRIOR = Choice(
    "prior", N_("Prior"), "reference", {"reference": N_("Reference"), "conjugate": N_("Conjugate")}
)
OWN = ("prior", "conjugate")
MU0 = Number("mu0", N_("Guess at the mean μ₀"), "10", when=OWN)
KAPPA = Shape("kappa", N_("That guess is worth κ₀ readings"), "1", slider=(0.1, 30, 0.1), when=OWN)
VARIANCE = Number("variance", N_("Guess at the variance σ₀²"), "1", 1e-50, when=OWN)
NU = Shape("nu", N_("That guess is worth ν₀ readings"), "1", slider=(0.1, 30, 0.1), when=OWN)
DATA = MeasurementsField(
    "data",
    renamable("Readings", "Readings of {outcome}"),
    "9.2 11.4 10.1 12.3 9.8 10.9",
    hint=N_("3.1 7.9 7.0, or n=3 mean=6 sd=2.5"),
)


class Guesses(NamedTuple):
    """A conjugate prior."""

    mean: Real
    kappa: Real
    nu: Real
    variance: Real


class UnknownSpread(Update):
    symbol, unknown = "μ", "mu"
    belief_code = "posterior.mu"
    ending = "posterior.mu.plot()"
    prior: NormalInvChi2
    data: Measurements
    posterior: NormalInvChi2

    def __init__(
        self, guesses: Guesses | None, data: Measurements, exact: Sequence[Fraction]
    ) -> None:
        """Without guesses, the prior is the reference one."""
        prior = NormalInvChi2(*map(float, guesses)) if guesses else NormalInvChi2.reference()
        super().__init__(prior, data)
        after, mu = self.posterior, self.belief
        self.n, self.m = given(tex("n"), data.n), mean_of(data, exact, mu.scale)
        self.s = spread_of(data, exact, self.m)

        def parameter(name: str, symbol: Math, formula: Formula, label: str) -> Quantity:
            return Quantity(name, symbol, formula, getattr(after, name), label=label, style=None)

        n, m, s = self.n, self.m, self.s
        mu0, kappa0, nu0, variance0 = self._prior_quantities(guesses or Guesses(0, 0, 0, 0))
        self.kappa = parameter(
            "kappa", tex(r"\kappa_1"), kappa0 + n if guesses else n, _("Posterior κ₁")
        )
        self.nu = parameter(
            "nu", tex(r"\nu_1"), nu0 + n if guesses else n - 1, _("Degrees of freedom")
        )
        # The sum of squares within the prior and the data; then that from the gap between them.
        self.squares = nu0 * variance0 + Quantity("", None, n - 1, max(data.n - 1, 0)) * s**2
        gap = kappa0 * n / self.kappa * (m - mu0) ** 2
        self.variance = Quantity(
            "variance",
            tex(r"\sigma_1^2"),
            (self.squares + gap) / self.nu if guesses else s**2,
            after.variance,
            label=_("Posterior σ₁²"),
        )
        self.mean = Quantity(
            "posterior-mean" if mu.nu > 1 else "posterior-median",
            tex(r"\mu_1"),
            (kappa0 * mu0 + n * m) / self.kappa if guesses else m,
            mu.centre,
            label=_("Centre μ₁"),
            code="posterior.mu.median",
            style=within(mu),
        )
        self.scale = Quantity(
            "scale",
            tex("c"),
            root(self.variance / self.kappa),
            mu.scale,
            label=_("Scale of the t distribution"),
        )
        self.t = Quantity("", tex("t"), None, lambda: t_quantile(mu.nu))
        self.sd = self.sd_by(tex(r"\sigma"), None)

    def notation(self, inputs: Inputs) -> list[str]:
        """σ is averaged out beforehand, since the notation solves for one continuous unknown."""
        before, after, n = self.prior, self.posterior, self.data.n
        nu, mean = literal(after.nu), literal(self.data.mean) if n else ""
        squares = literal(
            before.nu * before.variance + max(n - 1, 0) * (self.data.spread or 0) ** 2
        )
        prior = "Flat()"
        if before.kappa:
            freedom, kappa = literal(after.nu - bool(n)), literal(before.kappa)
            scale = f"sqrt({squares} / {freedom} / {kappa})"
            prior = f"StudentT({freedom}, {literal(before.mean)}, {scale})"
            squares += f" + {kappa} * (mu - {literal(before.mean)})^2"
        seen = [
            f"average ~ StudentT({nu}, mu, sqrt(({squares}) / {nu} / {n}))",
            f"average = {mean}",
        ]
        squares += f" + {n} * (mu - {mean})^2" if n else ""
        return [
            f"# {_('The spread is taken from the readings, and averaged out.')}",
            f"mu ~ {prior}",
            *(seen if n else ()),
            f"next ~ StudentT({nu} + 1, mu, sqrt(({squares}) / ({nu} + 1)))",
            "μ = mu",
        ]

    @staticmethod
    def _prior_quantities(guesses: Guesses) -> list[Quantity]:
        symbols = tex(r"\mu_0"), tex(r"\kappa_0"), tex(r"\nu_0"), tex(r"\sigma_0^2")
        return list(map(given, symbols, guesses))

    @classmethod
    def of(cls, inputs: Inputs) -> Self:
        guesses = None
        if inputs[PRIOR] == "conjugate":
            guesses = Guesses(inputs[MU0], inputs[KAPPA], inputs[NU], inputs[VARIANCE])
        reading = inputs[DATA]
        with blame(DATA):
            return cls(guesses, reading.data, reading.exact)

    @cached_property
    def belief(self) -> StudentT:
        return self.posterior.mu

    @cached_property
    def ends(self) -> tuple[Quantity, Quantity]:
        reach = self.t * self.scale
        formulas = (self.mean - reach, self.mean + reach) if self.mass == 0.95 else (None, None)
        return interval_ends(self.belief, self.belief_code, formulas, self.mass)

    @property
    def steps(self) -> list[Step]:
        if self.prior.kappa:
            why = _(
                "The prior counts as κ₀ readings of the mean, and ν₀ of the variance. Pool them "
                "with the data."
            )
        else:
            why = _(
                "The reference prior adds nothing, so the posterior’s parameters are the data’s."
            )
        return [
            Step(
                _(
                    "The readings matter only through their number n, mean m and standard "
                    "deviation s."
                ),
                [self.n, self.m, self.s],
            ),
            Step(why, [self.kappa, self.nu, self.mean, self.variance]),
            Step(
                _(
                    "The mean then follows Student’s t, with ν₁ degrees of freedom, centre μ₁ and "
                    "this scale."
                ),
                [self.scale],
            ),
            Step(
                _(
                    "The 95% interval reaches the t distribution’s 97.5% quantile times the scale, "
                    "each way."
                ),
                [self.t, *self.ends],
            ),
        ]


def t_quantile(nu: float) -> float:
    """The 97.5% one."""
    return StudentT(nu, 0, 1).quantile(0.975)
