"""The questions that a model answers."""

import math
from operator import sub
from typing import Any, NamedTuple

from bayes_py.errors import BayesError, shorten
from bayes_py.models.algebra import is_text
from bayes_py.models.exact import Exact
from bayes_py.models.folding import as_condition, cells
from bayes_py.models.law import plain
from bayes_py.models.operations import FUNCTIONS
from bayes_py.models.posterior import Method, Posterior
from bayes_py.models.recipes import steps_from
from bayes_py.models.tree import ModelError, Node, constant, hinted
from bayes_py.numerics.estimates import Estimate, carried, too_rare
from bayes_py.numerics.logs import complement, exp
from bayes_py.numerics.survey import NOTHING

MOST_ACTIONS = 2000
USAGE = {
    "P": "P(x > 0.5)",
    "odds": "odds(x > 0.5)",
    "bayes_factor": "bayes_factor(x > 0.5)",
    **{name: f"{name}(x)" for name in ("mean", "sd", "variance", "median", "mode")},
    "quantile": "quantile(x, 0.9)",
    "interval": "interval(x, 95%)",
    "hdi": "hdi(x, 95%)",
    "evidence": "evidence",
    "likelihood": "likelihood(x = 0.5)",
    "best": "best(action, 0..10, gain)",
    "prior": "prior(mean(x))",
}


class Answer(NamedTuple):
    kind: str  # the question's name, or "number" for a sum worked on other answers
    value: Any
    of: Posterior
    subject: Node | None = None  # the expression or the condition that was asked about
    log: float | None = None  # of the value, which may itself be beyond a float
    gains: dict[Any, float] | None = None


def answer(of: Posterior, node: Node) -> Answer:
    name = _question(of, node)
    if name is None:
        return _worked_on_answers(of, node)
    args = list(node.args)
    if args and args[0].op == "|":
        of, args[0] = of.given(args[0].args[1]), args[0].args[0]
    match name, args:
        case "prior", [question]:
            return answer(of.prior, question)
        case "evidence", []:
            return _from_log(name, of, None, of.log_evidence)
        case "likelihood", [claim] if claim.op == "=":
            return _from_log(name, of, None, of.fixing(*claim.args).log_evidence)
        case (("P" | "odds" | "bayes_factor"), [condition]):
            return _chance(name, of, condition)
        case "mode", [subject]:
            return _mode(of, _resolved(of, subject))
        case (("mean" | "sd" | "variance" | "median"), [subject]):
            return _summary(name, of, _resolved(of, subject))
        case "quantile", [subject, share]:
            return _by_share(name, of, _resolved(of, subject), _share(of, share))
        case (("interval" | "hdi"), [subject, *shares]) if len(shares) < 2:
            mass = _share(of, shares[0]) if shares else 0.95
            return _by_share(name, of, _resolved(of, subject), mass)
        case "best", [action, values, gain] if action.op == "name":
            return _best(of, action, values, gain)
    raise ModelError("Write it like this: {usage}.", usage=USAGE[name]).at(node.span)


def _question(of: Posterior, node: Node) -> str | None:
    if node.op == "name":
        is_own = node.value in of.program.defined or node.value in of.program.random
        return "evidence" if node.value == "evidence" and not is_own else None
    if node.op != "call" or node.value in FUNCTIONS:
        return None
    name = {"p": "P", "Pr": "P", "E": "mean", "var": "variance"}.get(node.value, node.value)
    if name not in USAGE:
        error = ModelError("There is no question “{name}”.", name=shorten(name))
        raise hinted(error, name, [*USAGE, *FUNCTIONS]).at(node.span)
    return str(name)


def _questions_in(of: Posterior, node: Node) -> list[Node]:
    if _question(of, node):
        return [node]
    return [x for arg in node.args for x in _questions_in(of, arg)]


def _inner_answers(of: Posterior, node: Node) -> dict[Node, Any]:
    values = {x: answer(of, x).value for x in _questions_in(of, node)}
    for question in (x for x in values if isinstance(values[x], tuple | list)):
        raise ModelError("A number belongs here.").at(question.span)
    return values


def _filled(node: Node, values: dict[Node, Any]) -> Node:
    if node in values:
        return constant(values[node], node.span)
    return node.having([_filled(arg, values) for arg in node.args]) if node.args else node


def _resolved(of: Posterior, node: Node, own: Node | None = None) -> Node:
    """Each question inside it gives way to its answer."""
    resolved = of.program.resolve(_filled(node, _inner_answers(of, node)), own)
    return (
        resolved if resolved.levels else Node(resolved.op, resolved.args, resolved.value, node.span)
    )


def _worked_on_answers(of: Posterior, node: Node) -> Answer:
    if node.op == "/" and all(_question(of, arg) for arg in node.args):
        top, bottom = (answer(of, arg).log for arg in node.args)
        if top is not None and bottom is not None and top + bottom > NOTHING:
            return _from_log("number", of, None, carried(sub, top, bottom))
    inner = _inner_answers(of, node)

    def result(*values: float) -> float:
        worked = of.program.resolve(_filled(node, dict(zip(inner, values, strict=True))))
        if worked.op != "number":
            error = ModelError("Ask for a number, such as mean(x), P(x > 0.5) or interval(x, 95%).")
            raise error.at(node.span)
        return float(worked.value)

    return Answer("number", carried(result, *inner.values()), of)


