"""One file for each topic.

A seed must give the same problem in every release, so the order and the ranges of a topic's
draws never change. Other problems need a new topic.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from bayes_site import language
from bayes_site.language import N_
from bayes_site.practice.dice import Dice
from bayes_site.practice.exercise import Exercise
from bayes_site.practice.topics import beta, channel, coins, joint, prediction, screening

LEVELS = {"1": N_("Gentle"), "2": N_("Standard"), "3": N_("Hard")}


class Topic(NamedTuple):
    title: str
    make: Callable[[Dice, int], Exercise]


TOPICS = {
    "joint": Topic(N_("Joint tables"), joint.make),
    "screening": Topic(N_("Screening tests"), screening.make),
    "coin-box": Topic(N_("Coin box"), coins.one_step),
    "two-step": Topic(N_("Two steps"), coins.two_steps),
    "beta": Topic(N_("Beta model"), beta.make),
    "channel": Topic(N_("Noisy channel"), channel.make),
    "prediction": Topic(N_("Prediction"), prediction.make),
}


def exercise(topic: str, level: int, seed: object) -> Exercise:
    return _exercise(topic, level, str(seed), language.current())


@lru_cache(maxsize=8)
def _exercise(topic: str, level: int, seed: str, code: str) -> Exercise:
    dice = Dice(f"{topic}/{level}/{seed}")
    while not (made := TOPICS[topic].make(dice, level)).is_telling:
        pass
    return made


class Assignment(NamedTuple):
    topics: Sequence[str]
    level: int
    size: int
    seed: int

    def problem(self, place: int, learner: str = "", attempt: int = 0) -> Exercise:
        """The topics take turns. Each learner and attempt has its own numbers."""
        topic = self.topics[place % len(self.topics)]
        return exercise(topic, self.level, f"{self.seed}/{place}/{attempt}/{learner}")

    def variants(self, topic: str) -> Iterator[Exercise]:
        """For an exam: `size` problems, all different while the topic has new ones to give."""
        seen = set()
        for place in range(self.size):
            for attempt in range(20):
                made = exercise(topic, self.level, f"{self.seed}/exam/{place}/{attempt}")
                if repr(made.facts) not in seen:
                    break
            seen.add(repr(made.facts))
            yield made

    @property
    def texts(self) -> dict[str, str]:
        """Its keys in a link."""
        values = " ".join(self.topics), self.level, self.size, self.seed
        return dict(zip(("topics", "level", "count", "seed"), map(str, values), strict=True))
