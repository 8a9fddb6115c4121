"""The five-column table as blanks, which several topics use."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from bayes_py import Flips
from bayes_site.course.coin_box import CoinBox
from bayes_site.course.common.columns import CoinColumns, Columns, column_titles
from bayes_site.course.common.quantities import Formula, Quantity, Term, total
from bayes_site.state.field import Texts
from bayes_site.teaching.dice import Dice
from bayes_site.teaching.exercise import AnswerTable, Blank
from bayes_site.text.language import N_, _, listed
from bayes_site.text.notation import given, typed

HINT = N_("Multiply each prior by its likelihood. Add the products, and divide each by that sum.")


class Slips(NamedTuple):
    """The mistakes in one row's first two cells, which differ from topic to topic."""

    prior: dict[str, Term]
    likelihood: dict[str, Term]
    other_likelihood: dict[str, Term]  # see Blank


def five_columns(
    model: Columns,
    names: Sequence[str],
    slips: Callable[[int], Slips],
    caption: str = "",
    step: str = "",
) -> tuple[list[Blank], AnswerTable]:
    """Keys are like "prior0", after the `step` if there is one."""
    caption = caption or _("The update, column by column")
    head, where = column_titles(_("Hypothesis")), f"{caption}: " if step else ""
    priors, likelihoods, _products, posteriors = zip(*model.lines, strict=True)
    orders = math.comb(model.data.n, model.data.heads) if isinstance(model.data, Flips) else 1

    def row(i: int) -> list[Blank]:
        (prior, likelihood, product, posterior), made = model.lines[i], slips(i)
        keys = [step + quantity.name for quantity in model.lines[i]]
        titles = [f"{where}{title}, {names[i]}" for title in head[1:]]
        last = {
            "unnormalised": product,
            "no-prior": likelihood / total(likelihoods),
            "reversed": likelihood,
        }
        return [
            Blank(keys[0], prior, made.prior, also=[_the_rest(priors, i)], title=titles[0]),
            Blank(keys[1], likelihood, *made[1:], title=titles[1], orders=orders),
            Blank(keys[2], product, {"no-prior": likelihood}, title=titles[2]),
            Blank(keys[3], posterior, last, also=[_the_rest(posteriors, i)], title=titles[3]),
        ]

    rows = [row(i) for i in range(len(names))]
    evidence = Blank(
        f"{step}evidence",
        model.evidence,
        {"added": total(likelihoods)},
        title=where + model.evidence.label,
    )
    cells: list[list[str | Blank]] = [[name, *row] for name, row in zip(names, rows, strict=True)]
    table = AnswerTable(caption, head, [*cells, [_("Sum"), "1", "", evidence, "1"]])
    *early, late = zip(*rows, strict=True)
    return [*(blank for column in early for blank in column), evidence, *late], table


def _the_rest(column: Sequence[Quantity], i: int) -> Formula:
    return 1 - total([*column[:i], *column[i + 1 :]])


def coin_columns(
    model: CoinColumns, prior: Callable[[int], dict[str, Term]], caption: str = "", step: str = ""
) -> tuple[list[Blank], AnswerTable]:
    flips = model.data

    def slips(i: int) -> Slips:
        theta = model.theta(i)
        telling: dict[str, Term] = {}
        others: dict[str, Term] = {}
        if flips.n > 1:
            telling["added"] = flips.heads * theta + flips.tails * (1 - theta)
        if flips.heads != flips.tails:
            telling["swapped"] = (1 - theta) ** flips.heads * theta**flips.tails
        if flips.n > 1 and flips.sequence:
            for name, flip in [
                ("first-only", flips.sequence[0]),
                ("last-only", flips.sequence[-1]),
            ]:
                others[name] = theta if flip == "H" else 1 - theta
        return Slips(prior(i), telling, others)

    names = [f"θ = {given(model.theta(i))}" for i in range(len(model.prior))]
    return five_columns(model, names, slips, caption, step)


BOXES = [
    N_("A box holds these coins: {coins}. You take one without looking."),
    N_("A magician’s purse holds coins that look alike: {coins}. You borrow one at random."),
    N_("A mint’s sample tray holds these coins: {coins}. An inspector picks one at random."),
]


class Box:
    """A drawn box of coins."""

    def __init__(self, dice: Dice, kinds: int) -> None:
        self.thetas = dice.chances(kinds)
        self.counts = dice.split(dice.pick([4, 5, 10, 10, 20]), kinds)
        self._story = dice.between(0, 2)
        self.amounts = dict(zip(self.thetas, self.counts, strict=True))
        self.facts = {"thetas": self.thetas, "counts": self.counts, "story": self._story}

    @property
    def story(self) -> str:
        coins = [_("{n} with θ = {theta}", n=n, theta=given(t)) for t, n in self.amounts.items()]
        return f"{_(BOXES[self._story], coins=listed(coins))} {_('θ is the chance of heads.')}"

    def texts(self, flips: str) -> Texts:
        thetas = " ".join(typed(float(theta)) for theta in self.thetas)
        return {"thetas": thetas, "weights": " ".join(map(str, self.counts)), "data": flips}

    def update(self, flips: str, caption: str = "") -> tuple[CoinBox, list[Blank], AnswerTable]:
        model, even = CoinBox(self.amounts, Flips(flips)), Fraction(1, len(self.counts))
        return model, *coin_columns(
            model, lambda i: {"unnormalised": self.counts[i], "no-prior": even}, caption
        )

    def question(self, asked: int) -> str:
        return _(
            "What is now the probability that it is a coin with θ = {theta}?",
            theta=given(self.thetas[asked]),
        )


def spelled(flips: str) -> str:
    return _(", ").join(_("heads") if flip == "H" else _("tails") for flip in flips)
