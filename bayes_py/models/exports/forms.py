"""A family's usual arguments, as formulas of those that were named in their place."""

from collections.abc import Mapping

from bayes_py.models.families import FAMILIES
from bayes_py.models.parse import parse_question
from bayes_py.models.tree import Node

_RATE = "(mode + sqrt(mode^2 + 4 * sd^2)) / (2 * sd^2)"
# A form that is not here only gives the usual arguments other names. V is the variance.
_FORMULAS = {
    "Geometric mean": "1 / mean",
    "NegativeBinomial mean V": "mean^2 / (V - mean), mean / V",
    "NegativeBinomial r mean": "r, r / (r + mean)",
    "Normal mean variance": "mean, sqrt(variance)",
    "Normal mean precision": "mean, 1 / sqrt(precision)",
    "StudentT nu centre sd": "nu, centre, sd * sqrt(1 - 2 / nu)",
    "StudentT nu mean sd": "nu, mean, sd * sqrt(1 - 2 / nu)",
    "Beta mean V": "mean * (mean * (1 - mean) / V - 1), (1 - mean) * (mean * (1 - mean) / V - 1)",
    "Beta mean strength": "mean * strength, (1 - mean) * strength",
    "Beta mode strength": "1 + mode * (strength - 2), 1 + (1 - mode) * (strength - 2)",
    "Exponential mean": "1 / mean",
    "Exponential scale": "1 / scale",
    "Gamma mean V": "mean^2 / V, mean / V",
    "Gamma shape scale": "shape, 1 / scale",
    "Gamma shape mean": "shape, shape / mean",
    "Gamma mode sd": f"1 + mode * {_RATE}, {_RATE}",
    "InverseGamma mean V": "mean^2 / V + 2, mean * (mean^2 / V + 1)",
    "LogNormal mean V": "log(mean) - log(1 + V / mean^2) / 2, sqrt(log(1 + V / mean^2))",
    "HalfNormal variance": "sqrt(variance)",
    "HalfNormal precision": "1 / sqrt(precision)",
}
_VARIANCES = {"sd": "sd^2", "variance": "variance", "precision": "(1 / precision)"}
_FORMS = {
    form.replace(" V", f" {spread}"): text.replace("V", variance)
    for form, text in _FORMULAS.items()
    for spread, variance in _VARIANCES.items()
}


def usual(family: str, named: Mapping[str, Node]) -> list[Node]:
    def filled(node: Node) -> Node:
        if node.op == "name":
            return named[node.value]
        args = list(map(filled, node.args))
        return Node(node.value, args) if node.op == "call" else node.having(args)

    if text := _FORMS.get(" ".join([family, *named])):
        return list(map(filled, parse_question(f"[{text}]").args))
    return list(named.values())


def allowed(family: str, name: str) -> tuple[float, float]:
    """The ends outside which this argument makes no distribution."""
    inf = float("inf")
    if domain := FAMILIES[family].parameters.get(name):
        return -inf if domain.holds(-1) else 0, inf if domain.holds(2) else 1
    if name == "mode" or (name in ("mean", "mu") and family in ("Normal", "StudentT")):
        return -inf, inf
    if name == "mean":
        return family == "Geometric", 1 if family == "Beta" else inf
    return 0, inf
