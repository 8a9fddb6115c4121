"""From tokens to statements and questions, by precedence climbing."""

import re
from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal
from itertools import pairwise

from bayes_py.errors import BayesError, shorten
from bayes_py.limits import MAX_VALUE
from bayes_py.models.tokens import Token, tokens
from bayes_py.models.tree import COMPARISONS, DEEPEST, ModelError, Node, Statement, too_deep

MOST_STATEMENTS = 100

_BINDING = {"|": 1, "or": 2, "and": 3, **dict.fromkeys(COMPARISONS, 5), "..": 6}
_BINDING |= {"+": 7, "-": 7, "*": 8, "/": 8, "^": 10}
_NOT, _MINUS = 4, 9
_CLOSING = {"(": ")", "[": "]", "{": "}"}


def parse_model(text: str) -> list[Statement]:
    parser, statements = _Parser(text), []
    while parser.has_more():
        statements.append(parser.statement())
        if len(statements) > MOST_STATEMENTS:
            raise ModelError("A model may have {limit} lines.", limit=MOST_STATEMENTS)
    return statements


def parse_question(text: str) -> Node:
    parser = _Parser(text)
    parser.has_more()
    node = parser.expression()
    if parser.has_more():
        raise parser.unexpected()
    return node


def names_in(model: str, questions: Iterable[str] = ()) -> set[str]:
    """The names that could stand for data. A line with a mistake in it gives none."""
    statements, nodes = list[Statement](), list[Node]()
    try:
        statements = parse_model(model)
    except BayesError:
        for line in model.split("\n")[:MOST_STATEMENTS]:
            with suppress(BayesError):
                statements += parse_model(line)
    for question in questions:
        with suppress(BayesError):
            nodes.append(parse_question(question))
    nodes += [node for x in statements for node in (x.node, x.per) if node]
    parts = [part for node in nodes for part in node.walk()]
    calls = [x for x in parts if x.op == "call" and x.value != "if"]
    keywords = {arg.args[0] for call in calls for arg in call.args if arg.op == "="}
    used = {x.value for x in parts if x.op == "name" and x not in keywords}
    return used | {x.name for x in statements if x.name}


