"""Each answer as a picture: an area, a distribution, or the gain of each action."""

import math
from collections.abc import Sequence
from functools import partial
from typing import cast

from htpy import Node, code, div, h3, p, section

from bayes_py import BayesError, Discrete
from bayes_py.budget import budget
from bayes_py.errors import shorten
from bayes_py.models import tree
from bayes_py.models.algebra import Condition, difference
from bayes_py.models.law import Law
from bayes_py.models.questions import Answer
from bayes_py.models.tree import COMPARISONS
from bayes_py.work import Work, patiently
from bayes_site.text.language import _
from bayes_site.views.modelling.answers import Asked
from bayes_site.views.modelling.pictures import distribution, gains

_MOST_STEPS = 1_500_000


def pictures(asked: Asked, unpictured: Sequence[str] = ()) -> Work[Node]:
    """A plain summary of one of the `unpictured` unknowns adds nothing to that one's own chart."""
    figures, drawn = [], set(unpictured)
    for place, (question, answer) in enumerate(asked):
        if not isinstance(answer, Answer) or not answer.subject:
            continue
        label = _label(question, answer.subject)
        if (
            answer.kind in ("mean", "sd", "variance", "median", "mode")
            and "|" not in question
            and "prior" not in question
        ):
            if label in drawn:
                continue
            drawn.add(label)
        try:
            figure = yield from patiently(partial(_picture, question, answer, answer.subject))
        except BayesError:  # an answer may be sure where its whole curve is not
            figure = p(".no-answer")[_("This one cannot be drawn in reasonable time.")]
        figures.append(section[h3[code[question]], figure])
        yield (place + 1) / len(asked)
    return bool(figures) and div(".pair.pictures")[figures]


def _label(question: str, node: tree.Node) -> str:
    if node.op == "member":
        return shorten(node.value.label(node.args[0].value, int(node.args[1].value)))
    is_name = node.op in ("real", "choice") and "`" not in node.value
    return shorten(node.value if is_name else question[slice(*node.span)] if node.span else "")


@budget(_MOST_STEPS)
def _picture(question: str, answer: Answer, subject: tree.Node) -> Node:
    kind, value, of = answer.kind, answer.value, answer.of
    role = "prior" if question.startswith("prior") else "posterior"
    if answer.gains:
        return gains(answer.gains, value, shorten(question.partition("(")[2].partition(",")[0]))
    if kind in ("P", "odds", "bayes_factor"):
        return _event(question, answer, subject, role)
    belief, label = of.belief(subject), _label(question, subject)
    if kind not in ("interval", "hdi", "quantile", "median"):
        return distribution(belief, label, role, cuts=[value] if kind in ("mean", "mode") else [])
    pieces = value if kind == "hdi" else [value if kind == "interval" else (-math.inf, value)]
    caption = _("The shaded part holds the probability that was asked for.")
    edges = [x for ends in pieces for x in ends]
    return distribution(
        belief, label, role, lambda x: any(a <= x <= b for a, b in pieces), edges, caption
    )


def _event(question: str, answer: Answer, event: tree.Node, role: str) -> Node:
    """Over the one variable that it is about, or over the gap between its two sides."""
    of, caption = answer.of, _("The shaded part is the probability that this holds.")
    if len(event.variables) == 1 and not event.has("member"):
        [name] = event.variables
        condition, belief = Condition(event), of.belief(of.program.variables[name].node)
        edges = [] if isinstance(belief, Discrete) else _edges(condition, name, cast("Law", belief))
        return distribution(
            belief, shorten(name), role, lambda x: bool(condition.holds({name: x})), edges, caption
        )
    is_gap = event.op in COMPARISONS[:4] and not event.has("if")
    if not is_gap:
        chances = of.belief(tree.Node("not", [tree.Node("not", [event])]))
        assert isinstance(chances, Discrete)
        sides = Discrete({_("It holds"): chances.get(1, 0), _("It does not"): chances.get(0, 0)})
        return distribution(sides, "", role, lambda x: x == _("It holds"))
    gap, line = event.args
    label, right = (_label(question, side) for side in event.args)
    if line.variables:
        label = (
            f"{label} − ({right})" if line.args and line.op != "member" else f"{label} − {right}"
        )
        gap, line = difference(gap, line), tree.constant(0.0)
    sign = Condition(event.having([tree.Node("real", value="gap"), line]))
    edges = [line.value + way * (1e-90 + abs(line.value) * 1e-12) for way in (-1, 1)]
    return distribution(
        of.belief(gap), label, role, lambda x: bool(sign.holds({"gap": x})), edges, caption
    )


def _edges(condition: Condition, name: str, law: Law) -> list[float]:
    """Just inside and just outside each place where it may change."""
    room = (law.places[-1] - law.places[0]) * 1e-9
    roots = [x for switch in condition.switches for x in switch.roots(name, {}, law.places)]
    return [x + way * room for x in roots[:20] for way in (-1, 1)]
