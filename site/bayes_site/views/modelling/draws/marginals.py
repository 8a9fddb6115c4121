"""One unknown's prior and posterior, with the others averaged out."""

from collections.abc import Callable
from contextlib import suppress

from htpy import Node, p

from bayes_py import BayesError, Discrete
from bayes_py.distributions.made import Truncated
from bayes_py.distributions.weighted import Unbounded
from bayes_py.errors import shorten
from bayes_py.models import tree
from bayes_py.models.posterior import Posterior
from bayes_py.models.sampled.space import implied_ends
from bayes_py.montecarlo.drawn import Drawn
from bayes_py.numerics.logs import exp
from bayes_site.text.language import _, explain
from bayes_site.text.notation import number, percent
from bayes_site.views.charts.marks import Line, Mark
from bayes_site.views.charts.scales import Scale
from bayes_site.views.charts.svg import chart
from bayes_site.views.modelling.pictures import distribution, headroom, padded, shaded
from bayes_site.views.modelling.update import update_chart


def _prior(of: Posterior, name: str, node: tree.Node) -> Callable[[float], float] | None:
    """Its density, unless it is improper."""
    program = of.program
    variable = program.variables.get(node.args[0].value if node.op == "member" else name)
    with suppress(BayesError):
        if not variable or variable.parents or variable.columns:
            return of.prior.sampled.quantiles(node).pdf
        prior = variable.recipe.make({})
        if isinstance(prior, Unbounded):
            return None
        if ends := implied_ends(program.variables.values()).get(variable.name):
            prior = Truncated(prior, [ends])
        return lambda x: min(exp(prior.log_density(round(x) if prior.is_discrete else x)), 1e300)
    return None


def marginal(of: Posterior, name: str, node: tree.Node, mass: float) -> Node:
    try:
        belief, label = of.belief(node), shorten(name)
        if isinstance(belief, Discrete):
            is_member = node.op == "member"
            return (
                distribution(belief, label, "posterior")
                if is_member
                else update_chart(of, name, mass, False)
            )
        assert isinstance(belief, Drawn)
        start, stop = belief.interval(mass)
    except BayesError as error:
        return p(".no-answer")[shorten(name), ": ", explain(error)]
    if node.has("if"):  # a mixture of points and curves
        return _cumulative(belief, label)
    x, is_informed = (
        padded(*belief.view, belief.support, 0.2),
        bool(node.variables & {*of.informed}),
    )
    points = sorted([*belief.outline, *((a, belief.pdf(a)) for a in (start, stop))])
    role, title = ("posterior", _("Posterior")) if is_informed else ("prior", _("Prior"))
    marks: list[Mark] = shaded(points, lambda a: start <= a <= stop, role)
    notes, top = [_("The {mass} interval is shaded.", mass=percent(mass))], headroom(points, x)
    if prior := is_informed and _prior(of, name, node):
        places = (x.low + (x.high - x.low) * i / 60 for i in (0.01, *range(1, 60), 59.99))
        marks.append(before := Line([(a, prior(a)) for a in places], "prior", _("Prior")))
        top = min(max(top, headroom(before.points, x)), 3 * top)
    elif is_informed:
        notes.append(_("The prior is improper, so it is not drawn."))
    description = _(
        "{label}: from about {low} to {high}.",
        label=label,
        low=number(start, 2),
        high=number(stop, 2),
    )
    marks.append(Line(points, role, title))
    y = Scale(0, 1.12 * top or 1)
    return chart(marks, description, label, _("Density"), x, y, " ".join(notes), size="low")


def _cumulative(belief: Drawn, label: str) -> Node:
    points = [(belief.at(i / 200), i / 200) for i in range(1, 200)]
    height = _("Probability of at most this")
    return chart([Line(points, "posterior")], f"{label}: {height}", label, height, size="low")
