"""A model's lines in working order, each with its part in the sampling."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile

from bayes_py.distributions.base import Invalid
from bayes_py.models.exports.laws import Reader
from bayes_py.models.exports.lines import (
    Data,
    Line,
    NoEquivalent,
    less_one,
    names_in,
    number_in,
)
from bayes_py.models.exports.names import Names
from bayes_py.models.exports.terms import Terms
from bayes_py.models.factors import guard
from bayes_py.models.program import Program, Variable
from bayes_py.models.tree import Node, Statement, constant
from bayes_py.numerics.survey import ladder

_FLIPPED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "=": "="}


def _readings(node: Node) -> list[tuple[str, Node, Node]]:
    """A comparison's sign and sides, read from the left and from the right."""
    if node.op not in _FLIPPED:
        return []
    left, right = node.args
    return [(node.op, left, right), (_FLIPPED[node.op], right, left)]


class Outline(Terms):
    def __init__(self, program: Program, names: Names, system: str) -> None:
        super().__init__(program, names)
        self.system = system
        names.keep([*program.random, *program.defined, *program.used_columns])
        givens = [x for x in program.statements if x.kind == "given"]  # one condition in each
        for variable in program.variables.values():
            about = [x for x in givens if variable.name in program.resolve(x.node).variables]
            is_censored = bool(about) and self._is_censored(variable, about)
            with self.on(about[0] if is_censored else variable.statement):
                self._add_variable(variable, about if is_censored else [])
            givens = [x for x in givens if not (is_censored and x in about)]
        for statement in givens:
            with self.on(statement):
                self._add_condition(statement)
        self._add_derived()
        self._mark_fitted()

    @contextmanager
    def on(self, statement: Statement) -> Iterator[None]:
        try:
            yield
        except NoEquivalent as refusal:
            raise refusal.of(statement, self.system) from None

    def _add_variable(self, variable: Variable, censoring: list[Statement]) -> None:
        name, value = variable.name, self.program.value_of(variable.name)
        resolved = [*variable.recipe.arguments, *(self.program.resolve(x.node) for x in censoring)]
        axis = self.axis(name, [*resolved, value])
        if axis and not axis.rows:
            if variable.observed is None and not censoring:
                raise NoEquivalent
            return
        reader = Reader(self, variable, axis)
        law = reader.law(variable.statement.node)
        kind = "observed" if variable.observed else "censored" if censoring else "unknown"
        word = self.names.own(name, axis if variable.observed else None)
        line = Line(kind, word, variable.statement, axis, law, is_discrete=variable.is_discrete)
        if variable.is_discrete and not any(x % 1 for part in law.walk() for x in part.values):
            self.whole.add(word)
        if variable.observed:
            self._observe(line, value, reader)
        elif law.family == "Truncated" and law.parts[0].family == "Mixture":
            # PyMC cannot truncate a mixture. Bounds do as well, if what they cut off is constant.
            if not (variable.parents or variable.is_discrete or variable.columns):
                line.law, line.lows, line.highs = law.parts[0], [law.args[0]], [law.args[1]]
        for statement in censoring:
            self._censor(line, statement.node, reader)
        for term, low, high in reader.ranges:
            self._cut(term, low, high)
        self.lines[word] = line

    def _observe(self, line: Line, value: Node, reader: Reader) -> None:
        if line.law.family in ("Flat", "Density"):
            raise NoEquivalent
        if line.axis and value.op != "column":  # the same value in each row
            line.name = self.names.made(f"{line.name}_rows")
            self.whole |= {line.name} if line.is_discrete else set()
            self.data[line.name] = Data([self.code(value.value)] * len(line.axis.rows))
        else:
            self.known(line.name, value, line.axis)
        seen = self.data[line.name].values
        if line.law.values and not set(seen) <= set(line.law.values):
            raise NoEquivalent
        if not line.is_discrete:  # an unknown end lies beyond all the data
            low, high = line.law.support
            reader.ranges += [(low, -math.inf, min(seen))] * (low.op == "one")
            reader.ranges += [(high, max(seen), math.inf)] * (high.op == "one")

    def _is_all_of_an_unknown(self, term: Node) -> bool:
        """Whether it is a continuous unknown, with every member if it has several, and no more."""
        line = self.lines.get(term.value)
        if not line or line.kind != "unknown" or line.is_discrete:
            return False
        if term.op != "at" or not line.axis:
            return True
        index = self.data.get(term.args[0].value)
        return index is not None and len(set(index.values)) == len(line.axis.rows)

    def _cut(self, term: Node, low: float, high: float) -> None:
        """An unknown that stands alone gets bounds. Otherwise the density does the cutting."""
        if not self._is_all_of_an_unknown(term):
            return
        line = self.lines[term.value]
        first, last = map(number_in, line.law.support)
        if low > -math.inf and not low <= first:
            line.lows.append(constant(low))
        if high < math.inf and not high >= last:
            line.highs.append(constant(high))

    def _is_censored(self, variable: Variable, about: list[Statement]) -> bool:
        """Whether the conditions on it are to be written with its cdf, and it summed out."""
        program, name = self.program, variable.name
        nodes = [program.resolve(x.node) for x in about]
        later = list(program.variables)[list(program.variables).index(name) + 1 :]
        others = [program.value_of(x).variables for x in program.defined]
        others += [x.parents for x in program.variables.values()]
        is_listed = bool(variable.columns) or any(x.has("column") for x in nodes)
        return (
            bool(variable.parents and not variable.groups)
            and (is_listed or (variable.is_discrete and not variable.recipe.levels))
            and (is_listed or variable.recipe.family != "Discrete")
            and not any(name in x for x in others)
            and not any(x.variables.intersection(later) for x in nodes)
            and all(self._compared(x.node, name) for x in about)
        )

    def _compared(self, node: Node, name: str) -> tuple[str, Node] | None:
        """The condition's sign and other side, if it has this name alone on one side."""
        for op, own, other in _readings(node):
            if own.op == "name" and own.value == name:
                return None if name in self.program.resolve(other).variables else (op, other)
        return None

    def _censor(self, line: Line, node: Node, reader: Reader) -> None:
        compared = self._compared(node, reader.variable.name)
        if not compared or any(x.family == "Table" for x in line.law.walk()):
            raise NoEquivalent
        op, limit = compared[0], self.number(compared[1], line.axis)
        at_most = below = limit
        if line.is_discrete:
            at_most, below = reader.count(limit, "floor"), less_one(reader.count(limit, "ceil"))
        elif op == "=":
            raise NoEquivalent
        line.lows += {">": [at_most], ">=": [below], "=": [below]}.get(op, [])
        line.highs += {"<": [below], "<=": [at_most], "=": [at_most]}.get(op, [])

    def _add_condition(self, statement: Statement) -> None:
        resolved = self.program.resolve(statement.node)
        lines = [self.lines[self.names.own(x)] for x in resolved.variables]
        axis = self.axis("", [resolved])  # of a condition on each member of a group
        if axis and not all(
            x.axis.column if x.axis else not x.uses & self.lines.keys() for x in lines
        ):
            raise NoEquivalent
        if (axis and not resolved.has("member")) or (resolved.op == "=" and resolved.has("real")):
            raise NoEquivalent
        node = self.truth(statement.node, axis)
        if not self._became_a_bound(node):
            word = self.names.made("condition", statement)
            self.lines[word] = Line("given", word, statement, axis, node=node)

    def _became_a_bound(self, condition: Node) -> bool:
        """An unknown can be bounded by single numbers and by the unknowns before it."""
        for op, own, limit in _readings(condition):
            if op != "=" and self._is_all_of_an_unknown(own) and not limit.has("each"):
                earlier = takewhile(own.value.__ne__, self.lines)
                usable = {x for x in earlier if self.lines[x].kind != "derived"}
                if names_in(limit) <= usable | self.data.keys():
                    line = self.lines[own.value]
                    (line.lows if ">" in op else line.highs).append(limit)
                    return True
        return False

    def _add_derived(self) -> None:
        """Those that no other line has used."""
        used = {x.statement for x in self.lines.values()}
        for name, statement in self.program.defined.items():
            value = self.program.value_of(name)
            if value.variables and value.op not in ("map", "..") and statement not in used:
                with self.on(statement):
                    axis = self.axis(name, [value])
                    if not axis or axis.rows:
                        self.derived(name, axis)

    def _mark_fitted(self) -> None:
        lines = self.lines.values()
        for line in reversed(lines):
            if line.kind == "unknown":
                variable = self.program.variables[line.statement.name]
                is_prior = not (variable.parents or variable.is_discrete)
                is_cut = bool(line.lows or line.highs)
                line.is_fitted |= is_prior or is_cut or self._cuts_off(variable)
                if line.axis and line.law.family == "Normal" and not is_cut:
                    line.is_funnel = self._is_all_of_an_unknown(line.law.args[1])
            elif line.kind != "derived":
                line.is_fitted = True
            for name in line.uses & self.lines.keys() if line.is_fitted else ():
                self.lines[name].is_fitted = True

    def _cuts_off(self, variable: Variable) -> bool:
        """Whether a prediction makes no sense for some values of its one parent, within bounds."""
        parents = [self.program.variables[x] for x in variable.parents]
        if len(parents) != 1 or parents[0].parents or parents[0].groups or parents[0].columns:
            return False
        [parent] = parents
        try:
            prior = parent.recipe.make({})
        except Invalid:
            return False
        if parent.is_discrete:
            values = list(prior.outcomes)
        else:
            low, high = map(number_in, self.lines[self.names.own(parent.name)].limits)
            values = [x for x in ladder(prior.support, prior.landmarks) if abs(x) < 1e6]
            values = [x for x in values if not (x <= low or x >= high)]
            values = [x for x in values if prior.log_density(x) > -30]
        stride = 1 + len(values) // (3 if variable.columns else 100)
        allows = guard(variable).log_value
        return any(allows({parent.name: x}) for x in [*values[::stride], *values[-1:]])
