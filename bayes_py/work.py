"""Long computations as generators, so that a page can show progress and stop them."""

from collections.abc import Callable, Generator, Iterable
from typing import Generic, TypeVar

from bayes_py.errors import BayesError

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


class Pending(Exception):
    """Raised by code that cannot show progress, for its caller to do some work and try again."""

    def __init__(self, work: Iterable[float] = ()) -> None:
        self.work = work


def patiently(attempt: Callable[[], T]) -> Work[T]:
    while True:
        try:
            return attempt()
        except Pending as pending:
            work = pending.work
        yield from work


class Later(Generic[T]):
    """The result of long work, which is `Pending` until that is done. A refusal is kept too."""

    def __init__(self, begin: Callable[[], Work[T]]) -> None:
        self._begin = begin
        self._outcome: list[T | BayesError] = []

    def _work(self) -> Work[None]:
        try:
            self._outcome = [(yield from self._begin())]
        except BayesError as error:
            self._outcome = [error]

    def __call__(self) -> T:
        if not self._outcome:
            raise Pending(self._work())
        if isinstance(outcome := self._outcome[0], BayesError):
            raise outcome
        return outcome
