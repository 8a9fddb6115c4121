"""The control for data, which always says what it read."""

import math
from collections.abc import Sequence
from typing import Any

from htpy import Node, div, input, label, p, span, textarea

from bayes_py.errors import shorten
from bayes_py.reading.options import Unread
from bayes_site.state.fields.arms import SecondArm
from bayes_site.state.fields.choices import as_text
from bayes_site.state.fields.flips import FlipsField
from bayes_site.state.fields.model_data import ModelData
from bayes_site.state.fields.observations import LONG, Observations, Unopened
from bayes_site.text.language import N_, _, ngettext
from bayes_site.text.notation import face_name, number
from bayes_site.views.controls.base import appearance, draw, message, validity
from bayes_site.views.controls.preview import preview
from bayes_site.views.controls.settings import COMMAS, choice_name, column_name
from bayes_site.views.page import Scene
from bayes_site.views.widgets import act_button, buttons, set_button

_REMARKS = {
    "hidden": N_("Rows that the sheet hides or filters out were left out."),
    "sums": N_("Rows whose formulas sum up their columns were left out."),
    "unsaved": N_(
        "Formulas with no saved value show as #UNSAVED. Open the workbook and save it to get them."
    ),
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
        field.has_buttons and _buttons(field, scene),
        message(field, scene, _account(field, scene)),
        _choices(field, scene),
        _book(field, scene),
        preview(field, scene),
    ]


@appearance.register(ModelData)
def _with_its_model(field: ModelData, scene: Scene) -> object:
    """The model decides which columns a link needs, and so whether they fit."""
    reading, texts = scene.inputs.get(field), scene.inputs.texts
    return scene.inputs.texts_of([field]), reading and field.is_too_long_to_share(texts, reading)


def _buttons(field: Observations[Any], scene: Scene) -> Node:
    is_coin = isinstance(field, FlipsField) and field.coin
    can_undo = is_coin or field.can_restore(scene.inputs.texts)
    if isinstance(field, ModelData) and not (can_undo or scene.inputs.texts[field.key]):
        return None  # they would seem to belong to the model
    return buttons(
        is_coin and [act_button(face_name(face == "H"), face) for face in "HT"],
        act_button(_("Undo"), "undo", disabled=not can_undo),
        act_button(_("Clear"), "clear"),
    )


def _account(field: Observations[Any], scene: Scene) -> str:
    """What was read, and how."""
    reading, texts = scene.inputs.get(field), scene.inputs.texts
    if reading is None or reading.data == {}:
        return ""
    what = field.describe(reading.data)
    if reading.groups:
        (first, a), (second, b) = (
            (shorten(x), field.describe(y)) for x, y in reading.groups.items()
        )
        what = _(
            "A is “{first}”, with {a}; B is “{second}”, with {b}",
            first=first,
            a=a,
            second=second,
            b=b,
        )
    if reading.exposures:
        what = _("{what}, in an exposure of {n}", what=what, n=number(math.fsum(reading.exposures)))
    if reading.column:
        notes = [_("Read from “{column}”: {what}.", column=column_name(reading.column), what=what)]
    else:
        notes = [_("Read {what}.", what=what)]
    if file := texts[field.side("file")]:
        notes.append(_("Source: {name}.", name=file[:100]))
    if reading.failures:
        notes.append(_("Counted as failures: {levels}.", levels=_quoted(reading.failures)))
    if reading.comma:
        notes.append(_(COMMAS[reading.comma]) + _("."))
    if n := reading.missing:
        notes.append(ngettext("{n} empty cell left out.", "{n} empty cells left out.", n))
    if reading.skipped:
        notes.append(_("Left out as titles or totals: {rows}.", rows=_quoted(reading.skipped)))
    if field.is_shared_as_summary(texts, reading):
        notes.append(_("Too long for a link, which carries a summary with the same posterior."))
    if field.is_too_long_to_share(texts, reading):
        notes.append(_("This is too long for a link, so share the file too."))
    return " ".join(notes)


def _quoted(texts: Sequence[str]) -> str:
    return _(", ").join(
        [*(_("“{text}”", text=shorten(x)) for x in texts[:4]), *["…"][: len(texts) > 4]]
    )


def _book(field: Observations[Any], scene: Scene) -> Node:
    """The choice of a workbook's sheet, and what was done to read it."""
    texts = scene.inputs.texts
    offers = [
        act_button(
            shorten(name),
            f"sheet {name}",
            aria_pressed=str(name == texts[field.side("sheet")]).lower(),
        )
        for name in field.sheets(texts)
    ]
    is_as_opened = texts[field.side("skip")] == texts[field.side("unshown")]
    names = [x for x in texts[field.side("remarks")].split() if is_as_opened or x == "unsaved"]
    remarks = [_(_REMARKS[name]) for name in names if name in _REMARKS]
    return [
        bool(offers)
        and div(".buttons.choices", role="group", aria_label=_("Sheet"))[span[_("Sheet")], offers],
        bool(remarks) and p(".message")[" ".join(remarks)],
    ]


def _choices(field: Observations[Any], scene: Scene) -> Node:
    """The answers to a question about the data, each one click away."""
    error, reading = scene.errors.get(field), scene.inputs.get(field)
    if isinstance(error, Unopened):
        return buttons(act_button(_("Keep the data that is shown"), "keep"))
    offers = [
        set_button(choice_name(option, as_text(value)), **{field.side(option): as_text(value)})
        for option, value in (error.offers[:200] if isinstance(error, Unread) else ())
    ]
    if isinstance(field, SecondArm):
        offers += [
            act_button(_("Use “{name}” from A’s table", name=column_name(x)), f"borrow {x}")
            for x in field.could_borrow(scene.inputs)[:12]
        ]
    if reading and (comma := scene.inputs.texts[field.side("comma")]):  # so that it can be changed
        offers = [
            set_button(_(x), name == comma, **{field.side("comma"): name})
            for name, x in COMMAS.items()
        ]
    return (
        bool(offers) and div(".buttons.choices", role="group", aria_label=_("How to read"))[offers]
    )
