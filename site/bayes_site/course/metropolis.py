"""Metropolis: sampling a Beta posterior, by machine and by hand."""

import random
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple, Self

from bayes_py import BayesError, Beta, Discrete, Flips
from bayes_py.inference.chains import Chain, Run, Walk
from bayes_py.inference.sampling import Posterior
from bayes_py.work import finish
from bayes_site.course import own_model
from bayes_site.course.beta import BetaModel
from bayes_site.course.common.model import Model, Step
from bayes_site.course.common.quantities import (
    Formula,
    Operation,
    Quantity,
    Real,
    from_log,
    given,
    product,
    total,
    within,
)
from bayes_site.state.field import Field
from bayes_site.state.fields.flips import FLIPS_OR_COUNTS, FlipsField
from bayes_site.state.fields.model_text import ModelText
from bayes_site.state.fields.simple import (
    Choice,
    Number,
    OptionalNumber,
    Seed,
    Shape,
    Steps,
    Text,
    Whole,
    bounded,
)
from bayes_site.state.fields.tables import cells_of
from bayes_site.state.inputs import Inputs, Refusal, blame
from bayes_site.text import notation
from bayes_site.text.formulas import tex
from bayes_site.text.language import N_, Verbatim, _
from bayes_site.text.names import renamable

MOST_DRAWS = 2_000_000
MOST_BY_HAND = 10
GRID_POINTS = 63

OF = Choice(
    "of",
    N_("Walk over"),
    "coin",
    {"coin": renamable("A coin", "Two outcomes"), "model": N_("Your own model")},
)
_COIN, _OWN = ("of", "coin"), ("of", "model")
A = Shape("a", N_("Prior a"), "2", when=_COIN)
B = Shape("b", N_("Prior b"), "2", when=_COIN)
DATA = FlipsField("data", FLIPS_OR_COUNTS, "498H 502T", has_buttons=False, when=_COIN)
SIZE = Number("size", N_("Step size"), "0.04", 1e-9, 10, slider=(0.001, 0.3, 0.001), when=_COIN)
START = OptionalNumber("start", N_("Start at θ"), "", 1e-9, 1 - 1e-9, hint=N_("mode"), when=_COIN)
MODEL = ModelText(
    "model",
    N_("The model"),
    Verbatim(
        "mu ~ Normal(0, 10)\nsigma ~ HalfNormal(5)\ny ~ Normal(mu, sigma)\n"
        "y = 4.1, 6.3, 3.2, 5.5, 7.9, 4.8"
    ),
    when=_OWN,
)
TABLE = replace(own_model.DATA, key="data2", when=_OWN)
_EACH = N_("One number for each unknown, in the model’s order. If it is empty, we choose.")
SIZES = Text("sizes", N_("Step size"), hint=_EACH, when=_OWN)
STARTS = Text("starts", N_("Start at"), hint=_EACH, when=_OWN)
STEPS = Steps("steps", N_("Steps"), "1000", 1, 1_000_000)
CHAINS = Whole("chains", N_("Chains"), "4", 1, 8)
SEED = Seed("seed", N_("Seed"), "1")
MAIN: list[Field[Any]] = [OF, DATA, MODEL, SIZE, SIZES, STARTS]
MORE: list[Field[Any]] = [A, B, TABLE, START, CHAINS, SEED]
FIELDS = [*MAIN, STEPS, *MORE]
PROPOSALS = Text("proposals", N_("Your own proposals"), "0.51 0.46")
UNIFORMS = Text("uniforms", N_("A random number from 0 to 1 for each"), "0.3 0.8")


def start_of(inputs: Inputs) -> Real:
    """The user's, or else the mode. A chain could stay on an infinite spike, so not there."""
    if (start := inputs[START]) is not None:
        return start
    exact = Beta(float(inputs[A]), float(inputs[B])).update(inputs[DATA].data)
    theta = exact.modes[0] if exact.modes and min(exact.a, exact.b) >= 1 else exact.mean
    return min(max(theta, 1e-15), 1 - 1e-15)


