"""Controls for one number, one choice or one text."""

from typing import Any

from htpy import Node, div, fieldset, input, label, legend, span

from bayes_site.state.fields.simple import (
    Boxes,
    Choice,
    NumberBox,
    Rounds,
    Seed,
    Steps,
    Text,
    Ticks,
    ticked,
)
from bayes_site.state.fields.sketch import HANDLES, Sketch
from bayes_site.state.fields.stepper import Stepper
from bayes_site.text.language import _, digits
from bayes_site.text.notation import given, number, typed
from bayes_site.views.controls.base import PLAIN, appearance, draw, message, play_button, validity
from bayes_site.views.page import Scene
from bayes_site.views.widgets import act_button, buttons


@draw.register(NumberBox)
def _number(
    field: NumberBox[Any], scene: Scene, slider: tuple[float, float, float] | None = None
) -> Node:
    key, slider = field.key, slider or field.slider
    box = input(
        PLAIN,
        validity(field, scene),
        id=f"{key}-input",
        name=key,
        value=scene.inputs.texts[key],
        placeholder=_(field.hint) or None,
    )
    name = label(id=f"{key}-label", for_=f"{key}-input")[_(field.label)]
    row = div(".number-field")[name, box, slider and _slider(field, scene, *slider)]
    return [row, message(field, scene)]


def _slider(field: NumberBox[Any], scene: Scene, low: float, high: float, step: float) -> Node:
    value = scene.inputs.get(field)
    return input(
        type="range",
        min=typed(low),
        max=typed(high),
        step=typed(step),
        value=typed(low if value is None else min(max(float(value), low), high)),
        data_box=field.key,
        data_point=digits("."),
        aria_labelledby=f"{field.key}-label",
    )


@draw.register(Seed)
def _seed(field: Seed, scene: Scene) -> Node:
    return [_number(field, scene), buttons(act_button(_(field.button), "new"))]


@draw.register(Steps)
def _steps(field: Steps, scene: Scene) -> Node:
    return [
        _number(field, scene),
        buttons(
            play_button(field, scene),
            act_button(_("One step"), "1"),
            act_button(_("From the start"), "restart"),
            act_button(f"+{number(10_000)}", "10000"),
        ),
    ]


@draw.register(Rounds)
def _rounds(field: Rounds, scene: Scene) -> Node:
    return [
        _number(field, scene),
        buttons(play_button(field, scene), act_button(_("One at a time"), "1")),
    ]


@draw.register(Stepper)
def _stepper(field: Stepper, scene: Scene) -> Node:
    shuffled = bool(scene.inputs.texts["shuffle"])
    return [
        _number(field, scene, (0, field.last(scene.inputs), 1)),
        buttons(
            play_button(field, scene),
            act_button(_("Previous"), "-1"),
            act_button(_("Next"), "1"),
            act_button(_("Shuffle the order"), "shuffle", aria_pressed=str(shuffled).lower()),
        ),
    ]


@appearance.register(Stepper)
def _with_its_last_step(field: Stepper, scene: Scene) -> object:
    return scene.inputs.texts_of([field]), field.last(scene.inputs)


@draw.register(Choice)
def _choice(field: Choice, scene: Scene) -> Node:
    chosen = scene.inputs.texts[field.key]
    options = [
        label[input(type="radio", name=field.key, value=key, checked=key == chosen), _(name)]
        for key, name in field.options.items()
    ]
    group = fieldset(validity(field, scene), role="radiogroup", class_="choice")
    return group[legend[_(field.label)], options, message(field, scene)]


@draw.register(Ticks)
def _ticks(field: Ticks, scene: Scene) -> Node:
    chosen, state = ticked(scene.inputs.texts[field.key]), validity(field, scene)
    options = [
        label[
            input(state, type="checkbox", name=field.key, value=key, checked=key in chosen), _(name)
        ]
        for key, name in field.options.items()
    ]
    return fieldset(".choice")[legend[_(field.label)], options, message(field, scene)]


@draw.register(Text)
def _text(field: Text, scene: Scene) -> Node:
    key, text = field.key, scene.inputs.texts[field.key]
    return [
        label(for_=f"{key}-input")[_(field.label)],
        input(PLAIN, validity(field, scene), id=f"{key}-input", name=key, value=text),
        message(field, scene, _(field.hint)),
    ]


@draw.register(Sketch)
def _sketch(field: Sketch, scene: Scene) -> Node:
    """Upright sliders, which a pointer can sweep across, over the line that joins them."""
    heights = [float(x) for x in scene.inputs.get(field) or ()] or [0.0] * HANDLES
    sliders = [
        input(
            validity(field, scene),
            type="range",
            name=field.key,
            value=typed(height),
            style=f"--height:{height:.0f}%",
            aria_label=_("Height at θ = {theta}", theta=given(i / (HANDLES - 1))),
        )
        for i, height in enumerate(heights)
    ]
    corners = [f"{100 * i / (HANDLES - 1):.0f}% {100 - h:.0f}%" for i, h in enumerate(heights)]
    return fieldset(data_keys=field.key)[
        legend[_(field.label)],
        div(".sketch", style=f"--outline:polygon(0 100%,{','.join(corners)},100% 100%)")[sliders],
        message(field, scene, _("Sweep across the picture, or use Tab and the arrow keys.")),
    ]


@draw.register(Boxes)
def _boxes(field: Boxes[Any], scene: Scene) -> Node:
    boxes = [
        label[
            span[_(name)],
            input(PLAIN, validity(field, scene), name=key, value=scene.inputs.texts[key]),
        ]
        for key, name in field.labels.items()
    ]
    return fieldset(".boxes")[legend[_(field.label)], boxes, message(field, scene, _(field.hint))]
