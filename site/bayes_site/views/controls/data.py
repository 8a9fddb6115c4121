"""The control for data, which always says what it read."""

from typing import Any

from htpy import Node, div, input, label, p, span, textarea

from bayes_py.errors import shorten
from bayes_py.reading.text import ALL, Ambiguous
from bayes_site.state.fields.flips import FlipsField
from bayes_site.state.fields.observations import LONG, Observations, Unopened
from bayes_site.text.language import N_, _, ngettext
from bayes_site.text.notation import number
from bayes_site.views.controls.base import draw, message, validity
from bayes_site.views.page import Scene
from bayes_site.views.widgets import act_button, buttons, set_button

_COMMAS = {
    "decimal": N_("Decimal commas"),
    "thousands": N_("Commas mark thousands"),
    "separator": N_("Commas separate values"),
}


@draw.register(Observations)
def _data(field: Observations[Any], scene: Scene) -> Node:
    key, texts = field.key, scene.inputs.texts
    text, file = texts[key], texts[field.side("file")]
    held = bool(file) and len(text) > LONG
    size = number(len(text) / 1e6, 2)
    picker = input(type="file", accept=".csv,.tsv,.txt,.dat,.xlsx,text/*")
    return [
        div(".data-label")[
            label(for_=f"{key}-input")[_(field.label)],
            label(".file")[picker, span[_("Open file…")]],
        ],
        held and p(".held")[_("{name}, {size} MB", name=shorten(file), size=size)],
        textarea(
            validity(field, scene),
            id=f"{key}-input",
            name=key,
            rows=2 if "\n" not in text[:200] and len(text) < 70 else 4,
            placeholder=_("Typing here replaces it.") if held else _(field.hint),
            spellcheck="false",
            autocapitalize="off",
            data_takes_files=True,
        )["" if held else "\n" + text],  # HTML drops a first newline, so give it one to drop
        # Above the message, which grows and shrinks, these stay where the pointer is.
        _buttons(field, scene),
        message(field, scene, _account(field, scene)),
        _choices(field, scene),
    ]


def _buttons(field: Observations[Any], scene: Scene) -> Node:
    is_coin = isinstance(field, FlipsField) and field.coin
    can_undo = is_coin or field.can_restore(scene.inputs.texts)
    return buttons(
        is_coin and [act_button(_("Heads"), "H"), act_button(_("Tails"), "T")],
        act_button(_("Undo"), "undo", disabled=not can_undo),
        act_button(_("Clear"), "clear"),
    )


def _account(field: Observations[Any], scene: Scene) -> str:
    """What was read, and how."""
    reading, texts = scene.inputs.get(field), scene.inputs.texts
    if reading is None:
        return ""
    what = field.describe(reading.data)
    if reading.column not in (None, ALL):
        notes = [_("Read from {column}: {what}.", column=shorten(reading.column), what=what)]
    else:
        notes = [_("Read {what}.", what=what)]
    if file := texts[field.side("file")]:
        notes.append(_("Source: {name}.", name=file[:100]))
    if reading.comma:
        notes.append(_(_COMMAS[reading.comma]) + _("."))
    if n := reading.missing:
        notes.append(ngettext("{n} empty cell left out.", "{n} empty cells left out.", n))
    if reading.skipped:
        rows = _(", ").join(_("“{text}”", text=shorten(row)) for row in reading.skipped[:3])
        notes.append(_("Left out as titles or totals: {rows}.", rows=rows))
    if field.is_shared_as_summary(texts, reading):
        notes.append(_("Too long for a link, which carries a summary with the same posterior."))
    return " ".join(notes)


def _choices(field: Observations[Any], scene: Scene) -> Node:
    error, reading = scene.errors.get(field), scene.inputs.get(field)
    if isinstance(error, Unopened):
        return buttons(act_button(_("Keep the data that is shown"), "keep"))
    chosen = {
        "comma": scene.inputs.texts[field.side("comma")],
        "column": reading and reading.column,
    }
    options: list[tuple[str, str]] = []
    if isinstance(error, Ambiguous):
        options = [(error.option, choice) for choice in error.choices[:200]]
    elif reading:  # a choice that was made stays, so that it can be changed
        options = [("comma", choice) for choice in _COMMAS if chosen["comma"]]
        options += [("column", choice) for choice in reading.columns[:200]]
    offers = [
        set_button(_name(option, choice), chosen[option] == choice, **{field.side(option): choice})
        for option, choice in options
    ]
    return (
        bool(offers) and div(".buttons.choices", role="group", aria_label=_("How to read"))[offers]
    )


def _name(option: str, choice: str) -> str:
    if option == "comma":
        return _(_COMMAS[choice])
    if choice == ALL:
        return _("All the cells")
    return _("Column {n}", n=choice) if choice.isdigit() and len(choice) < 4 else shorten(choice)
