"""Controls that are only buttons: a hidden value to guess, and pinned posteriors."""

from htpy import Node

from bayes_site.state.fields.pins import Pins
from bayes_site.state.fields.secret import Hidden
from bayes_site.text.language import _
from bayes_site.text.notation import belief_name, given
from bayes_site.views.controls.base import draw, message
from bayes_site.views.markup import rich
from bayes_site.views.page import Scene
from bayes_site.views.widgets import act_button, buttons


@draw.register(Hidden)
def _hidden(field: Hidden, scene: Scene) -> Node:
    if not scene.inputs.texts[field.key]:
        return buttons(act_button(_(field.label), "choose"))
    secret, (one, ten) = scene.inputs.get(field), field.observe_labels
    news, last = rich("It is hidden from you."), act_button(_("Reveal"), "reveal")
    if secret and secret.revealed:
        news = rich(field.revelation, value=given(secret.value).named("hidden"))
        last = act_button(_("Draw again"), "choose")
    return [
        buttons(
            act_button(_(one), "1"),
            act_button(_(ten), "10"),
            last,
            act_button(_("Put away"), "stop"),
        ),
        message(field, scene, [news, " ", _("It was drawn from the prior as it was then.")]),
    ]


@draw.register(Pins)
def _pins(field: Pins, scene: Scene) -> Node:
    names = map(belief_name, scene.inputs.get(field) or [])
    unpin = [act_button(_("Unpin {name}", name=name), str(i)) for i, name in enumerate(names)]
    mend = field in scene.errors and [act_button(_("Clear"), "0"), message(field, scene)]
    return buttons(act_button(_(field.label), "pin"), unpin, mend)
