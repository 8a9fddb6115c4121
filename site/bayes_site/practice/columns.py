"""The five-column table as blanks, which several topics use."""

import math
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from operator import mul
from typing import Any

from bayes_py import Discrete, Flips
from bayes_py.data.base import Data
from bayes_site.fields.base import Texts
from bayes_site.language import N_, _, listed
from bayes_site.notation import given, typed
from bayes_site.parts.model import five_names
from bayes_site.practice.dice import Dice
from bayes_site.practice.exercise import Blank, Form, Rule, Values

HINT = N_("Multiply each prior by its likelihood. Add the products, and divide each by that sum.")


def constant(value: Any) -> Rule:
    return lambda values: value


def five_columns(
    caption: str,
    prior: Discrete,
    data: Data,
    names: Sequence[str],
    prior_mistakes: Callable[[Any], Mapping[str, Any]],
    likelihood_mistakes: Callable[[Any], Mapping[str, Any]],
    step: str = "",
) -> tuple[list[Blank], Form]:
    """Keys are like "prior0". A `step` prefixes them, and takes its prior from the step before."""
    table, count = prior.table(data), len(names)
    head = five_names(_("Hypothesis"))
    total, where = f"{step}evidence", f"{caption}: " if step else ""

    orders = math.comb(data.n, data.heads) if isinstance(data, Flips) else 1

    def column(v: Values, name: str) -> list[Any]:
        return [v[f"{step}{name}{i}"] for i in range(count)]

    def weighed(v: Values) -> Any:
        """The evidence, from products that were never rounded."""
        return sum(map(mul, column(v, "prior"), column(v, "likelihood")))

    def line(i: int) -> list[Blank]:
        row = table.rows[i]
        before, fit, product, after = (f"{step}{name}{i}" for name in row._fields[1:])
        labels = [f"{where}{title}, {names[i]}" for title in head[1:]]

        def known(mistakes: Mapping[str, Any]) -> dict[str, Rule]:
            return {name: constant(value) for name, value in mistakes.items()}

        def rest(name: str) -> Rule:
            return lambda v: 1 - sum(v[f"{step}{name}{j}"] for j in range(count) if j != i)

        return [
            Blank(
                before,
                labels[0],
                row.prior,
                (lambda v: v[f"posterior{i}"]) if step else None,
                known(prior_mistakes(row.hypothesis)),
                also=[rest("prior")],
            ),
            Blank(
                fit,
                labels[1],
                row.likelihood,
                mistakes=known(likelihood_mistakes(row.hypothesis)),
                orders=orders,
            ),
            Blank(
                product,
                labels[2],
                row.product,
                lambda v: v[before] * v[fit],
                {"no-prior": lambda v: v[fit]},
            ),
            Blank(
                after,
                labels[3],
                row.posterior,
                lambda v: v[product] / v[total],
                {
                    "unnormalised": lambda v: v[product],
                    "no-prior": lambda v: v[fit] / sum(column(v, "likelihood")),
                    "reversed": lambda v: v[fit],
                },
                also=[
                    lambda v: v[product] / sum(column(v, "product")),
                    lambda v: v[before] * v[fit] / v[total],
                    lambda v: v[before] * v[fit] / weighed(v),
                    rest("posterior"),
                ],
            ),
        ]

    lines = [line(i) for i in range(count)]
    evidence = Blank(
        total,
        where + _("Sum, the evidence"),
        table.evidence,
        lambda v: sum(column(v, "product")),
        {"added": lambda v: sum(column(v, "likelihood"))},
        also=[weighed],
    )
    columns = [[blanks[j] for blanks in lines] for j in range(4)]
    rows: list[list[str | Blank]] = [
        [name, *blanks] for name, blanks in zip(names, lines, strict=True)
    ]
    form = Form(caption, head, [*rows, [_("Sum"), "1", "", evidence, "1"]])
    return [*columns[0], *columns[1], *columns[2], evidence, *columns[3]], form


BOXES = [
    N_("A box holds these coins: {coins}. You take one without looking."),
    N_("A magician’s purse holds coins that look alike: {coins}. You borrow one at random."),
    N_("A mint’s sample tray holds these coins: {coins}. An inspector picks one at random."),
]


class Box:
    """A drawn box of coins."""

    def __init__(self, dice: Dice, kinds: int) -> None:
        self.thetas, self.counts = (
            dice.chances(kinds),
            dice.split(dice.pick([4, 5, 10, 10, 20]), kinds),
        )
        self._story = dice.between(0, 2)
        self.weights = dict(zip(self.thetas, self.counts, strict=True))
        self.prior = Discrete(self.weights)
        self.names = [f"θ = {given(theta)}" for theta in self.thetas]
        self.facts = {"thetas": self.thetas, "counts": self.counts, "story": self._story}

    @property
    def story(self) -> str:
        coins = [_("{n} with θ = {theta}", n=n, theta=given(t)) for t, n in self.weights.items()]
        return f"{_(BOXES[self._story], coins=listed(coins))} {_('θ is the chance of heads.')}"

    def texts(self, flips: str) -> Texts:
        thetas = " ".join(typed(float(theta)) for theta in self.thetas)
        return {"thetas": thetas, "weights": " ".join(map(str, self.counts)), "data": flips}

    def first_update(self, caption: str, flips: Flips) -> tuple[list[Blank], Form]:
        return five_columns(
            caption,
            self.prior,
            flips,
            self.names,
            lambda t: {"unnormalised": self.weights[t], "no-prior": Fraction(1, len(self.weights))},
            flip_mistakes(flips),
        )


def flip_mistakes(flips: Flips) -> Callable[[Any], Mapping[str, Any]]:
    def mistakes(theta: Any) -> Mapping[str, Any]:
        made = {"added": flips.heads * theta + flips.tails * (1 - theta)} if flips.n > 1 else {}
        if flips.heads != flips.tails:
            made["swapped"] = flips.exact_likelihood(1 - theta)
        if flips.n > 1:
            made["first-only"] = flips.part(0, 1).exact_likelihood(theta)
            made["last-only"] = flips.part(flips.n - 1, flips.n).exact_likelihood(theta)
        return made

    return mistakes


def spelled(flips: str) -> str:
    return _(", ").join(_("heads") if flip == "H" else _("tails") for flip in flips)
