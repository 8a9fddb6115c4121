"""What every control shares."""

from functools import singledispatch
from typing import Any

from htpy import Node, p

from bayes_site.state.field import Field
from bayes_site.text.language import _, explain
from bayes_site.views.page import Scene
from bayes_site.views.widgets import act_button

PLAIN = {"type": "text", "autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}


@singledispatch
def draw(field: Field[Any], scene: Scene) -> Node:
    """The field's control. One that registers none has none."""
    return None


@singledispatch
def appearance(field: Field[Any], scene: Scene) -> object:
    """What `draw` depends on besides the message, so that it can be skipped."""
    return scene.inputs.texts_of([field])


def validity(field: Field[Any], scene: Scene, refused: bool = True) -> dict[str, str | None]:
    """The attributes that tie an input to its message."""
    invalid = "true" if refused and field in scene.errors else None
    return {"aria-invalid": invalid, "aria-describedby": f"{field.key}-message"}


def message(field: Field[Any], scene: Scene, note: Node = None) -> Node:
    error = scene.errors.get(field)
    kind = "message error" if error else "message"
    return p(id=f"{field.key}-message", class_=kind)[explain(error) if error else note]


def play_button(field: Field[Any], scene: Scene) -> Node:
    """Acts "play", then "beat" over and over, until that changes nothing."""
    return act_button(
        _("Pause") if scene.playing == field.key else _("Play"), "play", class_="primary"
    )
