"""A model as a Stan program and its data."""

import json
import math
from collections.abc import Sequence

from bayes_py.errors import shorten
from bayes_py.models.exports.expressions import Dialect
from bayes_py.models.exports.lines import (
    LEAVES,
    Axis,
    Data,
    Line,
    NoEquivalent,
    is_open,
    names_in,
    tightest,
)
from bayes_py.models.exports.names import Names, ascii_word
from bayes_py.models.exports.outline import Outline
from bayes_py.models.exports.stan_laws import FUNCTIONS, Laws, block, in_stan, name_of
from bayes_py.models.program import Program
from bayes_py.models.tree import ModelError, Node

_RESERVED = """
    for in while repeat until if then else true false target jacobian functions model data
    parameters quantities transformed generated int real complex vector row_vector matrix array
    tuple complex_vector complex_row_vector complex_matrix simplex unit_vector sum_to_zero_vector
    sum_to_zero_matrix ordered positive_ordered cholesky_factor_corr cholesky_factor_cov
    corr_matrix cov_matrix row_stochastic_matrix column_stochastic_matrix lower upper offset
    multiplier return break continue void print reject fatal_error profile get_lp var fvar struct
    typedef export auto extern static T NULL EOF NAN INFINITY errno stdin stdout stderr
    exp log sqrt abs sin cos logit inv_logit min max fmin fmax round floor ceil sum to_int
    to_vector dot_product log_sum_exp log_diff_exp positive_infinity negative_infinity not_a_number
"""
_TEMPLATES = {
    **{x: f"{x}({{}})" for x in ("exp", "log", "sqrt", "abs", "sin", "cos", "logit")},
    **{x: f"to_int({x}({{}}))" for x in ("round", "floor", "ceil")},
    "logistic": "inv_logit({})",
    "min": "min({{{}, {}}})",
    "max": "max({{{}, {}}})",
    "if": "{} ? {} : {}",
    "=": "{} == {}",
    "!=": "{} != {}",
    "not": "!{}",
    "and": "{} && {}",
    "or": "{} || {}",
    "^": "{}^{}",
    "rounded": "round(1e12 * ({}))",
    "inf": "positive_infinity()",
    "nan": "not_a_number()",
}


def as_stan(program: Program) -> tuple[str, str]:
    """The program, and its data as JSON."""
    return _Source(Outline(program, Names(ascii_word, _RESERVED.split()), "Stan")).texts()


