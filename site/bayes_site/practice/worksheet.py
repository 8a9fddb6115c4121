"""A problem on the screen: its story, its boxes, and the marks, hint and solution."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import NamedTuple

from htpy import Node, b, div, fragment, input, li, p, ul
from markupsafe import Markup

from bayes_py import BayesError
from bayes_site.fields.base import Field, Inputs, Refusal, Texts
from bayes_site.fields.simple import PLAIN
from bayes_site.language import N_, _, explain, first_few, rich
from bayes_site.links import write_link
from bayes_site.notation import number
from bayes_site.page import Report
from bayes_site.pages import page_link, page_named
from bayes_site.practice.exercise import Blank, Exercise, Form
from bayes_site.practice.marking import VERDICTS, Marks, mark, read_entry
from bayes_site.practice.records import Working
from bayes_site.solutions import written
from bayes_site.widgets import act_button, buttons, grid

HINT, SOLUTION = "hint", "solution"
UNORDERED = N_(
    "Your likelihoods include the binomial coefficient. That is fine: it cancels in the posterior."
)


class Posed(NamedTuple):
    name: str  # answers are kept under it, so that they never pass for another problem's
    exercise: Exercise


def form_html(form: Form, fill: Callable[[Blank], Node]) -> Markup:
    rows = [
        [Markup(fragment[fill(c)]) if isinstance(c, Blank) else c for c in row] for row in form.rows
    ]
    return grid(form.caption, form.head, rows)


def _verdict(verdict: str, boxes: list[str]) -> Node:
    if verdict == "follows":
        return _(VERDICTS[verdict])
    return b[_(VERDICTS[verdict])], f" ({'; '.join(first_few(boxes, 4))})"


def _by_problem(text: str) -> dict[str, list[str]]:
    return {name: cells for name, *cells in (line.split("\t") for line in text.split("\n") if line)}


def _noting(texts: Texts, key: str, name: str, cells: list[str]) -> Texts:
    kept = _by_problem(texts[key]) | {name: [cell.replace("\t", " ") for cell in cells]}
    return {key: "\n".join("\t".join([owner, *row]) for owner, row in kept.items())}


@dataclass(frozen=True, eq=False, kw_only=True)
class Worksheet(Field[None]):
    """Its keys hold a line for each problem: the answers, those last checked, or the help given."""

    pose: Callable[[Inputs], Posed]
    # Told the marks of a check, or None when the solution is opened.
    record: Callable[[Inputs, Marks | None], None]
    depends_on: str  # the keys that choose the problem

    @property
    def defaults(self) -> Texts:
        return {self.key: "", "checked": "", "help": ""}

    def read(self, texts: Texts) -> None:
        return None

    def posed(self, inputs: Inputs) -> Posed | None:
        try:
            return self.pose(inputs)
        except (Refusal, KeyError):
            return None

    def shared(self, inputs: Inputs) -> Texts:
        """A link gives the problem without anyone's answers. The history entry keeps those."""
        return {}

    def lines(self, inputs: Inputs, key: str) -> list[str]:
        """What the key holds for this problem: a text for each blank."""
        name, exercise = self.pose(inputs)
        kept = _by_problem(inputs.texts[key]).get(name, [])
        return [*kept, *[""] * len(exercise.blanks)][: len(exercise.blanks)]

    def is_begun(self, inputs: Inputs) -> bool:
        name = self.pose(inputs).name
        return any(name in _by_problem(inputs.texts[key]) for key in self.defaults)

    def working(self, inputs: Inputs) -> Working:
        answers, checked, helped = (self.lines(inputs, key) for key in self.defaults)
        return Working(answers, any(answers) and answers == checked, helped[0])

    def holding(self, inputs: Inputs, working: Working) -> Texts:
        """The keys with this as the problem's working."""
        name, texts = self.pose(inputs).name, inputs.texts
        return {
            **_noting(texts, self.key, name, working.answers),
            **(_noting(texts, "checked", name, working.answers) if working.checked else {}),
            **_noting(texts, "help", name, [working.help]),
        }

    def edit(self, name: str, values: list[str], texts: Texts) -> Texts:
        """The first value is a hidden input's: the problem, then where each box's blank is."""
        owner, *places = values[0].split(" ")
        ordered = sorted(zip(map(int, places), values[1:], strict=True))
        return _noting(texts, name, owner, [text for _place, text in ordered])

    def marks(self, inputs: Inputs, key: str = "checked") -> Marks | None:
        lines = self.lines(inputs, key)
        if not any(map(str.strip, lines)) or self.unreadable(lines):
            return None
        return mark(self.pose(inputs).exercise, [read_entry(line) for line in lines])

    def unreadable(self, lines: list[str]) -> dict[int, BayesError]:
        errors = {}
        for place, line in enumerate(lines):
            try:
                read_entry(line)
            except BayesError as error:
                errors[place] = error
        return errors

    def act(self, action: str, inputs: Inputs) -> Texts:
        name = self.pose(inputs).name
        if action == "check":
            if marks := self.marks(inputs, self.key):
                self.record(inputs, marks)
            return _noting(inputs.texts, "checked", name, self.lines(inputs, self.key))
        if action == SOLUTION:
            self.record(inputs, None)
        return _noting(inputs.texts, "help", name, [action])

    def appearance(self, inputs: Inputs) -> Hashable:
        posed = self.posed(inputs)
        return super().appearance(inputs), posed and posed.name

    def draw(self, inputs: Inputs) -> Node:
        if not (posed := self.posed(inputs)):
            return None
        exercise, marks = posed.exercise, self.marks(inputs)
        lines, checked = self.lines(inputs, self.key), self.lines(inputs, "checked")
        errors = {
            i: error for i, error in self.unreadable(checked).items() if lines[i] == checked[i]
        }
        keys, places = [blank.key for blank in exercise.blanks], []

        def box(blank: Blank) -> Node:
            places.append(i := keys.index(blank.key))
            verdict = marks.verdicts[i] if marks and lines[i] == checked[i] else ""
            kind = verdict if verdict in ("", "right", "follows") else "wrong"
            return div(class_=["blank", kind])[
                input(
                    PLAIN,
                    self.state(inputs) | {"aria-invalid": "true" if i in errors else None},
                    name=self.key,
                    value=lines[i],
                    aria_label=f"{blank.label}{verdict and ': ' + _(VERDICTS[verdict])}",
                    data_blank=blank.key,
                    data_enter="[data-act=check]",
                )
            ]

        forms = [form_html(form, box) for form in exercise.forms]
        notes = [f"{exercise.blanks[i].label}: {explain(error)}" for i, error in errors.items()]
        if (
            posed.name in _by_problem(inputs.texts["checked"])
            and not "".join(lines + checked).strip()
        ):
            notes = [_("Fill in at least one box first.")]
        usual = _(
            "Write fractions, decimals or percentages. If you round, keep at least two significant "
            "figures and one decimal."
        )
        helped = self.lines(inputs, "help")[0]
        return div(".worksheet.result", data_keys=f"{self.key} {self.depends_on}")[
            p(".story")[exercise.story, " ", exercise.question],
            input(type="hidden", name=self.key, value=" ".join(map(str, [posed.name, *places]))),
            forms,
            p(
                id=f"{self.key}-message",
                class_=["message", bool(notes) and "error"],
            )[" ".join(notes) or usual],
            buttons(
                act_button(_("Check"), "check", class_="primary"),
                act_button(_("Hint"), HINT, disabled=bool(helped)),
                helped and act_button(_("Show the solution"), SOLUTION),
            ),
        ]

    def feedback(self, inputs: Inputs) -> Report:
        exercise, marks = self.pose(inputs).exercise, self.marks(inputs)
        helped, summary = self.lines(inputs, "help")[0], None
        if marks:
            lines, checked = self.lines(inputs, self.key), self.lines(inputs, "checked")
            labels: dict[str, list[str]] = {}
            for blank, verdict, now, then in zip(
                exercise.blanks, marks.verdicts, lines, checked, strict=True
            ):
                if verdict != "right" and now == then:
                    labels.setdefault(verdict, []).append(blank.label)
            earned, total = number(marks.earned).named("marks"), len(marks.verdicts)
            score = rich("{earned} of {total} marks.", earned=earned, total=total)
            summary = [
                p[score if lines == checked else _("Check again when you are ready.")],
                marks.unordered and p[_(UNORDERED)],
                ul(".verdicts")[
                    [
                        li(data_verdict=verdict)[_verdict(verdict, names)]
                        for verdict, names in labels.items()
                    ]
                ],
            ]
        solved = marks and not marks.charged
        link = page_link(
            page_named(exercise.page),
            None,
            write_link(exercise.texts, {}),
            _("Open this problem on its page"),
            target="_blank",
        )
        return Report(
            [summary, helped and p(".hint")[exercise.hint]],
            [
                helped == SOLUTION and written(exercise.solve()),
                (helped == SOLUTION or solved) and p[link],
            ],
        )
