"""A limit on the work for one answer. It counts steps, so it is the same on every machine."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from bayes_py.errors import BayesError

MOST_STEPS = 6_000_000  # each is about a microsecond

_left: ContextVar[list[float] | None] = ContextVar("left", default=None)


class TooMuch(BayesError):
    """For sums and integrals. Sampling may still give an answer."""


def too_much() -> TooMuch:
    return TooMuch(
        "This is too much to work out exactly. Use fewer values or unknowns, or a narrower prior."
    )


@contextmanager
def budget(steps: int = MOST_STEPS) -> Iterator[None]:
    """Work inside other work shares its budget."""
    token = _left.set(_left.get() or [steps])
    try:
        yield
    finally:
        _left.reset(token)


def spend(steps: float) -> None:
    if left := _left.get():
        left[0] -= steps
        if left[0] < 0:
            raise too_much()
