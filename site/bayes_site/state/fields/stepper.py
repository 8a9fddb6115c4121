"""The place reached in stepping through the data."""

import random
from dataclasses import dataclass
from typing import Any

from bayes_site.state.actions import act
from bayes_site.state.field import Texts
from bayes_site.state.fields.observations import Observations
from bayes_site.state.fields.simple import Whole
from bayes_site.state.inputs import Inputs

MOST_STEPS = 100


@dataclass(frozen=True, eq=False, kw_only=True)
class Stepper(Whole):
    """The step on show. Left empty, or past the end, it is the last."""

    data: Observations[Any]

    @property
    def defaults(self) -> Texts:
        return {self.key: "", "shuffle": ""}

    def read(self, texts: Texts) -> int:
        return super().read(texts) if texts[self.key].strip() else MOST_STEPS

    def lapsing(self, changes: Texts, texts: Texts) -> Texts:
        """New data is stepped through in its own order."""
        key = self.data.key
        return {"shuffle": ""} if changes.get(key, texts[key]) != texts[key] else {}

    def last(self, inputs: Inputs) -> int:
        reading = inputs.get(self.data)
        return min(int(reading.data.n), MOST_STEPS) if reading else 0


@act.register(Stepper)
def _step(field: Stepper, action: str, inputs: Inputs, luck: int) -> Texts:
    """The action is "shuffle", "play", or a number of steps either way."""
    if action == "shuffle":
        seed = random.Random(luck).randrange(10**6)
        return {"shuffle": "" if inputs.texts["shuffle"] else str(seed)}
    last = field.last(inputs)
    step = min(inputs[field], last)
    if action == "play":
        return {field.key: str(step + 1 if step < last else 0)}
    return {field.key: str(min(max(step + int(action), 0), last))}
