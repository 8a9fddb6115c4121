"""Belief about the mean and the variance of normal data together."""

import math
from dataclasses import dataclass

from bayes_py.beliefs.base import Belief
from bayes_py.beliefs.gamma import Gamma
from bayes_py.beliefs.student import StudentT
from bayes_py.errors import BayesError, within
from bayes_py.limits import MAX_SHAPE, MAX_VALUE, MIN_SCALE, MIN_SHAPE
from bayes_py.numerics.draws import Uniform, log_gamma, normal
from bayes_py.numerics.logs import exp


@dataclass(frozen=True, init=False, repr=False)
class NormalInvChi2(Belief):
    """A guess at the mean, worth `kappa` readings, and one at the variance, worth `nu`.

    The notation is that of Gelman et al., Bayesian Data Analysis, section 3.3.
    """

    mean: float
    kappa: float
    nu: float
    variance: float

    def __init__(self, mean: float, kappa: float, nu: float, variance: float) -> None:
        vars(self).update(
            mean=within("mean", mean, -MAX_VALUE, MAX_VALUE),
            kappa=within("kappa", kappa, MIN_SHAPE, MAX_SHAPE),
            nu=within("nu", nu, MIN_SHAPE, MAX_SHAPE),
            variance=within("variance", variance, MIN_SCALE, MAX_VALUE**2),
        )

    @classmethod
    def reference(cls) -> "NormalInvChi2":
        """The improper prior 1/σ², which leaves everything to the data."""
        return cls._unchecked(0.0, 0.0, -1.0, 0.0)

    @classmethod
    def _unchecked(cls, mean: float, kappa: float, nu: float, variance: float) -> "NormalInvChi2":
        belief = object.__new__(cls)
        vars(belief).update(mean=mean, kappa=kappa, nu=nu, variance=variance)
        return belief

    def __repr__(self) -> str:
        return super().__repr__() if self.kappa else "NormalInvChi2.reference()"

    def _draw(self, uniform: Uniform) -> tuple[float, float]:
        """A mean and a variance."""
        log_squares = math.log(self._proper.nu * self.variance / 2)
        variance = exp(log_squares - log_gamma(self.nu / 2, uniform))
        return self.mean + math.sqrt(variance / self.kappa) * normal(uniform), variance

    def sigma_interval(self, mass: float = 0.95) -> tuple[float, float]:
        """The equal-tailed interval for the noise's standard deviation."""
        low, high = self.precision.interval(mass)
        return high**-0.5 if high else math.inf, low**-0.5 if low else math.inf

    @property
    def mu(self) -> StudentT:
        """The belief about the mean."""
        return StudentT(self._proper.nu, self.mean, math.sqrt(self.variance / self.kappa))

    @property
    def precision(self) -> Gamma:
        """The belief about 1/σ²."""
        return Gamma(self._proper.nu / 2, self.nu * self.variance / 2)

    @property
    def predictive(self) -> StudentT:
        """The belief about the next reading."""
        return StudentT(self._proper.nu, self.mean, math.sqrt(self.variance * (1 + 1 / self.kappa)))

    @property
    def _proper(self) -> "NormalInvChi2":
        if not self.variance:
            raise BayesError(
                "There is too little data for a proper posterior. The reference prior needs at "
                "least two different values."
            )
        return self
