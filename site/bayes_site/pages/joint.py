"""Joint tables: marginals, conditionals and Bayes' rule."""

from functools import cache
from typing import Any

from htpy import Node, p
from markupsafe import Markup

from bayes_py import Joint
from bayes_site.fields.base import Field, Inputs, Texts
from bayes_site.fields.cells import in_cell
from bayes_site.fields.sheets import Grid, Table, check_name
from bayes_site.fields.simple import Choice, Whole
from bayes_site.fields.weights import Weights, read_weights
from bayes_site.language import N_, Words, _, as_html, rich
from bayes_site.notation import exact, fraction, given
from bayes_site.page import Example, Page, Report
from bayes_site.parts.python import as_python, literal
from bayes_site.solutions import written
from bayes_site.solutions.joint import solve_joint
from bayes_site.widgets import Cell, set_button, table


def read_joint(names: list[str], rows: Grid) -> tuple[Joint, Weights]:
    for j, y in enumerate(names):
        with in_cell(-1, j + 1):
            check_name(y, names[:j])
    places = [(i, j + 1) for j in range(len(names)) for i in range(len(rows))]
    weights = read_weights({(i, j): rows[i][j] for i, j in places})
    cells = {(rows[i][0], names[j - 1]): exact(x) for (i, j), x in weights.values.items()}
    return Joint(cells), weights


class Place(Field[str]):
    """The chosen row or column. It is set from the table, and so has no control."""

    def read(self, texts: Texts) -> str:
        return texts[self.key]

    def draw(self, inputs: Inputs) -> Node:
        return None


SOURCE = Choice("source", N_("Table"), "flips", {"flips": N_("Coin flips"), "own": N_("My own")})
FLIPS = Whole(
    "n", N_("Flips of a fair coin"), "3", 1, 10, slider=(1, 10, 1), when=("source", "flips")
)
OWN = Table(
    "table",
    N_("Counts or probabilities: rows are x, and columns are y"),
    Words(N_(",Late,On time\nRain,12,18\nDry,7,63")),
    read_joint,
    when=("source", "own"),
)
ROW, COLUMN = Place("x", "", "1"), Place("y", "", "1")

of_flips = cache(Joint.of_flips)


def chosen(inputs: Inputs) -> tuple[Joint, Any, Any]:
    """The table and its chosen cell, which is the first if the one asked for has gone."""
    joint = of_flips(int(inputs[FLIPS])) if inputs[SOURCE] == "flips" else inputs[OWN][0]
    x, y = (
        next((value for value in values if str(value) == inputs[field]), values[0])
        for values, field in zip(zip(*joint, strict=True), (ROW, COLUMN), strict=True)
    )
    return joint, x, y


def code(inputs: Inputs) -> list[str]:
    joint, x, y = chosen(inputs)
    own = inputs[SOURCE] == "own"
    return [
        f"joint = Joint({literal(joint)})" if own else f"joint = Joint.of_flips({inputs[FLIPS]})",
        f"x, y = {x!r}, {y!r}",
        "print(joint.get((x, y), 0), joint.x[x], joint.y[y])",
        "print(joint.given(x=x)[y], joint.given(y=y)[x])",
    ]


def compute(inputs: Inputs) -> Report:
    joint, x, y = chosen(inputs)
    from_flips, p_x, p_y = inputs[SOURCE] == "flips", joint.x, joint.y
    xs, ys = (sorted(axis) if from_flips else list(axis) for axis in (p_x, p_y))

    def cell(a: object, b: object) -> Cell:
        shown = fraction(joint.get((a, b), 0))
        return Markup(as_html(set_button(shown, (a, b) == (x, y), x=str(a), y=str(b))))

    rows = [[f"x = {a}", *(cell(a, b) for b in ys), fraction(p_x[a])] for a in xs]
    head = ["P(x, y)", *(f"y = {b}" for b in ys), "P(x)"]
    foot: list[Cell] = ["P(y)", *(fraction(p_y[b]) for b in ys), given(1)]
    caption = (
        _("x counts heads, and y counts changes of face. Choose a cell.")
        if from_flips
        else _("Choose a cell.")
    )
    answer = [
        rich(
            "The probability of x = {x} and y = {y} together is {joint}.",
            x=x,
            y=y,
            joint=fraction(joint.get((x, y), 0)).named("joint"),
        )
    ]
    for known, value, other, wanted, marginal in [("x", x, "y", y, p_x), ("y", y, "x", x, p_y)]:
        if marginal[value]:
            conditional = fraction(joint.given(**{known: value})[wanted])
            answer.append(
                rich(
                    "If {known}, the probability of {wanted} is {conditional}.",
                    known=f"{known} = {value}",
                    wanted=f"{other} = {wanted}",
                    conditional=conditional.named(f"{other}-given-{known}"),
                )
            )
    return Report(
        [p[Markup(" ").join(answer)], not from_flips and inputs[OWN][1].note()],
        table(caption, head, rows, foot),
        written(solve_joint(joint, x, y)),
    )


PAGE = Page(
    order=110,
    title=N_("Joint tables"),
    question=N_("Two things vary together. What does knowing one say about the other?"),
    compute=compute,
    fields=[ROW, COLUMN, SOURCE, FLIPS, OWN],
    examples=[
        Example(N_("Three flips"), {}),
        Example(N_("Ten flips"), {"n": "10", "x": "5", "y": "5"}),
        Example(N_("Rain and the bus"), {"source": "own"}),
        Example(
            N_("The coin box as a table"),
            {
                "source": "own",
                "table": Words(N_(",Tails,Heads\n50% coin,30,30\n60% coin,8,12\n90% coin,2,18")),
            },
        ),
    ],
    idea=[
        N_(
            "A joint table gives the probability of every pair. Summing a row or a column forgets "
            "one variable, and gives a marginal. Keeping one row and rescaling it to sum to one "
            "gives a conditional."
        ),
        N_(
            "A Bayesian model is such a table for the hypothesis and the data. The prior and the "
            "evidence are its two marginals, and the posterior is the conditional on what you saw."
        ),
    ],
    folds=[as_python(code)],
)
