"""Rates: a Gamma prior with counts of events, or with the waits between them."""

from typing import NamedTuple, Self

from bayes_py import Counts, Gamma, Waits
from bayes_py.data.events import Events
from bayes_py.inference.pairs.gamma import log_chance_of_none
from bayes_py.work import finish
from bayes_site.course.common.handling import Dot, Handled, as_typed
from bayes_site.course.common.model import Derivation, Step
from bayes_site.course.common.notating import literal, literals
from bayes_site.course.common.quantities import Quantity, Real, from_log, given, root, total
from bayes_site.state.field import Texts
from bayes_site.state.fields.choices import NONE
from bayes_site.state.fields.copies import COPIES, repeated_numbers
from bayes_site.state.fields.measurements import EventsField
from bayes_site.state.fields.simple import Choice, Number, Shape
from bayes_site.state.inputs import Inputs, blame
from bayes_site.text.formulas import Math, tex
from bayes_site.text.language import N_, _
from bayes_site.text.names import renamable
from bayes_site.text.notation import number

SHAPE = Shape(
    "shape",
    renamable("Prior shape a: events", "Prior shape a: {outcome}"),
    "2",
    slider=(0.1, 30, 0.1),
)
RATE = Number("rate", N_("Prior rate b: exposure"), "1", 1e-50, 1e50, slider=(0.1, 30, 0.1))
KIND = Choice(
    "kind",
    N_("The data are"),
    "counts",
    {"counts": renamable("Event counts", "Counts of {outcome}"), "waits": N_("Waiting times")},
)


class Exposure(Number):
    """The same for every count, unless a column gives each its own."""

    def applies(self, texts: Texts) -> bool:
        return texts[KIND.key] == "counts" and texts[DATA.side("exposure")] in ("", NONE)


EXPOSURE = Exposure("exposure", N_("Exposure behind each count"), "1", 1e-50, 1e50)
DATA = EventsField("data", N_("Values"), "3 5 2 4 6", hint=N_("3 5 2, or n=3 mean=4"))
AHEAD = Number("ahead", N_("Exposure to predict"), "1", 1e-50, 1e50)


class Observed(NamedTuple):
    """The data, with the two numbers that it comes down to."""

    data: Events
    events: Quantity
    exposure: Quantity


def counted(data: Counts, counts: list[int], each: Real) -> Observed:
    """`counts` are those behind the data, if they are few; `each` is the exposure behind one."""
    exposure = given(None, len(counts) or data.n) * each
    return _observed(data, total(counts) if counts else None, exposure)


def waited(data: Waits, waits: list[Real]) -> Observed:
    return _observed(data, None, total(waits) if waits else None)


def _observed(data: Events, events: Derivation, exposure: Derivation) -> Observed:
    return Observed(
        data,
        Quantity("k", tex("k"), events, data.events, label=_("Number of events"), style=None),
        Quantity("t", tex("t"), exposure, data.exposure, label=_("Total exposure"), style=None),
    )


def observed(inputs: Inputs) -> Observed:
    reading = repeated_numbers(inputs[DATA], inputs[COPIES])
    values, n, mean = reading.data.values, reading.data.n, reading.data.mean
    few = [] if values is None else list(reading.exact)
    if inputs[KIND] == "waits":
        return waited(Waits(n=n, total=n * mean) if values is None else Waits(values), [*few])
    if reading.exposures:
        data = Counts(values or (), exposure=reading.exposures)
        return _observed(
            data, total(few) if few else None, total(reading.exposures) if few else None
        )
    each = inputs[EXPOSURE]
    if values is None:
        data = Counts.from_mean(n, mean, float(each))
        return _observed(data, None, given(None, n) * each)
    data = Counts(values, exposure=float(n * each) or None)
    return counted(data, list(map(int, few)), each)


class Forecast(NamedTuple):
    expected: Quantity
    none: Quantity
    step: Step


