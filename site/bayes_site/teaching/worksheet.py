"""What a student has typed into problems, checked, and asked for help with."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from bayes_py import BayesError
from bayes_site.state.actions import act
from bayes_site.state.field import Field, Texts
from bayes_site.state.inputs import Inputs
from bayes_site.teaching.exercise import Exercise
from bayes_site.teaching.marking import Marks, mark
from bayes_site.teaching.tolerance import read_entry

HINT, SOLUTION = "hint", "solution"


class Attempt(NamedTuple):
    """The work on one problem. A list has a text for each mark, or is empty if there is none."""

    answers: list[str]
    checked: list[str]  # the answers as they were at the last check
    help: str


@dataclass(frozen=True, eq=False, kw_only=True)
class Worksheet(Field[str]):
    """Its keys hold a line for each problem, under its name, so that none passes for another's."""

    name: Callable[[Inputs], str]  # of the problem that is on show
    pose: Callable[[Inputs, str], Exercise]  # that problem, for this learner
    depends_on: str  # the keys that choose the problem

    @property
    def defaults(self) -> Texts:
        return {self.key: "", "checked": "", "help": ""}

    def read(self, texts: Texts) -> str:
        return texts[self.key]

    def shared(self, texts: Texts, outcome: object) -> Texts:
        """A link gives the problem without anyone's answers. The history entry keeps those."""
        return {}

    def attempt(self, inputs: Inputs) -> Attempt:
        name = self.name(inputs)
        answers, checked, helped = (_lines(inputs.texts[key]).get(name, []) for key in self.keys)
        return Attempt(answers, checked, "".join(helped))

    def holding(self, inputs: Inputs, attempt: Attempt) -> Texts:
        """The keys with this as the work on the problem."""
        name, cells = self.name(inputs), [attempt.answers, attempt.checked, [attempt.help]]
        pairs = zip(self.keys, cells, strict=True)
        return {key: _with_line(inputs.texts[key], name, line) for key, line in pairs}

    def edit(self, name: str, values: list[str], texts: Texts) -> Texts:
        """The first value says whose the rest are: the problem's name, then each one's place."""
        problem, *places = values[0].split(" ")
        typed = dict(zip(map(int, places), values[1:], strict=False))  # no option may be chosen yet
        answers = [typed.get(place, "") for place in range(len(places))]
        return {name: _with_line(texts[name], problem, answers)}


@act.register(Worksheet)
def _check_or_help(field: Worksheet, action: str, inputs: Inputs, luck: int) -> Texts:
    attempt = field.attempt(inputs)
    if action == "check":
        return field.holding(inputs, attempt._replace(checked=attempt.answers or [""]))
    return field.holding(inputs, attempt._replace(help=action))


def padded(texts: list[str], exercise: Exercise) -> list[str]:
    return [*texts, *[""] * exercise.size][: exercise.size]


def unreadable(exercise: Exercise, texts: list[str]) -> dict[int, BayesError]:
    errors = {}
    for place, text in enumerate(texts[: len(exercise.blanks)]):
        try:
            read_entry(text)
        except BayesError as error:
            errors[place] = error
    return errors


def marks_of(exercise: Exercise, texts: list[str]) -> Marks | None:
    """None if there is nothing to mark, or something cannot be read."""
    if not "".join(texts).strip() or unreadable(exercise, texts):
        return None
    texts, count = padded(texts, exercise), len(exercise.blanks)
    return mark(exercise, list(map(read_entry, texts[:count])), "".join(texts[count:]))


def _lines(text: str) -> dict[str, list[str]]:
    return {name: cells for name, *cells in (line.split("\t") for line in text.split("\n") if line)}


def _with_line(text: str, name: str, cells: list[str]) -> str:
    lines = _lines(text) | {name: [cell.replace("\t", " ") for cell in cells]}
    return "\n".join("\t".join([owner, *row]) for owner, row in lines.items())
