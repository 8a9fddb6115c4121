"""A problem on the screen: its story, its boxes, and the marks, hint and solution."""

from collections.abc import Callable
from typing import NamedTuple

from htpy import Node, b, div, fieldset, input, label, legend, li, p, ul
from markupsafe import Markup

from bayes_py.work import finish
from bayes_site.state.inputs import Refusal
from bayes_site.state.links import write_link
from bayes_site.teaching.exercise import AnswerTable, Blank, Exercise, Interpretation
from bayes_site.teaching.marking import VERDICTS, Marks
from bayes_site.teaching.worksheet import (
    HINT,
    SOLUTION,
    Attempt,
    Worksheet,
    marks_of,
    padded,
    unreadable,
)
from bayes_site.text.language import N_, _, explain, first_few
from bayes_site.text.notation import number
from bayes_site.views.controls.base import PLAIN, appearance, draw
from bayes_site.views.equations import solution
from bayes_site.views.markup import rendered, rich
from bayes_site.views.page import Report, Scene
from bayes_site.views.tables import grid
from bayes_site.views.widgets import act_button, buttons, page_link

NOT_KEPT = N_("This browser keeps nothing here, so progress lasts only until you leave.")
_UNORDERED = N_(
    "Your likelihoods include the binomial coefficient. That is fine: it cancels in the posterior."
)


class Paper(NamedTuple):
    """A problem with a student's work on it."""

    name: str
    exercise: Exercise
    attempt: Attempt
    marks: Marks | None  # of the last check

    @classmethod
    def of(cls, field: Worksheet, scene: Scene) -> "Paper":
        inputs = scene.inputs
        name, attempt = field.name(inputs), field.attempt(inputs)
        exercise = field.pose(inputs, scene.venue.learner or "")
        marking = inputs.memo.recall(
            Paper, (name, attempt.checked), lambda: marks_of(exercise, attempt.checked)
        )
        return cls(name, exercise, attempt, finish(marking))

    @property
    def answers(self) -> list[str]:
        return padded(self.attempt.answers, self.exercise)

    @property
    def unchanged(self) -> list[bool]:
        """For each answer, whether it is as it was at the last check."""
        checked = padded(self.attempt.checked, self.exercise)
        return [now == then for now, then in zip(self.answers, checked, strict=True)]

    def verdict(self, place: int) -> str:
        return self.marks.verdicts[place] if self.marks and self.unchanged[place] else ""


def answer_table(table: AnswerTable, fill: Callable[[Blank], Node]) -> Markup:
    rows = [
        [Markup(rendered(fill(cell))) if isinstance(cell, Blank) else cell for cell in row]
        for row in table.rows
    ]
    return grid(table.caption, table.head, rows)


@appearance.register(Worksheet)
def _with_its_problem(field: Worksheet, scene: Scene) -> object:
    return [scene.inputs.texts.get(key) for key in [*field.keys, *field.depends_on.split()]]


@draw.register(Worksheet)
def _worksheet(field: Worksheet, scene: Scene) -> Node:
    try:
        paper = Paper.of(field, scene)
    except Refusal:
        return None
    exercise, helped = paper.exercise, paper.attempt.help
    errors = unreadable(exercise, paper.attempt.checked)
    errors = {place: error for place, error in errors.items() if paper.unchanged[place]}
    places: list[int] = []  # of the boxes' blanks, in the order in which the boxes stand

    def box(blank: Blank) -> Node:
        places.append(place := exercise.blanks.index(blank))
        verdict = paper.verdict(place)
        return div(class_=["blank", _kind(verdict)])[
            input(
                PLAIN,
                name=field.key,
                value=paper.answers[place],
                aria_label=f"{blank.label}{verdict and ': ' + _(VERDICTS[verdict])}",
                aria_invalid="true" if place in errors else None,
                aria_describedby=f"{field.key}-message",
                data_blank=blank.key,
                data_enter="[data-act=check]",
            )
        ]

    tables = [answer_table(table, box) for table in exercise.tables]
    places += range(len(exercise.blanks), exercise.size)
    notes = [f"{exercise.blanks[place].label}: {explain(x)}" for place, x in errors.items()]
    if paper.attempt.checked and not "".join(paper.answers + paper.attempt.checked).strip():
        notes = [_("Fill in at least one box first.")]
    usual = _(
        "Write fractions, decimals or percentages. If you round, keep at least two significant "
        "figures and one decimal."
    )
    return div(".worksheet.result", data_keys=f"{field.key} {field.depends_on}")[
        p(".story")[exercise.story, " ", exercise.question],
        input(type="hidden", name=field.key, value=" ".join([paper.name, *map(str, places)])),
        tables,
        p(id=f"{field.key}-message", class_=["message", bool(notes) and "error"])[
            " ".join(notes) or usual
        ],
        exercise.interpretation and _options(field.key, exercise.interpretation, paper),
        buttons(
            act_button(_("Check"), "check", class_="primary"),
            act_button(_("Hint"), HINT, disabled=bool(helped)),
            helped and act_button(_("Show the solution"), SOLUTION),
        ),
    ]


def _kind(verdict: str) -> str:
    return verdict if verdict in ("", "right", "follows") else "wrong"


def _options(name: str, asked: Interpretation, paper: Paper) -> Node:
    chosen, verdict = paper.answers[-1], paper.verdict(-1)
    options = [
        label(class_=_kind(verdict) if str(i) == chosen else None)[
            input(type="radio", name=name, value=i, checked=str(i) == chosen), option
        ]
        for i, option in enumerate(asked.options)
    ]
    return fieldset(".interpretation")[legend[asked.question], options]


def feedback(field: Worksheet, scene: Scene) -> Report:
    paper = Paper.of(field, scene)
    exercise, helped, asked = paper.exercise, paper.attempt.help, paper.exercise.interpretation
    link = page_link(
        exercise.page,
        _("Open this problem on its page"),
        write_link(exercise.texts, {}),
        target="_blank",
    )
    shown, solved = helped == SOLUTION, paper.marks and not paper.marks.charged
    meaning = asked and (shown or paper.verdict(-1) == "right") and asked
    return Report(
        [paper.marks and _marks(paper, paper.marks), helped and p(".hint")[exercise.hint]],
        [
            shown and solution(exercise.solve()),
            meaning and p(".meaning")[b[meaning.options[meaning.right]], " ", meaning.why],
            (shown or solved) and p[link],
        ],
    )


def _marks(paper: Paper, marks: Marks) -> Node:
    names = [*(blank.label for blank in paper.exercise.blanks), _("The question about meaning")]
    boxes: dict[str, list[str]] = {}  # by verdict
    for place in range(paper.exercise.size):
        if paper.verdict(place) not in ("", "right"):
            boxes.setdefault(paper.verdict(place), []).append(names[place])
    earned = number(marks.earned).named("marks")
    score = rich("{earned} of {total} marks.", earned=earned, total=len(marks.verdicts))
    return [
        p[score if all(paper.unchanged) else _("Check again when you are ready.")],
        marks.unordered and p[_(_UNORDERED)],
        ul(".verdicts")[[li(data_verdict=name)[_verdict(name, boxes[name])] for name in boxes]],
    ]


def _verdict(verdict: str, boxes: list[str]) -> Node:
    if verdict == "follows":
        return _(VERDICTS[verdict])
    return b[_(VERDICTS[verdict])], f" ({'; '.join(first_few(boxes, 4))})"
