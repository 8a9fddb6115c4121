"""Stored progress, as JSON with a version. Every later release must still read version 1.

practice:    {"v": 1, "topics": {"beta/2": [tried, solved]}, "last": [problem, tried, closed],
              "seen": {problem: closed}}
assignment:  {"v": 1, "at": place, "slots": [[attempt, best percent or null, solutions seen]],
              "work": {"place/attempt": ["the|typed|answers", checked, help given]}}

"seen" and "work" may be missing.
"""

import json
from dataclasses import astuple, dataclass
from typing import Any

from bayes_site.teaching.worksheet import Attempt

VERSION = 1
_LMS_ROOM, _BROWSER_ROOM = 4096, 100_000  # characters
_ATTEMPTS_KEPT = 16


def _parse(text: str) -> dict[str, Any]:
    try:
        record = json.loads(text)
        return dict(record) if record["v"] == VERSION else {}
    except (ValueError, TypeError, KeyError):
        return {}


def _text(**record: object) -> str:
    return json.dumps({"v": VERSION, **record}, separators=(",", ":"))


class Tally:
    """How many problems of each topic and level have been tried and solved."""

    def __init__(self, text: str) -> None:
        self.text, record = text, _parse(text)
        try:
            self.topics = {key: (int(a), int(b)) for key, (a, b) in record["topics"].items()}
            problem, _tried, closed = record["last"]
            # Each problem that was tried, and whether it can no longer count as solved.
            self._seen = {str(problem): closed, **record.get("seen", {})}
        except (AttributeError, KeyError, TypeError, ValueError):
            self.topics, self._seen = {}, {}

    def note(self, problem: str, solved: bool, given_up: bool = False) -> None:
        """`problem` is "topic/level/seed". It counts once, and as solved only before giving up."""
        key, closed = problem.rpartition("/")[0], self._seen.get(problem)
        tries, solves = self.topics.get(key, (0, 0))
        self.topics[key] = tries + (problem not in self._seen), solves + (solved and not closed)
        self._seen[problem] = closed = closed or solved or given_up
        self.text = _text(topics=self.topics, last=[problem, True, closed], seen=self._seen)


@dataclass
class Slot:
    """One problem of an assignment, over all its attempts."""

    attempt: int = 0
    best: int | None = None
    seen: int = 0  # bit k is set if the solution of k attempts ago has been seen

    def spoiled(self, attempt: int) -> bool:
        ago = self.attempt - attempt
        return not 0 <= ago < _ATTEMPTS_KEPT or bool(self.seen >> ago & 1)

    def spoil(self, attempt: int) -> None:
        if not self.spoiled(attempt):
            self.seen |= 1 << (self.attempt - attempt)

    def score(self, attempt: int, percent: int) -> None:
        """A check after the solution earns nothing, but the problem then counts as done."""
        self.best = max(self.best or 0, 0 if self.spoiled(attempt) else percent)

    def try_again(self) -> None:
        self.attempt, self.seen = self.attempt + 1, (self.seen << 1) % (1 << _ATTEMPTS_KEPT)


class Standing:
    """One student's place, scores and work in an assignment of so many problems."""

    def __init__(self, text: str, size: int) -> None:
        record = _parse(text)
        self.at, self.slots = 0, [Slot() for _ in range(size)]
        self.work: dict[str, Attempt] = {}  # the latest comes last
        try:
            slots = [
                Slot(int(a), None if b is None else int(b), int(c)) for a, b, c in record["slots"]
            ]
            if len(slots) == size:
                self.at, self.slots = int(record["at"]) % size, slots
                for name, (typed, is_checked, helped) in record.get("work", {}).items():
                    answers = typed.split("|")
                    self.work[name] = Attempt(answers, answers if is_checked else [], str(helped))
        except (AttributeError, KeyError, TypeError, ValueError):
            pass

    @property
    def score(self) -> float:
        return sum(slot.best or 0 for slot in self.slots) / len(self.slots)

    @property
    def is_complete(self) -> bool:
        return all(slot.best is not None for slot in self.slots)

    def note_work(self, place: int, attempt: int, work: Attempt) -> None:
        self.work.pop(name := f"{place}/{attempt}", None)
        self.work[name] = work

    def text(self, in_lms: bool) -> str:
        """The record, with as much of the latest work as there is room for."""
        slots, work = [astuple(slot) for slot in self.slots], {}
        room = _LMS_ROOM if in_lms else _BROWSER_ROOM
        room -= len(_text(at=self.at, slots=slots, work={}))
        for name, (answers, checked, helped) in reversed(self.work.items()):
            typed = "|".join(text.replace("|", "¦") for text in answers)
            entry = [typed, int(bool(checked) and answers == checked), helped]
            if (size := len(json.dumps([name, entry], separators=(",", ":")))) <= room:
                work[name], room = entry, room - size
        return _text(at=self.at, slots=slots, work=dict(reversed(work.items())))
