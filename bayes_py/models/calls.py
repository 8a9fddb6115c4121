"""Reading the right side of a `~`: which distribution it names, and with which arguments."""

import math
from collections.abc import Callable
from dataclasses import replace

from bayes_py.errors import shorten
from bayes_py.models import recipes
from bayes_py.models.algebra import is_text
from bayes_py.models.families import FAMILIES, MADE
from bayes_py.models.recipes import USAGE, Recipe, misused
from bayes_py.models.tree import ModelError, Node, constant, hinted

Resolve = Callable[[Node, Node | None], Node]  # an expression, and the line's own variable in it

_NAMES = {name.casefold(): name for name in [*FAMILIES, *MADE]}
_SPELLINGS = {"center": "centre", "var": "variance", "df": "nu", "lambda": "rate", "λ": "rate"}


def family_of(call: Node) -> str:
    if call.op == "=" and call.args[0].op == "call":
        raise ModelError("Give the data on a line of its own, such as “y = 3”.").at(
            call.args[1].span
        )
    if call.op != "call":
        error = ModelError("A distribution belongs here, such as Normal(0, 1).")
        raise error.at(call.span)
    if name := _NAMES.get(call.value.casefold().replace("_", "")):
        return name
    error = ModelError("There is no distribution “{name}”.", name=shorten(call.value))
    raise hinted(error, call.value, ["Normal", *_NAMES.values()]).at(call.span)


def is_discrete(call: Node) -> bool:
    family = family_of(call)
    if family in ("Truncated", "Mixture"):
        return any(is_discrete(part) for part in call.args[family == "Mixture" :][:1])
    return family == "Discrete" or (family in FAMILIES and FAMILIES[family].is_discrete)


def recipe(call: Node, own: Node, resolve: Resolve) -> Recipe:
    """`own` is the line's variable, which a formula for its weights may use."""
    family, args = family_of(call), call.args

    def number(node: Node, within: Node | None = None) -> Node:
        value = resolve(node, within)
        if is_text(value) or value.op in ("map", ".."):
            raise ModelError("A number belongs here.").at(node.span)
        return value

    if family in FAMILIES:
        names, values = _arranged(family, call)
        made = recipes.of_family(family, names, list(map(number, values)))
        return replace(made, form=names.split(), written=values)
    if family == "Discrete" and (len(args) == 1 or (len(args) == 2 and args[0].op != "number")):
        weights = number(args[1], own) if args[1:] else None
        choices = [resolve(args[0], None), *([weights] if weights else [])]
        return replace(recipes.of_discrete(choices[0], weights, own.value, call), choices=choices)
    if family == "Density" and len(args) == 3:
        return recipes.of_density(number(args[0], own), number(args[1]), number(args[2]), own.value)
    if family == "Flat" and len(args) in (0, 2):
        return recipes.of_flat(list(map(number, args)) or [constant(-math.inf), constant(math.inf)])
    if family == "Truncated" and len(args) == 3:
        if not (base := recipe(args[0], own, resolve)).levels:
            return recipes.of_truncated(base, list(map(number, args[1:])))
    if family == "Mixture" and args and not len(args) % 2:
        parts = [recipe(part, own, resolve) for part in args[1::2]]
        if len(set(map(is_discrete, args[1::2]))) == 1 and not any(x.levels for x in parts):
            return recipes.of_mixture(list(map(number, args[::2])), parts)
    raise misused(call, USAGE[family])


def _arranged(name: str, call: Node) -> tuple[str, list[Node]]:
    """The form that the arguments fit, and the arguments in its order."""
    family, unnamed, named = FAMILIES[name], [], {}
    for arg in call.args:
        if arg.op == "=" and arg.args[0].op == "name":
            named[_SPELLINGS.get(arg.args[0].value, arg.args[0].value)] = arg.args[1]
        else:
            unnamed.append(arg)
    if name == "Normal" and unnamed[1:] and _is_square(unnamed[1]):
        raise ModelError(
            "Is this square the variance? Normal takes the standard deviation, and some books give "
            "the variance. Write variance= or sd= before it."
        ).at(unnamed[1].span)
    usual = list(family.parameters)
    for form in [" ".join(usual), *family.forms]:
        names, count = form.split(), len(unnamed)
        fits = names[:count] == usual[:count] and sorted(names[count:]) == sorted(named)
        if fits and len(names) == len(call.args):
            return form, [*unnamed, *(named[x] for x in names[count:])]
    others = [", ".join(f"{x}=" for x in form.split()) for form in family.forms] if named else []
    raise misused(call, ", ".join(f"{name}({x})" for x in [", ".join(usual), *others]))


def _is_square(node: Node) -> bool:
    if node.op == "/":  # as in sigma^2 / n
        return _is_square(node.args[0])
    return node.op == "^" and node.args[1].op == "number" and node.args[1].value == 2
