"""Joint tables: marginals, conditionals and Bayes' rule."""

from htpy import Node, div, p, span
from markupsafe import Markup

from bayes_site.course.common.quantities import Quantity
from bayes_site.course.joint import COLUMN, FLIPS, GIVEN, NAMES, OWN, ROW, SOURCE, JointTable
from bayes_site.text.language import N_, Words, _
from bayes_site.text.notation import Shown, fraction, given
from bayes_site.views.equations import solution
from bayes_site.views.markup import as_html, rich
from bayes_site.views.page import Example, Page, Report, Scene
from bayes_site.views.pictures.mosaic import mosaic
from bayes_site.views.questions import as_model
from bayes_site.views.sections.posterior import scaled
from bayes_site.views.sections.working import as_python
from bayes_site.views.tables import Cell, table
from bayes_site.views.widgets import set_button

_MOST_BUTTONS = 12


def compute(scene: Scene) -> Report:
    model, by_row = JointTable.of(scene.inputs), scene.inputs[GIVEN] != "y"
    is_x, is_y = model.is_x(model.x), model.is_y(model.y)
    both = rich(
        "The probability of {x} and {y} together is {joint}.",
        x=is_x,
        y=is_y,
        joint=as_fraction(model.both),
    )
    conditionals = [
        rich(
            "If {known}, the probability of {wanted} is {conditional}.",
            known=known,
            wanted=wanted,
            conditional=as_fraction(quantity),
        )
        for known, wanted, quantity in [
            (is_x, is_y, model.given_row),
            (is_y, is_x, model.given_column),
        ]
        if quantity
    ]
    return Report(
        [p[Markup(" ").join([both, *conditionals])], scaled(model.cells.stray_total)],
        [choices(model, by_row), mosaic(model, by_row)],
        [cells(model, from_flips=scene.inputs[SOURCE] == "flips"), solution(model.steps)],
    )


def choices(model: JointTable, by_row: bool) -> Node:
    """A button for each row and each column that one could be told of."""
    sides = [("x", model.xs, model.x, by_row), ("y", model.ys, model.y, not by_row)]
    return div(".known")[
        [
            div(".buttons", role="group", aria_label=_("If {known}", known=f"{name} ="))[
                span[_("If {known}", known=f"{name} =")],
                [
                    set_button(str(x), is_known and x == chosen, given=key, **{key: str(x)})
                    for x in (values if len(values) <= _MOST_BUTTONS else [chosen])
                ],
            ]
            for name, (key, values, chosen, is_known) in zip(model.names, sides, strict=True)
        ]
    ]


def as_fraction(quantity: Quantity) -> Shown:
    return fraction(quantity.exact).named(quantity.name)


def cells(model: JointTable, from_flips: bool) -> Node:
    """The table, with a button in each cell and the marginals at its edges."""
    joint, p_x, p_y = model.joint, model.joint.x, model.joint.y
    xs, ys, (x_name, y_name) = model.xs, model.ys, model.names

    def cell(x: object, y: object) -> Cell:
        shown = Markup(as_html(fraction(joint.get((x, y), 0))))
        return Markup(as_html(set_button(shown, (x, y) == (model.x, model.y), x=str(x), y=str(y))))

    rows = [[model.is_x(x), *(cell(x, y) for y in ys), fraction(p_x[x])] for x in xs]
    head = [f"P({x_name}, {y_name})", *map(model.is_y, ys), f"P({x_name})"]
    foot: list[Cell] = [f"P({y_name})", *(fraction(p_y[y]) for y in ys), given(1)]
    caption = _("Choose a cell.")
    if from_flips:
        caption = _(
            "{x} counts heads, and {y} counts changes of face. Choose a cell.", x=x_name, y=y_name
        )
    return table(caption, head, rows, foot)


PAGE = Page(
    name="joint",
    order=110,
    title=N_("Joint tables"),
    question=N_("Two things vary together. What does knowing one say about the other?"),
    compute=compute,
    fields=[ROW, COLUMN, SOURCE, FLIPS, OWN],
    stage=[GIVEN],
    more=[NAMES],
    examples=[
        Example(N_("Three flips"), {}),
        Example(N_("Ten flips"), {"n": "10", "x": "5", "y": "5"}),
        Example(
            N_("Rain and the bus"),
            {
                "source": "own",
                "given": "y",
                "rows": Words(N_("Weather")),
                "columns": Words(N_("Bus")),
            },
        ),
        Example(
            N_("The coin box as a table"),
            {
                "source": "own",
                "given": "y",
                "table": Words(N_(",Tails,Heads\n50% coin,30,30\n60% coin,8,12\n90% coin,2,18")),
            },
        ),
    ],
    idea=[
        N_(
            "Each cell’s area is the probability of one pair. Choose what you have been told. That "
            "rules out the other cells, and those that are left stretch to fill the whole. This is "
            "a conditional."
        ),
        N_(
            "Try a row, and then a column. The chosen cell is the same, but its share is not: the "
            "two conditionals answer different questions."
        ),
        N_(
            "A Bayesian model is such a table for the hypothesis and the data. The posterior is "
            "the conditional on what you saw."
        ),
    ],
    as_model=as_model(JointTable),
    folds=[as_python(JointTable)],
)
