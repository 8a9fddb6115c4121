"""The operations of the notation, and a resolved tree as a function of its variables."""

import math
import operator
from collections.abc import Callable
from typing import Any

from bayes_py.models.tree import COMPARISONS, Node
from bayes_py.numerics.logs import exp

Env = dict[str, Any]  # each variable's value
Formula = Callable[[Env], Any]
ROW = "#row"


def _divide(a: float, b: float) -> float:
    return a / b if b else a * math.inf


def _power(a: float, b: float) -> float:
    try:
        return math.pow(a, b)
    except OverflowError:
        return -math.inf if a < 0 and b % 2 else math.inf
    except ValueError:
        return math.nan if a else math.inf


def _log(x: float) -> float:
    return math.log(x) if x > 0 else math.nan if x else -math.inf


# None of them raises: what has no value is NaN.
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "exp": lambda x: exp(x) if x == x else x,
    "log": _log,
    "sqrt": lambda x: math.sqrt(x) if x >= 0 else math.nan,
    "abs": abs,
    "logit": lambda p: _log(p) - _log(1 - p),
    "logistic": lambda x: 1 / (1 + exp(-x)) if x == x else x,
    "sin": lambda x: math.sin(x) if math.isfinite(x) else math.nan,
    "cos": lambda x: math.cos(x) if math.isfinite(x) else math.nan,
    "min": min,
    "max": max,
    "if": lambda condition, a, b: a if condition else b,
}
OPERATIONS: dict[str, Callable[..., Any]] = FUNCTIONS | {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide,
    "^": _power,
    "neg": operator.neg,
    "member": lambda values, place: values[int(place)],
    "and": lambda a, b: bool(a and b),
    "or": lambda a, b: bool(a or b),
    "not": operator.not_,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "!=": operator.ne,
}


def snapped(x: Any) -> Any:
    """A whole number, if it misses one only by rounding, as 100 × 0.07 does."""
    return (
        float(round(x))
        if isinstance(x, float) and 0 < abs(x) < 1e11 and abs(x - round(x)) < 1e-12 * abs(x)
        else x
    )


def operation(node: Node) -> Callable[..., Any]:
    """Chosen values that differ by rounding alone are equal, as 0.1 + 0.2 and 0.3 are."""
    plain = OPERATIONS[node.op]
    if node.op not in COMPARISONS or node.has("real"):
        return plain

    def compare(a: Any, b: Any) -> Any:
        is_close = not isinstance(a, str) and math.isclose(a, b, rel_tol=1e-13)
        return plain(0, 0) if is_close else plain(a, b)

    return compare


def formula(node: Node) -> Formula:
    value = node.value
    if node.op in ("real", "choice"):
        return operator.itemgetter(value)
    if node.op == "column":
        return lambda env: value[env[ROW]]
    if not node.args:
        return lambda env: value
    if node.op == "[]":
        entries = {pair.args[0].value: formula(pair.args[1]) for pair in node.args[0].args}
        key = formula(node.args[1])
        return lambda env: entries[k](env) if (k := key(env)) in entries else math.nan
    work, (first, *others) = operation(node), map(formula, node.args)
    if not others:
        return lambda env: work(first(env))
    if len(others) == 1:
        [second] = others
        return lambda env: work(first(env), second(env))
    return lambda env: work(first(env), *[other(env) for other in others])


def log_formula(node: Node) -> Formula:
    """The logarithm, taken factor by factor, so that x^500 (1 - x)^700 does not round to zero."""
    plain = formula(node)
    if node.op == "exp":
        return formula(node.args[0])
    if node.op not in ("*", "/", "^"):
        return lambda env: _log(plain(env))
    first = log_formula(node.args[0])
    second = formula(node.args[1]) if node.op == "^" else log_formula(node.args[1])
    join = {"*": operator.add, "/": operator.sub, "^": operator.mul}[node.op]

    def log_value(env: Env) -> float:
        result: float = join(first(env), second(env))
        return result if result == result else _log(plain(env))  # a factor may be negative

    return log_value
