"""The steps that every update within one family takes."""

from collections.abc import Sequence
from typing import Any

from bayes_site.formulas import Math
from bayes_site.language import _
from bayes_site.notation import belief_name
from bayes_site.solutions import Step


def conjugate_steps(
    prior: Any,
    posterior: Any,
    before: Math,
    likelihood: Step,
    after: Math,
    rule: Sequence[list[Math]],
    moments: Sequence[list[Math]],
) -> list[Step]:
    """`before` and `after` are the two densities, up to a constant."""
    first = _(
        "Write the density of the prior, {prior}, up to a constant.", prior=belief_name(prior)
    )
    found = _(
        "That is the shape of {posterior}, so this is the posterior.",
        posterior=belief_name(posterior),
    )
    return [
        Step(first, [[before]]),
        likelihood,
        Step(_("Multiply the prior by the likelihood: the exponents add."), [[after]]),
        Step(found, rule),
        Step(_("Its mean and standard deviation follow from its parameters."), moments),
    ]
