"""A Normal prior with readings whose noise is known. Its predictions are normal too."""

import math

from bayes_py.beliefs.conjugacy import Pair
from bayes_py.beliefs.normal import Normal
from bayes_py.data.measurements import Measurements


def update(prior: Normal, data: Measurements) -> Normal:
    if not data.n:
        return prior
    own, theirs = prior.sd**-2, data.n / data.noise**2
    precision = own + theirs
    # Stepping from the heavier side keeps the digits under a large common offset.
    (weight, far), (_, near) = sorted([(own, prior.mean), (theirs, data.mean)])
    return Normal(near + weight / precision * (far - near), precision**-0.5)


def scaled_likelihood(data: Measurements) -> Normal | None:
    return Normal(data.mean, data.standard_error) if data.sd else None


def predictive(belief: Normal, sd: float) -> Normal:
    return Normal(belief.mean, math.hypot(belief.sd, sd))


def log_tail(prior: Normal, data: Measurements) -> float:
    return min(predictive(prior, data.standard_error).log_tails(data.mean)) if data.n else 0.0


PAIR = Pair(Normal, (Measurements,), update, log_tail=log_tail, scaled_likelihood=scaled_likelihood)
