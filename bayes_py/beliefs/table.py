"""The five-column table of a discrete update."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from bayes_py.numerics.logs import exp, scientific


class Row(NamedTuple):
    hypothesis: Any
    prior: Any
    likelihood: Any
    product: Any
    posterior: Any


@dataclass(frozen=True, repr=False)
class Table:
    """An update, row by row. `log_rows` holds the same numbers where `rows` would underflow."""

    rows: list[Row]
    log_rows: list[Row]
    log_evidence: float

    @property
    def evidence(self) -> Any:
        """The sum of the products."""
        if all(isinstance(row.product, Fraction) for row in self.rows):
            return sum(row.product for row in self.rows)
        return exp(self.log_evidence)

    def cells(self) -> list[list[str]]:
        """The table as text, with its heading and its sums."""
        return [
            ["hypothesis", "prior", "likelihood", "prior × likelihood", "posterior"],
            *(
                [str(row.hypothesis), *map(_text, row[1:], logs[1:])]
                for row, logs in zip(self.rows, self.log_rows, strict=True)
            ),
            ["sum", "1", "", _text(self.evidence, self.log_evidence), "1"],
        ]

    def __repr__(self) -> str:
        cells = self.cells()
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        return "\n".join("  ".join(map(str.rjust, row, widths)) for row in cells)


def _text(value: Any, log_value: float) -> str:
    if isinstance(value, Fraction) and value.denominator < 10**9:
        return str(value)
    if log_value == -math.inf:
        return "0"
    if abs(log_value) > 700:
        return "{:g}e{:+d}".format(*scientific(log_value, 4))
    return ">0.9999" if -1e-4 < log_value < 0 else f"{float(value):.4g}"
