"""What is said of a Metropolis walk, whatever it is over."""

import math
from collections.abc import Callable
from typing import Any

from htpy import Node, p

from bayes_py.inference.chains import Chain, Move, Walk
from bayes_site.text.language import N_, _
from bayes_site.text.notation import magnitude, number
from bayes_site.views.markup import rich
from bayes_site.views.tables import Cell, table
from bayes_site.views.widgets import alert

Write = Callable[[Any, Move], Cell]  # one of a move's two places


def remarks(walk: Walk, is_doubtful: bool, write: Write) -> Node:
    steps = walk.taken
    stopped = _(
        "You stopped after {taken} of {steps} steps in each chain. These are the draws so far.",
        taken=number(steps),
        steps=number(walk.steps),
    )
    warning = _("These chains have not mixed well. Take more steps, or try another step size.")
    return [
        steps < walk.steps and alert(p[stopped]),
        p(".move")[_narrate(walk.chains[0].move(steps - 1), steps, write)],
        is_doubtful and alert(p[warning]),
    ]


def _narrate(move: Move, step: int, write: Write) -> Node:
    if move.log_ratio == -math.inf:
        message = N_("Step {step}: {proposal} is impossible, so the chain stays at {current}.")
    elif move.log_ratio >= 0:
        message = N_(
            "Step {step}: {proposal} is at least as probable as {current}, so the chain moves."
        )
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
    current, proposal, ratio, uniform = _shown(move, write)
    return rich(
        message,
        step=number(step).text,
        current=current,
        proposal=proposal,
        ratio=ratio,
        uniform=uniform,
    )


def _shown(move: Move, write: Write) -> list[Cell]:
    places = [write(x, move) for x in (move.current, move.proposal)]
    return [*places, magnitude(move.log_ratio, 3), number(move.uniform, 3)]


def last_moves(chain: Chain, write: Write) -> Node:
    steps = len(chain.draws)
    rows: list[list[Cell]] = []
    for index in range(max(steps - 8, 0), steps):
        move = chain.move(index)
        rows.append(
            [
                number(index + 1),
                *_shown(move, write),
                _("Accepted") if move.accepted else _("Rejected"),
            ]
        )
    head = [_("Step"), _("Current"), _("Proposal"), _("Ratio"), _("Random number"), _("Outcome")]
    return table(_("The first chain’s last steps"), head, rows)
