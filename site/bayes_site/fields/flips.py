"""The field for flips, with its Heads, Tails and Undo buttons."""

import re
from contextlib import suppress
from dataclasses import dataclass

from htpy import Node

from bayes_py import BayesError, Flips
from bayes_py.reading.faces import read_counts
from bayes_py.reading.flips import read_flips, scan_flips
from bayes_py.reading.text import Reading
from bayes_py.work import Work
from bayes_site.fields.base import Inputs, Texts
from bayes_site.fields.observations import LONG, Observations
from bayes_site.language import N_, _, ngettext
from bayes_site.notation import number
from bayes_site.widgets import act_button


def flips_in_words(flips: Flips) -> str:
    heads = ngettext("{n} head", "{n} heads", flips.heads)
    tails = ngettext("{n} tail", "{n} tails", flips.tails)
    if flips.heads and flips.tails:
        return _("{heads} and {tails}", heads=heads, tails=tails)
    return heads if flips.heads else tails if flips.tails else _("no flips")


@dataclass(frozen=True, eq=False)
class FlipsField(Observations[Flips]):
    hint: str = N_("HTT, 1 0 0 or 2 heads, 8 tails")
    coin: bool = True

    def scan(self, text: str, column: str | None, comma: str | None) -> Work[Reading[Flips]]:
        if not self.coin and re.fullmatch(r"\d{2,4}|[2-9]", text.strip()):
            raise BayesError("Give the number of trials too, such as “12/100”.")
        try:
            return (yield from scan_flips(text, column))
        except BayesError as error:
            if self.coin or len(text) > 30 or "\n" in text.strip() or "limit" in error.values:
                raise
            raise BayesError(
                "Give the successes out of the trials, such as “12/100”, or a 1 or 0 for each."
            ) from None

    def describe(self, data: Flips) -> str:
        if not self.coin:
            heads, n = number(data.heads), number(data.n)
            return _("{successes} of {n} trials as successful", successes=heads, n=n)
        return flips_in_words(data)

    def summary(self, data: Flips) -> str:
        return f"{data.heads}H {data.tails}T"

    def spelled(self, data: Flips) -> str:
        return self.summary(data) if data.sequence is None else data.sequence

    def shortcuts(self, inputs: Inputs) -> Node:
        if not self.coin:
            return super().shortcuts(inputs)
        labels = {"H": _("Heads"), "T": _("Tails"), "undo": _("Undo")}
        return [act_button(name, action) for action, name in labels.items()]

    def act(self, action: str, inputs: Inputs) -> Texts:
        if action in ("clear", "keep") or (action == "undo" and self.can_restore(inputs)):
            return super().act(action, inputs)
        if action != "undo":
            return self.adding(inputs, Flips(action))
        flips, text = inputs.values[self].data, inputs.texts[self.key].rstrip()
        shorter, goal = text[:-1].rstrip(" ,"), flips.part(0, max(flips.n - 1, 0))
        if flips.sequence is None and re.search(
            r"(?<!\d) [HT]*H$", text
        ):  # counts too large to keep an order
            goal = Flips(heads=flips.heads - 1, tails=flips.tails)
        return self._spelling(goal, text, shorter)

    def adding(self, inputs: Inputs, more: Flips) -> Texts:
        """The keys after some more flips."""
        text, flips = inputs.texts[self.key].rstrip(), inputs.values[self].data
        letters = more.sequence or ""
        if flips.sequence is None and flips.n:
            goal = Flips(heads=flips.heads + more.heads, tails=flips.tails + more.tails)
        else:
            goal = Flips((flips.sequence or "") + letters)
        gap = "" if re.fullmatch(r"(.*\s)?[HT]*|[01]*", text[-50:]) else " "
        digits = gap.join(letters.replace("H", "1").replace("T", "0"))
        edits = text + gap + letters, text + gap + digits, f"{self.summary(flips)} {letters}"
        return self._spelling(goal, text, *edits)

    def _spelling(self, goal: Flips, before: str, *edits: str) -> Texts:
        """The first edit of the user's text that reads as the goal, or else a plain spelling."""
        for text in [*edits, self.summary(goal)] if read_counts(before) else edits[:2]:
            with suppress(BayesError):
                if len(text) < LONG and "\n" not in text and (read := read_flips(text)) == goal:
                    if goal.sequence in (None, read.sequence):
                        return self.holding(text)
        spelled = goal.sequence is not None and goal.n < LONG
        return self.holding(goal.sequence or "" if spelled else self.summary(goal))
