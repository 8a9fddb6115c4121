"""The amount of data: so many imagined copies of what was given."""

import math
from dataclasses import dataclass, replace

from bayes_py import Flips, Measurements
from bayes_py.reading.reader import Reading
from bayes_site.state.field import Texts, alters
from bayes_site.state.fields.simple import Whole
from bayes_site.text.language import N_

_MOST_LISTED, _MOST_EXACT = 2000, 12


@dataclass(frozen=True, eq=False)
class Copies(Whole):
    def lapsing(self, changes: Texts, texts: Texts) -> Texts:
        """New data is taken as it is."""
        return self.defaults if alters(changes, texts, "data") else {}


COPIES = Copies("copies", N_("Amount of data, ×"), "1", 0, 10_000, slider=(0, 50, 1))


def repeated_flips(flips: Flips, times: int) -> Flips:
    if times == 1:
        return flips
    if flips.sequence is not None and flips.n * times <= _MOST_LISTED:
        return Flips(flips.sequence * times)
    return Flips(heads=flips.heads * times, tails=flips.tails * times)


def repeated_numbers(reading: Reading[Measurements], times: int) -> Reading[Measurements]:
    data, exact, n = reading.data, [*reading.exact], reading.data.n * times
    if times == 1:
        return reading
    if not n:
        return Reading(Measurements([]))
    if data.values is not None and n <= _MOST_LISTED:
        return Reading(
            Measurements(data.values * times),
            exact=exact * times if n <= _MOST_EXACT else (),
            exposures=[*reading.exposures] * times,
        )
    if reading.exposures:  # only their totals matter
        events, exposure = (times * math.fsum(x) for x in (data.values or (), reading.exposures))
        return Reading(Measurements([events]), exposures=[exposure])
    spread = None if data.scatter is None else math.sqrt(data.scatter * times / (n - 1))
    summary = Measurements.from_summary(n=n, mean=data.mean, spread=spread)
    return replace(reading, data=summary, exact=exact if data.values is None else ())
