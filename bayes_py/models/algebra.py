"""What the form of an expression says about its shape, so that no corner or hump is missed."""

import math
from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise

from bayes_py.budget import spend
from bayes_py.distributions.base import Distribution
from bayes_py.models.operations import Env, formula
from bayes_py.models.tree import COMPARISONS, Node
from bayes_py.numerics.logs import log_sum
from bayes_py.numerics.roots import crossing
from bayes_py.numerics.survey import Range, ladder

CONDITIONS = (*COMPARISONS, "and", "or", "not")


def degree(node: Node, name: str) -> float:
    """As a polynomial in a variable, or infinite if it is none."""
    if name not in node.variables or not node.args:
        return float(name in node.variables)
    degrees = [degree(arg, name) for arg in node.args]
    if node.op in ("+", "-", "neg") or (node.op == "if" and not degrees[0]):
        return max(degrees)
    if node.op == "*" or (node.op == "/" and not degrees[1]):
        return sum(degrees)
    if node.op == "^" and node.args[1].op == "number" and node.args[1].value in (1, 2):
        return float(degrees[0] * node.args[1].value)
    return math.inf


def is_winding(node: Node, name: str) -> bool:
    """Whether it may rise and fall as the variable grows."""
    if degree(node, name) <= 1:
        return False
    inner = [arg for arg in node.args if name in arg.variables]
    return len(inner) > 1 or node.op in ("sin", "cos", "abs", "^") or is_winding(inner[0], name)


class Switch:
    """An expression that is zero where another has a step, a corner or a turn."""

    def __init__(self, node: Node) -> None:
        self.node, self.value = node, formula(node)
        self.linear = {name for name in node.variables if degree(node, name) == 1}

    def roots(self, name: str, env: Env, places: Sequence[float]) -> list[float]:
        """Unless it is linear, only those that show as a change of sign between the places."""
        local = dict(env)

        def value(x: float) -> float:
            local[name] = x
            return float(self.value(local))

        if name in self.linear:
            start = value(0.0)
            stride = max(abs(start), 1.0)  # long enough to show beside the start
            slope = (value(stride) - start) / stride
            return [root] if slope and math.isfinite(root := -start / slope) else []
        spend(len(places) * self.node.size)
        points = [(x, y) for x in places if not math.isnan(y := value(x))]
        return [crossing(value, a, b) for (a, p), (b, q) in pairwise(points) if (p < 0) != (q < 0)]


def difference(a: Node, b: Node) -> Node:
    return Node("-", [a, b])


def switches(node: Node) -> list[Switch]:
    """The inner ones first."""
    found: list[Node] = []
    for part in node.walk():
        if not part.variables or any(is_text(arg) for arg in part.args):
            continue
        if part.op in (*COMPARISONS, "min", "max"):
            found += [difference(a, b) for a, b in combinations(part.args[:6], 2)]
        elif part.op in ("abs", "^", "sqrt", "log"):
            found.append(part.args[0])
    return [Switch(x) for x in found if x.variables and not x.has("column")]


def is_text(node: Node) -> bool:
    if node.op == "column":
        return any(isinstance(x, str) for x in node.value)
    if node.op == "choice":
        return bool(node.levels)
    if node.op == "member":
        return is_text(node.args[0])
    return node.op == "text" or (node.op == "if" and is_text(node.args[1]))


def cuts(found: Iterable[Switch], name: str, env: Env, within: Distribution) -> list[float]:
    """Just before and just after each root of the switches that the known variables settle."""
    known, places = {name, *env}, list[float]()
    for switch in found:
        if name in switch.node.variables <= known:
            tried = (
                []
                if name in switch.linear
                else ladder(within.support, [*within.landmarks, *places])
            )
            for root in switch.roots(name, env, tried):
                room = 4 * math.ulp(root) if root else 1e-90
                places += [root - room, root + room]
    return places


class Condition:
    def __init__(self, node: Node) -> None:
        self.node, self.holds, self.switches = node, formula(node), switches(node)
        self._simple = {name for name in node.variables if _only_compares(node, name)}

    def ranges(self, name: str, env: Env, within: Distribution) -> list[Range] | None:
        """Where it holds as one variable changes, if its form settles that."""
        if name not in self._simple or (within.is_discrete and not within.is_whole):
            return None
        spend(4 * self.node.size)
        low, high = within.support
        roots = [
            x
            for switch in self.switches
            if name in switch.linear
            for x in switch.roots(name, env, ())
        ]
        if within.is_whole:
            roots = [float(round(x)) + i for x in roots for i in (0, 1)]
        edges = [low, *sorted({x for x in roots if low < x <= high}), high + within.is_whole]
        local, ranges = dict(env), list[Range]()
        for a, b in pairwise(edges):
            local[name] = a if within.is_whole else _inside(a, b)
            if self.holds(local):
                is_joined = ranges and ranges[-1][1] + within.is_whole == a
                ranges.append((ranges.pop()[0] if is_joined else a, b - within.is_whole))
        return ranges

    def log_chance(self, name: str, env: Env, within: Distribution) -> float | None:
        """That it holds as one variable is drawn, unless that takes an integral."""
        if (ranges := self.ranges(name, env, within)) is not None:
            return log_sum([within.log_between(*ends) for ends in ranges])
        if not within.is_discrete:
            return None
        spend(len(within.outcomes) * self.node.size / 4)
        local = dict(env)
        return log_sum(
            [log_p for local[name], log_p in within.outcomes.items() if self.holds(local)]
        )


def _only_compares(node: Node, name: str) -> bool:
    """Whether the variable comes only in comparisons of straight lines."""
    if node.op in COMPARISONS:
        return all(degree(arg, name) <= 1 and not is_text(arg) for arg in node.args)
    if node.op in CONDITIONS:
        return all(_only_compares(x, name) for x in node.args if name in x.variables)
    return False


def is_straight(node: Node, name: str) -> bool:
    """Whether it is a straight line in the variable, or compares such lines."""
    return degree(node, name) <= 1 or _only_compares(node, name)


def _inside(low: float, high: float) -> float:
    if math.isinf(low):
        return 0.0 if math.isinf(high) else high - 1 - abs(high)
    return low + 1 + abs(low) if math.isinf(high) else low / 2 + high / 2
