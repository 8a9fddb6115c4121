"""The worked solution of a model: prior × likelihood, with the user's own numbers."""

from collections.abc import Callable
from functools import reduce

from htpy import Node

from bayes_py import BayesError
from bayes_py.models import tree
from bayes_py.models.conjugates import recognised
from bayes_py.models.families import FAMILIES
from bayes_py.models.law import Law
from bayes_py.models.posterior import Posterior
from bayes_py.models.program import Variable
from bayes_py.models.simulation import seen_rows
from bayes_py.work import Work, patiently
from bayes_site.course.common.model import Step
from bayes_site.text.formulas import Math, equation, math, tex
from bayes_site.text.language import _
from bayes_site.text.notation import magnitude, number
from bayes_site.views.equations import solution
from bayes_site.views.modelling.building import solved
from bayes_site.views.modelling.typeset import applied, distributed, joined, name, product, typeset
from bayes_site.views.modelling.words import is_censored
from bayes_site.views.page import Scene

_MOST_TERMS = 5

# Each takes the value, and then its family's parameters, all fit to be raised to a power.
_DENSITIES: dict[str, Callable[..., Math]] = {
    "Bernoulli": lambda x, p: tex("{<p>}^{<x>} (1 - <p>)^{1 - <x>}", x=x, p=p),
    "Binomial": lambda x, n, p: tex(
        r"{<n> \choose <x>} {<p>}^{<x>} (1 - <p>)^{<n> - <x>}", x=x, n=n, p=p
    ),
    "Poisson": lambda x, r: tex(r"\frac{{<r>}^{<x>} e^{-<r>}}{<x>!}", x=x, r=r),
    "Geometric": lambda x, p: tex("(1 - <p>)^{<x> - 1} <p>", x=x, p=p),
    "NegativeBinomial": lambda x, r, p: tex(
        r"{<x> + <r> - 1 \choose <x>} {<p>}^{<r>} (1 - <p>)^{<x>}", x=x, r=r, p=p
    ),
    "Hypergeometric": lambda x, t, m, d: tex(
        r"\frac{{<m> \choose <x>} {<t> - <m> \choose <d> - <x>}}{{<t> \choose <d>}}",
        x=x,
        t=t,
        m=m,
        d=d,
    ),
    "Normal": lambda x, m, s: tex(
        r"\frac{1}{<s> \sqrt{2\pi}} \exp\left(-\frac{(<x> - <m>)^2}{2 \cdot {<s>}^2}\right)",
        x=x,
        m=m,
        s=s,
    ),
    "Cauchy": lambda x, m, s: tex(r"\frac{<s>}{\pi ({<s>}^2 + (<x> - <m>)^2)}", x=x, m=m, s=s),
    "Uniform": lambda x, a, b: tex(r"\frac{[<a> \le <x> \le <b>]}{<b> - <a>}", x=x, a=a, b=b),
    "Beta": lambda x, a, b: tex(
        r"\frac{{<x>}^{<a> - 1} (1 - <x>)^{<b> - 1}}{B(<ab>)}", x=x, a=a, b=b, ab=joined([a, b])
    ),
    "Exponential": lambda x, r: tex(r"<r> \cdot e^{-<r> \cdot <x>}", x=x, r=r),
    "Gamma": lambda x, a, r: tex(
        r"\frac{{<r>}^{<a>}}{\Gamma(<a>)} {<x>}^{<a> - 1} e^{-<r> \cdot <x>}", x=x, a=a, r=r
    ),
    "InverseGamma": lambda x, a, s: tex(
        r"\frac{{<s>}^{<a>}}{\Gamma(<a>)} {<x>}^{-<a> - 1} e^{-<s> / <x>}", x=x, a=a, s=s
    ),
    "Pareto": lambda x, m, a: tex(
        r"\frac{<a> \cdot {<m>}^{<a>}}{{<x>}^{<a> + 1}} [<x> \ge <m>]", x=x, m=m, a=a
    ),
}


def _density(variable: Variable, x: tree.Node, row: int = 0) -> Math:
    """As a formula where there is a short one, and otherwise by its name."""
    recipe = variable.recipe
    if recipe.family in _DENSITIES and recipe.parameters:
        nodes = [node.in_row(row) for node in recipe.arguments]
        if list(recipe.form) != list(FAMILIES[recipe.family].parameters):
            is_known = not (variable.parents or variable.columns)
            nodes = list(map(tree.constant, recipe.parameters({}))) if is_known else []
        if nodes:
            return _DENSITIES[recipe.family](*(typeset(node, 9) for node in [x, *nodes]))
    call = variable.statement.node
    if (
        recipe.family == "Discrete"
        and len(call.args) == 1
        and len(recipe.marks) == len(recipe.arguments) == 2
    ):
        low, high = (typeset(node.in_row(row), 9) for node in recipe.marks)
        return tex(r"\frac{[<a> \le <x> \le <b>]}{<b> - <a> + 1}", x=typeset(x), a=low, b=high)
    inner = tex(r"<x> \mid <given>", x=typeset(x), given=joined(list(map(typeset, call.args))))
    return applied(recipe.family, [inner if call.args else typeset(x)])


