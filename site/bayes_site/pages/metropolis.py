"""Metropolis: sampling a posterior, beside the exact answer and a grid's."""

from functools import partial

from htpy import Node, p

from bayes_py.inference.chains import Move, Run
from bayes_py.work import Work
from bayes_site.course.metropolis import (
    GRID_POINTS,
    MAIN,
    MODEL,
    MORE,
    OF,
    PROPOSALS,
    STEPS,
    TABLE,
    UNIFORMS,
    ByHand,
    Metropolis,
    is_doubtful,
)
from bayes_site.course.own_model import DATA
from bayes_site.state.field import Texts
from bayes_site.state.fields.names import COIN_NAMES
from bayes_site.state.inputs import Inputs
from bayes_site.text import names
from bayes_site.text.language import N_, Verbatim, _
from bayes_site.text.notation import Shown, belief_name, number, percent, to_scale
from bayes_site.views.charts.sampling import first_moves, over_a_beta, trace
from bayes_site.views.equations import solution
from bayes_site.views.markup import rich
from bayes_site.views.page import Example, Fold, Page, Report, Scene
from bayes_site.views.questions import as_model
from bayes_site.views.sections.posterior import mean_and_sd
from bayes_site.views.sections.walks import last_moves, remarks
from bayes_site.views.sections.working import as_python
from bayes_site.views.tables import Cell, table


def compute(scene: Scene, is_stopped: bool = False) -> Work[Report]:
    if scene.inputs[OF] == "model":
        from bayes_site.views.modelling.draws.walking import walked  # which comes with NumPy

        return (yield from walked(scene.inputs, is_stopped))
    model = Metropolis.of(scene.inputs)
    yield from model.walk.advance(is_stopped)
    return (yield from report(model))


def report(model: Metropolis) -> Work[Report]:
    walk = model.walk
    model.run = run = yield from walk.summary()
    answer = rich(
        "The draws have mean {sampled}. The exact posterior is {posterior}, with mean {mean} and "
        "standard deviation {sd}.",
        sampled=model.sampled_mean.shown(3),
        posterior=belief_name(model.posterior),
        **mean_and_sd(model, 3),
    )
    draws = sorted(run.draws) if len(run.draws) < 50_000 else (yield from _sorted(run))
    paths, first = [chain.draws for chain in walk.chains], walk.chains[0]
    return Report(
        [p[answer], remarks(walk, is_doubtful(walk, run), _theta)],
        over_a_beta(draws, model.prior, model.posterior, walk.chains),
        [
            trace(paths, first_moves(first), names.symbol("θ")),
            diagnostics(model),
            three_answers(model, draws),
            last_moves(first, _theta),
        ],
    )


def _sorted(run: Run) -> Work[list[float]]:
    """Sorted in pieces, which the last sort only has to merge."""
    draws: list[float] = []
    for start in range(0, len(run.draws), 25_000):
        draws += sorted(run.draws[start : start + 25_000])
        yield 0.95
    return sorted(draws)


def _theta(x: float, move: Move) -> Cell:
    return to_scale(x, min(abs(move.proposal - move.current), 0.01))


def diagnostics(model: Metropolis) -> Node:
    rate = model.run.acceptance_rate
    rows: list[list[Cell]] = [
        [_("Acceptance rate"), Shown(percent(rate), repr(rate)), _("about 44% is best")],
        [_("Effective sample size"), model.ess.shown(3), _("a few hundred or more")],
        [_("Split R-hat"), model.r_hat.shown(), _("below 1.01")],
    ]
    return table(_("Can the draws be trusted?"), [_("Diagnostic"), _("Value"), _("Aim")], rows)


def three_answers(model: Metropolis, draws: list[float]) -> Node:
    run, (exact, grid) = model.run, model.without_sampling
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


def by_hand(scene: Scene) -> Node:
    model = ByHand.of(scene.inputs)
    head = [_("Step"), _("Proposal"), _("Probability of moving"), _("θ after the step")]
    rows: list[list[Cell]] = [
        [str(place), move.proposal.shown(), move.chance.shown(), move.position.shown()]
        for place, move in enumerate(model.moves, 1)
    ]
    rows.append([model.mean.label, "", "", model.mean.shown()])
    return [table(_("Where the chain goes"), head, rows), solution(model.steps)]


def for_the_coin(fold: Fold) -> Fold:
    def compute(scene: Scene) -> Node | Work[Node]:
        if scene.inputs[OF] == "model":
            return p[_("This is only for the walk over a coin.")]
        return fold.compute(scene)

    return fold._replace(compute=compute)


def as_own_model(inputs: Inputs) -> Texts:
    if inputs[OF] == "coin":
        return as_model(Metropolis)(inputs)
    table = {own: inputs.texts[key] for own, key in zip(DATA.keys, TABLE.keys, strict=True)}
    return {"model": inputs[MODEL], "ask": "", **{key: x for key, x in table.items() if x}}


PAGE = Page(
    name="metropolis",
    order=140,
    title=N_("Metropolis"),
    question=N_("Can a random walk find the posterior without ever computing the evidence?"),
    compute=compute,
    so_far=partial(compute, is_stopped=True),
    fields=MAIN,
    stage=[STEPS],
    more=MORE,
    naming=COIN_NAMES,
    examples=[
        Example(N_("Is the coin fair?"), {}),
        Example(N_("One step at a time"), {"steps": "1"}),
        Example(N_("A bad start"), {"start": "0.05", "steps": "15"}),
        Example(N_("Steps too small"), {"size": "0.001"}),
        Example(
            N_("Near the edge"), {"a": "1", "b": "11", "data": "", "size": "0.1", "steps": "10000"}
        ),
        Example(
            N_("Two unknowns"), {"of": "model", "starts": "1 5", "sizes": "1.5 1", "steps": "40"}
        ),
        Example(
            N_("Two humps"),
            {
                "of": "model",
                "model": Verbatim("x ~ Normal(0, 3)\ny ~ Normal(x^2, 1)\ny = 4"),
                "sizes": "0.5",
                "starts": "2",
            },
        ),
    ],
    idea=[
        N_(
            "Press Play. The walker proposes a random step. If the curve is higher there, it goes. "
            "If the curve is half as high, it goes half of the time. So it spends its time where "
            "the curve is high, and its draws pile up into the same shape."
        ),
        N_(
            "Only the ratio of two heights matters, so prior × likelihood is enough, and the "
            "evidence is never needed."
        ),
        N_(
            "A rejected proposal still counts: the walker’s place is drawn again. Proposing anew "
            "instead would give the wrong shape."
        ),
    ],
    as_model=as_own_model,
    folds=[
        for_the_coin(Fold("by-hand", N_("Steps by hand"), by_hand, [PROPOSALS, UNIFORMS])),
        for_the_coin(as_python(Metropolis)),
    ],
)
