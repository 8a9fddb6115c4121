"""Bayesian updating in pure Python.

A belief is an immutable distribution, data carries its own likelihood, and
`belief.update(data)` is the posterior.
"""

from bayes_py.beliefs.beta import Beta
from bayes_py.beliefs.discrete import Discrete
from bayes_py.beliefs.joint import Joint
from bayes_py.beliefs.normal import Normal
from bayes_py.compare import prob_greater
from bayes_py.data.flips import Flips
from bayes_py.data.likelihoods import Likelihoods
from bayes_py.data.measurements import Measurements
from bayes_py.errors import BayesError
from bayes_py.predict import log_p_value, predict_heads, predict_measurement
from bayes_py.reading.flips import read_flips
from bayes_py.reading.numbers import read_numbers
from bayes_py.sampling import metropolis

__all__ = [
    "BayesError",
    "Beta",
    "Discrete",
    "Flips",
    "Joint",
    "Likelihoods",
    "Measurements",
    "Normal",
    "log_p_value",
    "metropolis",
    "predict_heads",
    "predict_measurement",
    "prob_greater",
    "read_flips",
    "read_numbers",
]
