"""Words that must fit a share of a picture, whose width only the browser knows."""

from collections.abc import Sequence
from itertools import groupby

from bayes_site.views.charts.marks import Motion, text

# The style sheet shows a text at the sizes in its class. Each size has room for so many letters.
_LETTERS = {"narrow": 44, "middling": 54, "broad": 70, "wide": 88}
_WIDTHS = dict.fromkeys("0123456789", 1.2) | dict.fromkeys(" .,:", 0.65) | {"%": 1.7}


def length(words: str) -> float:
    """In letters. A digit is a little wider than most, and a Japanese one nearly twice as wide."""
    return sum(_WIDTHS.get(letter, 1) if letter < "\u2e80" else 1.9 for letter in words)


def _within(choices: Sequence[str], room: float, may_cut: bool) -> str:
    for words in choices:
        if length(words) <= room:
            return words
    start = choices[-1][: int(room)]
    while start and length(start) + 1 > room:
        start = start[:-1]
    return start + "…" if may_cut and length(start) > 1.5 else ""


def fitted(
    choices: Sequence[str],
    room: float,
    place: tuple[float, float],
    attributes: str,
    role: str = "",
    motion: Motion | None = None,
    may_cut: bool = True,
) -> str:
    """At each size, the first of the choices that fits in this share of the width."""
    best = {
        size: _within(choices, room * letters - 0.4, may_cut) for size, letters in _LETTERS.items()
    }
    parts = []
    for words, group in groupby(best, best.__getitem__):
        sizes, own = list(group), f"{attributes} {motion or ''}"
        if len(sizes) < len(best):
            own += f' data-fits="{" ".join(sizes)}"' + ' display="none"' * ("wide" not in sizes)
        parts.append(text(words, *place, own, role) if words else "")
    return "".join(parts)
