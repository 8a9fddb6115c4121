"""A chart from the page as a file of its own."""

import re
import textwrap
from html import escape

from bayes_site.views.charts.marks import FAINT, WIDTH

# XML has no way to write these.
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LINE = 20  # pixels


def standalone(svg: str, key: int, height: int, caption: str) -> str:
    """`svg` is the chart as XML, and `key` the pixels that its key needs."""
    size = f'x="90" y="{50 + key}" width="{WIDTH}" height="{height}"'
    placed = svg.replace('width="100%" height="100%"', size, 1)
    placed = placed.replace(' vector-effect="non-scaling-stroke"', "")  # lines grow with it
    wide = any(letter > "\u2e80" for letter in caption)  # a Japanese letter takes two places
    lines, bottom = textwrap.wrap(caption, 52 if wide else 90), height + 115 + key
    words = "".join(
        f'<text x="52" y="{bottom + 10 + _LINE * i}" fill="{FAINT}" font-size="14">'
        f"{escape(line)}</text>"
        for i, line in enumerate(lines)
    )
    return _FORBIDDEN.sub(
        "\ufffd",
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH + 130}" '
        f'height="{bottom + _LINE * len(lines)}" font-family="sans-serif" font-size="15">'
        f'<rect width="100%" height="100%" fill="#fff"/>{placed}{words}</svg>',
    )
