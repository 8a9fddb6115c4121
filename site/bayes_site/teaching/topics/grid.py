"""A prior of any shape, on a small grid."""

from fractions import Fraction

from bayes_py import Flips
from bayes_site.course.common.quantities import total
from bayes_site.course.grid import SHAPES, Grid, drawn
from bayes_site.teaching.dice import Dice
from bayes_site.teaching.exercise import AnswerTable, Blank, Exercise, Interpretation
from bayes_site.teaching.topics.columns import HINT, coin_columns
from bayes_site.text.language import N_, _, listed
from bayes_site.text.notation import flips_in_words, given

STORIES = [
    N_("θ is the chance that a bent coin lands heads."),
    N_("θ is the chance that an old coin, spun on a table, ends heads up."),
    N_("θ is the chance that a souvenir coin lands heads."),
]


def make(dice: Dice, level: int) -> Exercise:
    story, n = dice.between(0, 2), dice.pick([3, 4]) if level == 1 else 4
    count = dice.between(*[(1, 3), (2, 3), (3, 5)][level - 1])
    heads, asked = dice.between(0, count), dice.between(0, n - 1)
    flips, thetas = (
        Flips(heads=heads, tails=count - heads),
        [Fraction(i + 1, n + 1) for i in range(n)],
    )
    texts = {"n": str(n), "shape": "triangle", "data": f"{flips.heads}H {flips.tails}T"}
    points = listed([given(theta).text for theta in thetas])
    if level == 1:
        shape = SHAPES["triangle"]
        prior = _(
            "Your grid has the points {points}, and your prior is proportional to the smaller of "
            "θ and 1 − θ.",
            points=points,
        )
    else:
        peaks = [10 * part for part in dice.split(dice.pick([8, 10, 10]), n)]
        # The drawing's handles are a tenth apart, so the points are at every other one.
        ends = [0, *peaks, 0]
        handles = [(ends[i // 2] + ends[(i + 1) // 2]) // 2 for i in range(11)]
        shape = drawn(list(map(Fraction, handles)))
        texts |= {"shape": "drawn", "heights": " ".join(map(str, handles))}
        prior = _(
            "Your grid has the points {points}, and there the curve that you drew for your prior "
            "has the heights {heights}.",
            points=points,
            heights=listed(list(map(str, peaks))),
        )
    model, heights = Grid(n, shape, flips), list(map(shape.height, thetas))
    blanks, table = coin_columns(
        model, lambda i: {"unnormalised": heights[i], "no-prior": Fraction(1, n)}
    )
    tables, final = [table], f"posterior{asked}"
    question = _("What is the posterior probability of θ = {theta}?", theta=given(thetas[asked]))
    if level == 3:
        pairs = list(zip(model.lines, thetas, strict=True))
        mean = Blank(
            "mean",
            model.mean,
            others={
                "old-prior": total(line.prior * theta for line, theta in pairs),
                "unweighted": Fraction(1, 2),
                "mode-for-mean": model.posterior.modes[0],
            },
            also=[total(line.product * theta for line, theta in pairs) / model.evidence],
        )
        blanks, tables = [*blanks, mean], [table, AnswerTable.listing([mean], N_("Summary"))]
        final, question = "mean", _("What is the posterior mean of θ?")
    interpretation = dice.pick([_between_points, _finer_grid])(dice)
    return Exercise(
        facts={
            "story": story,
            "points": thetas,
            "heights": heights,
            "heads": heads,
            "flips": count,
            "asked": asked,
        },
        story=f"{_(STORIES[story])} {prior} {_('You see {flips}.', flips=flips_in_words(flips))}",
        question=question,
        final=final,
        blanks=blanks,
        tables=tables,
        hint=f"{_('First divide each height by the sum of the heights.')} {_(HINT)}",
        solve=lambda: model.steps if level == 3 else model.steps[:-1],
        page="grid",
        texts=texts,
        interpretation=interpretation,
    )


def _between_points(dice: Dice) -> Interpretation:
    return dice.ask(
        _("Suppose that θ is really 0.33. What would a million flips do on this grid?"),
        _("They would put nearly all belief on one point near 0.33."),
        [
            _("They would put nearly all belief on 0.33 itself."),
            _("They would share belief evenly between the two points around 0.33."),
        ],
        _(
            "A value that is not on the grid has prior probability 0, so it stays at 0. The point "
            "that fits best takes all."
        ),
    )


def _finer_grid(dice: Dice) -> Interpretation:
    return dice.ask(
        _("What would a grid with a hundred times as many points do?"),
        _("It would make each point less probable, and bring out the posterior’s shape."),
        [
            _("It would make the posterior narrower, as more flips do."),
            _("It would make the prior matter less than it does now."),
        ],
        _(
            "The same belief is shared among more points. Only more data makes the posterior "
            "narrower, or the prior matter less."
        ),
    )
