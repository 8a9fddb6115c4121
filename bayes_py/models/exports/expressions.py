"""Terms as text. Python and Stan agree on most of it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from bayes_py.models.exports.lines import LEAVES
from bayes_py.models.tree import Node

_BINDING = {"+": 2, "-": 2, "*": 3, "/": 3, "neg": 4, "^": 5}
_LOOSEST, _TIGHTEST = 1, 6
_SHARED = {op: f"{{}} {op} {{}}" for op in ("+", "-", "*", "/", "<", "<=", ">", ">=")}
_SHARED |= {"neg": "-{}", "known": "{name}", "one": "{name}", "all": "{name}", "at": "{name}[{}]"}


def numeral(x: float) -> str:
    return str(int(x)) if x % 1 == 0 and abs(x) < 2**31 else repr(float(x))


@dataclass(frozen=True)
class Dialect:
    templates: Mapping[str, str]  # by operation, and for "inf" and "nan"
    whole: Collection[str]
    first: int  # the index of a list's first value

    def text(self, node: Node, least: int = 0) -> str:
        """In brackets, if it binds less tightly than this."""
        text, binding = self._written(node)
        return f"({text})" if binding < least else text

    def factor(self, node: Node) -> str:
        return self.text(node, _BINDING["neg"])

    def is_whole(self, node: Node) -> bool:
        """Whether the system takes it for an integer."""
        if node.op == "number":
            return numeral(node.value).lstrip("-").isdigit()
        if node.op in LEAVES:
            return node.value in self.whole
        if node.op in ("+", "-", "neg", "abs", "min", "max", "if"):
            return all(map(self.is_whole, node.args[node.op == "if" :]))
        return node.op in ("round", "floor", "ceil")

    def _written(self, node: Node) -> tuple[str, int]:
        op, args = node.op, list(node.args)
        if op in ("number", "real number"):
            digits = numeral(abs(node.value)) if op == "number" else repr(abs(node.value))
            text = "-" * (node.value < 0) + self.templates.get(digits, digits)
            return text, _BINDING["neg"] if node.value < 0 else _TIGHTEST
        if op == "place":
            return str(node.value + self.first), _TIGHTEST
        if op in ("min", "max") and args[2:]:
            args = [args[0], Node(op, args[1:])]
        # Integers would divide without a remainder, or overflow.
        if op in ("*", "/", "^") and all(map(self.is_whole, args)):
            args[0] = _real(args[0])
        template = self.templates.get(op) or _SHARED[op]
        if op == "if" and "?" not in template:  # PyTensor would make them eight bits wide
            args[1:] = [_real(x) if x.op == "number" else x for x in args[1:]]
        if template.endswith((")", "]")) or op in LEAVES or op == "all":
            return template.format(*map(self.text, args), name=node.value), _TIGHTEST
        binding = _BINDING.get(op, _LOOSEST)
        if op in ("and", "or", "not"):
            leasts = [_TIGHTEST] * 2
        else:
            leasts = [binding + (op not in ("+", "-", "*", "/")), binding + 1, binding + 1]
        return template.format(*map(self.text, args, leasts)), binding


def _real(node: Node) -> Node:
    if node.op == "number":
        return Node("real number", value=node.value)
    return Node("*", [Node("real number", value=1.0), node])
