"""Endless practice: the problem that is chosen, and the tally of those tried and solved."""

from bayes_site.state.fields.simple import Choice, Seed
from bayes_site.state.inputs import Inputs
from bayes_site.state.venue import Kept, Venue
from bayes_site.teaching.exercise import Exercise
from bayes_site.teaching.records import Tally
from bayes_site.teaching.topics import LEVELS, TITLES, exercise
from bayes_site.teaching.worksheet import SOLUTION, Worksheet, marks_of
from bayes_site.text.language import N_

TOPIC = Choice("topic", N_("Topic"), "coin-box", TITLES)
LEVEL = Choice("level", N_("Level"), "1", LEVELS)
SEED = Seed("seed", N_("Problem number"), "1", button=N_("New problem"))


def name(inputs: Inputs) -> str:
    return f"{inputs[TOPIC]}/{inputs[LEVEL]}/{inputs[SEED]}"


def pose(inputs: Inputs, learner: str = "") -> Exercise:
    return exercise(inputs[TOPIC], int(inputs[LEVEL]), inputs[SEED])


SHEET = Worksheet("answers", "", name=name, pose=pose, depends_on="topic level seed")


def keep(before: Inputs | None, inputs: Inputs, venue: Venue) -> Kept:
    """A check, or a look at the solution, goes into the tally."""
    if not (
        before and before.texts_of([TOPIC, LEVEL, SEED]) == inputs.texts_of([TOPIC, LEVEL, SEED])
    ):
        return Kept(venue.record, {})
    then, now, tally = SHEET.attempt(before), SHEET.attempt(inputs), Tally(venue.record)
    if now.help == SOLUTION != then.help:
        tally.note(name(inputs), solved=False, given_up=True)
    elif now.checked != then.checked and (marks := marks_of(pose(inputs), now.checked)):
        tally.note(name(inputs), solved=not marks.charged)
    else:
        return Kept(venue.record, {})
    return Kept(tally.text, {})
