"""A page's texts, seen as values."""

import traceback
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, overload

from bayes_py import BayesError
from bayes_py.work import T, Work, finish, worked
from bayes_site.state.field import Field, Texts


class Refusal(Exception):
    """There is no answer until a field is mended."""

    def __init__(self, field: Field[Any], error: BayesError) -> None:
        self.field, self.error = field, error


@contextmanager
def blame(field: Field[Any]) -> Iterator[None]:
    """Show an error from these lines at this field."""
    try:
        yield
    except BayesError as error:
        raise Refusal(field, error) from None


class Memo:
    """The last result of each piece of work. It saves time, and changes no result."""

    def __init__(self) -> None:
        self._results: dict[Hashable, tuple[object, Any]] = {}

    def peek(self, name: Hashable, cause: object) -> Any:
        """The result, if the work was last done for this cause, and otherwise None."""
        last_cause, result = self._results.get(name, (None, None))
        return result if last_cause == cause else None

    def recall(self, name: Hashable, cause: object, work: Callable[[], T | Work[T]]) -> Work[T]:
        """Do the work, unless it was last done for the same cause."""
        if name not in self._results or self._results[name][0] != cause:
            self._results[name] = cause, (yield from worked(work()))
        result: T = self._results[name][1]
        return result


class Inputs:
    """Texts that never change. A field is read when it is first asked for."""

    def __init__(self, texts: Texts, memo: Memo | None = None) -> None:
        self.texts, self.memo = texts, memo or Memo()

    def changed(self, changes: Texts) -> "Inputs":
        return Inputs({**self.texts, **changes}, self.memo)

    def __getitem__(self, field: Field[T]) -> T:
        outcome = self.outcome(field)
        if isinstance(outcome, BayesError):
            raise Refusal(field, outcome)
        return outcome

    def get(self, field: Field[T]) -> T | None:
        """The value, or None if the field's text is refused."""
        return None if isinstance(outcome := self.outcome(field), BayesError) else outcome

    def outcome(self, field: Field[T]) -> T | BayesError:
        known: T | BayesError | None = self.known(field)
        return finish(self.read(field)) if known is None else known

    def known(self, field: Field[T]) -> T | BayesError | None:
        """The outcome, if it takes no reading."""
        outcome: T | BayesError | None = self.memo.peek(field, self.texts_of([field]))
        return outcome

    def read(self, field: Field[T]) -> Work[T | BayesError]:
        """The outcome, with progress, since a large file takes a while."""
        return self.memo.recall(field, self.texts_of([field]), lambda: _attempt(field, self.texts))

    @overload
    def derive(
        self, function: Callable[["Inputs"], Work[T]], fields: Sequence[Field[Any]]
    ) -> Work[T]: ...

    @overload
    def derive(
        self, function: Callable[["Inputs"], T], fields: Sequence[Field[Any]]
    ) -> Work[T]: ...

    def derive(
        self, function: Callable[["Inputs"], T | Work[T]], fields: Sequence[Field[Any]]
    ) -> Work[T]:
        """The function's result, kept while these fields stay as they are."""
        return self.memo.recall(function, self.texts_of(fields), lambda: function(self))

    def texts_of(self, fields: Sequence[Field[Any]]) -> list[str]:
        return [self.texts.get(key, "") for field in fields for key in field.sources]


def _attempt(field: Field[T], texts: Texts) -> Work[T | BayesError]:
    try:
        return (yield from worked(field.read(texts)))
    except BayesError as error:
        return error.with_traceback(None)
    except Exception:  # a fault of ours, which must not cost the user the other fields
        traceback.print_exc()
        return BayesError("This could not be read, sorry. Try writing it another way.")
