"""A model as a Python script that samples it with PyMC."""

import keyword
import math
from collections.abc import Sequence

from bayes_py.models.exports.expressions import Dialect, numeral
from bayes_py.models.exports.lines import (
    BOTTOM,
    TOP,
    Axis,
    Data,
    Law,
    Line,
    NoEquivalent,
    is_known,
    is_open,
    number_in,
)
from bayes_py.models.exports.names import Names, python_word
from bayes_py.models.exports.outline import Outline
from bayes_py.models.groups import level_name
from bayes_py.models.program import Program
from bayes_py.models.tree import Node

_RESERVED = """
    az np pm pt model coords idata chain draw print range seed start guess log_p shares
"""
_FAMILIES = {
    "Bernoulli": "Bernoulli p",
    "Binomial": "Binomial n p",
    "Poisson": "Poisson mu",
    "Geometric": "Geometric p",
    "NegativeBinomial": "NegativeBinomial n p",
    "Hypergeometric": "HyperGeometric N k n",
    "Range": "DiscreteUniform lower upper",
    "Normal": "Normal mu sigma",
    "StudentT": "StudentT nu mu sigma",
    "Cauchy": "Cauchy alpha beta",
    "Uniform": "Uniform lower upper",
    "Triangular": "Triangular lower c upper",
    "Beta": "Beta alpha beta",
    "Exponential": "Exponential lam",
    "Gamma": "Gamma alpha beta",
    "InverseGamma": "InverseGamma alpha beta",
    "LogNormal": "LogNormal mu sigma",
    "HalfNormal": "HalfNormal sigma",
    "HalfCauchy": "HalfCauchy beta",
    "Pareto": "Pareto m alpha",
    "Weibull": "Weibull alpha beta",
    "Flat": "Flat",
    "Density": "Flat",
}
_TEMPLATES = {
    **{x: f"pt.{x}({{}})" for x in ("exp", "log", "sqrt", "abs", "sin", "cos")},
    **{x: f"pt.{x}({{}})" for x in ("floor", "ceil")},
    "round": 'pt.round({}).astype("int64")',
    "logit": "pm.math.logit({})",
    "logistic": "pm.math.invlogit({})",
    "min": "pt.minimum({}, {})",
    "max": "pt.maximum({}, {})",
    "if": "pt.where({}, {}, {})",
    "=": "pt.eq({}, {})",
    "!=": "pt.neq({}, {})",
    "not": "pt.eq({}, 0)",
    "and": "{} & {}",
    "or": "{} | {}",
    "^": "{} ** {}",
    "rounded": "pt.round(np.float64(1e12) * ({}))",
    "each": "{name}",
    "inf": "np.inf",
    "-inf": "-np.inf",
    "nan": "np.nan",
}
_IMPORTS = [
    "import arviz as az",
    "import numpy as np",
    "import pymc as pm",
    "import pytensor.tensor as pt",
]
_SHARES = """\
def shares(*weights):
    # Scaled to add up to 1.
    stacked = pt.stack(pt.broadcast_arrays(*weights), axis=-1).astype("float64")
    return stacked / stacked.sum(axis=-1, keepdims=True)"""
_START = """\
# Some values are ruled out, so look for a start that is not.
guess = pm.initial_point.make_initial_point_fn(model=model, default_strategy="prior")
log_p = model.compile_logp()
for seed in range(100_000):
    if np.isfinite(log_p(start := guess(seed))):
        break
idata = pm.sample(initvals=start, init="adapt_diag")"""


def as_pymc(program: Program) -> str:
    names = Names(python_word, [*keyword.kwlist, *_RESERVED.split()])
    return _Script(Outline(program, names, "PyMC")).text()


