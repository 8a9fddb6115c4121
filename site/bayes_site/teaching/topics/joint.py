"""Marginals and conditionals from a table of counts."""

from fractions import Fraction

from bayes_site.course.common.quantities import Quantity
from bayes_site.course.joint import JointTable, of_weights
from bayes_site.state.fields.tables import as_csv
from bayes_site.teaching.dice import Dice
from bayes_site.teaching.exercise import AnswerTable, Blank, Exercise
from bayes_site.text.language import N_, _

STORIES = [
    (
        N_("A school noted how {total} pupils came in one morning, and when. Pick one at random."),
        [N_("Bus"), N_("Bicycle"), N_("On foot")],
        [N_("Late"), N_("On time"), N_("Early")],
    ),
    (
        N_("A café noted the drink and the size of {total} orders. Pick one at random."),
        [N_("Coffee"), N_("Tea"), N_("Cocoa")],
        [N_("Small"), N_("Large"), N_("Medium")],
    ),
    (
        N_("A survey noted the kind and the place of {total} birds. Pick one at random."),
        [N_("Sparrow"), N_("Crow"), N_("Gull")],
        [N_("Park"), N_("Harbour"), N_("Field")],
    ),
]


def make(dice: Dice, level: int) -> Exercise:
    story, height, width = dice.between(0, 2), 3 if level == 3 else 2, 2 if level == 1 else 3
    total = 100 if level == 1 else dice.pick([40, 50, 80, 200])
    counts = [count + 2 for count in dice.split(total - 2 * height * width, height * width)]
    grid = [counts[i * width : (i + 1) * width] for i in range(height)]
    i, j = dice.between(0, height - 1), dice.between(0, width - 1)
    setting, row_names, column_names = STORIES[story]
    xs, ys = list(map(_, row_names[:height])), list(map(_, column_names[:width]))
    pairs = ((x, y) for x in xs for y in ys)
    x, y = xs[i], ys[j]
    model = JointTable(of_weights(dict(zip(pairs, map(Fraction, counts), strict=True))), x, y)
    both, row, column = model.both, model.row, model.column
    given_row, given_column = model.given_row, model.given_column
    assert given_row and given_column

    def share(key: str, event: str, quantity: Quantity) -> Blank:
        count = quantity.evaluate({}) * total
        return Blank(key, quantity, {"unnormalised": count}, title=f"P({event})")

    blanks = [
        share("both", f"{x}, {y}", both),
        share("row", x, row),
        share("column", y, column),
        Blank(
            "given-row",
            given_row,
            {"unnormalised": both, "reversed": both / column},
            also=[given_column * column / row],
            title=f"P({y} | {x})",
        ),
        Blank(
            "given-column",
            given_column,
            {"unnormalised": both, "reversed": both / row},
            also=[given_row * row / column],
            title=f"P({x} | {y})",
        ),
    ]
    rows = [[name, *map(str, cells)] for name, cells in zip(xs, grid, strict=True)]
    return Exercise(
        facts={"story": story, "counts": grid, "row": i, "column": j},
        story=_(setting, total=total),
        question=_("Given “{y}”, what is the probability of “{x}”?", x=x, y=y),
        final="given-column",
        blanks=blanks,
        tables=[AnswerTable(_("Counts"), [_("Category"), *ys], rows), AnswerTable.listing(blanks)],
        hint=_("Divide a count by the total. For a conditional, divide by the part that is given."),
        solve=lambda: model.steps,
        page="joint",
        texts={"source": "own", "table": as_csv([["", *ys], *rows]), "x": x, "y": y},
    )
