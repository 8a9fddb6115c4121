"""A quantity's derivation as an equation: its symbol, its formula, the figures, the result."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from bayes_site.course.common.quantities import Formula, Operation, Quantity
from bayes_site.text import notation
from bayes_site.text.formulas import Math, Value, equation, math, tex
from bayes_site.text.language import digits
from bayes_site.text.notation import Shown

# How tightly each kind of expression holds together. A looser one needs brackets inside a tighter.
_SIGNED, _SUM, _PRODUCT, _FRACTION, _POWER, _ATOM = range(6)
_MOST_TERMS = 5


class Piece(NamedTuple):
    math: Math
    tightness: int

    def within(self, tightness: int) -> Math:
        return self.math if self.tightness >= tightness else _bracketed(self.math)


def derivation(quantity: Quantity, fractions: bool = True, figures: int = 4) -> list[Math]:
    """With `fractions`, short exact values are kept as fractions."""
    sides: list[Value] = [quantity.symbol] if quantity.symbol else []
    if (formula := quantity.formula) and getattr(formula, "sign", "") != "if below":
        sides.append(_written(formula, _in_symbols).math)
        sides.append(_written(formula, partial(_in_figures, fractions=fractions)).math)
    if (fraction := _fraction(quantity, fractions)) is not None:
        sides.append(fraction)
    decimals = _decimals(quantity, figures)
    if all(math(side).latex != math(decimals).latex for side in sides):
        sides.append(decimals)
    return equation(*sides)


def _decimals(quantity: Quantity, figures: int) -> Shown:
    """Exactly, and without padding, if that takes only a few more digits."""
    exact = quantity.exact
    if exact is not None and abs(exact) < 10**9 and (exact * 10**7).denominator == 1:
        return notation.given(exact)
    return quantity.shown(figures)


def _fraction(quantity: Quantity, fractions: bool) -> Fraction | None:
    """The exact value, if it is short, and is either wanted or has no short decimals."""
    exact = quantity.exact
    if exact is None or not notation.is_short(exact):
        return None
    if 10**7 % exact.denominator:
        return (
            exact if quantity.style is None or (fractions and exact.denominator < 10**4) else None
        )
    return exact if quantity.style and fractions and exact.denominator <= 100 else None


def _in_symbols(quantity: Quantity, flat: bool) -> Piece:
    if quantity.symbol:
        return Piece(quantity.symbol, _POWER if "^" in quantity.symbol.latex else _ATOM)
    if quantity.formula:
        return _written(quantity.formula, _in_symbols, flat)
    return _in_figures(quantity, flat, fractions=True)


def _in_figures(quantity: Quantity, flat: bool, fractions: bool) -> Piece:
    fraction = _fraction(quantity, fractions and not flat)
    written = math(_decimals(quantity, 4) if fraction is None else fraction)
    if written.latex[0] in "-><":
        return Piece(written, _SIGNED)
    if "frac" in written.latex:
        return Piece(written, _FRACTION)
    return Piece(written, _PRODUCT if "^" in written.latex else _ATOM)  # 2 × 10⁻⁵ is a product


def _written(
    formula: Formula, leaf: Callable[[Quantity, bool], Piece], flat: bool = False
) -> Piece:
    """With `flat`, on one line: under a root, since not every font's radical stretches."""
    if isinstance(formula, Quantity):
        return leaf(formula, flat)
    assert isinstance(formula, Operation)
    flat = flat or formula.sign in ("root", "^")
    parts = [_written(part, leaf, flat) for part in formula.parts]
    match formula.sign, parts:
        case "+", [first, *rest]:
            terms = [first.math, *(part.within(_SUM) for part in rest)]
            if len(terms) > _MOST_TERMS:
                terms = [*terms[:2], tex(r"\cdots"), terms[-1]]
            return Piece(_joined(terms, lambda a, b: tex("<a> + <b>", a=a, b=b)), _SUM)
        case "-", [a, b]:
            return Piece(tex("<a> - <b>", a=a.math, b=b.within(_PRODUCT)), _SUM)
        case "*", _:
            factors = [part.within(_PRODUCT) for part in parts]
            return Piece(_joined(factors, lambda a, b: tex(r"<a> \cdot <b>", a=a, b=b)), _PRODUCT)
        case "/", [a, b]:
            return _quotient(a, b, flat)
        case "^", [a, b] if b.math.latex == "1":
            return a
        case "^", [a, b]:
            return Piece(tex("<a>^{<b>}", a=a.within(_ATOM), b=b.math), _POWER)
        case "root", [a]:
            return Piece(tex(r"\sqrt{<a>}", a=a.math), _POWER)
        case "min", [a, b]:
            return Piece(
                tex(r"<name>(<a><comma> <b>)", name="min", a=a.math, comma=_comma(), b=b.math),
                _ATOM,
            )
    raise ValueError(f"Cannot write {formula.sign}")


def _quotient(top: Piece, bottom: Piece, flat: bool) -> Piece:
    if _FRACTION in (top.tightness, bottom.tightness):
        a, b = top.within(_PRODUCT), bottom.within(_FRACTION)
        return Piece(tex(r"<a> \div <b>", a=a, b=b), _PRODUCT)
    if flat:
        return Piece(tex("<a> / <b>", a=top.within(_PRODUCT), b=bottom.within(_POWER)), _PRODUCT)
    return Piece(tex(r"\frac{<a>}{<b>}", a=top.math, b=bottom.math), _FRACTION)


def _comma() -> Math:
    return tex(";") if digits(".") == "," else tex(",")


def _joined(parts: list[Math], join: Callable[[Math, Math], Math]) -> Math:
    result = parts[0]
    for part in parts[1:]:
        result = join(result, part)
    return result


def _bracketed(inner: Math) -> Math:
    if "frac" in inner.latex:
        return tex(r"\left(<inner>\right)", inner=inner)
    return tex("(<inner>)", inner=inner)
