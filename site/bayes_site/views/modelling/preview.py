"""The shape of a line that is about to be added."""

from contextlib import suppress

from htpy import Node, p

from bayes_py import BayesError
from bayes_py.models.model import Model
from bayes_py.models.parse import parse_model
from bayes_site.text.language import _, explain
from bayes_site.views.modelling.pictures import distribution
from bayes_site.views.modelling.words import described


def preview(line: str) -> Node:
    try:
        if _names_others(line):
            return p(".message")[_("Its shape depends on the other lines.")]
        of = Model(line[:500]).solved()
        variable = next(iter(of.program.variables.values()))
        shape = distribution(of.belief(variable.node), variable.name, "prior")
    except BayesError as error:
        return p(".message")[explain(error)]
    hint = _("Change its name and its numbers. A number may also be the name of an unknown.")
    return [p(".message")[described(variable, line), " ", hint], shape]


def _names_others(line: str) -> bool:
    with suppress(BayesError):
        for statement in parse_model(line):
            names = {node.value for node in statement.node.walk() if node.op == "name"}
            if statement.per:
                return True
            return bool(names - {statement.name, "inf", "pi"}) and not statement.node.has("=")
    return False