def check_length(inputs: Inputs) -> None:
    if inputs[STEPS] * inputs[CHAINS] > MOST_DRAWS:
        error = BayesError("All chains together can take {limit:,} steps.", limit=MOST_DRAWS)
        raise Refusal(STEPS, error)


def is_doubtful(walk: Walk, run: Run) -> bool:
    return walk.taken >= 100 and not (run.r_hat < 1.05 and run.ess >= 100)


def _begin(inputs: Inputs) -> Walk:
    check_length(inputs)
    posterior = Posterior(Beta(float(inputs[A]), float(inputs[B])), inputs[DATA].data)
    start, size = float(start_of(inputs)), float(inputs[SIZE])
    chains = [Chain(posterior.log_density, start, size) for _i in range(inputs[CHAINS])]
    return Walk(chains, inputs[STEPS], random.Random(inputs[SEED]))


@lru_cache(maxsize=1)
def _without_sampling(prior: Beta, flips: Flips) -> list[list[float]]:
    grid = Discrete.grid(prior, [i / (GRID_POINTS + 1) for i in range(1, GRID_POINTS + 1)])
    beliefs = prior.update(flips), grid.update(flips)
    return [[belief.mean, belief.sd, *belief.interval(0.95)] for belief in beliefs]


class Metropolis(BetaModel):
    """The exact posterior, and chains over it. `run` is theirs, once they have been summed up."""

    ending = ""
    run: Run

    def __init__(self, a: Real, b: Real, flips: Flips, walk: Walk, seed: int) -> None:
        super().__init__(a, b, flips)
        self.walk, self.seed = walk, seed
        self.sampled_mean = Quantity(
            "sampled-mean",
            None,
            None,
            lambda: self.run.mean,
            code="run.mean",
            style=within(self.posterior),
        )
        self.ess = Quantity("ess", None, None, lambda: self.run.ess, code="run.ess")
        self.r_hat = Quantity(
            "r-hat",
            None,
            None,
            lambda: self.run.r_hat,
            code="run.r_hat",
            style=lambda value, figures: notation.to_scale(value, 0.01),
        )

    @classmethod
    def of(cls, inputs: Inputs) -> Self:
        walk = finish(inputs.derive(_begin, FIELDS))  # kept, so that it carries on after Stop
        return cls(inputs[A], inputs[B], inputs[DATA].data, walk, inputs[SEED])

    @property
    def without_sampling(self) -> list[list[float]]:
        """The mean, standard deviation and 95% interval: exactly, and on a grid."""
        return _without_sampling(self.prior, self.data)

    @property
    def results(self) -> list[Quantity]:
        return [self.sampled_mean, self.ess, self.r_hat, self.mean, self.sd]

    @property
    def setup(self) -> list[str]:
        first = self.walk.chains[0]
        options = f"steps={self.walk.steps}, chains={len(self.walk.chains)}, seed={self.seed}"
        walking = f"step_size={first.step_size}, start={first.start}, warm_up=False"
        return [*super().setup, f"run = metropolis(prior, data, {options},\n{'':17}{walking})"]


class Move(NamedTuple):
    """One step by hand."""

    current: Quantity
    proposal: Quantity
    uniform: Quantity
    here: Quantity  # prior × likelihood, up to a constant
    there: Quantity
    ratio: Quantity
    chance: Quantity
    position: Quantity