class _Script:
    def __init__(self, outline: Outline) -> None:
        self.outline, self.names = outline, outline.names
        self.dialect = Dialect(_TEMPLATES, outline.whole, first=0)
        self.data, self.coords = dict(outline.data), dict[str, Sequence[str]]()
        self.has_walls = False  # beyond which the probability is zero
        self.has_shares = False

    def text(self) -> str:
        lines = list(self.outline.lines.values())
        is_idle = not any(x.is_fitted and x.kind == "unknown" for x in lines)
        later: dict[str, Line] = {}
        for line in (x for x in lines if not (x.is_fitted or is_idle)):
            if line.kind == "unknown" or line.uses & later.keys():
                later[line.name] = line
        fitted = [x for x in lines if x.name not in later]
        model = [text for line in fitted for text in self._statements(line)]
        main = _START.split("\n") if self.has_walls else ["idata = pm.sample()"]
        main.append(f"print(az.summary(idata, var_names={_shown(fitted)!r}))")
        if later:
            main += ["", "# The data says nothing more of these, so they are drawn afterwards."]
            main += [text for line in later.values() for text in self._statements(line)]
            main += [
                "pm.sample_posterior_predictive(",
                f"    idata, var_names={list(later)!r},",
                "    predictions=True, extend_inferencedata=True,",
                ")",
                'print(az.summary(idata.predictions, kind="stats"))',
            ]
        coords = [f"    {name!r}: {_listed(levels, 4)}," for name, levels in self.coords.items()]
        parts = [
            _IMPORTS,
            [f"# {word} is “{name}”." for word, name in self.names.meanings.items()],
            [f"{name} = {self._literal(name, x)}" for name, x in self.data.items()],
            ["coords = {", *coords, "}"] if coords else [],
            [_SHARES] * self.has_shares,
            [f"with pm.Model({'coords=coords' * bool(coords)}) as model:", *_indented(model, 4)],
            ['if __name__ == "__main__":', "    with model:", *_indented(main, 8)],
        ]
        return "\n\n".join("\n".join(part) for part in parts if part) + "\n"

    def _literal(self, name: str, data: Data) -> str:
        write = numeral if name in self.outline.whole else repr
        items = [_TEMPLATES.get(x, x) for x in (write(float(x)) for x in data.values)]
        return f"np.array({_listed(items)})" if data.is_list else items[0]

    def _statements(self, line: Line) -> list[str]:
        name, text = line.name, self.dialect.text
        with self.outline.on(line.statement):
            if line.kind == "derived":
                return [self._deterministic(line, text(line.node))]
            if line.kind == "given":
                return [self._wall(name, line.node)]
            if line.kind == "censored":
                return self._censored(line)
            self.has_walls |= line.is_discrete and line.kind == "unknown"
            if line.law.family == "Table" and not _counts_from_zero(line.law):
                return self._chosen(line)
            if line.kind == "observed":
                return [self._call(line.law, name, f"observed={name}")]
            return self._unknown(line)

    def _unknown(self, line: Line) -> list[str]:
        name, law, size = line.name, line.law, self._size(line.axis)
        if line.is_funnel and line.is_fitted:
            z, (mean, sd) = self.names.made(f"{name}_z"), law.args
            value = Node("+", [mean, Node("*", [sd, Node("one", value=z)])])
            return [
                f'{z} = pm.Normal("{z}", mu=0, sigma=1, {size[0]})  # non-centred',
                self._deterministic(line, self.dialect.text(value)),
            ]
        bounds, walls = self._bounds(line) if line.is_fitted else ([], [])
        statements = [f"{name} = {self._call(law, name, *size, *bounds)}", *walls]
        if law.family == "Density":
            height = self.dialect.text(Node("log", law.args[2:]))
            statements.append(f'pm.Potential("{self.names.made(f"{name}_density")}", {height})')
        return statements

    def _bounds(self, line: Line) -> tuple[list[str], list[str]]:
        """Arguments that keep it within known ends, and statements for ends that move."""
        is_made = line.law.family in ("Flat", "Density", "Mixture")
        if line.is_discrete or not (line.lows or line.highs or is_made):
            return [], []
        own, walls = Node("one", value=line.name), []
        for op, limits in ((">", line.lows), ("<", line.highs)):
            for end in (x for x in limits if not is_known(x)):
                walls.append(self._wall(self.names.made("condition", end), Node(op, [own, end])))
        first, last = line.law.support
        self.has_walls |= not (is_known(first) and is_known(last))
        low = max(map(number_in, filter(is_known, [BOTTOM, first, *line.lows])))
        high = min(map(number_in, filter(is_known, [TOP, last, *line.highs])))
        if math.isinf(low) and math.isinf(high):  # a flat prior cannot be drawn from, for a start
            is_flat = line.law.family in ("Flat", "Density")
            return [f"initval={self._filled(line, 0)}"] * is_flat, walls
        inside = high - 1 if math.isinf(low) else low + 1 if math.isinf(high) else (low + high) / 2
        ends = ", ".join("None" if math.isinf(x) else numeral(x) for x in (low, high))
        transform = f"default_transform=pm.distributions.transforms.Interval({ends})"
        return [transform, f"initval={self._filled(line, inside)}"], walls

    def _filled(self, line: Line, x: float) -> str:
        return f"np.full({len(line.axis.rows)}, {float(x)!r})" if line.axis else repr(float(x))

    def _wall(self, name: str, condition: Node) -> str:
        self.has_walls = True
        return f'pm.Potential("{name}", pt.where({self.dialect.text(condition)}, 0, -np.inf))'

    def _chosen(self, line: Line) -> list[str]:
        """PyMC's choices are numbered from 0."""
        name, values = line.name, line.law.values
        index, law = self.names.made(f"{name}_choice"), line.law._replace(values=())
        if line.kind == "observed":
            places, seen = {x: i for i, x in enumerate(values)}, self.data[name]
            self.data[index] = seen._replace(values=[places[x] for x in seen.values])
            self.outline.whole.add(index)
            return [self._call(law, name, f"observed={index}")]
        listed = self.names.made(f"{name}_values")
        self.data[listed] = Data(values)
        self.outline.whole |= {listed} if name in self.outline.whole else set()
        return [
            f"{index} = {self._call(law, index, *self._size(line.axis))}",
            self._deterministic(line, f"pt.as_tensor({listed})[{index}]"),
        ]

    def _censored(self, line: Line) -> list[str]:
        name, (low, high) = line.name, line.limits
        above, up_to = (f"({name}, {self.dialect.text(x)})" for x in (low, high))
        if is_open(low) or is_open(high):
            chance = f"pm.logcdf{up_to}" if is_open(low) else f"pm.logccdf{above}"
        else:
            chance = f"pm.math.logdiffexp(pm.logcdf{up_to}, pm.logcdf{above})"
        return [f"{name} = {self._call(line.law)}", f'pm.Potential("{name}", {chance})  # censored']

    def _deterministic(self, line: Line, value: str) -> str:
        dims = self._size(line.axis) if line.axis and line.axis.column else []
        return f'{line.name} = pm.Deterministic("{line.name}", {", ".join([value, *dims])})'

    def _size(self, axis: Axis | None) -> list[str]:
        if not (axis and axis.column):
            return [f"shape={len(axis.rows)}"] if axis else []
        name = self.names.made(f"{axis.column}_level")
        self.coords[name] = [repr(level_name(x)) for x in axis.levels]
        return [f'dims="{name}"']

    def _call(self, law: Law, name: str = "", *more: str) -> str:
        """With no name, it is a distribution and not a variable."""
        family, parts = law.family, [self._call(x) for x in law.parts]
        is_cut_mixture = family == "Truncated" and law.parts[0].family == "Mixture"
        if is_cut_mixture or not _counts_from_zero(law):
            raise NoEquivalent
        if family == "Table":
            family, args = "Categorical", [f"p={self._shares(law.args)}"]
        elif family == "Mixture":
            args = [f"w={self._shares(law.args)}", f"comp_dists=[{', '.join(parts)}]"]
        else:
            family, *keys = _FAMILIES.get(family, "Truncated lower upper").split()
            pairs = [(k, x) for k, x in zip(keys, law.args, strict=False) if not is_open(x)]
            args = [*parts, *(f"{key}={self.dialect.text(x)}" for key, x in pairs)]
        start = f'pm.{family}("{name}"' if name else f"pm.{family}.dist("
        return start + ", ".join([""] * bool(name) + [*args, *more]) + ")"

    def _shares(self, weights: Sequence[Node]) -> str:
        """Scaled to add up to 1."""
        if weights[0].op == "all":
            return str(weights[0].value)
        listed = ", ".join(map(self.dialect.text, weights))
        if math.isclose(sum(map(number_in, weights)), 1):
            return f"[{listed}]"
        self.has_shares = True
        return f"shares({listed})"


def _counts_from_zero(law: Law) -> bool:
    return list(law.values) == list(range(len(law.values)))


def _shown(lines: Sequence[Line]) -> list[str]:
    kept = [x for x in lines if x.kind in ("unknown", "derived")]
    return [x.name for x in kept if x.kind == "unknown" or not x.axis or x.axis.column]


def _indented(lines: Sequence[str], width: int) -> list[str]:
    return [" " * width * bool(x) + x for x in lines]


def _listed(items: Sequence[str], margin: int = 0) -> str:
    """Broken only between items, since a level may hold spaces."""
    if len(whole := ", ".join(items)) < 70:
        return f"[{whole}]"
    count = max(1, 90 // (max(map(len, items)) + 2))
    rows = (", ".join(items[i : i + count]) + "," for i in range(0, len(items), count))
    return "\n".join(["[", *_indented(list(rows), margin + 4), " " * margin + "]"])
