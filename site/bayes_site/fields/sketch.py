"""A curve drawn by hand: upright sliders, which a pointer can sweep across."""

from htpy import Node, div, fieldset, input, legend

from bayes_py import BayesError
from bayes_site.fields.base import Field, Inputs, Texts
from bayes_site.fields.simple import bounded
from bayes_site.language import _
from bayes_site.notation import given, typed

HANDLES = 11


class Sketch(Field[list[float]]):
    """Heights from 0 to 100, at even steps of θ from 0 to 1."""

    def read(self, texts: Texts) -> list[float]:
        words = texts[self.key].split()
        if len(words) != HANDLES:
            raise BayesError("The drawing in this link is garbled. Draw it again.")
        return [bounded(word, 0, 100) for word in words]

    def edit(self, name: str, values: list[str], texts: Texts) -> Texts:
        return {name: " ".join(values)}

    def draw(self, inputs: Inputs) -> Node:
        heights = inputs.values.get(self, [0] * HANDLES)
        sliders = [
            input(
                self.state(inputs),
                type="range",
                name=self.key,
                value=typed(height),
                style=f"--height:{height:.0f}%",
                aria_label=_("Height at θ = {theta}", theta=given(i / (HANDLES - 1))),
            )
            for i, height in enumerate(heights)
        ]
        # The line between the handles is the prior, as `height_at` reads it.
        corners = [f"{100 * i / (HANDLES - 1):.0f}% {100 - h:.0f}%" for i, h in enumerate(heights)]
        outline = f"--outline:polygon(0 100%,{','.join(corners)},100% 100%)"
        return fieldset(data_keys=self.key)[
            legend[_(self.label)],
            div(".sketch", style=outline)[sliders],
            self.message(inputs, _("Sweep across the picture, or use Tab and the arrow keys.")),
        ]


def height_at(heights: list[float], theta: float) -> float:
    place, share = divmod(theta * (HANDLES - 1), 1)
    return heights[int(place)] * (1 - share) + heights[int(place) + 1] * share
