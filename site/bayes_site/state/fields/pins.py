"""Earlier posteriors that stay on the chart."""

from collections.abc import Callable
from dataclasses import dataclass

from bayes_py import BayesError, Beta
from bayes_py.reading.digits import read_number
from bayes_site.state.actions import act
from bayes_site.state.field import Field, Texts
from bayes_site.state.inputs import Inputs
from bayes_site.text.notation import typed

MOST_PINS = 3


@dataclass(frozen=True, eq=False, kw_only=True)
class Pins(Field[list[Beta]]):
    """Stored as "a b; a b"."""

    current: Callable[[Inputs], Beta]

    def read(self, texts: Texts) -> list[Beta]:
        pairs = [pin.split() for pin in texts[self.key].split(";") if pin.strip()]
        if len(pairs) > MOST_PINS or any(len(pair) != 2 for pair in pairs):
            raise BayesError("The pinned posteriors in this link are garbled.")
        return [Beta(float(read_number(a)), float(read_number(b))) for a, b in pairs]


@act.register(Pins)
def _pin(field: Pins, action: str, inputs: Inputs, luck: int) -> Texts:
    """The action is "pin", or the place of a pin to take out."""
    pins = inputs.get(field) or []
    if action == "pin":
        pins = list(dict.fromkeys([*pins, field.current(inputs)]))[-MOST_PINS:]
    else:
        pins = [pin for i, pin in enumerate(pins) if str(i) != action]
    return {field.key: "; ".join(f"{typed(pin.a, 15)} {typed(pin.b, 15)}" for pin in pins)}
