"""A value drawn in secret from the prior, for the student to learn from data."""

import math
import struct
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from bayes_py import BayesError
from bayes_site.state.actions import act
from bayes_site.state.field import Field, Texts
from bayes_site.state.fields.observations import Observations
from bayes_site.state.inputs import Inputs


class Secret(NamedTuple):
    value: float
    revealed: bool


@dataclass(frozen=True, eq=False, kw_only=True)
class Hidden(Field[Secret | None]):
    data: Observations[Any]
    choose: Callable[[Inputs, int], float]  # given a seed
    observe: Callable[[Inputs, float, int, int], Texts]  # given the value, a count and a seed
    observe_labels: tuple[str, str]  # for one observation, and for ten
    revelation: str

    @property
    def defaults(self) -> Texts:
        return {self.key: "", "reveal": ""}

    def read(self, texts: Texts) -> Secret | None:
        if not texts[self.key]:
            return None
        try:
            salt, *masked = bytes.fromhex(texts[self.key])
            [value] = struct.unpack(">d", _mask(bytes(masked), salt))
            if math.isfinite(value):
                return Secret(value, bool(texts["reveal"]))
        except (ValueError, struct.error):
            pass
        raise BayesError("The hidden value in this link is garbled.")


@act.register(Hidden)
def _play(field: Hidden, action: str, inputs: Inputs, luck: int) -> Texts:
    """The action is "choose", "reveal", "stop", or a number of observations to make."""
    if action == "choose":
        salt = luck % 256
        token = bytes([salt]) + _mask(struct.pack(">d", field.choose(inputs, luck)), salt)
        return field.data.clearing(inputs.texts, **{field.key: token.hex(), "reveal": ""})
    if action == "reveal":
        return {"reveal": "1"}
    secret = inputs[field] if action != "stop" else None
    return field.observe(inputs, secret.value, int(action), luck) if secret else field.defaults


def _mask(data: bytes, salt: int) -> bytes:
    """Enough that a glance at the address bar does not spoil the game. It is its own inverse."""
    return bytes(byte ^ ((salt + 1) * (37 * i + 11) % 256) for i, byte in enumerate(data))
