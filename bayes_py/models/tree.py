"""The small tree of known operations that a model's text becomes. Nothing is ever run as code."""

from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from typing import Any, NamedTuple, Self

from bayes_py.errors import BayesError, shorten

MOST_NODES, DEEPEST = 5000, 100

Span = tuple[int, int]  # in the text
COMPARISONS = ("<", "<=", ">", ">=", "=", "!=")


class ModelError(BayesError):
    """A mistake in a model or a question, at its place."""

    span: Span | None = None

    def at(self, span: Span | None) -> Self:
        self.span = self.span or span
        return self


class Node:
    """An operation on other nodes, or a leaf with a value.

    The parser's leaves are "number", "text" and "name". Once names are resolved there are also
    "column", with a value for each row, and "real" and "choice", which are random variables.
    A "member" picks, by its place, one of the values that a variable has for the levels of a group;
    its own value is those `Groups`.
    """

    levels: Sequence[str] = ()  # of a "choice" among names

    def __init__(
        self, op: str, args: Sequence["Node"] = (), value: Any = None, span: Span | None = None
    ) -> None:
        self.op, self.args, self.value, self.span = op, args, value, span
        self.variables: frozenset[str] = frozenset([value] if op in ("real", "choice") else ())
        self.size, self.depth = int(op != "number"), 1
        for arg in args:
            self.variables |= arg.variables
            self.size, self.depth = self.size + arg.size, max(self.depth, arg.depth + 1)
        if self.size > MOST_NODES or self.depth > DEEPEST:
            raise too_deep().at(span)

    def walk(self) -> Iterator["Node"]:
        """Each node, after those that it is made of."""
        for arg in self.args:
            yield from arg.walk()
        yield self

    @property
    def key(self) -> str:
        """The same for any two that are written alike."""
        return repr([(x.op, x.value, len(x.args)) for x in self.walk()])

    def has(self, *ops: str) -> bool:
        return any(node.op in ops for node in self.walk())

    def having(self, args: Sequence["Node"]) -> "Node":
        return Node(self.op, args, self.value, self.span)

    def replacing(self, variable: str, other: "Node") -> "Node":
        if variable not in self.variables:
            return self
        return (
            self.having([x.replacing(variable, other) for x in self.args]) if self.args else other
        )

    def in_rows(self, rows: Sequence[int | None]) -> "Node":
        if self.op == "column":
            return constant(tuple([x if x is None else self.value[x] for x in rows]), self.span)
        return self.having([x.in_rows(rows) for x in self.args]) if self.args else self

    def in_row(self, row: int) -> "Node":
        return self.in_rows([row])


class Statement(NamedTuple):
    kind: str  # "~", "=" or "given"
    name: str
    node: Node
    span: Span | None = None  # of the name
    per: Node | None = None  # the column for whose levels it holds, as in effect[school] ~ …


def constant(value: Any, span: Span | None = None) -> Node:
    """A number, a text, or a tuple of them."""
    if isinstance(value, tuple) and len(value) == 1 and value[0] is not None:
        [value] = value
    op = "column" if isinstance(value, tuple) else "text" if isinstance(value, str) else "number"
    return Node(op, (), float(value) if op == "number" else value, span)


def too_deep() -> ModelError:
    return ModelError("This is too long, or too deeply nested.")


def nearest(name: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The known name that this one is most likely a slip for, or short for."""
    folded, wanted = {x.casefold(): x for x in known}, name.casefold()[:50]
    close = get_close_matches(wanted, folded, 1, cutoff)
    longer = [x for x in folded if x.startswith(wanted) and cutoff < 0.8]
    return next((folded[x] for x in [*close, *longer]), None)


def hinted(error: ModelError, name: str, known: Iterable[str]) -> ModelError:
    """With a suggestion, if there is one."""
    if (meant := nearest(name, known)) is None:
        return error
    return ModelError("{cause} Did you mean “{name}”?", cause=error, name=shorten(meant))