class _Source:
    def __init__(self, outline: Outline) -> None:
        self.outline, self.names, self.i = outline, outline.names, outline.names.made("i")
        self.in_loop = Dialect(_TEMPLATES | {"each": f"{{name}}[{self.i}]"}, outline.whole, first=1)
        self.at_once = Dialect(_TEMPLATES | {"each": "{name}"}, outline.whole, first=1)
        self.sizes: dict[str, int] = {}

    def texts(self) -> tuple[str, str]:
        titles = ["parameters", "transformed parameters", "model", "generated quantities"]
        blocks: dict[str, list[str]] = {title: [] for title in titles}
        for line in self.outline.lines.values():
            with self.outline.on(line.statement):
                for title, statements in self._placed(line).items():
                    blocks[title] += statements
        declared = [self._declared_data(name, x) for name, x in self.outline.data.items()]
        sizes = [f"int<lower=0> {name};" for name in self.sizes]
        used = {name_of(x) for line in self.outline.lines.values() for x in line.law.walk()}
        functions = [x for name in FUNCTIONS if name in used for x in FUNCTIONS[name].split("\n")]
        blocks = {"functions": functions, "data": [*sizes, *declared], **blocks}
        lines = [f"// {word} is “{name}”." for word, name in self.names.meanings.items()]
        lines += [x for title, body in blocks.items() if body for x in block(title, body)]
        data = self.sizes | {name: self._json(name, x) for name, x in self.outline.data.items()}
        entries = ",\n".join(f'  "{name}": {json.dumps(x)}' for name, x in data.items())
        return "\n".join(lines) + "\n", f"{{\n{entries}\n}}\n"

    def _placed(self, line: Line) -> dict[str, list[str]]:
        """Its statements, by their block."""
        x = Node("each" if line.axis else "one", value=line.name)
        law, laws = in_stan(line.law), Laws(self.in_loop, line.is_discrete)
        if line.kind == "given":
            condition = self.in_loop.text(line.node)
            wall = f"target += ({condition}) ? 0 : negative_infinity();"
            return {"model": self._looped(line, [wall])}
        if line.kind == "censored":
            self._refuse_moving_counts(line)
            chance = f"target += {laws.log_between(law, *line.limits)};  // {line.name} is censored"
            return {"model": self._looped(line, [chance])}
        if line.kind == "observed":
            self._refuse_moving_counts(line)
            return {"model": self._distributed(line, x)}
        declaration = f"{self._type(line.name, line.axis)} {line.name}"
        if line.kind == "derived":
            title = "transformed parameters" if line.is_fitted else "generated quantities"
            value = self.in_loop.text(line.node)
            each = self._looped(line, [f"{self.in_loop.text(x)} = {value};"])
            return {
                title: [f"{declaration};", *each] if line.axis else [f"{declaration} = {value};"]
            }
        if not line.is_fitted:
            draws = self._looped(line, laws.draw(law, x))
            if not draws[1:]:
                return {"generated quantities": [declaration + draws[0].removeprefix(line.name)]}
            return {"generated quantities": [f"{declaration};", *draws]}
        if line.is_discrete:
            raise ModelError(
                "Stan cannot sample a discrete unknown, such as “{name}”.",
                name=shorten(line.statement.name.split("`")[0]),
            ).at(line.statement.span)
        parameter = f"{self._type(line.name, line.axis, self._bounds(line))} {line.name};"
        return {"parameters": [parameter], "model": self._distributed(line, x)}

    def _refuse_moving_counts(self, line: Line) -> None:
        """Stan cannot round a parameter to an integer."""
        nodes = [*line.lows, *line.highs, *(x for law in line.law.walk() for x in law.args)]
        rounded = [x for node in nodes for x in node.walk() if x.op in ("round", "floor", "ceil")]
        if names_in(*rounded) - self.outline.data.keys():
            raise NoEquivalent

    def _distributed(self, line: Line, x: Node) -> list[str]:
        law = in_stan(line.law)
        if law.family == "Flat":
            return []
        is_plain = not (law.parts or name_of(law) in (*FUNCTIONS, "table"))
        are_lists = all(y.op in LEAVES or not y.has("each") for y in law.args)
        if is_plain and are_lists and law.family != "Density":
            return [Laws(self.at_once, line.is_discrete).statement(law, x)]
        return self._looped(line, [Laws(self.in_loop, line.is_discrete).statement(law, x)])

    def _looped(self, line: Line, body: list[str]) -> list[str]:
        return block(f"for ({self.i} in 1:{self._size(line.axis)})", body) if line.axis else body

    def _bounds(self, line: Line) -> str:
        lines, text = self.outline.lines, self.at_once.factor

        def usable(ends: Sequence[Node]) -> list[Node]:
            """An end that is left out here is still enforced by the density."""
            derived = {name for name, x in lines.items() if x.kind == "derived"}
            return [x for x in ends if not (x.has("each") or names_in(x) & derived)]

        if line.is_funnel and len(usable(line.law.args)) == 2:
            return "<offset={}, multiplier={}>".format(*map(text, line.law.args))
        first, last = line.law.support
        low = tightest("max", [*usable([first]), *line.lows])
        high = tightest("min", [*usable([last]), *line.highs])
        ends = [f"{k}={text(x)}" for k, x in (("lower", low), ("upper", high)) if not is_open(x)]
        return f"<{', '.join(ends)}>" if ends else ""

    def _size(self, axis: Axis) -> str:
        name = self.names.made(f"N_{axis.column}", len(axis.rows))
        self.sizes[name] = len(axis.rows)
        return name

    def _type(self, name: str, axis: Axis | None, bounds: str = "") -> str:
        if name in self.outline.whole:
            return f"array[{self._size(axis)}] int" if axis else "int"
        return f"vector{bounds}[{self._size(axis)}]" if axis else f"real{bounds}"

    def _declared_data(self, name: str, data: Data) -> str:
        axes = [x.axis for x in self.outline.lines.values() if x.axis and name in {x.name, *x.uses}]
        axis = axes[0] if axes else Axis(tuple(range(len(data.values))))
        return f"{self._type(name, axis if data.is_list else None)} {name};"

    def _json(self, name: str, data: Data) -> object:
        """JSON has no infinity, so Stan reads that from a text."""
        if name in self.outline.whole:
            values: list[object] = [int(x) + data.is_index for x in data.values]
        else:
            values = [x if math.isfinite(x) else json.dumps(x) for x in data.values]
        return values if data.is_list else values[0]
