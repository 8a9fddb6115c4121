"""Formulas with the user's numbers in them, as MathML to read and LaTeX to copy."""

import re
from fractions import Fraction
from functools import cache
from html import escape
from typing import NamedTuple

from bayes_site.compiled import mathml
from bayes_site.text import names
from bayes_site.text.latex import latex_number, latex_text
from bayes_site.text.notation import Shown, given, is_short


class Math(NamedTuple):
    latex: str
    mathml: str


Value = Math | Shown | Fraction | float | str


def tex(template: str, /, **values: Value) -> Math:
    """Fill each `<name>` of a LaTeX template, which must be a literal for the build to find it."""
    if not values:
        return _symbol(template)
    parts = {name: math(value) for name, value in values.items()}
    return Math(
        re.sub(r"<(\w+)>", lambda match: parts[match[1]].latex, template),
        mathml(template).format(**{name: part.mathml for name, part in parts.items()}),
    )


@cache
def _symbol(template: str) -> Math:
    return Math(template, mathml(template))


def math(value: Value) -> Math:
    if isinstance(value, Math):
        return value
    if isinstance(value, str):
        return Math(rf"\textrm{{{latex_text(value)}}}", f"<mtext>{escape(value)}</mtext>")
    if isinstance(value, Fraction) and is_short(value) and value.denominator > 1:
        size = tex(r"\frac{<p>}{<q>}", p=abs(value.numerator), q=value.denominator)
        return size if value > 0 else tex("-<size>", size=size)
    shown = value if isinstance(value, Shown) else given(value)
    return Math(latex_number(shown.text), f"<mn>{escape(shown.text)}</mn>")


def renamed(piece: Math) -> Math:
    """With the user's symbol for the unknown. A "$" before the page's marks it as their text."""
    own = names.current()
    if not own.symbol:
        return piece
    usual = {"θ": tex(r"\theta"), "λ": tex(r"\lambda"), "μ": tex(r"\mu")}[own.usual]
    symbol = variable(own.symbol)
    inner = usual.mathml.removeprefix("<mrow>").removesuffix("</mrow>")
    latex = re.sub(
        rf"(?<!\$){re.escape(usual.latex)}", lambda _x: f"{{{symbol.latex}}}", piece.latex
    )
    return Math(latex, piece.mathml.replace(inner, symbol.mathml))


def variable(name: str) -> Math:
    is_letter = re.fullmatch("[a-zA-Z]", name)
    return Math(name if is_letter else math(name).latex, f"<mi>{escape(name)}</mi>")


def equation(*sides: Value) -> list[Math]:
    """Equal expressions, one piece each so that they can wrap. Repeats are left out."""
    pieces: list[Math] = []
    previous = None
    for side in sides:
        inner = math(side)
        if inner.latex == previous:
            continue
        previous = inner.latex
        if not pieces or inner.latex.startswith(">"):
            pieces.append(inner)
        elif isinstance(side, Shown) and _is_rounded(side):
            pieces.append(tex(r"{}\approx <side>", side=inner))
        else:
            pieces.append(tex("{}= <side>", side=inner))
    return pieces


def _is_rounded(shown: Shown) -> bool:
    def figures(text: str) -> str:
        return re.sub("[^0-9]", "", text).strip("0")

    return figures(shown.text.split("×")[0]) != figures(
        f"{float(shown.value or 0):.13e}".partition("e")[0]
    )
