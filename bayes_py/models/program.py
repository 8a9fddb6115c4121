"""A model's statements, checked: what is known, what is random, and what depends on what."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from bayes_py.budget import spend
from bayes_py.errors import shorten
from bayes_py.models.algebra import is_text
from bayes_py.models.calls import is_discrete, recipe
from bayes_py.models.columns import Columns
from bayes_py.models.families import FAMILIES
from bayes_py.models.folding import (
    as_condition,
    as_function,
    cells,
    length_of,
    no_level,
    not_numbers,
    refuse_idioms,
    worked_out,
)
from bayes_py.models.groups import Groups
from bayes_py.models.operations import snapped
from bayes_py.models.parse import two_values
from bayes_py.models.recipes import Recipe
from bayes_py.models.tree import ModelError, Node, Statement, constant, hinted, nearest

_CONSTANTS = {"pi": math.pi, "π": math.pi, "e": math.e, "inf": math.inf, "∞": math.inf}


@dataclass(frozen=True, eq=False)
class Variable:
    name: str
    recipe: Recipe
    statement: Statement
    node: Node  # itself, as an expression holds it
    observed: tuple[Any, ...] | None
    groups: Groups | None = None  # if it has a value for each level of a column

    @cached_property
    def parents(self) -> frozenset[str]:
        return frozenset[str]().union(*(x.variables for x in self.recipe.arguments)) - {self.name}

    @cached_property
    def columns(self) -> list[Node]:
        """The lists among its parameters, which give it a distribution for each row or level."""
        return [x for node in self.recipe.arguments for x in node.walk() if x.op == "column"]

    @property
    def is_by_row(self) -> bool:
        return bool(self.columns) and not self.groups

    @property
    def size(self) -> int:
        """How many unknown numbers it stands for."""
        return len(self.groups.levels) if self.groups else 1

    @property
    def is_discrete(self) -> bool:
        return self.node.op == "choice"


class Program:
    def __init__(self, statements: Sequence[Statement], data: Columns, more: Columns) -> None:
        """`more` has further values for names that already have some."""
        self.statements, self.data, self.more = statements, data, more
        self.random, self.defined = self._named("~"), self._named("=")
        self.variables: dict[str, Variable] = {}  # each after its parents
        self.groups: dict[str, Groups] = {}  # of the names that have an index
        self._values: dict[str, Node] = {}  # of such a name, a list with a value for each level
        self._open: list[str] = []
        self._used: set[str] = set()
        for statement in statements:
            if statement.name:
                self._value(statement.name, statement.span)
        givens = [self.resolve(x.node) for x in statements if x.kind == "given"]
        self.conditions = [part for node in givens for part in _conjuncts(node)]
        self.unused = [x for x in self.defined if x not in self._used and x not in self.random]
        if not self.random:
            raise ModelError("Start with an unknown and its prior, such as “p ~ Beta(2, 2)”.")
        self._refuse_slips()

    @property
    def unknown(self) -> dict[str, Variable]:
        return {name: x for name, x in self.variables.items() if x.observed is None}

    @property
    def observed(self) -> list[Variable]:
        return [x for x in self.variables.values() if x.observed is not None]

    @property
    def used_columns(self) -> list[str]:
        return [name for name in self.data if name in self._used or name in self.random]

    def value_of(self, name: str) -> Node:
        return self._value(name, None)

    def members_of(self, name: str) -> dict[str, Node]:
        """By the names with which a question asks for them. A name with no index has just one."""
        value = self.value_of(name)
        if not (groups := self.groups.get(name)):
            return {name: value}
        return {groups.label(name, i): value.in_row(i) for i in range(len(groups.levels))}

    def _is_known(self, name: str) -> bool:
        return any(name in names for names in (self.random, self.defined, self.data, _CONSTANTS))

    def _named(self, kind: str) -> dict[str, Statement]:
        named: dict[str, Statement] = {}
        for statement in (x for x in self.statements if x.kind == kind):
            name = shorten(statement.name)
            if statement.name in named:
                raise ModelError("“{name}” is given twice.", name=name).at(statement.span)
            if kind == "=" and statement.name in self.data:
                error = ModelError("“{name}” has values both here and in the table.", name=name)
                raise error.at(statement.span)
            named[statement.name] = statement
        return named

    def _refuse_slips(self) -> None:
        """Data under a slightly wrong name would silently leave the prior as the answer."""
        awaited = [name for name, variable in self.unknown.items() if variable.parents]
        constants = [x for x in self.unused if not self._values[x].variables]
        columns = [x for x in self.data if x not in self.used_columns]
        for name in [*constants, *columns]:
            is_data = name in constants and self._values[name].op == "column"
            meant = nearest(name, awaited, 0.8 if name in constants else 1)
            if meant or (awaited and is_data and not self.observed and not self.conditions):
                error = _never_used(name, meant or awaited[0])
                raise error.at(self.defined[name].span if name in constants else None)

    def refuse_stray_data(self, names: Collection[str]) -> None:
        """With no data, a number that neither a line nor the question uses was meant as data."""
        awaited = [name for name, variable in self.unknown.items() if variable.parents]
        stray = [x for x in self.unused if not self._values[x].variables]
        if awaited and stray and not (self.observed or self.conditions or set(names) & set(stray)):
            raise _never_used(stray[0], awaited[0])

    def _value(self, name: str, span: Any) -> Node:
        if name in self._open:
            names = " → ".join(map(shorten, [*self._open[self._open.index(name) :], name]))
            raise ModelError("These depend on each other: {names}.", names=names).at(span)
        if name not in self._values:
            self._open.append(name)
            try:
                self._find_groups(name)
                value = self._given_value(name)
                if name in self.random:
                    variable = self.variables[name] = self._variable(self.random[name], value)
                    groups = variable.groups
                    value = value or (groups.members(variable.node) if groups else variable.node)
            finally:
                self._open.pop()
            if value is None:
                levels = [f'"{x}"' for y in self.variables.values() for x in y.recipe.levels]
                known = [*levels, *self.random, *self.defined, *self.data]
                error = ModelError("Nothing says what “{name}” is.", name=shorten(name))
                raise hinted(error, name, known).at(span)
            self._values[name] = value
        return self._values[name]

    def _find_groups(self, name: str) -> None:
        lines = [x[name] for x in (self.random, self.defined) if name in x]
        if not (index := next((x.per for x in lines if x.per), None)):
            return
        if lines[1:] or name in self.data:
            raise ModelError("Leave out the index: a list of data needs none.").at(index.span)
        column = index.op == "name" and self._is_known(index.value) and self.resolve(index)
        if not column or column.args or column.variables or set(cells(column)) <= {None}:
            error = ModelError("The index must be a column that gives each row’s group.")
            raise hinted(error, str(index.value), self.data).at(index.span)
        self.groups[name] = Groups(index.value, cells(column))

    def _on_line_of(self, name: str, node: Node, own: Node | None = None) -> Node:
        resolved = self.resolve(node, own)
        return self.groups[name].by_level(resolved) if name in self.groups else resolved

    def _given_value(self, name: str) -> Node | None:
        if name in self.defined:
            node = self.defined[name].node
            is_count = name in self.random and is_discrete(self.random[name].node)
            if node.op == "list" and node.value and not is_count:
                raise two_values(node.value).at(node.span)
            value = self._on_line_of(name, node)
        elif name in self.data:
            value = constant(self.data[name])
        else:
            is_constant = name in _CONSTANTS and name not in self.random
            return constant(_CONSTANTS[name]) if is_constant else None
        if name in self.more and not (value.args or value.variables):
            return constant((*cells(value), *self.more[name]))
        return value

    def _variable(self, statement: Statement, value: Node | None) -> Variable:
        name, call = statement.name, statement.node
        node = Node("choice" if is_discrete(call) else "real", value=name)
        made = recipe(call, node, partial(self._on_line_of, name))
        node.levels = made.levels
        observed = (
            tuple(map(snapped, cells(value)) if node.op == "choice" else cells(value))
            if value
            else None
        )
        variable = Variable(name, made, statement, node, observed, self.groups.get(name))
        if value:
            span = self.defined.get(name, statement).span
            if value.args or value.variables:
                raise ModelError("Data must be known numbers, with no unknown in them.").at(span)
            _check_data(variable, span)
        if not all(column.value for column in variable.columns):
            raise ModelError("A number belongs here.").at(call.span)
        length_of([*variable.columns, *([value] if value else [])], call)
        return variable

    def _use(self, name: Node) -> Node:
        self._used.add(name.value)
        return self._value(name.value, name.span)

    def resolve(self, node: Node, own: Node | None = None) -> Node:
        """With each name replaced by what it stands for, and what is known worked out."""
        spend(2)
        if node.op == "name":
            if own and node.value == own.value:
                return own
            value = self._use(node)
            if groups := self.groups.get(node.value):
                raise ModelError(
                    "“{name}” has a value for each level. Write {rows} or {one}.",
                    name=shorten(node.value),
                    rows=shorten(f"{node.value}[{groups.column}]"),
                    one=shorten(groups.label(node.value, 0)),
                ).at(node.span)
            return value
        if node.op == "[]" and (first := node.args[0]).op == "name":
            value = self._use(first)
            if groups := self.groups.get(first.value):
                key = node.args[1]
                is_level = key.op == "name" and not self._is_known(key.value)  # with no quotes
                key = constant(key.value, key.span) if is_level else self.resolve(key, own)
                picked = value.in_rows(groups.places(key))
                return Node(picked.op, picked.args, picked.value, node.span)
        if not node.args and node.op in ("number", "text"):
            return node
        refuse_idioms(node, self._is_known)
        if node.op == "call":
            node = as_function(node)
        elif node.op == "|":
            raise ModelError("“{text}” does not belong here.", text="|").at(node.span)
        args = [self.resolve(arg, own) for arg in node.args]
        for written, arg in zip(node.args, args, strict=True) if node.op in "+-*/^" else ():
            if written.op == "name" and arg.op == "column" and is_text(arg):
                words = [x for x in dict.fromkeys(arg.value) if isinstance(x, str)]
                raise not_numbers(written.value, words).at(written.span)
        return worked_out(node.having(args))


def named_numbers(program: Program) -> dict[str, Node]:
    """Each unknown, prediction and derived quantity that is one number."""
    names = [x for x in dict.fromkeys([*program.random, *program.defined]) if "`" not in x]
    by_row = {name for name, variable in program.unknown.items() if variable.is_by_row}
    return {
        label: node
        for name in names
        for label, node in program.members_of(name).items()
        if node.variables
        and not (node.variables & by_row or node.has("column") or node.op in ("map", ".."))
    }


def _never_used(name: str, meant: str) -> ModelError:
    return ModelError(
        "“{name}” is never used. Did you mean “{meant}”?", name=shorten(name), meant=shorten(meant)
    )


def _check_data(variable: Variable, span: Any) -> None:
    levels, is_count = (
        variable.recipe.levels,
        variable.recipe.family in FAMILIES and variable.is_discrete,
    )
    values = [x for x in dict.fromkeys(variable.observed or ()) if x is not None]
    if not levels and (words := [x for x in values if isinstance(x, str)]):
        raise not_numbers(variable.name, words).at(span)
    for x in values:
        if levels and x not in levels:
            raise no_level(x, levels).at(span)
        if not levels and not math.isfinite(x):
            raise ModelError("“{text}” is not a number.", text=shorten(x)).at(span)
        if is_count and x % 1:
            raise ModelError("A count must be a whole number, not {value}.", value=x).at(span)


def _conjuncts(node: Node) -> list[Node]:
    if node.op == "and":
        return [part for arg in node.args for part in _conjuncts(arg)]
    return [as_condition(node)]
