"""A line's expressions, with an identifier for each name and the data that these stand for."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

from bayes_py.models.algebra import CONDITIONS
from bayes_py.models.exports.lines import ONE, ZERO, Axis, Data, Line, NoEquivalent
from bayes_py.models.exports.names import Names
from bayes_py.models.folding import as_function, cells
from bayes_py.models.groups import Groups
from bayes_py.models.program import Program
from bayes_py.models.tree import COMPARISONS, Node, constant

NAN = constant(math.nan)


def levels_of(groups: Groups) -> Axis:
    return Axis(tuple(groups.first_rows), groups.column, tuple(groups.levels))


class Terms:
    def __init__(self, program: Program, names: Names) -> None:
        self.program, self.names = program, names
        self.data: dict[str, Data] = {}
        self.lines: dict[str, Line] = {}  # each after those that it uses
        self.whole: set[str] = set()  # the identifiers that hold whole numbers
        self.own: dict[str, Node] = {}  # what a line's own name means in its formula
        self._codes: dict[str, int] = {}

    def axis(self, name: str, resolved: Iterable[Node]) -> Axis | None:
        """A line's levels, or else its rows that have no missing value."""
        if groups := self.program.groups.get(name):
            return levels_of(groups)
        if not (columns := [x.value for node in resolved for x in self.columns(node)]):
            return None
        if len(set(map(len, columns))) > 1:
            raise NoEquivalent
        return Axis(tuple(i for i, row in enumerate(zip(*columns, strict=True)) if None not in row))

    def columns(self, resolved: Node) -> list[Node]:
        """With those behind any unknown that has a value in each row."""
        found = [x for x in resolved.walk() if x.op == "column"]
        for name in resolved.variables:
            line = self.lines.get(self.names.own(name))
            if line and line.axis and not line.axis.column:
                arguments = self.program.variables[name].recipe.arguments
                others = (x.replacing(name, ZERO) for x in arguments)
                found += dict.fromkeys(x for node in others for x in self.columns(node))
        return found

    def code(self, value: Any) -> float:
        """Neither system has text, so each level is numbered."""
        if isinstance(value, str):
            return self._codes.setdefault(value, len(self._codes))
        return float(value)

    def level(self, text: str) -> Node:
        return self.known(self.names.made(text, "level"), constant(text), None)

    def known(self, word: str, value: Node, axis: Axis | None) -> Node:
        if axis and value.op == "column":
            self.data[word] = Data([self.code(value.value[row]) for row in axis.rows])
            return Node("each", value=word)
        self.data[word] = Data([number := self.code(value.value)], is_list=False)
        return Node("known", [constant(number)], word)

    def number(self, node: Node, axis: Axis | None) -> Node:
        term = self._term(node, axis)
        return Node("if", [term, ONE, ZERO]) if term.op in CONDITIONS else term

    def truth(self, node: Node, axis: Axis | None) -> Node:
        term = self._term(node, axis)
        return term if term.op in CONDITIONS else Node("!=", [term, ZERO])

    def _term(self, node: Node, axis: Axis | None) -> Node:
        node = as_function(node) if node.op == "call" else node
        op, args = node.op, node.args
        if op == "number":
            return node
        if op == "text":
            return self.level(node.value)
        if op == "name":
            return self.own.get(node.value) or self.named(node.value, axis)
        if op == "[]":
            groups = self.program.groups.get(args[0].value) if args[0].op == "name" else None
            return self._member(node, groups, axis) if groups else self._looked_up(node, axis)
        if op == "list" or (op in ("min", "max") and len(args) == 1):
            value = self.program.resolve(node)
            if value.op == "column":
                return self.known(self.names.made("values", (value.value, axis)), value, axis)
            return self._term(args[0] if value.args or value.variables else value, axis)
        conditions = len(args) if op in ("and", "or", "not") else int(op == "if")
        terms = [self.truth(x, axis) for x in args[:conditions]]
        terms += [self.number(x, axis) for x in args[conditions:]]
        if op in COMPARISONS and not self.own and not self.program.resolve(node).has("real"):
            # Chosen values that differ by rounding alone are equal, as 0.1 + 0.2 and 0.3 are.
            if any(map(self._is_inexact, args)):
                terms = [Node("rounded", [x]) for x in terms]
        return Node(op, terms)

    def _is_inexact(self, node: Node) -> bool:
        is_plain = node.op in ("name", "number", "text") and not self.program.resolve(node).args
        return not is_plain and self.has_fractions(self.program.resolve(node))

    def has_fractions(self, resolved: Node) -> bool:
        """Whether it may be other than a whole number."""
        numbers = [y for x in resolved.walk() if x.op in ("number", "column") for y in cells(x)]
        return (
            resolved.has("/", "^", "exp", "log", "sqrt", "logit", "logistic", "sin", "cos")
            or any(isinstance(x, float) and x % 1 > 0 for x in numbers)
            or any(self.names.own(x) not in self.whole for x in resolved.variables)
        )

    def named(self, name: str, axis: Axis | None) -> Node:
        program, value = self.program, self.program.value_of(name)
        if not any(name in x for x in (program.random, program.defined, program.data)):
            return value  # such as pi
        if name in program.unknown:
            line = self.lines[self.names.own(name)]
            if not line.axis:
                return Node("one", value=line.name)
            places = {row: place for place, row in enumerate(line.axis.rows)}
            if not axis or not places.keys() >= set(axis.rows):
                raise NoEquivalent
            return self._picked(line, [places[row] for row in axis.rows], f"{name}_row")
        axis = axis if self.columns(value) else None
        word = self.names.own(name, axis)
        if not (value.args or value.variables):
            return self.known(word, value, axis)
        if not value.variables:  # a value that is looked up
            return self.number(program.defined[name].node, axis)
        return Node("each" if axis else "one", value=self.derived(name, axis).name)

    def derived(self, name: str, axis: Axis | None) -> Line:
        word, statement = self.names.own(name, axis), self.program.defined[name]
        if word not in self.lines:
            node = self.number(statement.node, axis)
            self.lines[word] = Line("derived", word, statement, axis, node=node)
        return self.lines[word]

    def _member(self, node: Node, groups: Groups, axis: Axis | None) -> Node:
        name, key, program = node.args[0].value, node.args[1], self.program
        if not (value := program.resolve(node)).variables:
            if value.args:
                raise NoEquivalent
            return self.known(self.names.own(name, (value.value, axis)), value, axis)
        is_random = name in program.random
        line = self.lines[self.names.own(name)] if is_random else None
        line = line or self.derived(name, levels_of(groups))
        is_named = any(key.value in x for x in (program.random, program.defined, program.data))
        is_level = key.op == "name" and not is_named  # with no quotes
        places = groups.places(constant(key.value) if is_level else program.resolve(key))
        if not (axis and places[1:]):
            return Node("at", [Node("place", value=places[0])], line.name)
        return self._picked(line, [places[row] for row in axis.rows], f"{groups.column}_index")

    def _picked(self, line: Line, places: Sequence[Any], wanted: str) -> Node:
        if line.axis and places == list(range(len(line.axis.rows))):
            return Node("each", value=line.name)
        word = self.names.made(wanted, tuple(places))
        self.data[word] = Data(places, is_index=True)
        self.whole.add(word)
        return Node("at", [Node("each", value=word)], line.name)

    def spelt_out(self, node: Node) -> Node:
        """A map or a range, which may have been given a name."""
        while node.op == "name" and self.program.resolve(node).op in ("map", ".."):
            node = self.program.defined[node.value].node
        return node

    def _looked_up(self, node: Node, axis: Axis | None) -> Node:
        """As a chain of ifs. A key that the table lacks has no value."""
        table, key = self.spelt_out(node.args[0]), node.args[1]
        entries = {self.program.resolve(x.args[0]).value: x.args[1] for x in table.args}
        term, chosen = NAN, self.number(key, axis)
        if not self.own and self.program.resolve(key).levels:  # which are all in the table
            term = self.number(entries.popitem()[1], axis)
        for level, entry in reversed(entries.items()):
            is_it = Node("=", [chosen, self.number(constant(level), axis)])
            term = Node("if", [is_it, self.number(entry, axis), term])
        return term
