"""Tying an error to one box of a table."""

from collections.abc import Iterator
from contextlib import contextmanager

from bayes_py import BayesError

Place = tuple[int, int]  # a box's row and column


class CellError(BayesError):
    cell: Place


@contextmanager
def in_cell(row: int, column: int) -> Iterator[None]:
    """Mark this box for an error from these lines."""
    try:
        yield
    except BayesError as cause:
        error = CellError("Row {row}: {cause}", row=row + 1, cause=cause)
        if row < 0:  # among the columns' names
            error = CellError(cause.template, **cause.values)
        error.cell = row, column
        raise error from None
