"""What every model offers."""

import math
import re
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple, Self

import bayes_py
from bayes_py.beliefs.base import Scalar
from bayes_site.course.common.quantities import Formula, Quantity, as_width, from_log, within
from bayes_site.course.common.writing import derivation
from bayes_site.state.fields.questions import asked_mass
from bayes_site.state.inputs import Inputs
from bayes_site.text.formulas import Math, tex
from bayes_site.text.language import _
from bayes_site.text.notation import Shown, belief_name, chance

ASTONISHING = math.log(0.001)
Derivation = Formula | Callable[[], Formula | None] | None


class Step(NamedTuple):
    """One step of a worked solution. A line is a quantity to derive, or any other mathematics."""

    text: str
    lines: Sequence[Quantity | list[Math]] = ()

    @property
    def equations(self) -> list[list[Math]]:
        return [derivation(line) if isinstance(line, Quantity) else line for line in self.lines]


class Model:
    """Inputs, and the quantities that follow from them."""

    ending = ""  # Python that draws or tabulates, after the results are printed
    asked: Sequence[str] = ("mean(theta)", "sd(theta)")  # of its notation, to give its answer
    prior: Any
    data: Any

    @classmethod
    def of(cls, inputs: Inputs) -> Self:
        raise NotImplementedError

    @property
    def steps(self) -> list[Step]:
        """The derivation, in the order in which a student would work it."""
        raise NotImplementedError

    @property
    def results(self) -> list[Quantity]:
        """What the page answers with."""
        raise NotImplementedError

    @property
    def setup(self) -> list[str]:
        """Python that makes the names that the results' code uses."""
        return [
            f"prior = {self.prior!r}",
            f"data = {self.data!r}",
            "posterior = prior.update(data)",
        ]

    def notation(self, inputs: Inputs) -> list[str]:
        """The same problem, as the lines of a model."""
        raise NotImplementedError

    @property
    def quantities(self) -> list[Quantity]:
        lines = [line for step in self.steps for line in step.lines if isinstance(line, Quantity)]
        return list(dict.fromkeys([*lines, *self.results]))

    @property
    def program(self) -> str:
        """Python that reproduces the results."""
        prints = [f'print("{result.name}", {result.code})' for result in self.results]
        body = "\n".join(filter(None, [*self.setup, *prints, self.ending]))
        called = set(re.findall(r"(\w+)[(.]", body))
        names = ", ".join(name for name in bayes_py.__all__ if name in called)
        return f"from bayes_py import {names}\n\n{body}\n"


class Update(Model):
    """A prior and its data, with what is said of any posterior about one number."""

    symbol = "θ"
    unknown = "theta"  # in the notation
    mass = 0.95  # of the interval in the answer
    belief_code = "posterior"
    ending = "plot_update(prior, data)"
    mean: Quantity
    sd: Quantity

    def __init__(self, prior: Any, data: Any) -> None:
        self.prior, self.data = prior, data
        self.posterior = prior.update(data)

    @property
    def belief(self) -> Scalar:
        """The belief about the number that the page asks of."""
        belief: Scalar = self.posterior
        return belief

    def mean_by(self, symbol: Math, formula: Derivation) -> Quantity:
        return Quantity(
            "posterior-mean",
            symbol,
            formula,
            lambda: self.belief.mean,
            label=_("Posterior mean"),
            code=f"{self.belief_code}.mean",
            style=within(self.belief),
        )

    def sd_by(self, symbol: Math, formula: Derivation) -> Quantity:
        return Quantity(
            "posterior-sd",
            symbol,
            formula,
            lambda: self.belief.sd,
            label=_("Posterior standard deviation"),
            code=f"{self.belief_code}.sd",
            style=as_width,
        )

    @cached_property
    def ends(self) -> tuple[Quantity, Quantity]:
        return interval_ends(self.belief, self.belief_code, mass=self.mass)

    def as_asked(self, inputs: Inputs) -> Self:
        """With the interval that the page's questions ask for."""
        own = inputs.texts.get("symbol", "").strip()
        self.mass = asked_mass(inputs.texts, self.unknown, self.symbol, own or self.symbol)
        return self

    @property
    def interval(self) -> tuple[float, float]:
        return self.ends[0].value, self.ends[1].value

    def evidence_as(self, show: Callable[[float, int], Shown]) -> Quantity:
        code = "math.exp(prior.log_evidence(data))"
        log_evidence = self.prior.log_evidence
        return from_log(
            "evidence", tex("P(D)"), None, lambda: log_evidence(self.data), show, code=code
        )

    @property
    def surprise(self) -> Shown | None:
        """The probability of data so extreme, if the prior could hardly have produced it."""
        log_p = bayes_py.log_p_value(self.prior, self.data)
        return chance(log_p, 2).named("surprise") if log_p < ASTONISHING else None

    @property
    def results(self) -> list[Quantity]:
        return [self.mean, self.sd, *self.ends]

    def conjugate_steps(
        self, before: Math, likelihood: Step, after: Math, rule: Sequence[Quantity]
    ) -> list[Step]:
        """The steps of any update within a family. `before` and `after` are its two densities."""
        prior, posterior = belief_name(self.prior), belief_name(self.posterior)
        first = _("Write the density of the prior, {prior}, up to a constant.", prior=prior)
        found = _(
            "That is the shape of {posterior}, so this is the posterior.", posterior=posterior
        )
        return [
            Step(first, [[before]]),
            likelihood,
            Step(_("Multiply the prior by the likelihood: the exponents add."), [[after]]),
            Step(found, rule),
            Step(
                _("Its mean and standard deviation follow from its parameters."),
                [self.mean, self.sd],
            ),
        ]


def interval_ends(
    belief: Scalar,
    code: str,
    formulas: tuple[Derivation, Derivation] = (None, None),
    mass: float = 0.95,
) -> tuple[Quantity, Quantity]:
    """Of the equal-tailed interval. Only practice shows their labels, and it keeps to 95%."""
    tail = round((1 - mass) / 2, 15)

    def end(name: str, symbol: Math, label: str, p: float, formula: Derivation) -> Quantity:
        return Quantity(
            name,
            symbol,
            formula,
            lambda: belief.quantile(p),
            label=label,
            code=f"{code}.quantile({p})",
            style=within(belief),
        )

    return (
        end("interval-low", tex("L"), _("Lower end of the 95% interval"), tail, formulas[0]),
        end("interval-high", tex("U"), _("Upper end of the 95% interval"), 1 - tail, formulas[1]),
    )


def rough_interval(mean: Quantity, sd: Quantity) -> tuple[Quantity, Quantity, Step]:
    """The 95% interval of a posterior that is nearly normal, as it is worked by hand."""
    low = Quantity(
        "low", tex("L"), mean - 2 * sd, label=_("Two standard deviations below the mean")
    )
    high = Quantity(
        "high", tex("U"), mean + 2 * sd, label=_("Two standard deviations above the mean")
    )
    why = _("A nearly normal posterior has about 95% of its mass within two standard deviations.")
    return low, high, Step(why, [low, high])
