"""The long run: the proportion settles, and the posterior narrows around it."""

from htpy import Node, div, p

from bayes_py.numerics.logs import log
from bayes_py.work import Work
from bayes_site.course.long_run import (
    EACH,
    FLIPS,
    PROPORTION,
    SEED,
    SHOWN,
    THETA,
    TRUTH,
    LongRun,
    milestones,
    simulated,
)
from bayes_site.course.repeats import (
    EXPERIMENTS,
    Method,
    confidence,
    coverage,
    credible,
    experiments,
)
from bayes_site.state.fields.names import COIN_NAMES
from bayes_site.state.fields.outcomes import Outcomes
from bayes_site.text.language import N_, _
from bayes_site.text.names import renamable
from bayes_site.text.notation import as_percentage, estimate, flips_in_words, number
from bayes_site.views.charts.intervals import intervals
from bayes_site.views.charts.marks import Area, Line
from bayes_site.views.charts.scales import LogScale, Scale
from bayes_site.views.charts.svg import chart, covering
from bayes_site.views.controls.base import play_button
from bayes_site.views.markup import rich
from bayes_site.views.page import Example, Page, Report, Scene
from bayes_site.views.questions import as_model
from bayes_site.views.sections.posterior import ends
from bayes_site.views.sections.working import as_python, worked_solution
from bayes_site.views.tables import Cell, table

_MOST_DRAWN = 25  # flips of one experiment


def compute(scene: Scene) -> Work[Report]:
    record = yield from simulated(scene.inputs)
    model, stops, bands = LongRun.of(scene.inputs), list(record.heads), {}
    theta, n = model.theta.value, model.data.n
    for count in sorted({*stops[:10], *stops[10::11], n}):
        bands[count] = record.posterior(count).interval(0.95)
        yield 0.5 + len(bands) / 80
    lows, highs = ([(count, pair[side]) for count, pair in bands.items()] for side in (0, 1))
    answer = rich(
        renamable(
            "After {n} flips there are {heads} heads, a proportion of {proportion}. With "
            "probability 95%, θ is between {low} and {high}.",
            "Of {n} observations, {heads} are “{outcome}”, a proportion of {proportion}. With "
            "probability 95%, θ is between {low} and {high}.",
        ),
        n=number(n),
        heads=model.heads.shown(),
        proportion=model.proportion.shown(3),
        **ends(model),
    )
    marks = [
        Area(lows + highs[::-1], "posterior"),
        Line([(1, theta), (n, theta)], "plain", _("True θ")),
        Line([(k, record.heads[k] / k) for k in stops], "other", solid=True),
    ]
    flips = _(renamable("Flips", "Observations"))
    title = _("{proportion}, with the 95% interval", proportion=_(PROPORTION))
    figure = chart(
        marks, answer.striptags(), flips, title, LogScale(1, n), Scale(0, 1), size="strip"
    )
    own = Outcomes.of(scene.inputs.texts)
    opening = renamable(
        "The first flips are {flips}. The band is the 95% interval, from a flat prior.",
        "The first observations are {flips}. The band is the 95% interval, from a flat prior.",
    )
    first = own.in_order(record.opening)[0] if own else " ".join(record.opening)
    rows: list[list[Cell]] = [
        [number(k), number(record.heads[k]), estimate(belief, belief.mean), number(belief.sd, 2)]
        for k, belief in ((k, record.posterior(k)) for k in milestones(n))
    ]
    heads = _(renamable("Number of heads", "Number of {outcome}"))
    head = [flips, heads, _("Mean"), _("Standard deviation")]
    return Report(
        p[answer],
        [figure, repeated(scene)],
        [p[_(opening, flips=first)], table(_("The posterior along the way"), head, rows)],
    )


def repeated(scene: Scene) -> Node:
    inputs = scene.inputs
    theta = float(inputs[THETA]) if inputs[TRUTH] == "same" else None
    trials = experiments(theta, inputs[EACH], inputs[SEED])
    kinds: dict[Method, str] = {
        credible: _("95% credible intervals"),
        confidence: _("95% confidence intervals"),
    }
    ends = [end for x in trials for method in kinds for end in x.interval(method)]
    view = covering([*ends, trials[0].theta], 0.04)
    charts, trials = [], trials[: inputs[SHOWN]]
    for method, title in kinds.items():
        caption = _(
            "{held} of {n} hold θ; in the long run, {share}.",
            held=sum(x.holds(method) for x in trials),
            n=len(trials),
            share=as_percentage(log(coverage(method, theta, inputs[EACH])), 3),
        )
        y = Scale(max(view.low, 0), min(view.high, 1))
        charts.append(intervals(trials, method, title, caption, y))
    lead = _("Each upright line below is one small experiment. The red ones miss the true θ.")
    if len(trials) < EXPERIMENTS:
        last = trials[-1].flips
        lead = _("Experiment {n}, in blue: {flips}.", n=len(trials), flips=flips_in_words(last))
        if last.n <= _MOST_DRAWN:
            lead += " " + "".join("●" if face == "H" else "○" for face in last.sequence or "")
    near = div(".buttons.by-the-picture", data_field=SHOWN.key)[play_button(SHOWN, scene)]
    return [near, p(".note.lead")[lead], div(".pair")[charts]]


PAGE = Page(
    name="long-run",
    order=130,
    title=N_("The long run"),
    question=renamable(
        "Flip a coin again and again. How soon does it show its true chance of heads?",
        "Observe again and again. How soon does the true θ show?",
    ),
    compute=compute,
    fields=[THETA, FLIPS, EACH, SHOWN, SEED],
    more=[TRUTH],
    naming=COIN_NAMES,
    examples=[
        Example(N_("1,000 fair flips"), {}),
        Example(N_("A biased coin"), {"theta": "0.8"}),
        Example(N_("100,000 flips"), {"n": "100000"}),
        Example(N_("A rare outcome"), {"theta": "0.08", "each": "15"}),
        Example(N_("A new θ each time"), {"truth": "drawn"}),
    ],
    idea=[
        N_(
            "In one long run, early luck is swamped, and not balanced out. Each extra digit of θ "
            "costs a hundred times the data."
        ),
        N_(
            "A confidence interval aims to hold a fixed θ in 95% of experiments. The usual one, "
            "the proportion ± 1.96 standard errors, falls short when an outcome is rare."
        ),
        N_(
            "A credible interval says where θ is, given this one experiment. It holds θ exactly "
            "95% of the time if θ comes from the prior, which here is flat."
        ),
    ],
    as_model=as_model(LongRun),
    folds=[worked_solution(LongRun), as_python(LongRun)],
)
