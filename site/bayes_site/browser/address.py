"""Keeping the address bar and the history in step with the open page."""

import json
from collections.abc import Callable
from typing import Any

from bayes_site.browser.dom import host, later, window
from bayes_site.state.field import Texts
from bayes_site.text import language
from bayes_site.views.open_page import OpenPage

_PAUSE = 350  # milliseconds between writes; Safari allows 100 in 30 seconds
_MOST_KEPT = 1_000_000  # characters of text that an entry keeps of one page


def fragment() -> str:
    return str(window.location.hash).removeprefix("#")


def stored() -> dict[str, Any]:
    """What this history entry keeps: its page and language, and texts that its link may lack."""
    state = window.history.state
    entry: dict[str, Any] = json.loads(state) if isinstance(state, str) else {}
    return entry if entry.get("link") == fragment() else {}


def _keepable(texts: Texts, room: int) -> Texts:
    return texts if sum(map(len, texts.values())) < room else {}


class Address:
    def __init__(self, shown: Callable[[], OpenPage]) -> None:
        self._shown = shown
        # The texts of the pages that were left changed, for the menu to return to.
        self.left: dict[str, Texts] = stored().get("left", {})
        self._cause: object = None
        self._resting, self._owed, self._new_entry = False, False, False

    def begin(self, cause: object = None) -> None:
        """A change is coming. A run of changes with one cause makes one step for Back."""
        if cause is None or cause != self._cause:
            if self._owed:
                self._write()
            self._new_entry = True
        self._cause = cause

    def arrived(self) -> None:
        """The browser moved through the history, so nothing is owed to the entry that it left."""
        self._cause, self._owed, self._new_entry = None, False, False

    def save(self) -> None:
        self._owed = True
        if self._new_entry or not self._resting:
            self._write()
        if not self._resting:
            self._resting = True
            later(self._wake, _PAUSE)

    def _wake(self) -> None:
        self._resting = False
        if self._owed:
            self.save()

    def _write(self) -> None:
        shown = self._shown()
        state, name, code = shown.state, shown.page.name, language.current()
        if host.fixedPath:
            link, path = state.link(page=name, lang=code), ""
        else:
            link, path = state.link(), shown.venue.address(name) + window.location.search
        texts = {} if state.damage else _keepable(state.texts, _MOST_KEPT)
        left = {page: _keepable(theirs, _MOST_KEPT // 4) for page, theirs in self.left.items()}
        entry = {"page": name, "lang": code, "link": link, "texts": texts}
        before = stored()
        if "early" in before or any(before.get(key) != value for key, value in entry.items()):
            url = f"{path}#{link}" if link else path
            host.record(json.dumps({**entry, "left": left}), url, self._new_entry)
        self._owed = self._new_entry = False
