"""Metropolis: sampling a posterior, beside the exact answer and a grid's."""

import math
import random
from itertools import islice

from htpy import Node, p

from bayes_py import BayesError, Beta, Discrete
from bayes_py.chains import Chain, Move, Run, Walk
from bayes_py.sampling import Posterior
from bayes_py.work import Work
from bayes_site.charts.sampling import histogram, trace
from bayes_site.fields.base import Inputs, Refusal, Texts
from bayes_site.fields.flips import FlipsField
from bayes_site.fields.simple import Number, Seed, Shape, Whole
from bayes_site.language import N_, _, rich
from bayes_site.notation import Shown, belief_name, estimate, magnitude, number, percent, to_scale
from bayes_site.page import Example, Page, Report
from bayes_site.parts.model import Model, mean_and_sd
from bayes_site.parts.python import as_python
from bayes_site.widgets import Cell, act_button, alert, buttons, table

MOST_DRAWS = 2_000_000
GRID_POINTS = 63


class Steps(Whole):
    def act(self, action: str, inputs: Inputs) -> Texts:
        restart = action == "restart" or (action == "play" and inputs[self] >= 100)
        steps = 1 if restart else inputs[self] + int(action.replace("play", "1"))
        return {self.key: str(int(min(steps, self.high)))}

    def draw(self, inputs: Inputs) -> Node:
        return [
            super().draw(inputs),
            buttons(
                act_button(_("From the start"), "restart"),
                act_button(_("One step"), "1"),
                self.play_button(inputs),
                act_button(f"+{number(10_000)}", "10000"),
            ),
        ]


class Start(Number):
    def read(self, texts: Texts) -> float:
        return super().read(texts) if texts[self.key].strip() else math.nan

    def draw(self, inputs: Inputs) -> Node:
        return [self.control(inputs, None, _("mode")), self.message(inputs)]


START = Start("start", N_("Start at θ"), "", 1e-9, 1 - 1e-9)
A = Shape("a", N_("Prior a"), "2")
B = Shape("b", N_("Prior b"), "2")
DATA = FlipsField("data", N_("Flips, or their counts"), "498H 502T")
SIZE = Number("size", N_("Step size"), "0.04", 1e-9, 10, slider=(0.001, 0.3, 0.001))
STEPS = Steps("steps", N_("Steps in each chain"), "1000", 1, 1_000_000)
CHAINS = Whole("chains", N_("Chains"), "4", 1, 8)
SEED = Seed("seed", N_("Seed"), "1")


def model(inputs: Inputs) -> Model:
    return Model(Beta(inputs[A], inputs[B]), inputs[DATA].data)


def start(inputs: Inputs) -> float:
    """The user's, or else the mode. A chain could stay on an infinite spike, so not there."""
    if not math.isnan(inputs[START]):
        return inputs[START]
    exact = model(inputs).posterior
    theta: float = exact.modes[0] if exact.modes and min(exact.a, exact.b) >= 1 else exact.mean
    return min(max(theta, 1e-15), 1 - 1e-15)


def begin(inputs: Inputs) -> Walk:
    problem, steps, chains = model(inputs), int(inputs[STEPS]), int(inputs[CHAINS])
    if steps * chains > MOST_DRAWS:
        error = BayesError("All chains together can take {limit:,} steps.", limit=MOST_DRAWS)
        raise Refusal(STEPS, error)
    log_density = Posterior(problem.prior, problem.data).log_density
    walkers = [Chain(log_density, start(inputs), inputs[SIZE]) for _i in range(chains)]
    return Walk(walkers, steps, random.Random(int(inputs[SEED])))


def compute(inputs: Inputs) -> Work[Report]:
    walk = inputs.derive(begin, PAGE.fields)  # kept, so that it carries on after Stop
    yield from walk.advance()
    return (yield from so_far(inputs))


def so_far(inputs: Inputs) -> Work[Report]:
    problem, walk = model(inputs), inputs.derive(begin, PAGE.fields)
    if not walk.taken:
        yield from islice(walk.advance(), 1)
    run, steps, first = (yield from walk.summary()), walk.taken, walk.chains[0]
    stopped = _(
        "You stopped after {taken} of {steps} steps in each chain. These are the draws so far.",
        taken=number(steps),
        steps=number(walk.steps),
    )
    exact = problem.posterior
    answer = rich(
        "The draws have mean {sampled}. The exact posterior is {posterior}, with mean {mean} and "
        "standard deviation {sd}.",
        sampled=estimate(exact, run.mean, 3).named("sampled-mean"),
        posterior=belief_name(exact),
        **mean_and_sd(exact, 3),
    )
    doubtful = steps >= 100 and not (run.r_hat < 1.05 and run.ess >= 100)
    warning = _("These chains have not mixed well. Take more steps, or try another step size.")
    draws = sorted(run.draws) if len(run.draws) < 50_000 else (yield from _sorted(run))
    return Report(
        [
            p[answer],
            steps < walk.steps and alert(p[stopped]),
            steps < 100 and p(".move")[narrate(first.move(steps - 1), steps)],
            doubtful and alert(p[warning]),
        ],
        [trace(walk.chains), histogram(draws, problem.prior, exact)],
        [diagnostics(run), three_answers(inputs, run, draws), last_moves(first)],
    )


def _sorted(run: Run) -> Work[list[float]]:
    """Sorted in pieces, which the last sort only has to merge."""
    draws: list[float] = []
    for start in range(0, len(run.draws), 25_000):
        draws += sorted(run.draws[start : start + 25_000])
        yield 0.95
    return sorted(draws)