def _chain(left: Math, factors: list[Math]) -> list[Math]:
    """An equation that can wrap between its factors."""
    if len(factors) > _MOST_TERMS:
        factors = [*factors[: _MOST_TERMS - 1], tex(r"\cdots")]
    return [
        *equation(left, factors[0] if factors else 1.0),
        *(tex(r"{}\times <x>", x=x) for x in factors[1:]),
    ]


def worked(scene: Scene) -> Work[Node]:
    of = yield from solved(scene.inputs)
    return (yield from patiently(lambda: _worked(of)))


def _worked(of: Posterior) -> Node:
    if not (names := [x for x in of.informed if not is_censored(of, x)]):
        return solution([Step(_("With no data, the posterior is the prior."))])
    variables = [of.program.variables[x] for x in names]
    theta = joined([name(x.replace("`", " ")) for x in names])
    priors = [
        _density(x, member, row)
        for x in variables
        for row, member in enumerate(list(of.program.members_of(x.name).values())[:_MOST_TERMS])
    ]
    fits = [
        _density(variable, tree.constant(x), row)
        for variable in of.program.observed
        for row, x in seen_rows(variable, 10**9)[: _MOST_TERMS + 1]
    ]
    for node in of.program.conditions:
        holds = typeset(node.in_row(0) if node.has("member") else node)
        is_plain = node.variables <= set(names)
        fits.append(
            tex("[<x>]", x=holds) if is_plain else tex(r"P(<x> \mid <t>)", x=holds, t=theta)
        )
    both = tex(r"f(<t>) \, f(D \mid <t>)", t=theta)
    steps = [
        Step(
            _(
                "Write down the prior. Here f is a probability or a density, D is the data, and "
                "square brackets are 1 if what they hold is true and otherwise 0."
            ),
            [_chain(tex("f(<t>)", t=theta), priors)],
        ),
        Step(
            _("The likelihood has one factor for each observation."),
            [_chain(tex(r"f(D \mid <t>)", t=theta), fits)],
        ),
        Step(_("Multiply the prior by the likelihood."), [_chain(both, [*priors, *fits])]),
        *_scaling(of, variables, both, theta),
    ]
    return solution(steps)


def _scaling(of: Posterior, variables: list[Variable], both: Math, theta: Math) -> list[Step]:
    if of.is_sampled:
        why = _(
            "The posterior is this product, scaled to add up to one. With several unknowns that "
            "sum "
            "seldom has a formula. But random walks can visit each place in proportion to the "
            "product, "
            "and their draws answer the questions."
        )
        return [Step(why, [[tex(r"f(<t> \mid D) \propto <f>", t=theta, f=both)]])]
    total = both
    for variable in reversed(variables):
        symbol = name(variable.name.replace("`", " "))
        total = (
            tex(r"\sum_{<t>} <f>", t=symbol, f=total)
            if variable.is_discrete
            else tex(r"\int <f> \, d<t>", t=symbol, f=total)
        )
    log_total = of.solution.log_evidence
    why = _("Add that up over all the values of the unknown, to get the evidence.")
    try:
        log_total = of.log_evidence
    except BayesError:
        why = _(
            "Add that up over all the values of the unknown. With an improper prior, this total is "
            "not a probability."
        )
    evidence, terms = magnitude(log_total, 6), _terms(of, variables)
    after = equation(tex(r"f(<t> \mid D)", t=theta), tex(r"\frac{<a>}{<b>}", a=both, b=evidence))
    steps = [
        Step(why, [equation(tex("f(D)"), total, *terms, evidence)]),
        Step(_("Divide by it, so that the posterior adds up to one."), [after]),
    ]
    belief = of.belief(variables[0].node) if len(variables) == 1 else None
    if isinstance(belief, Law) and (named := recognised(belief)):
        family = applied(named.family, [math(number(x, 7)) for x in named.parameters])
        line = distributed(tex(r"<t> \mid D", t=theta), family)
        steps.append(Step(_("The product has the form of a known distribution."), [[line]]))
    return steps


def _terms(of: Posterior, variables: list[Variable]) -> list[Math]:
    """Each prior times its likelihood, if there are only a few."""
    if len(variables) > 1 or not variables[0].is_discrete:
        return []
    label = variables[0].name
    prior, factors = (
        of.prior.solution.steps[label].distribution({}),
        of.solution.steps[label].factors,
    )
    if len(prior.outcomes) > _MOST_TERMS + 1 or not all(x.parents for x in of.program.observed):
        return []
    terms = [
        product(
            [math(magnitude(log_p)), math(magnitude(sum(f.log_value({label: x}) for f in factors)))]
        )
        for x, log_p in prior.outcomes.items()
    ]
    return [reduce(lambda a, b: tex("<a> + <b>", a=a, b=b), terms)]
