"""Controls that are small tables of boxes."""

from typing import Any

from htpy import Node, div, fieldset, input, legend, span

from bayes_site.state.field import Field
from bayes_site.state.fields.cells import Place
from bayes_site.state.fields.tables import MAX_ROWS, Coins, Table
from bayes_site.text.language import _
from bayes_site.text.names import renamable
from bayes_site.views.controls.base import PLAIN, draw, message, validity
from bayes_site.views.page import Scene
from bayes_site.views.widgets import act_button, buttons


@draw.register(Coins)
def _coins(field: Coins, scene: Scene) -> Node:
    grid = field.grid(scene.inputs.texts)[: MAX_ROWS + 1]
    rows = [
        [
            _box(
                field,
                scene,
                theta,
                (i, 0),
                _(renamable("Chance of heads, row {n}", "θ, row {n}"), n=i + 1),
            ),
            _box(field, scene, weight, (i, 1), _("How many, row {n}", n=i + 1), "weights"),
            _remove(str(i), _("Remove row {n}", n=i + 1), len(grid) > 1),
        ]
        for i, (theta, weight) in enumerate(grid)
    ]
    head = (
        span[_(renamable("Chance of heads, θ", "Chance of {outcome}, θ", "θ"))],
        span[_("How many")],
        span,
    )
    return _frame(
        field, scene, 2, [head, rows], act_button(_(renamable("Add a coin", "Add a row")), "add")
    )


@draw.register(Table)
def _table(field: Table[Any], scene: Scene) -> Node:
    (head, *body), fixed = field.grid(scene.inputs.texts), len(field.fixed)
    titles = [*map(_, field.fixed), *head[fixed:]]
    own = {j: j - fixed + 1 for j in range(fixed, len(head))}  # the user's columns, numbered
    cells: list[Node] = [span[title] for title in titles[:fixed]]
    cells += [
        _box(field, scene, head[j], (-1, j), _("Name of column {n}", n=n)) for j, n in own.items()
    ]
    cells.append(span)
    for i, row in enumerate(body):
        for j, text in enumerate(row):
            label = _("{column}, row {n}", column=titles[j] or _("Name"), n=i + 1)
            cells.append(_box(field, scene, text, (i, j), label))
        cells.append(_remove(f"row {i + 1}", _("Remove row {n}", n=i + 1), len(body) > 1))
    if len(own) > 1:
        cells += [span] * fixed
        cells += [_remove(f"column {j}", _("Remove column {n}", n=n)) for j, n in own.items()]
    adding = act_button(_(field.add_row), "row"), act_button(_(field.add_column), "column")
    return _frame(field, scene, len(head), cells, *adding)


def _box(
    field: Field[Any], scene: Scene, text: str, place: Place, label: str, name: str = ""
) -> Node:
    refused = getattr(scene.errors.get(field), "cell", place) == place
    # Names are shown whole, within reason; a Japanese letter takes two places.
    width = min(sum(1 + (letter > "\u2e80") for letter in text[:30]), 24)
    return input(
        PLAIN,
        validity(field, scene, refused),
        id=f"{field.key}-{place[0] + 1}-{place[1]}",
        name=name or field.key,
        value=text,
        aria_label=label,
        style=f"width:{width * 0.9 + 2:.0f}ch" if width > 5 else None,
    )


def _remove(action: str, label: str, allowed: bool = True) -> Node:
    return act_button(
        "×", action, aria_label=label, title=label, class_="remove", disabled=not allowed
    )


def _frame(field: Field[Any], scene: Scene, columns: int, cells: Node, *actions: Node) -> Node:
    return fieldset(data_keys=" ".join(field.keys))[
        legend[_(field.label)],
        div(".scroll")[div(".cells", style=f"--columns:{columns}")[cells]],
        message(field, scene),
        buttons(*actions),
    ]
