"""A model said back, line by line, so that a mixed-up parameter is plain to see."""

import math
from contextlib import suppress

from htpy import Node, code, li, p, ul

from bayes_py import BayesError
from bayes_py.distributions.weighted import Unbounded
from bayes_py.errors import shorten
from bayes_py.models import tree
from bayes_py.models.families import FAMILIES
from bayes_py.models.posterior import Posterior
from bayes_py.models.program import Variable
from bayes_py.models.tree import Statement
from bayes_site.text.formulas import tex
from bayes_site.text.language import N_, _, ngettext
from bayes_site.text.notation import number
from bayes_site.views.equations import display
from bayes_site.views.markup import rich
from bayes_site.views.modelling.typeset import distributed, name, typeset

# Each finishes "It is …", and is filled with its family's parameters.
_MEANINGS = {
    "Bernoulli": N_("1 with probability {p}, and otherwise 0"),
    "Binomial": N_("the number of successes in {n} trials, each with the chance {p}"),
    "Poisson": N_("a count of events, of which {rate} are expected"),
    "Geometric": N_(
        "the number of trials up to and including the first success, each with the chance {p}"
    ),
    "NegativeBinomial": N_(
        "the number of failures before {r} successes, each trial with the chance {p}"
    ),
    "Hypergeometric": N_(
        "the number of marked ones among {drawn} drawn from {total}, of which {marked} are marked"
    ),
    "Normal": N_("normal around {mean}, with standard deviation {sd}"),
    "StudentT": N_("bell-shaped around {centre}, with scale {scale} and {nu} degrees of freedom"),
    "Cauchy": N_("bell-shaped around {centre}, with scale {scale} and very heavy tails"),
    "Uniform": N_("equally likely to be anywhere from {low} to {high}"),
    "Triangular": N_("between {low} and {high}, and most likely near {mode}"),
    "Beta": N_("between 0 and 1, where a = {a} pulls it up and b = {b} pulls it down"),
    "Exponential": N_("the wait for an event that comes at the rate {rate}"),
    "Gamma": N_("positive, with shape {shape} and rate {rate}"),
    "InverseGamma": N_("positive, with shape {shape} and scale {scale}"),
    "LogNormal": N_(
        "positive, and its logarithm is normal around {mu} with standard deviation {sigma}"
    ),
    "HalfNormal": N_("the size of a normal value around 0 whose standard deviation is {sd}"),
    "HalfCauchy": N_("positive, with median {scale} and a very heavy tail"),
    "Pareto": N_("at least {minimum}, with a tail that falls as the power {shape}"),
    "Weibull": N_("a lifetime with shape {shape} and scale {scale}"),
    "Discrete": N_("one of the listed values, each as probable as its weight"),
    "Density": N_("spread in proportion to your formula"),
    "Flat": N_("equally likely to be anywhere in its range"),
    "Truncated": N_("distributed as the inner distribution is, but only between the two ends"),
    "Mixture": N_("drawn from one of the parts, chosen by their weights"),
}


def is_censored(of: Posterior, name: str) -> bool:
    if of.is_sampled:
        program = of.program
        is_leaf = not any(name in x.parents for x in program.variables.values())
        return (
            is_leaf
            and bool(program.variables[name].parents)
            and any(name in x.variables for x in program.conditions)
        )
    step = of.solution.steps.get(name)
    return name in of.solution.censored or bool(step and step.condition and step.variable.parents)


def said_back(of: Posterior, text: str) -> Node:
    return ul(".said")[[li[_formula(x), p[_sentences(of, x, text)]] for x in of.statements]]


def _formula(statement: Statement) -> Node:
    right = typeset(statement.node)
    if statement.kind == "given":
        return display([right])
    left = name(statement.name)
    if statement.per:
        left = tex("<a>[<b>]", a=left, b=typeset(statement.per))
    if statement.kind == "~":
        return display([distributed(left, right)])
    return display([tex("<x> = <d>", x=left, d=right)])


def _sentences(of: Posterior, statement: Statement, text: str) -> Node:
    program, label = of.program, code[shorten(statement.name)]
    variable = program.variables.get(statement.name)
    if statement.kind == "given":
        return _("This is known to hold, and so counts as data.")
    if statement.kind == "=":
        if variable and variable.observed:
            return ngettext(
                "This is the data: {n} value.",
                "This is the data: {n} values.",
                len(variable.observed),
            )
        if program.value_of(statement.name).variables:
            return rich("{name} is worked out from the unknowns.", name=label)
        if statement.name in program.unused:
            return rich("{name} is known, but no other line uses it.", name=label)
        return rich("{name} is known.", name=label)
    if not variable:  # a mixture of points and curves
        return _("It is {what}.", what=_(_MEANINGS["Mixture"]))
    if variable.observed is not None:
        role = rich("{name} was observed, so this line is the likelihood.", name=label)
    elif is_censored(of, variable.name):
        role = rich("{name} is known only through a condition.", name=label)
    elif variable.groups:
        role = rich(
            "{name} is unknown for each of the {n} levels of {column}, and this is their prior.",
            name=label,
            n=variable.size,
            column=code[shorten(variable.groups.column)],
        )
    elif variable.parents and variable.name not in of.informed:
        role = rich("{name} has no data, so it is a prediction.", name=label)
    else:
        role = rich("{name} is unknown, and this is its prior.", name=label)
    return [role, " ", described(variable, text)]


def described(variable: Variable, text: str) -> Node:
    """What its distribution means, and its mean and spread if they are known numbers."""
    recipe, is_known = variable.recipe, not (variable.parents or variable.columns)
    usual = list(FAMILIES[recipe.family].parameters) if recipe.parameters else []
    if recipe.parameters and is_known:
        numbers = (number(x, 6).text for x in recipe.parameters({}))
        what: Node = rich(_MEANINGS[recipe.family], **dict(zip(usual, numbers, strict=True)))
    elif list(recipe.form) == usual:
        written = (_as_written(node, text) for node in recipe.written)
        what = rich(_MEANINGS[recipe.family], **dict(zip(usual, written, strict=True)))
    else:
        what = _as_written(variable.statement.node, text)
    return [rich("It is {what}.", what=what), " ", _moments(variable) if is_known else None]


def _as_written(node: tree.Node, text: str) -> Node:
    written = shorten(text[slice(*node.span)]) if node.span else "…"
    return written if node.op == "number" else code[written]


def _moments(variable: Variable) -> str:
    if variable.recipe.levels or variable.recipe.family == "Normal":
        return ""
    with suppress(BayesError):
        if isinstance(distribution := variable.recipe.make({}), Unbounded):
            return _("It is improper: its area is infinite.")
        if math.isfinite(distribution.mean):
            mean, sd = number(distribution.mean), number(distribution.sd)
            return _("Its mean is {mean}, and its standard deviation {sd}.", mean=mean, sd=sd)
        return _("It has no mean.")
    return ""
