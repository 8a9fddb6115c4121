"""A teacher's set of problems, and the fields that define one."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from bayes_site.state.field import Field, Texts
from bayes_site.state.fields.simple import Choice, Seed, Ticks, Whole, ticked
from bayes_site.teaching.exercise import Exercise
from bayes_site.teaching.topics import LEVELS, TITLES, exercise
from bayes_site.text.language import N_

MOST_PROBLEMS = 100  # whose scores fit SCORM 1.2's 4,096 characters with room to spare

TOPICS = Ticks("topics", N_("Topics"), "coin-box beta channel", TITLES)
LEVEL = Choice("level", N_("Level"), "1", LEVELS)
COUNT = Whole("count", N_("Number of problems"), "6", 1, MOST_PROBLEMS)
SEED = Seed("seed", N_("Seed"), "1")
FIELDS: list[Field[Any]] = [TOPICS, LEVEL, COUNT, SEED]


class Assignment(NamedTuple):
    topics: Sequence[str]
    level: int
    size: int
    seed: int

    @classmethod
    def read(cls, texts: Texts) -> "Assignment":
        topics, level = ticked(TOPICS.read(texts)), int(LEVEL.read(texts))
        return cls(topics, level, COUNT.read(texts), SEED.read(texts))

    @property
    def texts(self) -> dict[str, str]:
        """Its keys in a link."""
        values = " ".join(self.topics), self.level, self.size, self.seed
        return {field.key: str(value) for field, value in zip(FIELDS, values, strict=True)}

    def covering(self) -> "Assignment":
        """With at least one problem for each topic."""
        return self._replace(size=max(self.size, len(self.topics)))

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
