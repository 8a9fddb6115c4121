"""A workbook's sheets, as they are kept among a page's texts."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Sheet(NamedTuple):
    text: str  # with tabs between the cells, and a line for each row
    hidden: Sequence[int] = ()  # rows
    sums: Sequence[int] = ()  # rows whose formulas sum up their columns
    has_unsaved: bool = False  # formulas with no value

    @property
    def remarks(self) -> list[str]:
        found = {"hidden": self.hidden, "sums": self.sums, "unsaved": self.has_unsaved}
        return [name for name in found if found[name]]


def packed(sheets: Mapping[str, Sheet]) -> str:
    return json.dumps(sheets, ensure_ascii=False)


def unpacked(text: str) -> dict[str, Sheet]:
    try:
        return {
            name: Sheet(str(cells), list(map(int, hidden)), list(map(int, sums)), bool(unsaved))
            for name, (cells, hidden, sums, unsaved) in json.loads(text).items()
        }
    except (AttributeError, OverflowError, RecursionError, TypeError, ValueError):  # or none
        return {}
