"""The same model for other programs."""

from collections.abc import Callable

from htpy import Node, code, h3, p, pre

from bayes_py import BayesError
from bayes_site.state.inputs import Refusal
from bayes_site.text.language import _, explain
from bayes_site.views.modelling.building import built
from bayes_site.views.page import Scene
from bayes_site.views.widgets import buttons, tool_button

_MOST_SHOWN = 6000  # characters


def exports(scene: Scene) -> Node:
    try:
        model = built(scene.inputs)
    except Refusal:
        return p(".no-answer")[_("There is no answer until the marked input is mended.")]

    def for_stan() -> dict[str, str]:
        return dict(zip(["model.stan", "data.json"], model.to_stan(), strict=True))

    why = _(
        "PyMC and Stan take larger models than this page does, and they run on your own computer. "
        "These files hold your model and the data that it uses."
    )
    return [p[why], _files("PyMC", lambda: {"model.py": model.to_pymc()}), _files("Stan", for_stan)]


def _files(program: str, make: Callable[[], dict[str, str]]) -> Node:
    try:
        files = make()
    except BayesError as error:
        return [h3[program], p[explain(error)]]
    return [h3[program], [_file(name, text) for name, text in files.items()]]


def _file(name: str, text: str) -> Node:
    shown = (
        text
        if len(text) < _MOST_SHOWN
        else f"{text[: _MOST_SHOWN // 2]}\n…\n{text[-_MOST_SHOWN // 2 :]}"
    )
    save = tool_button(_("Save {name}", name=name), "save", data_name=name, data_text=text)
    copy = tool_button(_("Copy the code"), "copy", data_text=text)
    return [pre(tabindex=0, data_file=name)[code[shown]], buttons(save, copy)]