class ByHand(Model):
    """A few steps, with proposals and random numbers that are given."""

    def __init__(self, exact: BetaModel, start: Real, tries: Sequence[tuple[Real, Real]]) -> None:
        self.exact, self._log_height = exact, Posterior(exact.prior, exact.data).log_density
        self.moves: list[Move] = []
        current = given(tex(r"\theta_0"), start)
        for place, (proposal, uniform) in enumerate(tries, 1):
            self.moves.append(self._move(place, current, proposal, uniform))
            current = self.moves[-1].position
        positions = [move.position for move in self.moves]
        self.mean = Quantity(
            "mean",
            tex(r"\bar\theta"),
            total(positions) / len(positions),
            label=_("Mean of the draws"),
        )

    @classmethod
    def of(cls, inputs: Inputs) -> Self:
        with blame(PROPOSALS):
            proposals = numbers_in(inputs[PROPOSALS], -10, 10)
            if len(proposals) > MOST_BY_HAND:
                raise BayesError("Take at most {limit} steps by hand.", limit=MOST_BY_HAND)
        with blame(UNIFORMS):
            uniforms = numbers_in(inputs[UNIFORMS], 0, 1)
            if len(uniforms) != len(proposals):
                raise BayesError("Give one random number for each proposal.")
        exact = BetaModel(inputs[A], inputs[B], inputs[DATA].data)
        return cls(exact, start_of(inputs), list(zip(proposals, uniforms, strict=True)))

    def kernel(self, theta: Quantity, heads: Formula, tails: Formula) -> Formula:
        """θ^heads (1 − θ)^tails, inside the range of θ."""
        powers = (Quantity("", None, x, style=None) for x in (heads, tails))
        chances = theta, Quantity("", None, 1 - theta, style=None)
        return product(chance**power for chance, power in zip(chances, powers, strict=True))

    def _height(self, name: str, theta: Quantity, label: str) -> Quantity:
        formula: Formula = given(None, 0)
        if 0 < theta.value < 1:
            formula = self.kernel(theta, self.exact.a - 1, self.exact.b - 1)
        log_height, symbol = self._log_height(theta.value), tex("f(<x>)", x=theta.symbol or "")
        return from_log(name, symbol, formula, lambda: log_height, notation.magnitude, label=label)

    def _move(self, place: int, current: Quantity, proposed: Real, drawn: Real) -> Move:
        proposal, uniform = given(tex("x_{<i>}", i=place), proposed), given(tex("u"), drawn)
        here = self._height("here", current, _("Height at the current θ"))
        there = self._height("there", proposal, _("Height at the proposal"))
        log_ratio = self._log_height(proposal.value) - self._log_height(current.value)
        ratio = from_log(
            "ratio", tex("r"), there / here, lambda: log_ratio, notation.magnitude, label=_("Ratio")
        )
        chance = from_log(
            "chance",
            tex(r"\alpha"),
            Operation("min", 1, ratio),
            lambda: min(log_ratio, 0),
            label=_("Probability of moving"),
        )
        moves = uniform.evaluate({}) < chance.evaluate({})
        position = Quantity(
            "position",
            tex(r"\theta_{<i>}", i=place),
            Operation("if below", uniform, chance, proposal, current),
            (proposal if moves else current).value,
            label=_("θ after the step"),
            style=None,
        )
        return Move(current, proposal, uniform, here, there, ratio, chance, position)

    @property
    def steps(self) -> list[Step]:
        first = _(
            "The height f is prior × likelihood, up to a constant. It is 0 outside the range of θ."
        )
        steps = [Step(first, [self.exact.a, self.exact.b])]
        for move in self.moves:
            values = {"proposal": move.proposal.shown(), "u": move.uniform.shown()}
            if move.position.value == move.proposal.value:
                outcome = _("The random number {u} is below that, so the chain moves.", **values)
            else:
                outcome = _(
                    "The random number {u} is not below that, so the chain stays.", **values
                )
            steps += [
                Step(
                    _(
                        "The chain now proposes {proposal}. Find the probability of moving.",
                        **values,
                    ),
                    [move.here, move.there, move.ratio, move.chance],
                ),
                Step(outcome, [move.position]),
            ]
        why = _("Each step gives one draw, whether the chain moved or stayed.")
        return [*steps, Step(why, [self.mean])] if self.moves[1:] else steps

    @property
    def results(self) -> list[Quantity]:
        return [self.mean]


def numbers_in(text: str, low: float, high: float) -> list[Fraction]:
    return [bounded(word, low, high) for word in cells_of(text) or [""]]
