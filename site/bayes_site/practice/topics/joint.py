"""Marginals and conditionals from a table of counts."""

from fractions import Fraction

from bayes_py import Joint
from bayes_site.fields.sheets import as_csv
from bayes_site.language import N_, _
from bayes_site.practice.dice import Dice
from bayes_site.practice.exercise import Blank, Exercise, Form
from bayes_site.solutions.joint import solve_joint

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
    joint = Joint(
        {
            (x, y): Fraction(n)
            for x, row in zip(xs, grid, strict=True)
            for y, n in zip(ys, row, strict=True)
        }
    )
    x, y = xs[i], ys[j]

    def share(key: str, event: str, right: Fraction) -> Blank:
        return Blank(key, f"P({event})", right, None, {"unnormalised": lambda v: right * total})

    def conditional(key: str, event: str, right: Fraction, known: str, other: str) -> Blank:
        mistakes = {"unnormalised": lambda v: v["both"], "reversed": lambda v: v["both"] / v[other]}
        by_bayes = [lambda v: v[f"given-{other}"] * v[other] / v[known]]
        return Blank(key, f"P({event})", right, lambda v: v["both"] / v[known], mistakes, by_bayes)

    blanks = [
        share("both", f"{x}, {y}", joint[x, y]),
        share("row", x, joint.x[x]),
        share("column", y, joint.y[y]),
        conditional("given-row", f"{y} | {x}", joint.given(x=x)[y], "row", "column"),
        conditional("given-column", f"{x} | {y}", joint.given(y=y)[x], "column", "row"),
    ]
    rows = [[name, *map(str, row)] for name, row in zip(xs, grid, strict=True)]
    return Exercise(
        facts={"story": story, "counts": grid, "row": i, "column": j},
        story=_(setting, total=total),
        question=_("Given “{y}”, what is the probability of “{x}”?", x=x, y=y),
        final="given-column",
        blanks=blanks,
        forms=[
            Form(_("Counts"), [_("Category"), *ys], rows),
            Form.listing(blanks),
        ],
        hint=_("Divide a count by the total. For a conditional, divide by the part that is given."),
        solve=lambda: solve_joint(joint, x, y),
        page="joint",
        texts={"source": "own", "table": as_csv([["", *ys], *rows]), "x": x, "y": y},
    )
