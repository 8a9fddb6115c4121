"""A set of problems from a teacher, with a score. It is reached by link, or from an LMS."""

import zlib
from collections.abc import Hashable

from htpy import Node, div, p

from bayes_site.fields.base import Field, Inputs, Texts
from bayes_site.fields.topics import CHOSEN, COUNT, LEVEL, SEED
from bayes_site.language import N_, _, rich
from bayes_site.notation import Shown, percent
from bayes_site.page import Page, Report
from bayes_site.practice.marking import Marks
from bayes_site.practice.records import NOT_KEPT, Standing
from bayes_site.practice.topics import Assignment
from bayes_site.practice.worksheet import Posed, Worksheet
from bayes_site.widgets import act_button, buttons


def standing(inputs: Inputs) -> Standing:
    """The place is also a text, so that Back returns to the problem before."""
    now, place = Standing(inputs.surroundings, inputs[OVERVIEW]), inputs.texts["at"][:3]
    if place.isdecimal() and int(place) < len(now.slots):
        now.at = int(place)
    return now


def pose(inputs: Inputs) -> Posed:
    now, learner = standing(inputs), inputs.surroundings.learner or ""
    attempt = now.slots[now.at].attempt
    name = f"{zlib.crc32(repr(inputs[OVERVIEW]).encode()):x}/{now.at}/{attempt}"
    return Posed(name, inputs[OVERVIEW].problem(now.at, learner, attempt))


def record(inputs: Inputs, marks: Marks | None) -> None:
    now = standing(inputs)
    slot = now.slots[now.at]
    if marks and not slot.spoiled:
        slot.best = max(slot.best or 0, round(100 * marks.earned / len(marks.verdicts)))
    slot.spoiled |= marks is None
    now.save()


class Overview(Field[Assignment]):
    """The problems to choose among, and the score. It owns the assignment's keys, unseen."""

    parts = CHOSEN, LEVEL, COUNT, SEED

    @property
    def defaults(self) -> Texts:
        return {part.key: part.default for part in self.parts} | {"at": ""}

    def shared(self, inputs: Inputs) -> Texts:
        return {part.key: inputs.texts[part.key] for part in self.parts}

    def read(self, texts: Texts) -> Assignment:
        return Assignment(
            CHOSEN.read(texts), int(LEVEL.read(texts)), COUNT.read(texts), SEED.read(texts)
        )

    def appearance(self, inputs: Inputs) -> Hashable:
        return object()  # it follows the stored record, which is no text

    def act(self, action: str, inputs: Inputs) -> Texts:
        now = standing(inputs)
        slot = now.slots[now.at]
        if action == "again":
            slot.attempt, slot.spoiled = slot.attempt + 1, 0
        elif action != "finish":
            now.at = int(action)
        now.save(finish=action == "finish")
        return {"at": str(now.at)}

    def draw(self, inputs: Inputs) -> Node:
        if self in inputs.errors:
            return self.message(inputs)
        now = standing(inputs)
        score = Shown(percent(round(now.score) / 100), repr(now.score), "score")
        if now.in_lms:
            kept = _("Your best score is reported to your course.")
        elif inputs.surroundings.remembers:
            kept = _("Your score is kept in this browser, and is sent nowhere.")
        else:
            kept = _(NOT_KEPT)
        problems = [
            act_button(
                f"{i + 1}" if slot.best is None else f"{i + 1} · {percent(slot.best / 100)}",
                str(i),
                aria_pressed=str(i == now.at).lower(),
            )
            for i, slot in enumerate(now.slots)
        ]
        return div(".result")[
            p[rich("Score: {score}, from your best on each problem", score=score)],
            div(".buttons", role="group", aria_label=_("Problems"))[problems],
            bool(now.slots[now.at].spoiled)
            and p(".message")[
                _("You have seen this solution. Take new numbers to raise your score.")
            ],
            buttons(
                now.at + 1 < len(now.slots) and act_button(_("Next problem"), str(now.at + 1)),
                act_button(_("New numbers"), "again"),
                now.in_lms and act_button(_("Finish"), "finish"),
            ),
            p(".message")[kept],
        ]


OVERVIEW = Overview("overview", "")
SHEET = Worksheet("answers", "", pose=pose, record=record, depends_on="topics level count seed")


def compute(inputs: Inputs) -> Report:
    return SHEET.feedback(inputs)


PAGE = Page(
    order=None,
    title=N_("Assignment"),
    question=N_(
        "Fill in the working of each problem. Your best try counts, until you open its solution."
    ),
    compute=compute,
    fields=[OVERVIEW],
    stage=[SHEET],
)