def _from_log(kind: str, of: Posterior, subject: Node | None, log_value: float) -> Answer:
    if kind != "P" and isinstance(log_value, Estimate) and not log_value.error < 0.5:
        raise too_rare()
    return Answer(kind, carried(exp, log_value), of, subject, log_value)


def _chance(kind: str, of: Posterior, node: Node) -> Answer:
    def log_chance(model: Posterior, holds: bool) -> float:
        condition = as_condition(_resolved(model, node))
        asked = condition if holds else Node("not", [condition])
        return model.work_out(condition, lambda method: method.log_chance(asked))

    subject, log_value = _resolved(of, node), log_chance(of, True)
    if kind == "P":
        # Nearly certain is not certain, and only the other side has the digits to show that.
        if log_value > -1e-6:
            log_value = carried(complement, log_chance(of, False))
        return _from_log(kind, of, subject, log_value)
    log_value = carried(sub, log_value, log_chance(of, False))
    if kind == "bayes_factor":
        of.log_evidence  # noqa: B018 (an improper prior has no odds)
        before = carried(sub, log_chance(of.prior, True), log_chance(of.prior, False))
        if not math.isfinite(before):
            raise ModelError(
                "The prior makes this certain or impossible, so it has no Bayes factor. For one "
                "exact value, ask “likelihood(x = 0.5) / evidence”."
            ).at(node.span)
        log_value = carried(sub, log_value, before)
    return _from_log(kind, of, subject, log_value)


def _summary(kind: str, of: Posterior, subject: Node) -> Answer:
    def value(method: Method) -> Any:
        belief = method.quantiles if kind == "median" else method.moments
        return getattr(belief(_number(subject)), kind)

    return Answer(kind, of.work_out(subject, value), of, subject)


def _mode(of: Posterior, subject: Node) -> Answer:
    def modes_by(method: Method) -> list[Any]:
        is_quicker = isinstance(method, Exact) and not is_text(subject)
        return (method.quantiles if is_quicker else method.belief)(subject).modes

    if len(modes := of.work_out(subject, modes_by)) != 1:
        values = ", ".join(x if isinstance(x, str) else f"{x:.6g}" for x in modes[:5])
        tie = ModelError("There is no one mode, since these tie: {values}.", values=shorten(values))
        flat = ModelError("There is no one mode, since the density is flat at its top.")
        raise (tie if modes else flat).at(subject.span)
    return Answer("mode", modes[0], of, subject)


def _number(node: Node) -> Node:
    if is_text(node):
        raise ModelError("A number belongs here.").at(node.span)
    return node


def _share(of: Posterior, node: Node) -> float:
    if node.op == "=" and node.args[0].op == "name":  # as in mass=90%
        node = node.args[1]
    share = _resolved(of, node)
    if share.op != "number" or not 0 <= share.value <= 1:
        raise ModelError("A probability belongs here, such as 0.95 or 95%.").at(node.span)
    return float(share.value)


def _by_share(kind: str, of: Posterior, subject: Node, share: float) -> Answer:
    def value(method: Method) -> Any:
        belief = method.belief if kind == "hdi" else method.quantiles
        return getattr(belief(_number(subject)), kind)(share)

    return Answer(kind, of.work_out(subject, value), of, subject)


def _best(of: Posterior, action: Node, node: Node, gain: Node) -> Answer:
    listed = _resolved(of, node)
    if (
        listed.variables
        or listed.op in ("map", "[]")
        or (listed.op == ".." and listed.has("column"))
    ):
        raise ModelError("A list holds only known values.").at(node.span)
    values = steps_from(*(x.value for x in listed.args)) if listed.op == ".." else cells(listed)
    if (
        action.value in of.program.random
        or not values
        or None in values
        or len(set(map(type, values))) > 1
    ):
        raise ModelError("Write it like this: {usage}.", usage=USAGE["best"]).at(action.span)
    own = Node("choice", value=action.value)
    own.levels = [x for x in values if isinstance(x, str)]
    subject = _number(_resolved(of, gain, own))
    if (
        subject.has("column")
        or subject.op in ("map", "..")
        or action.value not in subject.variables
    ):
        raise ModelError("The gain must be one number that depends on the action.").at(gain.span)
    if len(values) > MOST_ACTIONS:
        raise BayesError("A decision may have {limit:,} actions.", limit=MOST_ACTIONS)
    gains = of.work_out(subject, lambda method: method.gains(subject, action.value, values))
    gains = {plain(x): expected for x, expected in gains.items()}
    top = max(gains.values())
    choice = next(x for x in gains if math.isclose(gains[x], top, rel_tol=1e-12))
    return Answer("best", choice, of, subject, gains=gains)
