"""Stored progress, as JSON with a version. Every later release must still read version 1.

practice:    {"v": 1, "topics": {"beta/2": [tried, solved]}, "last": [problem, tried, closed]}
assignment:  {"v": 1, "at": place, "slots": [[attempt, best percent or null, solution seen]]}
"""

import json
from dataclasses import astuple, dataclass
from typing import Any

from bayes_site.language import N_
from bayes_site.practice.topics import Assignment
from bayes_site.surroundings import Surroundings

VERSION = 1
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
            self._problem, self._tried, self._closed = record["last"]
        except (AttributeError, KeyError, TypeError, ValueError):
            self.topics, self._problem, self._tried, self._closed = {}, "", False, False

    def note(self, problem: str, solved: bool, given_up: bool = False) -> None:
        """`problem` is "topic/level/seed". It counts once, and as solved only before giving up."""
        if problem != self._problem:
            self._problem, self._tried, self._closed = problem, False, False
        key = problem.rpartition("/")[0]
        tries, solves = self.topics.get(key, (0, 0))
        self.topics[key] = tries + (not self._tried), solves + (solved and not self._closed)
        last = [problem, True, self._closed or solved or given_up]
        self._surroundings.save("practice", _text(topics=self.topics, last=last))


@dataclass
class Slot:
    attempt: int = 0
    best: int | None = None
    spoiled: int = 0  # the solution to these numbers has been seen


class Standing:
    """One student's place and scores in an assignment."""

    def __init__(self, surroundings: Surroundings, assignment: Assignment) -> None:
        self._surroundings, self._name = surroundings, "/".join(assignment.texts.values())
        self.in_lms = surroundings.learner is not None
        record = _parse(surroundings.load("lms" if self.in_lms else self._name))
        self.at, self.slots = 0, [Slot() for _ in range(assignment.size)]
        try:
            slots = [
                Slot(int(a), None if b is None else int(b), int(c)) for a, b, c in record["slots"]
            ]
            if len(slots) == assignment.size:
                self.at, self.slots = int(record["at"]) % assignment.size, slots
        except (KeyError, TypeError, ValueError):
            pass

    @property
    def score(self) -> float:
        return sum(slot.best or 0 for slot in self.slots) / len(self.slots)

    def save(self, finish: bool = False) -> None:
        text = _text(at=self.at, slots=[astuple(slot) for slot in self.slots])
        if self.in_lms:
            complete = all(slot.best is not None for slot in self.slots)
            self._surroundings.report(text, self.score, complete, finish)
        else:
            self._surroundings.save(self._name, text)
