"""Formulas with the user's numbers in them, as MathML to read and LaTeX to copy."""

import re
from collections.abc import Sequence
from fractions import Fraction
from html import escape
from typing import NamedTuple

from markupsafe import Markup

from bayes_site.compiled import mathml
from bayes_site.latex import latex_number, latex_text
from bayes_site.notation import Shown, given, is_short


class Math(NamedTuple):
    latex: str
    mathml: str

    def __html__(self) -> str:
        return f"<math>{self.mathml}</math>"


Value = Math | Shown | Fraction | float | str


def tex(template: str, /, **values: Value) -> Math:
    """Fill each `<name>` of a LaTeX template, which must be a literal for the build to find it."""
    parts = {name: math(value) for name, value in values.items()}
    return Math(
        re.sub(r"<(\w+)>", lambda match: parts[match[1]].latex, template) if parts else template,
        mathml(template).format(**{name: part.mathml for name, part in parts.items()}),
    )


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


def term(value: Value) -> Math:
    """A value that follows a sign, in brackets if it has one itself."""
    inner = math(value)
    return tex("(<inner>)", inner=inner) if inner.latex[0] in "->" else inner


def power(base: Value, exponent: Value) -> Math:
    inner = math(base)
    if re.search(r"^-|frac|times|>", inner.latex):
        inner = tex(r"\left(<inner>\right)", inner=inner)
    return inner if exponent == 1 else tex("<base>^{<exponent>}", base=inner, exponent=exponent)


def times(a: Value, b: Value) -> Math:
    return tex(r"<a> \cdot <b>", a=a, b=b)


def ratio(top: Value, bottom: Value) -> Math:
    return tex(r"<top> \div <bottom>", top=top, bottom=bottom)


def root(value: Value) -> Math:
    """With a fraction on one line, since not every font's radical stretches."""
    if isinstance(value, Fraction) and value.denominator > 1:
        value = tex("<p> / <q>", p=value.numerator, q=value.denominator)
    return tex(r"\sqrt{<value>}", value=value)


def total(terms: Sequence[Value]) -> Math:
    """A sum, with the middle of a long one left out."""
    parts = [*terms[:2], tex(r"\cdots"), terms[-1]] if len(terms) > 5 else terms
    result = math(parts[0])
    for part in parts[1:]:
        result = tex("<left> + <right>", left=result, right=term(part))
    return result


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


def display(pieces: list[Math]) -> Markup:
    inner = "".join(f'<math displaystyle="true">{piece.mathml}</math>' for piece in pieces)
    return Markup(f'<div class="equation">{inner}</div>')
