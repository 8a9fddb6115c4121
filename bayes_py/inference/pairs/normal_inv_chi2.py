"""A prior on the mean and the variance, with readings. Its predictions are Student's t."""

import math

from bayes_py.beliefs.conjugacy import Pair
from bayes_py.beliefs.normal_inv_chi2 import NormalInvChi2
from bayes_py.beliefs.student import StudentT
from bayes_py.data.measurements import Measurements
from bayes_py.errors import BayesError
from bayes_py.numerics.beta import log_beta


def update(prior: NormalInvChi2, data: Measurements) -> NormalInvChi2:
    if not data.n:
        return prior
    kappa, nu, gap = prior.kappa + data.n, prior.nu + data.n, data.mean - prior.mean
    scatter = prior.nu * prior.variance + _scatter(data) + prior.kappa * data.n / kappa * gap * gap
    mean = data.mean - prior.kappa / kappa * gap
    return NormalInvChi2._unchecked(mean, kappa, nu, scatter / nu if nu else 0.0)


def log_evidence(prior: NormalInvChi2, data: Measurements) -> float:
    after, n = update(prior, data), data.n
    if not prior.variance:
        raise BayesError("An improper prior, such as the reference one, has no evidence.")
    if not n:
        return 0.0
    before_sum, after_sum = prior.nu * prior.variance, after.nu * after.variance
    gammas = math.lgamma(n / 2) - log_beta(prior.nu / 2, n / 2)
    sums = prior.nu * math.log(before_sum / after_sum) - n * math.log(math.pi * after_sum)
    return gammas + (sums + math.log(prior.kappa / after.kappa)) / 2


def log_tail(prior: NormalInvChi2, data: Measurements) -> float:
    if not data.n or not prior.variance:
        return 0.0
    scale = math.sqrt(prior.variance * (1 / prior.kappa + 1 / data.n))
    return min(StudentT(prior.nu, prior.mean, scale).log_tails(data.mean))


def _scatter(data: Measurements) -> float:
    """The sum of squares. A summary's only standard deviation is taken as the sample's."""
    if data.scatter is not None:
        return data.scatter
    if data.sd is None and data.n > 1:
        raise BayesError("Add the sample standard deviation to the summary, as sd=.")
    return (data.n - 1) * (data.sd or 0) ** 2


PAIR = Pair(NormalInvChi2, (Measurements,), update, log_evidence, log_tail)
