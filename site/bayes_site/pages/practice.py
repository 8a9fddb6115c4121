"""Endless practice."""

from htpy import Node, p

from bayes_site.fields.base import Inputs
from bayes_site.fields.simple import Choice, Seed
from bayes_site.fields.topics import LEVEL
from bayes_site.language import N_, _
from bayes_site.page import Page, Report
from bayes_site.practice.marking import Marks
from bayes_site.practice.records import NOT_KEPT, Tally
from bayes_site.practice.topics import LEVELS, TOPICS, exercise
from bayes_site.practice.worksheet import Posed, Worksheet
from bayes_site.widgets import Cell, table

TOPIC = Choice("topic", N_("Topic"), "coin-box", {name: t.title for name, t in TOPICS.items()})
SEED = Seed("seed", N_("Problem number"), "1", button=N_("New problem"))


def pose(inputs: Inputs) -> Posed:
    parts = inputs[TOPIC], int(inputs[LEVEL]), int(inputs[SEED])
    return Posed("/".join(map(str, parts)), exercise(*parts))


def record(inputs: Inputs, marks: Marks | None) -> None:
    solved = marks is not None and not marks.charged
    Tally(inputs.surroundings).note(pose(inputs).name, solved, given_up=marks is None)


SHEET = Worksheet("answers", "", pose=pose, record=record, depends_on="topic level seed")


def progress(inputs: Inputs) -> Node:
    counts = Tally(inputs.surroundings).topics
    rows: list[list[Cell]] = []
    for name, topic in TOPICS.items():
        pairs = [counts.get(f"{name}/{level}") for level in LEVELS]
        if any(pairs):
            rows.append(
                [_(topic.title), *(f"{pair[1]} / {pair[0]}" if pair else "–" for pair in pairs)]
            )
    return [
        bool(rows)
        and table(_("Your progress: solved / tried"), [_("Topic"), *map(_, LEVELS.values())], rows),
        not inputs.surroundings.remembers and p(".note")[_(NOT_KEPT)],
    ]


def compute(inputs: Inputs) -> Report:
    return SHEET.feedback(inputs)._replace(working=progress(inputs))


PAGE = Page(
    order=310,
    title=N_("Practice"),
    question=N_("Work a problem by hand. It is marked at once, and your mistake is named."),
    compute=compute,
    fields=[TOPIC, LEVEL, SEED],
    stage=[SHEET],
    idea=[
        N_(
            "A slip costs one mark. Later numbers that follow from it still earn theirs. A problem "
            "counts as solved if you get every mark before you open its solution."
        )
    ],
)
