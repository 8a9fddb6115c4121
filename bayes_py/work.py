"""Long computations as generators, so that a page can show progress and stop them."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")

# Yields the share done so far, and returns the result.
Work = Generator[float, None, T]


def finish(work: Work[T]) -> T:
    """Run the work to its end."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: T = end.value
        return result


def worked(result: T | Work[T]) -> Work[T]:
    """A result that may or may not take long, as work."""
    if isinstance(result, Generator):
        outcome: T = yield from result
        return outcome
    return result
