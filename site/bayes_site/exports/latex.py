"""LaTeX that compiles in a plain article, with no packages, and stays on its paper."""

import re
from collections.abc import Iterator, Sequence

from bayes_site.exports.spreadsheet import Cell, Rows
from bayes_site.text.language import _
from bayes_site.text.latex import latex_number, latex_text

# The letters that pdfLaTeX sets in its default encoding, and those that need a Japanese font.
_BEYOND_PDFLATEX = re.compile(r"[^\0-\x7fÀ-ÏÑ-Ýß-ïñ-ýÿŠšŽžČčŒœŁł–—‘’“”…°€£]")
_JAPANESE = re.compile("[\u3000-\u30ff\u4e00-\u9fff\uff00-\uffef]")

# In widths of a digit: an article's line, the gap between columns, and the most for words.
_LINE, _GAP, _WORDS = 67, 2.4, 16
_ROWS = 36  # lines of a table that fit a page


def latex_steps(steps: Sequence[tuple[str, Sequence[Sequence[str]]]]) -> str:
    """Sentences, each with its equations. An equation is in pieces, between which it can break."""
    lines = [r"\begin{enumerate}", r"\raggedright"]
    for text, equations in steps:
        lines.append(rf"\item {latex_text(text)}")
        for pieces in equations:
            formula = " ".join(piece.removeprefix("{}") for piece in pieces)
            lines.append(rf"\begin{{center}}\lineskip=6pt $\displaystyle {formula}$\end{{center}}")
    return _with_engine([*lines, r"\end{enumerate}"])


def latex_table(rows: Rows) -> str:
    """One tabular or, if that would leave the page, several."""
    head, *body = rows
    widths = [_column_width(column) for column in zip(*rows, strict=True)]
    lines = []
    for columns in _column_groups(widths):
        kinds = "".join(_column_kind(rows, j, widths[j]) for j in columns)
        wraps = max(-(-_width(row[j].text) // widths[j]) for row in body or rows for j in columns)
        size = max(int(_ROWS // (wraps or 1)), 1)
        for start in range(0, len(body) or 1, size):
            first, *rest = (
                " & ".join(_cell(row[j]) for j in columns) + r" \\"
                for row in [head, *body[start : start + size]]
            )
            lines += [r"\par\medskip\noindent", rf"\begin{{tabular}}{{{kinds}}}", r"\hline", first]
            lines += [r"\hline", *rest, r"\hline", r"\end{tabular}"]
    return _with_engine(lines)


def _width(text: str) -> float:
    return sum(2 if letter > "\u2e80" else 1.4 if letter.isupper() else 1 for letter in text)


def _column_width(cells: Sequence[Cell]) -> float:
    """Wide enough for each number and each word; longer texts wrap."""
    whole = [text for cell in cells for text, _value in cell.numbers]
    whole += [
        word for cell in cells if not _JAPANESE.search(cell.text) for word in cell.text.split(" ")
    ]
    longest = max(_width(cell.text) for cell in cells)
    return min(max(1, *map(_width, whole), min(longest, _WORDS)), _LINE / 2 - _GAP)


def _column_kind(rows: Rows, j: int, width: float) -> str:
    if any(_width(row[j].text) > width for row in rows):
        return f"p{{{width / 2:.1f}em}}"
    return "r" if j else "l"


def _column_groups(widths: list[float]) -> Iterator[list[int]]:
    """As many columns at a time as fit the line, each time after the one that names the rows."""
    group = [0]
    for j in range(1, len(widths)):
        if len(group) > 1 and sum(widths[k] + _GAP for k in [*group, j]) > _LINE:
            yield group
            group = [0]
        group.append(j)
    yield group


def _cell(cell: Cell) -> str:
    if [text for text, _value in cell.numbers] == [cell.text]:
        return f"${latex_number(cell.text)}$"
    # A word that is wider than any column needs places at which to break.
    pieces = re.split(r"(?<=\S{20})(?=\S{3})", cell.text)
    return r"\hspace{0pt}".join(map(latex_text, pieces))


def _with_engine(lines: list[str]) -> str:
    """The lines, after a comment that names the engine if pdfLaTeX will not do."""
    text = "\n".join(lines)
    if _JAPANESE.search(text):
        advice = _(
            "Compile this with LuaLaTeX, and put {line} in the preamble.",
            line=r"\usepackage{luatexja}",
        )
    elif _BEYOND_PDFLATEX.search(text):
        advice = _("Compile this with LuaLaTeX, in a font that has all of its letters.")
    else:
        return text
    return f"% {advice}\n{text}"
