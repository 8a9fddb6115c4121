"""Endless practice."""

from htpy import Node, p

from bayes_site.teaching.practice import LEVEL, SEED, SHEET, TOPIC, keep
from bayes_site.teaching.records import Tally
from bayes_site.teaching.topics import LEVELS, TITLES
from bayes_site.text.language import N_, _
from bayes_site.views.controls.worksheet import NOT_KEPT, feedback
from bayes_site.views.page import Keeping, Page, Report, Scene
from bayes_site.views.tables import Cell, table


def progress(scene: Scene) -> Node:
    counts = Tally(scene.venue.record).topics
    rows: list[list[Cell]] = []
    for name, title in TITLES.items():
        pairs = [counts.get(f"{name}/{level}") for level in LEVELS]
        if any(pairs):
            rows.append([_(title), *(f"{pair[1]} / {pair[0]}" if pair else "–" for pair in pairs)])
    head = [_("Topic"), *map(_, LEVELS.values())]
    return [
        bool(rows) and table(_("Your progress: solved / tried"), head, rows),
        not scene.venue.remembers and p(".note")[_(NOT_KEPT)],
    ]


def compute(scene: Scene) -> Report:
    return feedback(SHEET, scene)._replace(working=progress(scene))


PAGE = Page(
    name="practice",
    order=310,
    title=N_("Practice"),
    question=N_("Work a problem by hand. It is marked at once, and your mistake is named."),
    compute=compute,
    fields=[TOPIC, LEVEL, SEED],
    stage=[SHEET],
    keeping=Keeping(lambda inputs: "practice", keep),
    idea=[
        N_(
            "A slip costs one mark. Later numbers that follow from it still earn theirs. A problem "
            "counts as solved if you get every mark before you open its solution."
        )
    ],
)
