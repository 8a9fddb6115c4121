"""Tables as CSV and LaTeX. A user's text stays text in both."""

import csv
import io
import re
from collections.abc import Sequence

from bayes_site.language import digits
from bayes_site.notation import SUPERSCRIPTS

# A cell's text, and its unrounded value if it is a number.
Rows = Sequence[Sequence[tuple[str, str | None]]]

_LOWERED = str.maketrans(SUPERSCRIPTS + "₀₁₂₃₄₅₆₇₈₉", "0123456789-0123456789")
_SYMBOLS = {"θ": r"\theta", "μ": r"\mu", "σ": r"\sigma", "λ": r"\lambda", "×": r"\times"}
_SYMBOLS |= {"κ": r"\kappa", "ν": r"\nu", "χ": r"\chi", "≤": r"\le", "∞": r"\infty", "−": "-"}
_SYMBOLS |= {"<": "<", ">": ">", "|": "|", "[": "[", "]": "]", "*": "*"}
_LATEX = str.maketrans(
    {mark: "\\" + mark for mark in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {symbol: f"${command}$" for symbol, command in _SYMBOLS.items()}
    | {"\u00a0": "~", "\n": " "}
)


def latex_text(text: str) -> str:
    text = text.translate(_LATEX)
    text = re.sub(f"[{SUPERSCRIPTS}]+", lambda m: f"$^{{{m[0].translate(_LOWERED)}}}$", text)
    return re.sub("[₀-₉]+", lambda m: f"$_{{{m[0].translate(_LOWERED)}}}$", text).replace(
        "$$", "$ $"
    )


def latex_number(text: str) -> str:
    """A shown number, for use in math mode."""
    text = re.sub(f"[{SUPERSCRIPTS}]+", lambda m: f"^{{{m[0].translate(_LOWERED)}}}", text)
    for mark, command in [(" ×\u00a0", r" \times "), (",", "{,}"), ("\u00a0", r"\,")]:
        text = text.replace(mark, command)
    return text.replace("−", "-").replace("∞", r"\infty").replace("%", r"\%").replace("–", "-")


def to_latex(rows: Rows) -> str:
    lines = [
        " & ".join(f"${latex_number(text)}$" if value else latex_text(text) for text, value in row)
        + r" \\"
        for row in rows
    ]
    columns = "l" + "r" * (len(rows[0]) - 1)
    body = [r"\hline", lines[0], r"\hline", *lines[1:], r"\hline"]
    return "\n".join([rf"\begin{{tabular}}{{{columns}}}", *body, r"\end{tabular}"])


def to_csv(rows: Rows) -> str:
    """To 14 figures, in the dialect that this language's spreadsheets read."""
    point = digits(".")
    target = io.StringIO()
    csv.writer(target, delimiter=";" if point == "," else ",", lineterminator="\n").writerows(
        [_tidy(value).replace(".", point) if value else _inert(text) for text, value in row]
        for row in rows
    )
    return target.getvalue()


def _tidy(value: str) -> str:
    """Without the last digits, which are rounding noise. Values beyond a float stay as they are."""
    return (
        f"{float(value):.14g}" if 1e-300 < abs(float(value)) < 1e300 else value.removesuffix(".0")
    )


def _inert(text: str) -> str:
    """Text that no spreadsheet runs as a formula, whichever delimiter it splits on."""
    return re.sub(r"""(^|[,;\t\n\r])(?=[\s"]*[=+\-@＝＋－＠])""", r"\1'", text)
