"""A set of problems from a teacher, with a score. It is reached by link, or from an LMS."""

from htpy import Node, div, p

from bayes_site.state.venue import Venue
from bayes_site.teaching.records import Standing
from bayes_site.teaching.sitting import OVERVIEW, SHEET, Overview, keep, on_show, record_name
from bayes_site.teaching.topics import TITLES
from bayes_site.text.language import N_, _
from bayes_site.text.notation import Shown, percent
from bayes_site.views.controls.base import appearance, draw, message
from bayes_site.views.controls.worksheet import NOT_KEPT, feedback
from bayes_site.views.markup import rich
from bayes_site.views.page import Keeping, Page, Report, Scene
from bayes_site.views.widgets import act_button, buttons, tool_button


@appearance.register(Overview)
def with_its_record(field: Overview, scene: Scene) -> object:
    return scene.inputs.texts_of([field]), scene.venue


@draw.register(Overview)
def overview(field: Overview, scene: Scene) -> Node:
    """The score, and the problems to choose among."""
    if field in scene.errors:
        return message(field, scene)
    assignment, (place, attempt) = scene.inputs[field], on_show(scene.inputs)
    standing = Standing(scene.venue.record, assignment.size)
    score = Shown(percent(round(standing.score) / 100), repr(standing.score), "score")
    problems = [
        act_button(
            f"{i + 1}" if slot.best is None else f"{i + 1} · {percent(slot.best / 100)}",
            str(i),
            aria_pressed=str(i == place).lower(),
        )
        for i, slot in enumerate(standing.slots)
    ]
    notes = [where_kept(scene.venue)]
    if standing.slots[place].spoiled(attempt):
        notes.insert(0, _("You have seen this solution. Take new numbers to raise your score."))
    if unused := assignment.topics[assignment.size :]:
        names = _(", ").join(_(TITLES[name]) for name in unused)
        notes.append(
            _("This link has too few problems to reach these topics: {names}.", names=names)
        )
    return div(".result")[
        p[rich("Score: {score}, from your best on each problem", score=score)],
        div(".buttons", role="group", aria_label=_("Problems"))[problems],
        buttons(
            act_button(_("Next problem"), str(place + 1), disabled=place + 1 == assignment.size),
            act_button(_("New numbers"), "again"),
            scene.venue.learner is not None and tool_button(_("Finish"), "finish"),
        ),
        [p(".message")[note] for note in notes],
    ]


def where_kept(venue: Venue) -> str:
    if venue.preview:
        return _("This is a preview, so your course records no score.")
    if venue.learner is not None:
        return _("Your best score is reported to your course.")
    if venue.remembers:
        return _("Your score is kept in this browser, and is sent nowhere.")
    return _(NOT_KEPT)


def compute(scene: Scene) -> Report:
    return feedback(SHEET, scene)


PAGE = Page(
    name="assignment",
    order=None,
    title=N_("Assignment"),
    question=N_(
        "Fill in the working of each problem. Your best try counts, until you open its solution."
    ),
    compute=compute,
    fields=[OVERVIEW],
    stage=[SHEET],
    keeping=Keeping(record_name, keep, graded=True),
)
