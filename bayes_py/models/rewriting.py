"""Statements that are shorthand for others."""

from collections.abc import Sequence

from bayes_py.models.calls import family_of, is_discrete
from bayes_py.models.tree import Node, Statement, constant


def in_full(statements: Sequence[Statement], columns: Sequence[str]) -> list[Statement]:
    valued = {x.name for x in statements if x.kind == "="} | set(columns)
    random = {x.name: x.node for x in statements if x.kind == "~" and x.name not in valued}
    full = []
    for statement in statements:
        if statement.kind == "given":
            full += _given(statement.node, statement, random)
        elif statement.name in random and _has_a_spike(statement.node):
            full += _spike_and_slab(statement)
        else:
            full.append(statement)
    return full


def _given(node: Node, statement: Statement, random: dict[str, Node]) -> list[Statement]:
    """That a continuous variable equals a number is an observation of it."""
    if node.op == "and":
        return [part for arg in node.args for part in _given(arg, statement, random)]
    if node.op == "=" and node.args[0].op == "name" and node.args[1].op == "number":
        call = random.get(node.args[0].value)
        if call and not is_discrete(call) and not _has_a_spike(call):
            return [Statement("=", node.args[0].value, node.args[1], node.span)]
    return [statement._replace(node=node)]


def _has_a_spike(call: Node) -> bool:
    is_mixture = family_of(call) == "Mixture" and not len(call.args) % 2
    return is_mixture and len(set(map(is_discrete, call.args[1::2]))) > 1


def _spike_and_slab(statement: Statement) -> list[Statement]:
    """A mixture of points and curves is a choice among variables, one for each part."""
    name, args, span = statement.name, statement.node.args, statement.node.span

    def hidden(part: object) -> str:
        return f"{name}`{part}"  # which no text can spell

    def named(part: object) -> Node:
        node = Node("name", value=hidden(part), span=span)
        return Node("[]", [node, statement.per]) if statement.per else node

    def by_number(nodes: Sequence[Node]) -> Node:
        return Node(
            "map",
            [Node(":", [constant(float(i)), x]) for i, x in enumerate(nodes)],
            span=span,
        )

    parts = [named(i) for i in range(len(args) // 2)]
    value = parts[0]
    for i, part in list(enumerate(parts))[1:]:
        value = Node("if", [Node("=", [named(""), constant(float(i))]), part, value])
    choice = Node("call", [by_number(args[::2])], "Discrete", span)
    return [
        statement._replace(name=hidden(""), node=choice),
        *(statement._replace(name=hidden(i), node=call) for i, call in enumerate(args[1::2])),
        statement._replace(kind="=", node=value),
    ]
