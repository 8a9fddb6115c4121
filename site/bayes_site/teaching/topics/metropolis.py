"""Accepting and rejecting by hand."""

from fractions import Fraction

from bayes_py import Flips
from bayes_site.course.beta import BetaModel
from bayes_site.course.common.quantities import Operation, Term, total
from bayes_site.course.metropolis import ByHand, Move
from bayes_site.teaching.dice import Dice
from bayes_site.teaching.exercise import AnswerTable, Blank, Exercise, Interpretation
from bayes_site.text.language import N_, _, listed
from bayes_site.text.notation import belief_name, flips_in_words, given, raised, to_scale

_ROWS = ["here", "there", "ratio", "chance", "position"]


def make(dice: Dice, level: int) -> Exercise | None:
    a, b = (1, 1) if level == 1 else (dice.between(2, 3), dice.between(1, 3))
    heads, tails = dice.split(dice.between(2, 4), 2)
    exact = BetaModel(a, b, Flips(heads=heads, tails=tails))
    start, *proposals = dice.shuffled(dice.chances(level + 1))
    if level == 3 and dice.between(0, 1):
        proposals[dice.between(0, 2)] = Fraction(dice.pick([-1, 11]), 10)
    uniforms = [Fraction(dice.between(5, 95), 100) for _proposal in proposals]
    model = ByHand(exact, start, list(zip(proposals, uniforms, strict=True)))
    if not _is_instructive(model.moves):
        return None
    columns = [_blanks(model, move, place) for place, move in enumerate(model.moves, 1)]
    blanks = [blank for column in columns for blank in column]
    head = [_("Step"), *(str(place + 1) for place in range(level))]
    tries = [
        [_("Proposal"), *(given(x).text for x in proposals)],
        [_("Random number"), *(given(x).text for x in uniforms)],
    ]
    rows: list[list[str | Blank]] = [
        [row[0].quantity.label, *row] for row in zip(*columns, strict=True)
    ]
    tables = [
        AnswerTable(_("What the chain draws"), head, tries),
        AnswerTable(_("Your working"), head, rows),
    ]
    final, question = f"chance{level}", _("With what probability is the last proposal accepted?")
    if level == 3:
        moved = [move.position for move in model.moves if _moves(move)]
        mean = Blank("mean", model.mean, others={"no-repeats": total(moved) / len(moved)})
        blanks.append(mean)
        tables.append(AnswerTable.listing([mean], N_("Summary")))
        final, question = "mean", _("What is the mean of the three draws, one after each step?")
    story = _(
        "Your prior is {prior}, and you see {flips}. A Metropolis chain starts at θ = {start}. It "
        "uses the height {height}, which is prior × likelihood up to a constant. Outside 0 to "
        "1, the height is 0.",
        prior=belief_name(exact.prior),
        flips=flips_in_words(exact.data),
        start=given(start),
        height=f"θ{raised(a + heads - 1)}(1\u00a0−\u00a0θ){raised(b + tails - 1)}",
    )
    interpretation = _ratio(dice) if level == 1 else _trace(dice, exact)
    typed = {"proposals": proposals, "uniforms": uniforms, "start": [start]}
    return Exercise(
        facts={"shapes": [a, b], "heads": heads, "tails": tails, **typed},
        story=story,
        question=question,
        final=final,
        blanks=blanks,
        tables=tables,
        hint=_(
            "Divide the height at the proposal by the height where the chain is. It moves if the "
            "random number is below that ratio."
        ),
        solve=lambda: model.steps[: -1 if level == 2 else None],
        page="metropolis",
        texts={"a": str(a), "b": str(b), "data": f"{heads}H {tails}T", "size": "0.3"}
        | {key: " ".join(str(float(x)) for x in numbers) for key, numbers in typed.items()},
        interpretation=interpretation,
    )


def _moves(move: Move) -> bool:
    return move.position.value == move.proposal.value


def _is_instructive(moves: list[Move]) -> bool:
    """No step is too close to call, the last goes downhill, and a long walk moves and stays."""
    clear = all(abs(m.ratio.value - x) > 0.06 for m in moves for x in (m.uniform.value, 1))
    varied = len(moves) < 3 or len(set(map(_moves, moves))) == 2
    handy = not any(0 < height.value < 0.001 for m in moves for height in (m.here, m.there))
    return clear and varied and handy and moves[-1].ratio.value < 1


def _blanks(model: ByHand, move: Move, place: int) -> list[Blank]:
    flips = model.exact.data
    mistakes: dict[str, dict[str, Term]] = {name: {} for name in _ROWS}
    for name, theta in [("here", move.current), ("there", move.proposal)]:
        if 0 < theta.value < 1 and model.exact.prior.a > 1:
            mistakes[name]["no-prior"] = theta**flips.heads * (1 - theta) ** flips.tails
    if move.there.value:
        mistakes["ratio"]["upside-down"] = move.here / move.there
    mistakes["chance"]["uncapped"] = move.ratio
    mistakes["position"]["wrong-way"] = Operation(
        "if below", move.uniform, move.chance, move.current, move.proposal
    )
    return [
        Blank(
            f"{name}{place}",
            quantity := getattr(move, name),
            others=mistakes[name],
            title=_("Step {step}: {label}", step=place, label=quantity.label),
        )
        for name in _ROWS
    ]


def _ratio(dice: Dice) -> Interpretation:
    return dice.ask(
        _("Why can the chain do without the evidence?"),
        _("It cancels in the ratio of the two heights."),
        [
            _("It is close to 1 whenever the prior is flat."),
            _("The random numbers estimate it as the chain goes along."),
        ],
        _("Only the ratio of two heights is ever used, so any constant factor drops out."),
    )


def _trace(dice: Dice, exact: BetaModel) -> Interpretation:
    """Two chains' traces, which have mixed, or are stuck, or creep."""
    kind, belief = dice.between(0, 2), exact.posterior
    traces = []
    for way in (-1, 1):
        if kind == 0:
            shares = dice.shuffled([(2 * i + 1 + way / 2) / 16 for i in range(8)])
        elif kind == 1:
            first, second = 0.5 + way * dice.between(10, 40) / 100, dice.between(20, 80) / 100
            shares = [first] * (stay := dice.between(5, 7)) + [second] * (8 - stay)
        else:
            shares = [0.5 + way * (0.46 - 0.015 * i - dice.between(0, 9) / 1000) for i in range(8)]
        traces.append(listed([to_scale(belief.quantile(p), 0.1).text for p in shares]))
    options = [
        _("Yes, as far as this shows: both chains wander over the same range."),
        _("No: the chains hardly ever move, so the steps are too large."),
        _("No: the chains creep, and have not met, so the steps are too small."),
    ]
    question = _(
        "Here is every 20th draw of two longer chains. The first has {first}. The second has "
        "{second}. Can their draws be trusted?",
        first=traces[0],
        second=traces[1],
    )
    why = _(
        "Good chains cover the same range, again and again. Long repeats mean that most proposals "
        "are rejected, and a slow drift that they are too timid."
    )
    return dice.ask(question, options[kind], options[:kind] + options[kind + 1 :], why)
