"""One file for each topic.

A seed must give the same problem in every release, so the order and the ranges of a topic's
draws never change. Other problems need a new topic.
"""

import importlib

from bayes_site.teaching.dice import Dice
from bayes_site.teaching.exercise import Exercise
from bayes_site.text import language
from bayes_site.text.language import N_

LEVELS = {"1": N_("Gentle"), "2": N_("Standard"), "3": N_("Hard")}
TITLES = {
    "joint": N_("Joint tables"),
    "screening": N_("Screening tests"),
    "coin-box": N_("Coin box"),
    "two-step": N_("Two steps"),
    "beta": N_("Beta model"),
    "channel": N_("Noisy channel"),
    "prediction": N_("Prediction"),
    "grid": N_("Grid"),
    "long-run": N_("The long run"),
    "metropolis": N_("Metropolis"),
    "rates": N_("Rates"),
    "unknown-spread": N_("Unknown spread"),
    "categories": N_("Several categories"),
    "two-proportions": N_("Two proportions"),
}
FIRST_COURSE = list(TITLES)[:7]  # what an exam has, unless its topics are named


@language.cached
def exercise(topic: str, level: int, seed: int | str) -> Exercise:
    """A topic's `make` may give None, to have its dice thrown again."""
    make = importlib.import_module(f"{__name__}.{topic.replace('-', '_')}").make
    dice = Dice(f"{topic}/{level}/{seed}")
    while True:
        made: Exercise | None = make(dice, level)
        if made and made.is_telling:
            return made
