"""Checking one operation, and working it out if all that it takes is known."""

import math
import re
from collections.abc import Callable, Sequence
from itertools import repeat
from typing import Any

from bayes_py.budget import spend
from bayes_py.errors import shorten
from bayes_py.models.algebra import CONDITIONS, is_text
from bayes_py.models.families import FAMILIES, MADE
from bayes_py.models.operations import FUNCTIONS, operation
from bayes_py.models.tree import ModelError, Node, constant, hinted, nearest


def cells(value: Node) -> tuple[Any, ...]:
    return tuple(value.value) if value.op == "column" else (value.value,)


def no_level(value: Any, levels: Sequence[str]) -> ModelError:
    error = ModelError("“{text}” is not one of the choices.", text=shorten(value))
    return hinted(error, str(value), levels)


def not_numbers(name: str, words: Sequence[str]) -> ModelError:
    """For a list with these different texts in it, where numbers are needed."""
    strays = [x for x in words if not re.fullmatch(r"[-+.,\de ]*\d", x)] or words
    if len(strays) < len(words):
        return ModelError(
            "“{text}”, in “{name}”, is not a number. If it marks a missing value, write NA in its "
            "place.",
            text=shorten(strays[0]),
            name=shorten(name),
        )
    return ModelError(
        "“{text}”, in “{name}”, is not a number. Write {test} to get 1 for that level and 0 for "
        "the others.",
        text=shorten(strays[0]),
        name=shorten(name),
        test=f'({shorten(name)} = "{shorten(strays[0])}")',
    )


def as_condition(node: Node) -> Node:
    """A variable that is 0 or 1 is a condition too."""
    op = node.args[0].op if node.op == "member" else node.op
    if op == "column":
        raise ModelError(
            "A condition must be about an unknown, and this is about a list. To predict at one "
            "value, put that value in the formula."
        ).at(node.span)
    if op not in (*CONDITIONS, "choice", "number", "if") or is_text(node):
        raise ModelError("A condition belongs here, such as “p > 0.5”.").at(node.span)
    return node


def as_function(call: Node) -> Node:
    name, count = call.value, len(call.args)
    if name not in FUNCTIONS:
        if nearest(name, [*FAMILIES, *MADE], 1):
            raise ModelError("A distribution goes after ~, on a line of its own.").at(call.span)
        if name in ("mean", "sd", "scale"):
            raise ModelError(
                "A model has no function “{name}”. Write its value as a number. A predictor need "
                "not be centred.",
                name=name,
            ).at(call.span)
        if name == "c":  # as R writes a list
            return Node("list", call.args, None, call.span)
        error = ModelError(
            "A model has no function “{name}”. A product needs a *.", name=shorten(name)
        )
        raise hinted(error, "log" if name == "ln" else name, FUNCTIONS).at(call.span)
    if not (count if name in ("min", "max") else count == (3 if name == "if" else 1)):
        usage = {"if": "if(x > 0, a, b)", "min": "min(a, b)", "max": "max(a, b)"}
        error = ModelError("Write it like this: {usage}.", usage=usage.get(name, f"{name}(x)"))
        raise error.at(call.span)
    return Node(name, call.args, None, call.span)


def length_of(nodes: Sequence[Node], where: Node) -> int | None:
    lengths = sorted({len(x.value) for node in nodes for x in node.walk() if x.op == "column"})
    if lengths[1:]:
        raise ModelError(
            "These lists have different lengths: {a} and {b}.", a=lengths[0], b=lengths[1]
        ).at(where.span)
    return lengths[0] if lengths else None


def worked_out(node: Node) -> Node:
    args = node.args
    if node.op in ("list", ":") and any(
        x.op not in ("number", "text") for x in args[: 1 if node.op == ":" else None]
    ):
        raise ModelError("A list holds only known values.").at(node.span)
    if node.op == "list":
        return constant(tuple(x.value for x in args), node.span)
    _check_kinds(node)
    if node.op in ("map", ":", "..", "[]") or node.variables:
        length_of(args, node)
        return args[0] if node.op in ("min", "max") and len(args) == 1 else node
    work = operation(node)
    if node.op in ("min", "max") and len(args) == 1:
        known = [x for x in cells(args[0]) if x is not None]
        return constant(work(known, default=math.inf), node.span)
    if any(x.args for x in args):
        return node
    if (length := length_of(args, node)) is not None:
        spend(length)
        rows = zip(*(x.value if x.op == "column" else repeat(x.value) for x in args), strict=False)
        return constant(
            tuple(None if None in row else _as_value(work(*row)) for row in rows), node.span
        )
    value = _as_value(work(*(x.value for x in args)))
    if value != value or (
        value in (math.inf, -math.inf) and all(abs(x.value) < math.inf for x in args)
    ):
        raise ModelError("This has no value, or is too large to work with.").at(node.span)
    return constant(value, node.span)


def _as_value(x: Any) -> Any:
    return x if isinstance(x, str) else float(x)


def _check_kinds(node: Node) -> None:
    """Names can only be compared and chosen, and ranges and maps are not numbers."""
    op, args = node.op, list(node.args)
    if op == "map":
        kinds = {x.op == ":" and x.args[0].op for x in args}
        if len(kinds) > 1:
            raise ModelError("Write it like this: {usage}.", usage="{0.5: 3, 0.9: 1}").at(node.span)
        return
    if op == "[]":
        if args[0].op == "column" or args[0].op in ("real", "choice"):
            raise ModelError(
                "Only a name that has a line such as “effect[school] ~ …” takes an index. Lists "
                "work element by element without one."
            ).at(node.span)
        if args[0].op != "map" or args[1].op in ("map", ".."):
            raise ModelError("Write it like this: {usage}.", usage='{"a": 0.9, "b": 0.1}[x]').at(
                node.span
            )
        keys = [pair.args[0].value for pair in args[0].args]
        for level in (x for x in args[1].levels if x not in keys):
            raise ModelError("Nothing says what “{name}” is.", name=shorten(level)).at(node.span)
        return
    if op in ("=", "!=", "if") and all(map(is_text, args[-2:])):
        for a, b in (args[-2:], args[-2:][::-1]):
            levels = a.levels or (a.op == "column" and [x for x in dict.fromkeys(a.value) if x])
            # A list with one level may be part of the data, and lack the one that is asked about.
            if op != "if" and levels and b.op == "text" and b.value not in levels:
                if a.levels or levels[1:] or nearest(b.value, levels, 1):
                    raise no_level(b.value, levels).at(b.span)
        args = args[:-2]
    for arg in args[op == ":" :]:
        if is_text(arg) or arg.op in ("map", ".."):
            raise ModelError("A number belongs here.").at(node.span)


def refuse_idioms(node: Node, is_known: Callable[[str], bool]) -> None:
    """Those of speech or of other languages, which would be read as something else."""
    for arg in node.args:
        if node.op in ("and", "or") and arg.op == "number":
            raise ModelError("Write each condition in full, as in “x = 1 or x = 2”.").at(arg.span)
        is_bare = (
            node.op == "list" or (node.op == ":" and arg is node.args[0]) or arg.value in ("H", "T")
        )
        if is_bare and arg.op == "name" and not is_known(arg.value):
            raise ModelError(
                "Nothing says what “{name}” is. Write outcomes as 1 and 0, and put a level’s name "
                "in quotes.",
                name=shorten(arg.value),
            ).at(arg.span)
        if node.op == "*" and arg.op == "list" and len(arg.args) == 1:
            raise ModelError("* does not repeat a list. Write out its values.").at(node.span)
