"""A value drawn in secret from the prior, for the student to learn from data."""

import math
import random
import struct
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from htpy import Node

from bayes_py import BayesError
from bayes_site.fields.base import Field, Inputs, Texts
from bayes_site.fields.observations import Observations
from bayes_site.language import _, rich
from bayes_site.notation import given
from bayes_site.widgets import act_button, buttons


class Secret(NamedTuple):
    value: float
    revealed: bool


@dataclass(frozen=True, eq=False, kw_only=True)
class Hidden(Field[Secret | None]):
    data: Observations[Any]
    choose: Callable[[Inputs], float]
    observe: Callable[[Inputs, float, int], Texts]  # the data's keys after so many more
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

    def act(self, action: str, inputs: Inputs) -> Texts:
        if action == "choose":
            salt = random.randrange(256)
            token = bytes([salt]) + _mask(struct.pack(">d", self.choose(inputs)), salt)
            return self.data.clearing(inputs, **{self.key: token.hex(), "reveal": ""})
        if action == "reveal":
            return {"reveal": "1"}
        secret = inputs[self] if action != "stop" else None
        return self.observe(inputs, secret.value, int(action)) if secret else self.defaults

    def draw(self, inputs: Inputs) -> Node:
        if not inputs.texts[self.key]:
            return buttons(act_button(_(self.label), "choose"))
        secret, (one, ten) = inputs.values.get(self), self.observe_labels
        shown = None
        if secret and secret.revealed:
            shown = rich(self.revelation, value=given(secret.value).named("hidden"))
        return [
            buttons(
                act_button(_(one), "1"),
                act_button(_(ten), "10"),
                act_button(_("Draw again"), "choose")
                if shown
                else act_button(_("Reveal"), "reveal"),
                act_button(_("Put away"), "stop"),
            ),
            self.message(
                inputs,
                [
                    shown or _("It is hidden from you."),
                    " ",
                    _("It was drawn from the prior as it was then."),
                ],
            ),
        ]


def _mask(data: bytes, salt: int) -> bytes:
    """Enough that a glance at the address bar does not spoil the game. It is its own inverse."""
    return bytes(byte ^ ((salt + 1) * (37 * i + 11) % 256) for i, byte in enumerate(data))
