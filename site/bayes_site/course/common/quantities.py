"""Named quantities, and formulas over them.

A formula is written once, with Python's own operators. It can then be worked exactly, worked
again on a student's numbers, and written out in symbols and in figures.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from bayes_py.beliefs.base import Scalar
from bayes_py.numerics.logs import exp
from bayes_py.numerics.sums import add_up
from bayes_site.text import notation
from bayes_site.text.formulas import Math
from bayes_site.text.notation import Shown

Real = Fraction | float
_MOST_BITS = 2000  # a longer power is not worked exactly

OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": lambda *terms: add_up(terms),
    "-": lambda a, b: a - b,
    "*": lambda *factors: math.prod(factors),
    "/": lambda a, b: a / b,
    "^": lambda a, b: a**b,
    "root": math.sqrt,
    "min": min,
    "if below": lambda x, limit, then, otherwise: then if x < limit else otherwise,
}


class Formula:
    @property
    def exact(self) -> Fraction | None:
        """Its value without rounding, where there is one that can be held."""
        raise NotImplementedError

    def evaluate(self, values: Mapping["Quantity", Real]) -> Real:
        """Its value if some quantities had these values instead of their own."""
        raise NotImplementedError

    def __add__(self, other: "Term") -> "Formula":
        return Operation("+", self, other)

    def __sub__(self, other: "Term") -> "Formula":
        return Operation("-", self, other)

    def __rsub__(self, other: "Term") -> "Formula":
        return Operation("-", other, self)

    def __mul__(self, other: "Term") -> "Formula":
        return Operation("*", self, other)

    def __rmul__(self, other: "Term") -> "Formula":
        return Operation("*", other, self)

    def __truediv__(self, other: "Term") -> "Formula":
        return Operation("/", self, other)

    def __rtruediv__(self, other: "Term") -> "Formula":
        return Operation("/", other, self)

    def __pow__(self, other: "Term") -> "Formula":
        return Operation("^", self, other)


Term = Formula | Real


class Operation(Formula):
    def __init__(self, sign: str, *parts: Term) -> None:
        self.sign, self.parts = sign, [as_formula(part) for part in parts]

    @cached_property
    def exact(self) -> Fraction | None:
        parts = [x for part in self.parts if (x := part.exact) is not None]
        if len(parts) < len(self.parts) or (self.sign == "^" and _is_too_long(*parts)):
            return None
        result = OPERATIONS[self.sign](*parts)
        return result if isinstance(result, Fraction) else None

    def evaluate(self, values: Mapping["Quantity", Real]) -> Real:
        result: Real = OPERATIONS[self.sign](*(part.evaluate(values) for part in self.parts))
        return result


def _is_too_long(base: Fraction, exponent: Fraction) -> bool:
    bits = max(base.numerator.bit_length(), base.denominator.bit_length())
    return exponent.denominator > 1 or bits * abs(exponent) > _MOST_BITS


class Quantity(Formula):
    """A number with a name, a symbol and, unless it is given, a formula over earlier ones.

    `value` is what `bayes_py` makes of it, which holds its digits at any extreme; the tests hold
    the formula to it. Either may be a function, to put off work that may never be wanted.
    Without a symbol, it is written as its formula among symbols and as one number among figures.
    """

    def __init__(
        self,
        name: str,
        symbol: Math | None,
        formula: Formula | Callable[[], Formula | None] | None,
        value: Real | Callable[[], float] | None = None,
        *,
        label: str = "",
        code: str = "",  # the Python that gives it
        style: Callable[[float, int], Shown] | None = notation.number,  # None for "as typed"
    ) -> None:
        self.name, self.symbol, self.label, self.code, self.style = name, symbol, label, code, style
        self._formula, self._value = formula, value

    @cached_property
    def formula(self) -> Formula | None:
        return self._formula() if callable(self._formula) else self._formula

    @cached_property
    def exact(self) -> Fraction | None:
        if self.formula:
            return self.formula.exact
        return Fraction(self._value) if isinstance(self._value, int | Fraction) else None

    @cached_property
    def value(self) -> float:
        if self._value is None:
            assert self.formula
            return float(self.formula.evaluate({}))
        return float(self._value() if callable(self._value) else self._value)

    def evaluate(self, values: Mapping["Quantity", Real]) -> Real:
        if self in values:
            return values[self]
        if values and self.formula:
            return self.formula.evaluate(values)
        return self.value if self.exact is None else self.exact

    def shown(self, figures: int = 4) -> Shown:
        """As a page shows it, under its name."""
        shown = self.style(self.value, figures) if self.style else notation.given(self.value)
        return shown.named(self.name)


def given(symbol: Math | None, value: Term) -> Quantity:
    """An input. It may be another model's quantity, as when a posterior becomes a prior."""
    if isinstance(value, Formula):
        return Quantity("", symbol, value, style=None)
    return Quantity("", symbol, None, value, style=None)


def as_formula(term: Term) -> Formula:
    return term if isinstance(term, Formula) else given(None, term)


def total(terms: Iterable[Term]) -> Formula:
    return _combined("+", list(terms) or [0])


def product(factors: Iterable[Term]) -> Formula:
    return _combined("*", list(factors) or [1])


def _combined(sign: str, parts: Sequence[Term]) -> Formula:
    return Operation(sign, *parts) if parts[1:] else as_formula(parts[0])


def root(square: Term) -> Formula:
    return Operation("root", square)


def from_log(
    name: str,
    symbol: Math | None,
    formula: Formula | Callable[[], Formula | None] | None,
    log_value: Callable[[], float],
    show: Callable[[float, int], Shown] = notation.chance,
    **details: str,
) -> Quantity:
    """A probability or a density, which is shown from its logarithm even beyond a float's range."""

    def style(value: float, figures: int) -> Shown:
        return show(log_value(), figures)

    return Quantity(name, symbol, formula, lambda: exp(log_value()), style=style, **details)


def within(belief: Scalar) -> Callable[[float, int], Shown]:
    """The style for a place in a belief's range: to the precision that its width deserves."""
    return lambda value, figures: notation.estimate(belief, value, figures)


def as_width(value: float, figures: int) -> Shown:
    """The style for a standard deviation, which keeps its last zeros as its mean does."""
    return notation.to_scale(value, value, figures)
