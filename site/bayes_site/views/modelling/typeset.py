"""The notation's expressions as mathematics."""

import unicodedata
from collections.abc import Sequence
from functools import reduce
from html import escape
from typing import Any

from bayes_py.models.tree import Node
from bayes_site.text.formulas import Math, math, tex
from bayes_site.text.language import digits, listed
from bayes_site.text.latex import latex_text
from bayes_site.text.notation import given

_GREEK = {
    unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda"): letter
    for letter in "αβγδεηθκλμνπρστφω"
}
_SIGNS = {
    "+": (4, "+", "+"),
    "-": (4, "-", "−"),
    "*": (5, r"\cdot", "·"),
    "<": (3, "<", "<"),
    ">": (3, ">", ">"),
    "=": (3, "=", "="),
    "<=": (3, r"\le", "≤"),
    ">=": (3, r"\ge", "≥"),
    "!=": (3, r"\ne", "≠"),
    "and": (2, r"\wedge", "∧"),
    "or": (1, r"\vee", "∨"),
    ":": (0, ":", ":"),
    "..": (0, r"\ldots", "…"),
}
_TIGHTEST = 9


def name(text: str) -> Math:
    letter = _GREEK.get(text, "∞" if text == "inf" else text)
    if len(letter) > 1:
        return math(text)
    return Math(
        letter if letter.isascii() and letter.isalpha() else rf"\textrm{{{latex_text(letter)}}}",
        f"<mi>{escape(letter)}</mi>",
    )


def value(x: Any) -> Math:
    if isinstance(x, str):
        return math(f"“{x}”")
    if x is None:
        return math("NA")
    shown = given(x)  # less its marks for thousands, which would look like more arguments
    return math(
        shown if "×" in shown.text else shown._replace(text=shown.text.replace(digits(","), ""))
    )


def joined(parts: Sequence[Math], most: int = 8) -> Math:
    """With commas, or with semicolons where a comma is the decimal mark."""
    parts = parts if len(parts) <= most else [*parts[: most - 1], tex(r"\ldots")]
    mark = listed(["", ""]).strip()
    return Math(
        f"{mark} ".join(x.latex for x in parts), f"<mo>{mark}</mo>".join(x.mathml for x in parts)
    )


def bracketed(inner: Math) -> Math:
    mathml = f"<mrow><mo>(</mo><mrow>{inner.mathml}</mrow><mo>)</mo></mrow>"
    return Math(rf"\left({inner.latex}\right)", mathml)


def applied(function: str, parts: Sequence[Math]) -> Math:
    return tex("<f> <x>", f=function, x=bracketed(joined(parts)))


def typeset(node: Node, least: int = 0) -> Math:
    """In brackets, if it binds more loosely than `least`."""
    binding, written = _written(node)
    return bracketed(written) if binding < least else written


def _written(node: Node) -> tuple[int, Math]:
    op, args = node.op, node.args
    if op in ("name", "real", "choice"):
        return _TIGHTEST, name(node.value)
    if op in ("number", "text"):
        return 4 if op == "number" and node.value < 0 else _TIGHTEST, value(node.value)
    if op == "column":
        return 0, joined(list(map(value, node.value[:9])))
    if op == ".." and args[2:]:
        return 0, tex(
            r"<a> \quad (+<step>)", a=typeset(node.having(args[:2])), step=typeset(args[2])
        )
    if op in _SIGNS:
        binding, latex, sign = _SIGNS[op]
        left, right = typeset(args[0], binding), typeset(args[1], binding + (op == "-"))
        mathml = f"<mrow>{left.mathml}<mo>{escape(sign)}</mo>{right.mathml}</mrow>"
        return binding, Math(f"{left.latex} {latex} {right.latex}", mathml)
    if op == "/":
        return 6, tex(r"\frac{<a>}{<b>}", a=typeset(args[0]), b=typeset(args[1]))
    if op == "^":
        return 7, tex("{<a>}^{<b>}", a=typeset(args[0], _TIGHTEST), b=typeset(args[1]))
    if op == "neg":
        return 4, tex("-<x>", x=typeset(args[0], 5))
    if op == "member":
        level = node.value.levels[int(args[1].value)]
        return _TIGHTEST, tex("<a>[<b>]", a=typeset(args[0]), b=value(level))
    if op == "[]":
        return _TIGHTEST, tex("<a>[<b>]", a=typeset(args[0], _TIGHTEST), b=typeset(args[1]))
    parts = list(map(typeset, args[:9]))
    if op in ("list", "map"):
        return _TIGHTEST, tex(r"\{<x>\}", x=joined(parts)) if op == "map" else tex(
            "[<x>]", x=joined(parts)
        )
    if "sqrt" in (op, node.value) and len(parts) == 1:
        return _TIGHTEST, tex(r"\sqrt{<x>}", x=parts[0])
    return _TIGHTEST, applied(node.value if op == "call" else op, parts)


def product(parts: Sequence[Math]) -> Math:
    return reduce(lambda a, b: tex(r"<a> \times <b>", a=a, b=b), parts)


def distributed(left: Math, right: Math) -> Math:
    mathml = f"<mrow>{left.mathml}<mo>∼</mo>{right.mathml}</mrow>"
    return Math(rf"{left.latex} \sim {right.latex}", mathml)
