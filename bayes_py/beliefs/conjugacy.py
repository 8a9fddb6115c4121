"""Finding what is known of a family of beliefs together with a kind of data.

The pairs themselves are in inference/pairs/, one to a file, and enter themselves here.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from bayes_py.errors import BayesError


@dataclass(frozen=True)
class Pair:
    """Each function takes the prior and the data, apart from the last."""

    family: type
    kinds: tuple[type, ...]
    update: Callable[[Any, Any], Any]
    log_evidence: Callable[[Any, Any], float] | None = None  # if Bayes' rule does not give it
    log_tail: Callable[[Any, Any], float] | None = None  # the data's smaller predictive tail
    scaled_likelihood: Callable[[Any], Any] | None = None  # the posterior under a flat prior


PAIRS: list[Pair] = []


def find_pair(belief: object, data: object) -> Pair | None:
    for pair in PAIRS:
        if isinstance(belief, pair.family) and isinstance(data, pair.kinds):
            return pair
    return None


def pair_of(belief: object, data: object) -> Pair:
    """The pair, or an error that says what would suit each of the two."""
    if pair := find_pair(belief, data):
        return pair
    suitable = [kind for pair in PAIRS if isinstance(belief, pair.family) for kind in pair.kinds]
    families = [pair.family.__name__ for pair in PAIRS if isinstance(data, pair.kinds)]
    raise BayesError(
        "A {family} prior updates on {suitable}, not on {kind}. For {kind}, use {advice}.",
        family=type(belief).__name__,
        suitable=" or ".join(kind.__name__ for kind in suitable),
        kind=type(data).__name__,
        advice=", ".join(dict.fromkeys([*families, "Discrete"])) + " or metropolis",
    )


def scaled_likelihood(data: Any) -> Any:
    """The likelihood as a belief, scaled to area 1; or None if it has no such form."""
    for pair in PAIRS:
        if pair.scaled_likelihood and isinstance(data, pair.kinds) and vars(data)["n"]:
            return pair.scaled_likelihood(data)
    return None
