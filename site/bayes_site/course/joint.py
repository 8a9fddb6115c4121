"""Joint tables: marginals, conditionals and Bayes' rule, for one chosen cell."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache, cached_property
from itertools import pairwise, product
from typing import Any, NamedTuple, Self

from bayes_py import Joint
from bayes_py.numerics.logs import log
from bayes_site.course.common.model import Model, Step
from bayes_site.course.common.notating import literal, mapping
from bayes_site.course.common.quantities import Formula, Quantity, total
from bayes_site.state.fields.cells import in_cell
from bayes_site.state.fields.names import Labels
from bayes_site.state.fields.simple import Choice, Unseen, Whole
from bayes_site.state.fields.tables import Grid, Table, check_name
from bayes_site.state.fields.weights import read_weights
from bayes_site.state.inputs import Inputs
from bayes_site.text.formulas import Math, tex, variable
from bayes_site.text.language import N_, Words, _
from bayes_site.text.notation import Shown, chance, number


class Cells(NamedTuple):
    joint: Joint
    code: str  # the Python that makes it
    stray_total: float | None = None
    runs: Mapping[tuple[Any, Any], str] = {}  # the flips that make up each cell, if they are few


def of_weights(weights: Mapping[tuple[Any, Any], Fraction]) -> Cells:
    typed = (f"{pair!r}: {repr(float(w)).removesuffix('.0')}" for pair, w in weights.items())
    return Cells(Joint(weights), f"Joint({{{', '.join(typed)}}})")


@cache
def of_flips(n: int) -> Cells:
    runs: dict[tuple[Any, Any], str] = {}
    for run in product("HT", repeat=n) if n <= 4 else ():
        pair = run.count("H"), sum(a != b for a, b in pairwise(run))
        runs[pair] = f"{runs.get(pair, '')} {''.join(run)}".lstrip()
    return Cells(Joint.of_flips(n), f"Joint.of_flips({n})", runs=runs)


def read_cells(names: list[str], rows: Grid) -> Cells:
    for j, y in enumerate(names):
        with in_cell(-1, j + 1):
            check_name(y, names[:j])
    places = [(i, j + 1) for j in range(len(names)) for i in range(len(rows))]
    weights = read_weights({(i, j): rows[i][j] for i, j in places})
    cells = of_weights({(rows[i][0], names[j - 1]): x for (i, j), x in weights.values.items()})
    return cells._replace(stray_total=weights.stray_total)


SOURCE = Choice("source", N_("Table"), "flips", {"flips": N_("Coin flips"), "own": N_("My own")})
FLIPS = Whole(
    "n",
    N_("Flips of a fair coin, with x heads and y changes of face"),
    "3",
    1,
    10,
    slider=(1, 10, 1),
    when=("source", "flips"),
)
OWN = Table(
    "table",
    N_("Counts or probabilities: rows are x, and columns are y"),
    Words(N_(",Late,On time\nRain,12,18\nDry,7,63")),
    reader=read_cells,
    when=("source", "own"),
)
ROW, COLUMN = Unseen("x", "", "1"), Unseen("y", "", "1")
GIVEN = Unseen("given", "", "x")
NAMES = Labels(
    "rows", N_("Your own names"), labels={"rows": N_("Name for x"), "columns": N_("Name for y")}
)


class JointTable(Model):
    def __init__(self, cells: Cells, x: Any, y: Any, names: Sequence[str] = "xy") -> None:
        self.cells, self.joint, self.x, self.y, self.names = cells, cells.joint, x, y, names
        joint = cells.joint
        self.xs, self.ys = (
            list(a) if isinstance(x, str) else sorted(a) for a in (joint.x, joint.y)
        )
        is_x, is_y = (
            tex("<name> = <value>", name=variable(name), value=value)
            for name, value in zip(names, (x, y), strict=True)
        )
        self.both = _chance(
            "joint",
            tex("P(<a>, <b>)", a=is_x, b=is_y),
            None,
            joint.get((x, y), 0),
            "joint.get((x, y), 0)",
        )
        in_row = [_chance("", None, None, p) for (a, _b), p in joint.items() if a == x and p]
        in_column = [_chance("", None, None, p) for (_a, b), p in joint.items() if b == y and p]
        self.row = _chance("x", tex("P(<a>)", a=is_x), total(in_row), joint.x[x], "joint.x[x]")
        self.column = _chance(
            "y", tex("P(<a>)", a=is_y), total(in_column), joint.y[y], "joint.y[y]"
        )
        # Nothing is conditional on the impossible.
        self.given_row = self.given_column = None
        if self.row.value:
            self.given_row = _chance(
                "y-given-x",
                tex(r"P(<a> \mid <b>)", a=is_y, b=is_x),
                self.both / self.row,
                joint.given(x=x)[y],
                "joint.given(x=x)[y]",
            )
        if self.column.value:
            self.given_column = _chance(
                "x-given-y",
                tex(r"P(<a> \mid <b>)", a=is_x, b=is_y),
                self.both / self.column,
                joint.given(y=y)[x],
                "joint.given(y=y)[x]",
            )

    @classmethod
    def of(cls, inputs: Inputs) -> Self:
        """With the chosen cell, or the first if the one that was asked for has gone."""
        cells = of_flips(inputs[FLIPS]) if inputs[SOURCE] == "flips" else inputs[OWN]
        xs, ys = zip(*cells.joint, strict=True)
        x = next((x for x in xs if str(x) == inputs[ROW]), xs[0])
        y = next((y for y in ys if str(y) == inputs[COLUMN]), ys[0])
        return cls(
            cells, x, y, [name or usual for name, usual in zip(inputs[NAMES], "xy", strict=True)]
        )

    @cached_property
    def has_short_fractions(self) -> bool:
        return all(getattr(p, "denominator", 1000) <= 100 for p in self.joint.values())

    def is_x(self, value: Any) -> str:
        return f"{self.names[0]} = {value}"

    def is_y(self, value: Any) -> str:
        return f"{self.names[1]} = {value}"

    @property
    def steps(self) -> list[Step]:
        why = _("The marginals are the sums of the cell’s row and column.")
        marginals = Step(why, [self.row, self.column])
        if not (self.given_row and self.given_column):
            return [
                marginals,
                Step(_("A marginal is 0, and nothing is conditional on the impossible.")),
            ]
        by_bayes = self.given_column * self.column / self.row
        turned = _chance("", self.given_row.symbol, by_bayes, self.given_row.value)
        return [
            marginals,
            Step(
                _("A conditional is the cell’s share of its row, or of its column."),
                [self.given_row, self.given_column],
            ),
            Step(
                _("Bayes’ rule turns one conditional into the other, and gives the same number."),
                [turned],
            ),
        ]

    @property
    def results(self) -> list[Quantity]:
        conditionals = filter(None, [self.given_row, self.given_column])
        return [self.both, self.row, self.column, *conditionals]

    def notation(self, inputs: Inputs) -> list[str]:
        joint, rows = self.joint, [x for x in self.joint.x if self.joint.x[x]]
        cells = {y: mapping({x: joint.get((x, y), 0) for x in rows}) for y in joint.y}
        weights = ",\n  ".join(f"{literal(y)}: {by_row}[x]" for y, by_row in cells.items())
        return [
            f"x ~ Discrete({mapping({x: joint.x[x] for x in rows})})",
            f"y ~ Discrete({{\n  {weights}}})",
        ]

    @property
    def asked(self) -> list[str]:  # type: ignore[override]
        x, y = f"x = {literal(self.x)}", f"y = {literal(self.y)}"
        return [f"P({x} and {y})", f"P({y} | {x})", f"P({x} | {y})"]

    @property
    def setup(self) -> list[str]:
        return [f"joint = {self.cells.code}", f"x, y = {self.x!r}, {self.y!r}"]


def _chance(
    name: str, symbol: Math | None, formula: Formula | None, value: Any, code: str = ""
) -> Quantity:
    def style(p: float, figures: int) -> Shown:
        return chance(log(value), figures) if 0 < value < 1 else number(p, figures)

    return Quantity(name, symbol, formula, value, code=code, style=style)