class _Parser:
    def __init__(self, text: str) -> None:
        self.tokens, self.at, self.depth = tokens(text), 0, 0

    @property
    def next(self) -> Token:
        return self.tokens[self.at]

    def takes(self, kind: str) -> bool:
        is_next = self.next.kind == kind and self.at < len(self.tokens) - 1
        self.at += is_next
        return is_next

    def has_more(self) -> bool:
        while self.takes("\n"):
            pass
        return self.next.kind != "\n"

    def node(self, op: str, args: list[Node], start: Token, value: object = None) -> Node:
        return Node(op, args, value, (start.span[0], self.tokens[self.at - 1].span[1]))

    def takes_tilde(self) -> bool:
        """Books write y | p ~ …, which the right side says again."""
        if self.takes("|"):
            while self.takes("name") or self.takes(","):
                pass
        return self.takes("~")

    def statement(self) -> Statement:
        start = self.next
        if self.takes("given"):
            statement = Statement("given", "", self.expression(), start.span)
        elif not self.takes("name"):
            raise _no_statement(start)
        else:
            index = self.one_in_brackets() if self.next.kind == "[" else None
            statement = self.about(start)._replace(per=index)
        if self.next.kind != "\n":
            raise self.unexpected()
        return statement

    def about(self, start: Token) -> Statement:
        """What follows a name at the start of a line."""
        if self.takes_tilde():
            return Statement("~", start.text, self.expression(), start.span)
        if self.takes("="):
            first, values = self.at, self.items("\n")
            node = values[0] if len(values) == 1 else self.node("list", values, start)
            node.value = _as_decimal(self.tokens[first : self.at]) or node.value
            return Statement("=", start.text, node, start.span)
        if start.text in ("log", "logit") and self.next.kind == "(":
            raise ModelError(
                "A line starts with a plain name. Write “p = logistic(a + b * x)” or "
                "“rate = exp(a + b * x)”, or give “log(y)” a name on a line of its own."
            ).at(start.span)
        raise _no_statement(start)

    def expression(self, least: int = 0) -> Node:
        if (depth := self.depth + 1) > DEEPEST:
            raise too_deep().at(self.next.span)
        start, self.depth = self.next, depth
        left = self.operand()
        last = None  # the right side of the comparison before, since comparisons chain
        while (binding := _BINDING.get(op := self.next.kind, 0)) > least:
            self.at += 1
            args = [left, self.expression(binding - (op == "^"))]
            if op == ".." and self.takes("by"):
                args.append(self.expression(binding))
            if last and op in COMPARISONS:
                left = self.node("and", [left, self.node(op, [last, args[1]], start)], start)
            else:
                left = self.node(op, args, start)
            last = args[1] if op in COMPARISONS else None
        self.depth -= 1
        return left

    def operand(self) -> Node:
        start = self.next
        if self.takes("not"):
            return self.node("not", [self.expression(_NOT)], start)
        if self.takes("+"):
            return self.expression(_MINUS)
        if self.takes("-"):
            inner = self.expression(_MINUS)
            if inner.op == "number":
                return self.node("number", [], start, -inner.value)
            return self.node("neg", [inner], start)
        node = self.atom()
        while True:
            if self.takes("²") or self.takes("³"):
                power = Node("number", value=2.0 + (self.tokens[self.at - 1].kind == "³"))
                node = self.node("^", [node, power], start)
            elif self.next.kind == "[":
                node = self.node("[]", [node, self.one_in_brackets()], start)
            else:
                return node

    def atom(self) -> Node:
        start = self.next
        if self.takes("number"):
            return self.node("number", [], start, _number(start))
        if self.takes("text"):
            return self.node("text", [], start, start.text)
        if self.takes("name"):
            if self.next.kind == "(":
                return self.node("call", self.bracketed(), start, start.text)
            return self.node("name", [], start, start.text)
        if start.kind == "(":
            return self.one_in_brackets()
        if start.kind in ("[", "{"):
            items = self.bracketed()
            is_map = any(item.op == ":" for item in items)
            return self.node("map" if is_map else "list", items, start)
        raise self.unexpected()

    def one_in_brackets(self) -> Node:
        start, items = self.next, self.bracketed()
        return items[0] if len(items) == 1 else self.node("list", items, start)

    def bracketed(self) -> list[Node]:
        opening, closing = self.next, _CLOSING[self.next.kind]
        self.at += 1
        self.has_more()
        items = [] if self.next.kind == closing else self.items(closing)
        is_cut_short = self.next.kind == "\n"
        self.has_more()
        if self.takes(closing):
            return items
        if is_cut_short:
            raise ModelError("This bracket is never closed.").at(opening.span)
        raise self.unexpected()

    def items(self, closing: str) -> list[Node]:
        """They go on after a comma, on the next line too."""
        items, commas = [], []
        while True:
            start, item = self.next, self.expression()
            if closing == "}" and self.takes(":"):
                item = self.node(":", [item, self.expression()], start)
            items.append(item)
            if not self.takes(","):
                break
            commas.append(self.tokens[self.at - 2 : self.at + 1])
            self.has_more()
            if self.next.kind == closing:
                break
        _refuse_commas_in_numbers(commas, closing)
        return items

    def unexpected(self) -> ModelError:
        token, before = self.next, self.tokens[max(self.at - 1, 0)]
        if token.kind == "\n":
            return ModelError("Something is missing at the end of this line.").at(before.span)
        if token.kind in ("number", "name", "(") and before.kind in ("number", "name", ")"):
            return ModelError(
                "Something is missing before “{text}”: a comma between values, or * to multiply.",
                text=shorten(token.text),
            ).at(token.span)
        return ModelError("“{text}” does not belong here.", text=shorten(token.text)).at(token.span)


def _no_statement(start: Token) -> ModelError:
    error = ModelError("A line looks like “p ~ Beta(2, 2)”, “y = 3” or “given y > 3”.")
    return error.at(start.span)


def _number(token: Token) -> float:
    digits = token.text.rstrip(" %")
    value = float(digits)
    if value > MAX_VALUE or (value < 1e-300 and re.match(r"[^eE]*[1-9]", digits)):
        error = ModelError("“{text}” is too large or too small to work with.", text=shorten(digits))
        raise error.at(token.span)
    return float(Decimal(repr(value)) / 100) if token.text.endswith("%") else value


def _refuse_commas_in_numbers(commas: list[list[Token]], closing: str) -> None:
    """As in 1,000, or in 3,1, 7,9. Each comma comes with the tokens on both sides of it."""
    between = [row for row in commas if row[0].kind == row[2].kind == "number"]
    tight = [row for row in between if all(a.span[1] == b.span[0] for a, b in pairwise(row))]
    for before, _comma, after in tight:
        is_odd_one = (
            closing != ")" and len(tight) < len(between) and "." not in before.text + after.text
        )
        is_thousands = (
            closing == "\n"
            and len(commas) == 1
            and re.fullmatch(r"\d{1,3},\d{3}", f"{before.text},{after.text}")
        )
        if is_odd_one or is_thousands or re.match(r"0\d", after.text):
            raise two_values(f"{before.text},{after.text}").at((before.span[0], after.span[1]))


def _as_decimal(row: list[Token]) -> str:
    """Their text, if these could be one number with a decimal comma."""
    is_tight = len(row) < 5 and all(a.span[1] == b.span[0] for a, b in pairwise(row))
    text = "".join(token.text for token in row) if is_tight else ""
    return text if re.fullmatch(r"-?\d+,\d+", text) else ""


def two_values(text: str) -> ModelError:
    return ModelError(
        "Commas separate values, so “{text}” would be two. Write decimals with a point, thousands "
        "with no mark, and a space after each comma.",
        text=shorten(text),
    )
