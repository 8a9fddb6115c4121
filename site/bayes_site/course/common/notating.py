"""Pieces of a problem in the model notation."""

from collections.abc import Iterable, Mapping
from typing import Any

from bayes_py import Flips
from bayes_site.state.fields.simple import Whole
from bayes_site.state.inputs import Inputs
from bayes_site.text.names import renamable

MOST_LISTED = 60  # observations, beyond which their summary stands for them
FLIPS_AHEAD = Whole("m", renamable("Flips to predict", "Observations to predict"), "10", 1, 1000)


def literal(x: Any) -> str:
    if isinstance(x, str):
        return '"' + " ".join(x.replace('"', "'").split()) + '"'
    return f"{float(x):.15g}"


def literals(values: Iterable[Any]) -> str:
    return ", ".join(map(literal, values))


def mapping(entries: Mapping[Any, Any]) -> str:
    return "{" + ", ".join(f"{literal(key)}: {literal(x)}" for key, x in entries.items()) + "}"


def coin_lines(flips: Flips, inputs: Inputs) -> list[str]:
    """All but the prior of theta. A few flips are listed, so that the evidence is the page's."""
    lines = [f"heads ~ Binomial({flips.n}, theta)", f"heads = {flips.heads}"]
    if flips.sequence is not None and flips.n <= MOST_LISTED:
        seen = literals(face == "H" for face in flips.sequence)
        lines = ["flip ~ Bernoulli(theta)", f"flip = {seen}"]
    ahead = (
        [f"more ~ Binomial({inputs[FLIPS_AHEAD]}, theta)"]
        if FLIPS_AHEAD.key in inputs.texts
        else []
    )
    return [*(lines if flips.n else ()), "next ~ Bernoulli(theta)", *ahead, "θ = theta"]
