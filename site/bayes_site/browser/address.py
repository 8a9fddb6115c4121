"""Keeping the address bar and the history in step with the problem."""

import json
from collections.abc import Callable
from typing import Any

from bayes_site import language
from bayes_site.browser.dom import host, later, window
from bayes_site.problem import Problem

_PAUSE = 350  # milliseconds between writes; Safari allows 100 in 30 seconds
_MOST_KEPT = 1_000_000  # characters of text that an entry keeps for Back and reload


def stored() -> dict[str, Any]:
    """What this history entry keeps: its page and language, and texts that its link may lack."""
    state = window.history.state
    entry: dict[str, Any] = json.loads(state) if isinstance(state, str) else {}
    return entry if entry.get("link") == window.location.hash.removeprefix("#") else {}


class Address:
    def __init__(self, problem: Callable[[], Problem]) -> None:
        self._problem = problem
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
        problem = self._problem()
        name, code = problem.page.name, language.current()
        if host.fixedPath:
            link, path = problem.link(page=name, lang=code), ""
        else:
            link, path = problem.link(), problem.address + window.location.search
        kept = problem.texts if sum(map(len, problem.texts.values())) < _MOST_KEPT else {}
        entry = {"page": name, "lang": code, "link": link, "texts": {} if problem.damage else kept}
        url = f"{path}#{link}" if link else path
        if stored() != entry:
            host.record(json.dumps(entry), url, self._new_entry)
        self._owed = self._new_entry = False
