"""The user's own names for a page's unknown and its outcomes, and messages that use them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple


class Names(NamedTuple):
    """Those that are empty stay as the page has them."""

    usual: str = ""  # the page's own symbol
    symbol: str = ""
    meaning: str = ""
    outcome: str = ""
    outcome2: str = ""

    def chosen(self, message: str) -> str:
        """Of a message's forms, the first for which the names are there."""
        if isinstance(message, Renamable) and (self.meaning or self.outcome):
            lacking = [f"{{{key}}}" for key, name in self._asdict().items() if not name]
            return next((x for x in message.forms if not any(k in x for k in lacking)), message)
        return message

    def put_into(self, template: str) -> str:
        """The result is still a template, so a name's braces are doubled."""
        if not (self.symbol or self.meaning or self.outcome):
            return template
        own = {f"{{{key}}}": getattr(self, key) for key in ("meaning", "outcome", "outcome2")}
        own |= {self.usual: self.symbol} if self.symbol else {}
        pattern = "|".join(map(re.escape, own))
        return re.sub(pattern, lambda x: own[x[0]].replace("{", "{{").replace("}", "}}"), template)


class Renamable(str):
    """A message about the page's own story, with forms that suit the user's names instead."""

    forms: tuple[str, ...]


def renamable(message: str, *forms: str) -> str:
    """Marks all of them for translation, as `N_` does."""
    marked = Renamable(message)
    marked.forms = forms
    return marked


_current = Names()


def current() -> Names:
    return _current


def symbol(usual: str) -> str:
    return _current.symbol or usual


@contextmanager
def using(names: Names) -> Iterator[None]:
    global _current
    before, _current = _current, names
    try:
        yield
    finally:
        _current = before
