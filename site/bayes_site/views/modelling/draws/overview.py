"""What model.html says of a sampled posterior, before any question is asked."""

from contextlib import suppress
from functools import partial

from htpy import Node, div, p

from bayes_py import BayesError, Discrete
from bayes_py.errors import shorten
from bayes_py.models import tree
from bayes_py.models.posterior import Posterior
from bayes_py.numerics.estimates import Estimate
from bayes_py.work import Work, patiently
from bayes_site.state.field import Texts
from bayes_site.state.fields.questions import asked_mass
from bayes_site.text.language import _
from bayes_site.text.notation import percent
from bayes_site.views.markup import rich
from bayes_site.views.modelling.answers import most_probable, to_places, with_error
from bayes_site.views.modelling.draws.marginals import marginal
from bayes_site.views.modelling.draws.structure import structure
from bayes_site.views.modelling.suggestions import unknowns
from bayes_site.views.page import Report
from bayes_site.views.tables import Cell, table

_MOST_SENTENCES, _MOST_CHARTS = 3, 12


def numbers(of: Posterior) -> dict[str, tree.Node]:
    """The unknowns, and then each member of the groups."""
    program = of.program
    names = [*unknowns(of), *(x for x in program.groups if x in program.random and "`" not in x)]
    return {label: node for name in names for label, node in program.members_of(name).items()}


def overview(of: Posterior, texts: Texts) -> Work[tuple[Report, list[str]]]:
    """With the names of the unknowns that it has pictures of."""
    nodes, charts = numbers(of), list[Node]()
    names = list(nodes)[: min(len(unknowns(of)) or 4, _MOST_CHARTS)]
    masses = {name: asked_mass(texts, name) for name in nodes}
    for name in names:
        charts.append(
            (yield from patiently(partial(marginal, of, name, nodes[name], masses[name])))
        )
        yield 0.9
    shapes = yield from structure(of)
    rows: list[list[Cell]] = []
    for name, node in nodes.items():
        rows += _row(of, name, node, not rows)
        yield 0.95
    head = [_("Unknown"), _("Mean"), _("Standard deviation"), percent(0.025), percent(0.975)]
    caption = _("The unknowns, with the Monte Carlo error of each number")
    sentences = [_headline(of, x, nodes[x], masses[x]) for x in names[:_MOST_SENTENCES]]
    first = shapes[:1] or div(".pair")[charts[:2]]
    rest = div(".pair")[shapes[1:], charts if shapes else charts[2:]]
    working = [bool(rows) and div(".unknowns")[table(caption, head, rows)], rest]
    return Report(p[[[x, " "] for x in sentences]], first, working), names


def _headline(of: Posterior, name: str, node: tree.Node, mass: float) -> Node:
    with suppress(BayesError):
        if isinstance(belief := of.belief(node), Discrete):
            return most_probable(belief, shorten(name), 2)
        ends = [x for x in belief.interval(mass) if isinstance(x, Estimate)]
        low, high = (to_places(x, _sure_places(x)) for x in ends)
        return rich(
            "With probability {mass}, {name} is between {low} and {high}.",
            name=shorten(name),
            mass=percent(mass),
            low=low,
            high=high,
        )
    return None


def _sure_places(x: Estimate) -> int:
    """One short of the error's, so that a sentence needs no ±, unless that leaves one figure."""
    if not x.error:
        return 0
    return x.places - (abs(x) >= 10.0 ** (2 - x.places))


def _row(of: Posterior, name: str, node: tree.Node, is_first: bool) -> list[list[Cell]]:
    if node.levels or (node.op == "member" and node.args[0].levels):
        return []
    cells: list[Cell] = [shorten(name), "–", "–", "–", "–"]
    with suppress(BayesError):  # it may have no mean, or no spread
        belief = of.sampled.quantiles(node)
        cells[3:] = (with_error(x) for x in belief.interval() if isinstance(x, Estimate))
        for place, kind in enumerate(("mean", "sd"), 1):
            cells[place] = with_error(getattr(belief, kind), f"posterior-{kind}" * is_first)
    return [cells]
