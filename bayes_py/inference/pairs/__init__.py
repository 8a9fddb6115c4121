"""One file for each family of beliefs and the data that keeps it in that family."""

from bayes_py.beliefs.conjugacy import PAIRS
from bayes_py.inference.pairs import beta, coins, dirichlet, gamma, normal, normal_inv_chi2

PAIRS.extend(module.PAIR for module in (beta, normal, normal_inv_chi2, gamma, dirichlet, coins))
