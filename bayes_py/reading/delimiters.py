"""Which mark separates a text's cells."""

import re

from bayes_py.reading.digits import commas_separate
from bayes_py.reading.kinds import NUMBER, is_value, kind_of
from bayes_py.reading.options import Options


def find_delimiter(lines: list[str], options: Options) -> str:
    """The first of tab, semicolon, bar, comma and space that does, or else none."""
    bare = [re.sub(r'"[^"]*"', lambda m: re.sub(r'[\s,;|"]', "", m[0]), line) for line in lines]
    valued = [
        line for line in bare if any(map(is_value, re.split(r"[\s,;|]+", line, maxsplit=200)))
    ]
    body = valued or bare
    late = body[len(body) // 2 :]  # titles come early, and may hold any mark
    for mark in "\t;|":
        if 2 * sum(mark in line for line in late) >= len(late):
            return mark
    if any("," in line for line in body) and _commas_separate(bare, body, options):
        return ","
    rows = [line.split() or [""] for line in late]
    is_phrase = len(rows) > 1 and len({row[0] for row in rows}) == 1 and not is_value(rows[0][0])
    is_named = len(set(map(len, rows))) == 1 and any(map(options.names, bare[0].split()))
    # Spaces do not separate lines of words, nor of "grade 3" and "grade 4".
    return " " if len(bare) == 1 or is_named or (valued and not is_phrase) else ""


def _commas_separate(lines: list[str], body: list[str], options: Options) -> bool:
    if options.comma in ("separator", "decimal"):
        return options.comma == "separator"
    widths = {line.count(",") + 1 for line in body[len(body) // 2 :]}
    for line in lines:  # a header shows its delimiter, since words hold no decimal commas
        cells = line.split(",")
        is_header = len(cells) > 1 and len(cells) in widths and NUMBER not in map(kind_of, cells)
        # But "Signal, dB" above 3,1 is one name.
        is_one_name = ", " in line and ", " not in body[-1] and not any(map(options.names, cells))
        if is_header and not is_one_name:
            return True
    untitled = [line.strip() for line in body if not re.match(r"\D*[^\W\d]{3}, ", line)] or body
    return not options.comma and "," in "".join(untitled) and commas_separate(untitled)
