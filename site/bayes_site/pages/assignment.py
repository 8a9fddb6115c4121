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
    return Standing(inputs.surroundings, inputs[OVERVIEW])


def in_hand(inputs: Inputs, now: Standing) -> tuple[int, int]:
    """The place and attempt on show. As texts, they follow Back and are each tab's own."""

    def number(key: str, limit: int, otherwise: int) -> int:
        text = inputs.texts[key][:9]
        return int(text) if text.isdecimal() and int(text) < limit else otherwise

    place = number("at", len(now.slots), now.at)
    latest = now.slots[place].attempt
    return place, number("attempt", latest + 1, latest)


def pose(inputs: Inputs) -> Posed:
    place, attempt = in_hand(inputs, standing(inputs))
    name = f"{zlib.crc32(repr(inputs[OVERVIEW]).encode()):x}/{place}/{attempt}"
    return Posed(name, inputs[OVERVIEW].problem(place, inputs.surroundings.learner or "", attempt))


def record(inputs: Inputs, marks: Marks | None) -> None:
    now = standing(inputs)
    place, attempt = in_hand(inputs, now)
    slot = now.slots[place]
    if marks is None:
        slot.spoil(attempt)
    else:
        earned = 0 if slot.spoiled(attempt) else round(100 * marks.earned / len(marks.verdicts))
        slot.best = max(slot.best or 0, earned)
    now.work[f"{place}/{attempt}"] = SHEET.working(inputs)._replace(checked=marks is not None)
    now.save()


def keep_in_step(inputs: Inputs) -> Texts:
    """Store the working that is on show, or bring back what was stored if there is none."""
    now = standing(inputs)
    place, attempt = in_hand(inputs, now)
    changes, name = {"at": str(place), "attempt": str(attempt)}, f"{place}/{attempt}"
    if not SHEET.is_begun(inputs):
        return {**changes, **(SHEET.holding(inputs, now.work[name]) if name in now.work else {})}
    if now.work.pop(name, None) != (working := SHEET.working(inputs)) or now.at != place:
        now.at, now.work[name] = place, working
        now.save("typing")
    return changes


class Overview(Field[Assignment]):
    """The problems to choose among, and the score. It owns the assignment's keys, unseen."""

    parts = CHOSEN, LEVEL, COUNT, SEED

    @property
    def defaults(self) -> Texts:
        return {part.key: part.default for part in self.parts} | {"at": "", "attempt": ""}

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
        now.at = int(action) if action.isdecimal() else in_hand(inputs, now)[0]
        if action == "again":
            now.slots[now.at].try_again()
        now.save("finish" if action == "finish" else "change")
        return {"at": str(now.at), "attempt": str(now.slots[now.at].attempt)}

    def draw(self, inputs: Inputs) -> Node:
        if self in inputs.errors:
            return self.message(inputs)
        now = standing(inputs)
        place, attempt = in_hand(inputs, now)
        score = Shown(percent(round(now.score) / 100), repr(now.score), "score")
        if inputs.surroundings.preview:
            kept = _("This is a preview, so your course records no score.")
        elif now.in_lms:
            kept = _("Your best score is reported to your course.")
        elif inputs.surroundings.remembers:
            kept = _("Your score is kept in this browser, and is sent nowhere.")
        else:
            kept = _(NOT_KEPT)
        problems = [
            act_button(
                f"{i + 1}" if slot.best is None else f"{i + 1} · {percent(slot.best / 100)}",
                str(i),
                aria_pressed=str(i == place).lower(),
            )
            for i, slot in enumerate(now.slots)
        ]
        return div(".result")[
            p[rich("Score: {score}, from your best on each problem", score=score)],
            div(".buttons", role="group", aria_label=_("Problems"))[problems],
            buttons(
                act_button(_("Next problem"), str(place + 1), disabled=place + 1 == len(now.slots)),
                act_button(_("New numbers"), "again"),
                now.in_lms and act_button(_("Finish"), "finish"),
            ),
            now.slots[place].spoiled(attempt)
            and p(".message")[
                _("You have seen this solution. Take new numbers to raise your score.")
            ],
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
    keep=keep_in_step,
)
