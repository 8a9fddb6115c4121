"""The right side of a `~`, as a distribution of terms."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

from bayes_py.distributions.base import Invalid
from bayes_py.models.calls import family_of, is_discrete, recipe
from bayes_py.models.exports.forms import allowed, usual
from bayes_py.models.exports.lines import (
    BOTTOM,
    ONE,
    TOP,
    ZERO,
    Axis,
    Data,
    Law,
    NoEquivalent,
    is_known,
    is_open,
    number_in,
    tightest,
)
from bayes_py.models.exports.terms import NAN, Terms
from bayes_py.models.families import COUNT, FAMILIES
from bayes_py.models.folding import cells
from bayes_py.models.program import Variable
from bayes_py.models.recipes import Recipe, steps_from
from bayes_py.models.tree import Node, constant


@dataclass
class Reader:
    """Of one line."""

    terms: Terms
    variable: Variable
    axis: Axis | None
    ranges: list[tuple[Node, float, float]] = field(default_factory=list)  # that arguments need

    def law(self, call: Node, is_part: bool = False) -> Law:
        family, args = family_of(call), call.args
        if family in FAMILIES:
            return self._of_family(family, self._recipe(call))
        if family == "Discrete":
            return self._discrete(call)
        if family == "Mixture":
            weights = list(map(self._number, args[::2]))
            self.ranges += [(x, 0, math.inf) for x in weights]
            return Law(family, weights, [self.law(x, True) for x in args[1::2]])
        low, high = map(self._number, args[-2:]) if args else (BOTTOM, TOP)
        if family == "Truncated":
            return self._truncated(self.law(args[0], True), low, high, is_discrete(call))
        if family == "Flat" and not (is_open(low) or is_open(high)):
            return Law("Uniform", [low, high])
        # Neither system normalises a formula, so its total must not matter.
        if is_part or self.variable.parents or not (is_known(low) and is_known(high)):
            raise NoEquivalent
        if family == "Flat":
            return Law(family, [low, high])
        own = Node("each" if self.axis else "one", value=self.terms.names.own(self.variable.name))
        return Law(family, [low, high, self._formula(args[0], own)])

    def _recipe(self, call: Node) -> Recipe:
        return recipe(call, self.variable.node, self.terms.program.resolve)

    def _number(self, node: Node) -> Node:
        return self.terms.number(node, self.axis)

    def _formula(self, node: Node, own: Node) -> Node:
        self.terms.own = {self.variable.name: own}
        term = self._number(node)
        self.terms.own = {}
        return term

    def _of_family(self, family: str, made: Recipe) -> Law:
        named = dict(zip(made.form, map(self._number, made.written), strict=True))
        for (name, term), resolved in zip(named.items(), made.arguments, strict=True):
            self.ranges.append((term, *allowed(family, name)))
            is_squared = name == "sd" and family not in ("Normal", "HalfNormal", "StudentT")
            if is_squared and resolved.variables and resolved.op not in ("real", "exp", "sqrt"):
                named[name] = Node("if", [Node(">", [term, ZERO]), term, NAN])
            if FAMILIES[family].parameters.get(name) is COUNT:
                if resolved.variables and self.terms.has_fractions(resolved):
                    raise NoEquivalent
                named[name] = self.count(term)
        return Law(family, usual(family, named))

    def count(self, term: Node, rounding: str = "round") -> Node:
        """As a whole number."""
        data = self.terms.data.get(term.value) if term.op in ("known", "each") else None
        if data and all(x % 1 == 0 for x in data.values):
            self.terms.whole.add(term.value)
        if term.value in self.terms.whole or is_open(term):
            return term
        return term if term.op == "number" and not term.value % 1 else Node(rounding, [term])

    def _truncated(self, base: Law, low: Node, high: Node, is_count: bool) -> Law:
        if is_count:
            low, high = self.count(low, "ceil"), self.count(high, "floor")
        if base.family == "Truncated":
            low, high = tightest("max", [low, base.args[0]]), tightest("min", [high, base.args[1]])
            [base] = base.parts
        if base.family == "Table":
            raise NoEquivalent
        if not is_count:  # a cdf may be refused outside its support
            first, last = map(number_in, base.support)
            low = BOTTOM if number_in(low) <= first else low
            high = TOP if number_in(high) >= last else high
        return base if is_open(low) and is_open(high) else Law("Truncated", [low, high], [base])

    def _discrete(self, call: Node) -> Law:
        terms, made = self.terms, self._recipe(call)
        written, values = terms.spelt_out(call.args[0]), terms.program.resolve(call.args[0])
        if values.op == ".." and not (values.args[2:] or call.args[1:]):
            low, high = map(self._number, written.args)
            if not terms.has_fractions(values.args[0]):
                return Law("Range", [self.count(low), self.count(high, "floor")])
        for level in made.levels:
            terms.level(level)
        is_fixed = not any(x.variables - {self.variable.name} for x in made.arguments)
        if values.op != "map" and is_fixed and not any(x.has("column") for x in made.arguments):
            return self._fixed(made)
        weights: dict[float, Node] = {}
        for key, weight in self._entries(call, written, values):
            weights[key] = Node("+", [weights[key], weight]) if key in weights else weight
        return self._table(list(weights.values()), list(weights))

    def _fixed(self, made: Recipe) -> Law:
        try:
            logs = made.make({}).outcomes
        except Invalid:
            raise NoEquivalent from None
        values, chances = list(map(self.terms.code, logs)), list(map(math.exp, logs.values()))
        word = self.terms.names.made(f"{self.variable.name}_chances", tuple(chances))
        if values[1:]:
            self.terms.data[word] = Data(chances)
        return self._table([Node("all", value=word)], values)

    def _entries(self, call: Node, written: Node, values: Node) -> Iterator[tuple[float, Node]]:
        if values.op == "map":
            for pair, resolved in zip(written.args, values.args, strict=True):
                yield self.terms.code(resolved.args[0].value), self._number(pair.args[1])
            return
        if any(x.op != "number" for x in values.args):
            raise NoEquivalent
        for key in steps_from(*(x.value for x in values.args)) if values.args else cells(values):
            own = constant(self.terms.code(key))
            yield own.value, self._formula(call.args[1], own) if call.args[1:] else ONE

    def _table(self, weights: list[Node], values: list[float]) -> Law:
        if not (values[1:] or values[0] % 1):  # as a part of a mixture may be
            return Law("Range", [constant(values[0])] * 2)
        return Law("Table", weights if values[1:] else [ONE], values=values)
