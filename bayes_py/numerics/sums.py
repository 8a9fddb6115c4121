"""Sums that are the same on every Python, which those of `sum` are not."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any


def add_up(terms: Sequence[Any]) -> Any:
    """Exactly for fractions, and otherwise rounded once."""
    return sum(terms) if all(type(term) is Fraction for term in terms) else math.fsum(terms)
