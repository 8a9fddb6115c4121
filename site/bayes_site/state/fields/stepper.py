"""The place reached in stepping through the data."""

import random
from dataclasses import dataclass
from typing import Any, ClassVar

from bayes_site.state.actions import act
from bayes_site.state.field import Texts, alters
from bayes_site.state.fields.copies import COPIES
from bayes_site.state.fields.observations import Observations
from bayes_site.state.fields.simple import Whole
from bayes_site.state.inputs import Inputs

MOST_STEPS = 100


@dataclass(frozen=True, eq=False, kw_only=True)
class Stepper(Whole):
    """The step on show. Left empty it is the start, and past the end it is the last."""

    data: Observations[Any]
    beat: ClassVar[int] = 1800

    @property
    def defaults(self) -> Texts:
        return {self.key: "", "shuffle": ""}

    def read(self, texts: Texts) -> int:
        return super().read(texts) if texts[self.key].strip() else 0

    def upgraded(self, texts: Texts) -> Texts:
        """A link of format 1 that shuffles, and names no step, shows the last."""
        is_unnamed = texts.get("shuffle") and self.key not in texts
        return {**texts, self.key: str(MOST_STEPS)} if is_unnamed else texts

    def lapsing(self, changes: Texts, texts: Texts) -> Texts:
        """New data is stepped through in its own order."""
        return {"shuffle": ""} if alters(changes, texts, self.data.key) else {}

    def last(self, inputs: Inputs) -> int:
        reading = inputs.get(self.data)
        copies = inputs.get(COPIES) if COPIES.key in inputs.texts else 1
        return min(int(reading.data.n) * (copies or 0), MOST_STEPS) if reading else 0


@act.register(Stepper)
def _step(field: Stepper, action: str, inputs: Inputs, luck: int) -> Texts:
    """The action is "shuffle", "play", "beat", or a number of steps either way."""
    if action == "shuffle":
        seed = random.Random(luck).randrange(10**6)
        return {
            "shuffle": "" if inputs.texts["shuffle"] else str(seed),
            field.key: str(inputs[field]),
        }
    last = field.last(inputs)
    step = min(inputs[field], last)
    if action == "play":
        return {field.key: str(step + 1 if step < last else 0)}
    return {field.key: str(min(max(step + (1 if action == "beat" else int(action)), 0), last))}