class Rates(Handled):
    symbol, unknown = "λ", "rate"
    prior: Gamma
    data: Events
    posterior: Gamma

    def __init__(self, shape: Real, rate: Real, seen: Observed) -> None:
        super().__init__(Gamma(float(shape), float(rate)), seen.data)
        self.a0, self.b0 = given(tex("a"), shape), given(tex("b"), rate)
        self.k, self.t = seen.events, seen.exposure
        after = self.posterior
        self.a = Quantity(
            "a", tex("a_1"), self.a0 + self.k, after.shape, label=_("Posterior a"), style=None
        )
        self.b = Quantity(
            "b", tex("b_1"), self.b0 + self.t, after.rate, label=_("Posterior b"), style=None
        )
        self.mean = self.mean_by(tex(r"\mu"), self.a / self.b)
        self.sd = self.sd_by(tex(r"\sigma"), root(self.a) / self.b)

    @classmethod
    def of(cls, inputs: Inputs) -> Self:
        with blame(DATA):
            seen = finish(inputs.derive(observed, [KIND, EXPOSURE, DATA, COPIES]))
        return cls(inputs[SHAPE], inputs[RATE], seen)

    def with_centre(self, mean: float) -> Texts:
        """Worth as much exposure as before."""
        mean, rate = max(mean, self.prior.mean / 10), self.prior.rate
        return as_typed(4, shape=max(mean * rate, SHAPE.low), rate=rate)

    def with_width(self, sd: float) -> Texts:
        mean = self.prior.mean
        shape = max((mean / sd) ** 2, 0.1)
        return as_typed(3, shape=shape, rate=shape / mean)

    @staticmethod
    def dots(inputs: Inputs) -> list[Dot]:
        values, is_wait = DATA.movable(inputs), inputs[KIND] == "waits"
        # A very short wait would suggest a rate far beyond all the others.
        if is_wait and values and 8 * min(values) <= sum(values) / len(values):
            return []
        step = 0 if is_wait or not values else 1 / float(inputs[EXPOSURE])
        return [
            Dot(1 / x if is_wait else x * step, _("Reading {n}", n=n), number(x, 8).text, step)
            for n, x in enumerate(values, 1)
        ]

    @staticmethod
    def with_dot(inputs: Inputs, place: int, value: float) -> Texts:
        if inputs[KIND] == "counts":
            return DATA.replacing(inputs, place, round(value * inputs[EXPOSURE]))
        return DATA.replacing(inputs, place, float(f"{1 / value:.3g}")) if value else {}

    def notation(self, inputs: Inputs) -> list[str]:
        events, exposure = literal(self.data.events), literal(self.data.exposure)
        if inputs[KIND] == "waits":
            seen = [f"waited ~ Gamma({events}, rate)", f"waited = {exposure}"]
        else:
            seen = [f"events ~ Poisson({exposure} * rate)", f"events = {events}"]
        return [
            f"rate ~ Gamma({literals([self.prior.shape, self.prior.rate])})",
            *(seen if self.data.n else ()),
            f"next ~ Poisson({literal(inputs[AHEAD])} * rate)",
            "wait ~ Exponential(rate)",
            "λ = rate",
        ]

    @property
    def steps(self) -> list[Step]:
        why = renamable(
            "The likelihood needs only the number of events, k, and the total exposure or time, t.",
            "The likelihood needs only the number of {outcome}, k, and the total exposure or time, "
            "t.",
        )
        before, after = (_kernel(x.shape - 1, x.rate) for x in (self.prior, self.posterior))
        fit = tex(r"p(D \mid \lambda) \propto <x>", x=_kernel(self.k.value, self.t.value))
        return self.conjugate_steps(
            tex(r"p(\lambda) \propto <x>", x=before),
            Step(_(why), [self.k, self.t, [fit]]),
            tex(r"p(\lambda \mid D) \propto <x>", x=after),
            [self.a, self.b],
        )

    def forecast(self, exposure: Real) -> Forecast:
        """For so much more exposure."""
        more = given(tex("s"), exposure)
        expected = Quantity(
            "predicted-mean", tex("E"), self.mean * more, label=_("Expected number of events")
        )
        none = from_log(
            "none",
            tex("P(0)"),
            (self.b / (self.b + more)) ** self.a,
            lambda: log_chance_of_none(self.posterior, more.value),
            label=_("Probability of no event"),
        )
        why = _("For a further exposure s, average over all the rates that are still possible.")
        return Forecast(expected, none, Step(why, [expected, none]))


def _kernel(power: float, rate: float) -> Math:
    return tex(r"\lambda^{<power>} e^{-<rate> \lambda}", power=power, rate=rate)
