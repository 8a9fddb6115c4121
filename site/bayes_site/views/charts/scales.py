"""From values to places on an axis, and the ticks that explain them."""

import math
from dataclasses import dataclass

from bayes_site.text.notation import as_year, is_year, number


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    whole: bool = False  # ticks only at whole numbers

    def __call__(self, value: float) -> float:
        """The share of the way along the axis."""
        return (value - self.low) / (self.high - self.low)

    def inverse(self, share: float) -> float:
        """The value so far along the axis, with no more digits than a pointer can choose."""
        span = self.high - self.low
        return round(self.low + share * span, -math.floor(math.log10(span / 99)))

    def ticks(self, most: int) -> list[tuple[float, str]]:
        """Round values with their labels: fewer, if the labels are long."""
        span = self.high - self.low
        unit = 10.0 ** math.floor(math.log10(span / most))
        for step in (unit * k for k in (1, 2, 5, 10, 20, 50)):
            first, last = math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9)
            if last - first > most or (self.whole and step < 1):
                continue
            figures = min(len(str(max(-first, last))) + 1, 16)
            ticks = [(i * step, number(i * step, figures).text) for i in range(first, last + 1)]
            if is_year(self.low) and is_year(self.high):
                ticks = [(x, as_year(label)) for x, label in ticks]
            if len(ticks) < 3 or max(len(label) + 1 for _, label in ticks) * len(ticks) <= 36:
                return ticks
        return [(x, number(x).text) for x in (self.low, self.high)]


class LogScale(Scale):
    def __call__(self, value: float) -> float:
        return math.log(value / self.low) / math.log(self.high / self.low)

    def inverse(self, share: float) -> float:
        return float(self.low * (self.high / self.low) ** share)

    def ticks(self, most: int) -> list[tuple[float, str]]:
        powers = range(math.floor(math.log10(self.high) + 1e-9) + 1)
        return [(10.0**k, number(10**k).text) for k in powers[:: 1 + len(powers) // 6]]


@dataclass(frozen=True)
class Names(Scale):
    """Categories, at 0, 1, 2 and so on."""

    names: tuple[str, ...] = ()

    @classmethod
    def of(cls, names: list[str]) -> "Names":
        return cls(-0.5, len(names) - 0.5, names=tuple(names))

    def ticks(self, most: int) -> list[tuple[float, str]]:
        stride = 1 + (len(self.names) - 1) // 8
        return [(i, name) for i, name in enumerate(self.names) if not i % stride]
