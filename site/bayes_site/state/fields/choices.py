"""The choices about how data is read, as the texts that a form and a link hold."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from bayes_py import BayesError
from bayes_py.errors import shorten
from bayes_py.reading.options import Options

NONE = "-"  # said of a role, a header or a delimiter: there is none
ROLES = ("column", "count", "trials", "failures", "exposure", "group")
LAYOUT = ("header", "delimiter", "transpose")
CHOICES = (*ROLES, *LAYOUT, "where", "level", "success", "missing", "comma", "skip", "keep")
DELIMITERS = {"tab": "\t", "space": " ", NONE: ""}  # any other stands for itself


def as_options(texts: Mapping[str, str]) -> Options:
    roles: dict[str, Any] = {x: texts[x] != NONE and (texts[x] or None) for x in ROLES}
    header = texts["header"] != NONE and max(as_lines(texts["header"]), default=None)
    return Options(
        **roles,
        where={texts["where"]: texts["level"] or None} if texts["where"] else {},
        success=texts["success"] or None,
        missing=texts["missing"].split() or None,
        header=header,
        delimiter=DELIMITERS.get(texts["delimiter"], texts["delimiter"] or None),
        comma=texts["comma"] or None,
        transpose=bool(texts["transpose"]),
        skip=as_lines(texts["skip"]) or (),
        keep=as_lines(texts["keep"]) or (),
    )


def as_lines(text: str) -> set[int]:
    words = text.replace(",", " ").split()
    for word in words:
        if not re.fullmatch("[0-9]{1,9}", word):
            raise BayesError("“{text}” is not the number of a line.", text=shorten(word))
    return set(map(int, words))


def as_text(value: object) -> str:
    """An option's value, as its key holds it."""
    if isinstance(value, Iterable) and not isinstance(value, str):
        return " ".join(map(str, sorted(value)))
    return NONE if value is False else str(value)
