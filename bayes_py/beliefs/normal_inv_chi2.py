"""Belief about the mean and the variance of normal data together."""

import math
from dataclasses import dataclass

from bayes_py.beliefs.base import Belief
from bayes_py.beliefs.gamma import Gamma
from bayes_py.beliefs.student import StudentT
from bayes_py.data.measurements import Measurements
from bayes_py.errors import BayesError, within
from bayes_py.limits import MAX_SHAPE, MAX_VALUE, MIN_SCALE, MIN_SHAPE
from bayes_py.numerics.beta import log_beta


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

    def update(self, data: object) -> "NormalInvChi2":
        if not isinstance(data, Measurements):
            raise self._unsuited(data, "Measurements")
        if not data.n:
            return self
        kappa, nu, gap = self.kappa + data.n, self.nu + data.n, data.mean - self.mean
        scatter = self.nu * self.variance + _scatter(data) + self.kappa * data.n / kappa * gap * gap
        mean = data.mean - self.kappa / kappa * gap
        return self._unchecked(mean, kappa, nu, scatter / nu if nu else 0.0)

    def log_evidence(self, data: object) -> float:
        after = self.update(data)
        if not self.variance:
            raise BayesError("An improper prior, such as the reference one, has no evidence.")
        n = after.kappa - self.kappa
        if not n:
            return 0.0
        before_sum, after_sum = self.nu * self.variance, after.nu * after.variance
        gammas = math.lgamma(n / 2) - log_beta(self.nu / 2, n / 2)
        sums = self.nu * math.log(before_sum / after_sum) - n * math.log(math.pi * after_sum)
        return gammas + (sums + math.log(self.kappa / after.kappa)) / 2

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


def _scatter(data: Measurements) -> float:
    """The sum of squares. A summary's only standard deviation is taken as the sample's."""
    if data.scatter is not None:
        return data.scatter
    if data.sd is None and data.n > 1:
        raise BayesError("Add the sample standard deviation to the summary, as sd=.")
    return (data.n - 1) * (data.sd or 0) ** 2
