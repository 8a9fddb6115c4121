"""The field for flips, with its Heads, Tails and Undo buttons."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from bayes_py import BayesError, Flips
from bayes_py.errors import shorten
from bayes_py.reading.faces import read_counts
from bayes_py.reading.flips import scan_flips
from bayes_py.reading.options import Options, Unread
from bayes_py.reading.reader import Reading
from bayes_py.work import Work, finish
from bayes_site.state.actions import act
from bayes_site.state.field import Texts
from bayes_site.state.fields.observations import LONG, UNSHARED, Observations, act_on_data, fits
from bayes_site.state.fields.outcomes import KEYS, Outcomes, as_digits, as_share, names_faces
from bayes_site.state.inputs import Inputs
from bayes_site.text.language import _
from bayes_site.text.names import renamable
from bayes_site.text.notation import flips_in_words, number

FLIPS_OR_COUNTS = renamable("Flips, or their counts", "Observations, or their counts")


@dataclass(frozen=True, eq=False)
class FlipsField(Observations[Flips]):
    hint: str = renamable("HTT, 1 0 0 or 2 heads, 8 tails", "1 0 0, or 2 {outcome}, 8 {outcome2}")
    coin: bool = True
    roles: ClassVar[tuple[str, ...]] = "count", "trials", "failures"

    @cached_property
    def sources(self) -> list[str]:
        return [*self.keys, *KEYS]

    def read(self, texts: Texts) -> Work[Reading[Flips]]:
        own, text = Outcomes.of(texts), texts[self.key]
        if not own or texts[self.side("success")] or text == UNSHARED:
            return (yield from super().read(texts))
        reading = yield from self._by_names(own, texts)
        if not reading and ("\n" in text.strip() or not re.search(r"[^\W\d]", text)):
            reading = yield from super().read(texts)
        if reading:
            _ask_if_in_doubt(own, text, reading)
            return reading
        raise BayesError(
            "Write each observation as “{first}” or “{second}”, or give counts such as "
            "“6 {first}, 3 {second}”.",
            first=shorten(own.heads),
            second=shorten(own.tails),
        )

    def _by_names(self, own: Outcomes, texts: Texts) -> Work[Reading[Flips] | None]:
        """A list is read as a coin's. A table keeps its words, and the names pick its levels."""
        text = texts[self.key]
        if len(text) < LONG or "\n" not in text.strip():
            with suppress(BayesError):
                reading = yield from super().read({**texts, self.key: own.as_coin(text)})
                table = reading.table
                if not table or table.is_list or not (table.header or table.labels[1:]):
                    return reading
        for first, second in filter(None, [own, tuple(own.initials)]):
            with suppress(BayesError):
                reading = yield from super().read({**texts, self.side("success"): first})
                others = {level.casefold() for level in reading.failures}
                if others <= {second.casefold()} and "\n" in text.strip():
                    return reading
        return None

    def lapsing(self, changes: Texts, texts: Texts) -> Texts:
        """Under new names, typed data must go on meaning what it meant."""
        renamed, text, own = {**texts, **changes}, texts[self.key], Outcomes.of(texts)
        is_typed = fits(text) and not (texts[self.side("success")] or texts[self.side("file")])
        if self.key in changes or Outcomes.of(renamed) == own or not is_typed:
            return {}
        flips = names_faces(own.as_coin(text) if own else text) and self._flips_in(text, texts)
        return self._written(renamed, flips, as_counts=self._is_counts(texts)) if flips else {}

    def shared(self, texts: Texts, outcome: Reading[Flips] | BayesError | None) -> Texts:
        """H and T could be taken for the initials of the user's names."""
        link = super().shared(texts, outcome)
        if Outcomes.of(texts) and isinstance(outcome, Reading) and not outcome.groups:
            if link[self.key] != texts[self.key]:
                digits = as_digits((outcome.data.sequence or "")[:LONG])
                return self.holding(digits if digits and fits(digits) else as_share(outcome.data))
        return link

    def scan(self, text: str, options: Options) -> Work[Reading[Flips]]:
        if not self.coin and re.fullmatch(r"\d{2,4}|[2-9]", text.strip()):
            raise BayesError("Give the number of trials too, such as “12/100”.")
        try:
            return (yield from scan_flips(text, options))
        except BayesError as error:
            is_question = bool(getattr(error, "offers", ()))
            if (
                is_question
                or self.coin
                or len(text) > 30
                or "\n" in text.strip()
                or "limit" in error.values
            ):
                raise
            raise BayesError(
                "Give the successes out of the trials, such as “12/100”, or a 1 or 0 for each."
            ) from None

    def describe(self, data: Flips) -> str:
        if not (self.coin or data.n):
            return _("no values")
        if not self.coin:
            message = renamable(
                "successes in {successes} of {n} trials", "{outcome} in {successes} of {n} trials"
            )
            return _(message, successes=number(data.heads), n=number(data.n))
        return flips_in_words(data)

    def summary(self, data: Flips) -> str:
        return f"{data.heads}H {data.tails}T"

    def spelled(self, data: Flips) -> str:
        return self.summary(data) if data.sequence is None else data.sequence

    def has_order(self, inputs: Inputs) -> bool:
        """Whether the order of the flips was given, and is not one that we made up."""
        reading = inputs[self]
        is_summed = reading.table and reading.table.roles.keys() & set(self.roles)
        if not (reading.data.heads and reading.data.tails):
            return True
        return not (is_summed or self._is_counts(inputs.texts))

    def counting(self, texts: Texts, flips: Flips) -> Texts:
        return self._written(texts, flips, as_counts=True)

    def adding(self, inputs: Inputs, more: Flips) -> Texts:
        """The keys after some more flips, in the user's own spelling if that reads rightly."""
        texts, flips = inputs.texts, inputs[self].data
        text, letters = texts[self.key].rstrip(), more.sequence or ""
        if flips.sequence is None and flips.n:
            goal = Flips(heads=flips.heads + more.heads, tails=flips.tails + more.tails)
        else:
            goal = Flips((flips.sequence or "") + letters)
        if Outcomes.of(texts):
            if self._is_counts(texts):
                return self.counting(texts, Flips(heads=goal.heads, tails=goal.tails))
            return self._written(texts, goal)
        is_run = re.fullmatch(r"(.*\s)?[HT]*|[01]*", text[-50:])
        gap = "" if is_run else " "
        digits = gap.join(letters.replace("H", "1").replace("T", "0"))
        spellings = [text + gap + letters, text + gap + digits]
        if read_counts(text):
            spellings += [f"{self.summary(flips)} {letters}", self.summary(goal)]
        return self._written(texts, goal, spellings)

    def without_last(self, inputs: Inputs) -> Texts:
        texts, flips = inputs.texts, inputs[self].data
        text, goal = texts[self.key].rstrip(), flips.part(0, max(flips.n - 1, 0))
        # Counts too large to keep their order are taken as heads first, but may end on a head.
        if flips.sequence is None and re.search(r"(?<!\d) [HT]*H$", text):
            goal = Flips(heads=flips.heads - 1, tails=flips.tails)
        shorter = [] if Outcomes.of(texts) else [text[:-1].rstrip(" ,")]
        return self._written(texts, goal, shorter, self._is_counts(texts))

    def _written(
        self, texts: Texts, goal: Flips, spellings: Sequence[str] = (), as_counts: bool = False
    ) -> Texts:
        """The first of these spellings that reads as the goal, or else a plain one."""
        own, letters = Outcomes.of(texts), goal.sequence
        counts = own.counted(goal) if own else [self.summary(goal)]
        tries = [*spellings, *counts * as_counts]
        if letters is not None and goal.n < LONG:
            tries += own.in_order(letters) if own else [letters]
        for text in (x for x in [*tries, *counts] if len(x) < LONG and "\n" not in x):
            flips = self._flips_in(text, texts)
            if flips == goal and letters in (None, flips.sequence):
                return self.holding(text)
        return self.holding(counts[-1])

    def _flips_in(self, text: str, texts: Texts) -> Flips | None:
        with suppress(BayesError):
            return finish(FlipsField.read(self, {**texts, **self.holding(text)})).data
        return None

    def _is_counts(self, texts: Texts) -> bool:
        text, own = texts[self.key][:LONG], Outcomes.of(texts)
        return read_counts(own.as_coin(text) if own else text) is not None


def _ask_if_in_doubt(own: Outcomes, text: str, reading: Reading[Flips]) -> None:
    table = reading.table
    cells = table.sample(reading.column) if table and reading.column else [text[:LONG]]
    if own.leaves_doubt(" ".join(cells)):
        question = Unread(
            "With your names, these values could be read either way round. Write the names in "
            "full, or choose the value that means “{name}”.",
            name=shorten(own.heads),
        )
        question.table = table
        raise question.offering("success", table.levels.get("success", [])[:12] if table else ())


@act.register(FlipsField)
def _act_on_flips(field: FlipsField, action: str, inputs: Inputs, luck: int) -> Texts:
    if action in ("H", "T"):
        return field.adding(inputs, Flips(action))
    if action == "undo" and not field.can_restore(inputs.texts):
        return field.without_last(inputs)
    return act_on_data(field, action, inputs, luck)