def narrate(move: Move, step: int) -> Node:
    if move.log_ratio == -math.inf:
        message = N_(
            "Step {step}: {proposal} is outside the range of θ, so the chain stays at {current}."
        )
    elif move.log_ratio >= 0:
        message = N_("Step {step}: {proposal} is more probable than {current}, so the chain moves.")
    elif move.accepted:
        message = N_(
            "Step {step}: {proposal} is {ratio} times as probable as {current}. The random "
            "number {uniform} is below that, so the chain moves."
        )
    else:
        message = N_(
            "Step {step}: {proposal} is {ratio} times as probable as {current}. The random "
            "number {uniform} is above that, so the chain stays."
        )
    current, proposal, ratio, uniform = _shown(move)
    return rich(
        message, step=step, current=current, proposal=proposal, ratio=ratio, uniform=uniform
    )


def _shown(move: Move) -> list[Cell]:
    scale = min(abs(move.proposal - move.current), 0.01)
    places = [to_scale(x, scale) for x in (move.current, move.proposal)]
    return [*places, magnitude(move.log_ratio, 3), number(move.uniform, 3)]


def last_moves(chain: Chain) -> Node:
    steps = len(chain.draws)
    rows: list[list[Cell]] = []
    for index in range(max(steps - 8, 0), steps):
        move = chain.move(index)
        rows.append(
            [number(index + 1), *_shown(move), _("Accepted") if move.accepted else _("Rejected")]
        )
    head = [_("Step"), _("Current"), _("Proposal"), _("Ratio"), _("Random number"), _("Outcome")]
    return table(_("The first chain’s last steps"), head, rows)


def diagnostics(run: Run) -> Node:
    rows: list[list[Cell]] = [
        [
            _("Acceptance rate"),
            Shown(percent(run.acceptance_rate), repr(run.acceptance_rate)),
            _("about 44% is best"),
        ],
        [_("Effective sample size"), number(run.ess, 3).named("ess"), _("a few hundred or more")],
        [_("Split R-hat"), to_scale(run.r_hat, 0.01).named("r-hat"), _("below 1.01")],
    ]
    return table(_("Can the draws be trusted?"), [_("Diagnostic"), _("Value"), _("Aim")], rows)


def exact_and_grid(inputs: Inputs) -> list[list[float]]:
    problem = model(inputs)
    thetas = (i / (GRID_POINTS + 1) for i in range(1, GRID_POINTS + 1))
    grid = Discrete.from_logs({t: problem.prior.log_pdf(t) for t in thetas}).update(problem.data)
    return [
        [belief.mean, belief.sd, *belief.interval(0.95)] for belief in (problem.posterior, grid)
    ]


def three_answers(inputs: Inputs, run: Run, draws: list[float]) -> Node:
    exact, grid = inputs.derive(exact_and_grid, [A, B, DATA])
    sampled = [run.mean, run.sd, *(draws[round(p * (len(draws) - 1))] for p in (0.025, 0.975))]
    sd = exact[1]
    names = [_("Mean"), _("Standard deviation"), _("2.5% quantile"), _("97.5% quantile")]
    rows: list[list[Cell]] = []
    for name, right, *estimates in zip(names, exact, grid, sampled, strict=True):
        rows.append([name, to_scale(right, sd, 3)])
        for x in estimates:
            rows[-1] += [to_scale(x, sd, 3), number(x - right, 2)]
    head = [
        _("Quantity"),
        _("Exact"),
        _("Grid of {n}", n=GRID_POINTS),
        _("Error"),
        _("Sampled"),
        _("Error"),
    ]
    return table(_("Three ways to the same posterior"), head, rows)


def code(inputs: Inputs) -> list[str]:
    options = f"steps={inputs[STEPS]}, chains={inputs[CHAINS]}, step_size={inputs[SIZE]}"
    options += f", start={start(inputs)}, warm_up=False"
    return [
        f"prior, data = {Beta(inputs[A], inputs[B])!r}, {inputs[DATA].data!r}",
        f"run = metropolis(prior, data, {options}, seed={inputs[SEED]})",
        "print(run.mean, run.ess, run.r_hat)",
        "print(prior.update(data).mean, prior.update(data).sd)",
    ]


PAGE = Page(
    order=140,
    title=N_("Metropolis"),
    question=N_("Can a random walk find the posterior without ever computing the evidence?"),
    compute=compute,
    so_far=so_far,
    fields=[A, B, DATA, SIZE, STEPS, START, CHAINS, SEED],
    examples=[
        Example(N_("Is the coin fair?"), {}),
        Example(N_("One step at a time"), {"steps": "1"}),
        Example(N_("A bad start"), {"start": "0.05", "steps": "200"}),
        Example(N_("Steps too small"), {"size": "0.001"}),
        Example(
            N_("Near the edge"), {"a": "1", "b": "11", "data": "", "size": "0.1", "steps": "10000"}
        ),
    ],
    idea=[
        N_(
            "Each chain starts at the posterior’s mode, unless you say otherwise, and proposes a "
            "random step. If prior × "
            "likelihood is higher there, it moves. If it is lower, it moves with probability equal "
            "to the ratio. The evidence would cancel in that ratio, so it is never needed."
        ),
        N_(
            "A rejected proposal still counts: the current value is drawn again. That holds for a "
            "proposal outside 0 to 1 too. Proposing again instead would push the draws away from "
            "the edge, and give the wrong answer."
        ),
    ],
    folds=[as_python(code)],
)
