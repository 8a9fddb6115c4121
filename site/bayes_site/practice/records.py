"""Stored progress, as JSON with a version. Every later release must still read version 1.

practice:    {"v": 1, "topics": {"beta/2": [tried, solved]}, "last": [problem, tried, closed],
              "seen": {problem: closed}}
assignment:  {"v": 1, "at": place, "slots": [[attempt, best percent or null, solutions seen]],
              "work": {"place/attempt": ["the|typed|answers", checked, help given]}}

"seen" and "work" may be missing.
"""

import json
from dataclasses import astuple, dataclass
from typing import Any, NamedTuple

from bayes_site.language import N_
from bayes_site.practice.topics import Assignment
from bayes_site.surroundings import Moment, Surroundings

VERSION = 1
_LMS_ROOM, _BROWSER_ROOM = 4096, 100_000  # characters
_ATTEMPTS_KEPT = 16
NOT_KEPT = N_("This browser keeps nothing here, so progress lasts only until you leave.")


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

    def __init__(self, surroundings: Surroundings) -> None:
        self._surroundings, record = surroundings, _parse(surroundings.load("practice"))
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
        text = _text(topics=self.topics, last=[problem, True, closed], seen=self._seen)
        self._surroundings.save("practice", text)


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

    def try_again(self) -> None:
        self.attempt, self.seen = self.attempt + 1, (self.seen << 1) % (1 << _ATTEMPTS_KEPT)


class Working(NamedTuple):
    """What a student has typed into one problem, and asked of it."""

    answers: list[str]
    checked: bool
    help: str


class Standing:
    """One student's place, scores and working in an assignment."""

    def __init__(self, surroundings: Surroundings, assignment: Assignment) -> None:
        self._surroundings, self._name = surroundings, "/".join(assignment.texts.values())
        self.in_lms = surroundings.learner is not None
        record = _parse(surroundings.load("lms" if self.in_lms else self._name))
        self.at, self.slots = 0, [Slot() for _ in range(assignment.size)]
        self.work: dict[str, Working] = {}  # the latest comes last
        try:
            slots = [
                Slot(int(a), None if b is None else int(b), int(c)) for a, b, c in record["slots"]
            ]
            if len(slots) == assignment.size:
                self.at, self.slots = int(record["at"]) % assignment.size, slots
                for name, (answers, checked, helped) in record.get("work", {}).items():
                    self.work[name] = Working(answers.split("|"), bool(checked), str(helped))
        except (AttributeError, KeyError, TypeError, ValueError):
            pass

    @property
    def score(self) -> float:
        return sum(slot.best or 0 for slot in self.slots) / len(self.slots)

    def save(self, moment: Moment = "change") -> None:
        if self.in_lms:
            complete = all(slot.best is not None for slot in self.slots)
            self._surroundings.report(self._text(_LMS_ROOM), self.score, complete, moment)
        else:
            self._surroundings.save(self._name, self._text(_BROWSER_ROOM))

    def _text(self, room: int) -> str:
        """The record, with as much of the latest working as there is room for."""
        slots, work = [astuple(slot) for slot in self.slots], {}
        room -= len(_text(at=self.at, slots=slots, work={}))
        for name, (answers, checked, helped) in reversed(self.work.items()):
            entry = ["|".join(text.replace("|", "¦") for text in answers), int(checked), helped]
            if (size := len(json.dumps([name, entry], separators=(",", ":")))) <= room:
                work[name], room = entry, room - size
        return _text(at=self.at, slots=slots, work=dict(reversed(work.items())))
