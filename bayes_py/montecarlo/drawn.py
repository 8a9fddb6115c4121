"""A belief about one number that is known through draws."""

import math
from functools import cached_property

import numpy as np

from bayes_py.beliefs.base import Scalar
from bayes_py.data.values import elementwise
from bayes_py.errors import BayesError, extended, finite, no_mean
from bayes_py.montecarlo.base import BATCHES, Array
from bayes_py.numerics.draws import Uniform
from bayes_py.numerics.estimates import Estimate, carried, too_rare
from bayes_py.numerics.logs import log

_BINS = 240


def chance_of(holds: Array, effective: float) -> Estimate:
    """What no draw shows may still have the probability of about one draw."""
    shares = holds.reshape(BATCHES, -1).mean(1)
    return Estimate.of(shares.mean(), shares.tolist(), 1 / effective)


def in_order(values: Array) -> Array:
    """Roughly by a radix sort first. In a browser, that is eight times as quick as `np.sort`."""
    with np.errstate(all="ignore"):  # any keys at all give the right result
        keys = ((values - values.min()) * (65535 / np.ptp(values))).astype(np.uint16)
    return np.sort(values[keys.argsort(kind="stable")], kind="stable")


def blurred(counts: Array, width: float) -> Array:
    """By a bell of this many bins. The ends reflect, as a boundary would."""
    reach = min(math.ceil(5 * width), len(counts))
    bell = np.exp(-0.5 * (np.arange(-reach, reach + 1) / width) ** 2)
    return np.convolve(np.pad(counts, reach, "symmetric"), bell / bell.sum(), "valid")


class Drawn(Scalar):
    def __init__(self, values: Array, effective: float, support: tuple[float, float]) -> None:
        """The values come batch after batch, and are worth so many independent ones."""
        self.values, self.effective, self.support = values, effective, support
        self._batches = values.reshape(BATCHES, -1)

    def __repr__(self) -> str:
        low, high = self.interval()
        return f"<sampled belief with median {self.median}, and 95% from {low} to {high}>"

    def update(self, data: object) -> "Drawn":
        raise BayesError("Update the model that this came from.")

    def _log_mean_ratio(self, data: object) -> float:
        raise BayesError("Update the model that this came from.")

    def _draw(self, uniform: Uniform) -> float:
        return float(self.values[int(uniform() * len(self.values))])

    @cached_property
    def _ordered(self) -> Array:
        return in_order(self.values)

    def at(self, share: float) -> float:
        """A quantile, without its error."""
        place = math.ceil(share * len(self.values) - 1e-9) - 1
        return float(self._ordered[min(max(place, 0), len(self.values) - 1)])

    @cached_property
    def is_whole(self) -> bool:
        return not (self.values[:: 1 + len(self.values) // 500] % 1).any()

    @cached_property
    def _heaviness(self) -> float:
        """Hill's estimate for the tails. From 1 there is no mean, and from 1/2 no spread."""
        count, middle = (
            min(len(self.values) // 25, 600),
            float(np.sort(self.values[::41])[len(self.values) // 82]),
        )
        reach = np.sort(np.partition(abs(self.values - middle), -count)[-count:])
        if self.support[1] - self.support[0] < math.inf or reach[0] <= 3 * self.is_whole:
            return 0.0
        return float(np.log(reach / reach[0]).mean())

    @cached_property
    def mean(self) -> float:  # type: ignore[override]
        if not self._heaviness < 0.72:
            raise no_mean()
        means = self._batches.mean(1)
        return Estimate.of(means.mean(), means.tolist())

    @cached_property
    def variance(self) -> float:
        if not self._heaviness < 0.44:
            raise no_mean()
        squares = ((self._batches - self.mean) ** 2).mean(1)
        return Estimate.of(squares.mean(), squares.tolist())

    @cached_property
    def sd(self) -> float:  # type: ignore[override]
        return carried(lambda x: math.sqrt(max(x, 0)), self.variance)

    def log_between(self, low: float, high: float) -> float:
        start = np.searchsorted(self._ordered, extended("low", low))
        stop = np.searchsorted(self._ordered, extended("high", high), "right")
        return log(max(int(stop - start), 0) / len(self.values))

    def _log_tails(self, x: float) -> tuple[float, float]:
        return self.log_between(-math.inf, x), self.log_between(
            math.nextafter(x, math.inf), math.inf
        )

    def _quantile(self, tail: float, upper: bool) -> float:
        if tail * self.effective < 3:
            raise too_rare()
        share = 1 - tail if upper else tail
        # Each batch's own share below the quantile says how far the quantile might be off.
        shares = (self._batches <= (value := self.at(share))).mean(1)
        error = Estimate.of(share, shares.tolist(), 1 / self.effective).others
        return Estimate(value, [self.at(2 * share - x) for x in error])

    @cached_property
    def view(self) -> tuple[float, float]:
        """A range that holds all that the eye can see of it."""
        low, high, room = self.at(0.05), self.at(0.95), 1.5 * (self.at(0.95) - self.at(0.05))
        low, high = max(self.at(2e-4), low - room), min(self.at(1 - 2e-4), high + room)
        return (low, high) if low < high else (low - 0.5, high + 0.5)

    @cached_property
    def blur(self) -> float:
        """Silverman's width for smoothing, judged where the draws lie the thickest."""
        quarter = len(self.values) // 4
        narrowest = (self._ordered[quarter:] - self._ordered[:-quarter]).min()
        width = 1.8 * narrowest * min(self.effective, 30_000) ** -0.2
        return float(max(width, (self.view[1] - self.view[0]) / _BINS))

    @cached_property
    def _density(self) -> tuple[Array, Array]:
        edges = np.linspace(*self.view, _BINS + 1)
        step = edges[1] - edges[0]
        counts = np.diff(np.searchsorted(self._ordered, edges))
        heights = blurred(counts, self.blur / step) / step / len(self.values)
        return np.linspace(*self.view, _BINS), heights

    @cached_property
    def outline(self) -> list[tuple[float, float]]:
        """Points (x, density) for a drawing."""
        xs, heights = (part[np.r_[0:_BINS:3, _BINS - 1]].tolist() for part in self._density)
        return list(zip(xs, heights, strict=True))

    @property
    def places(self) -> list[float]:
        return [x for x, _ in self.outline]

    @elementwise
    def pdf(self, x: float) -> float:
        return float(np.interp(finite("x", x), *self._density, left=0, right=0))

    def _blurry(self, x: float) -> Estimate:
        """A place that is read from the smoothed density."""
        return Estimate.of(x, [x] * BATCHES, self.blur / 2)

    @cached_property
    def modes(self) -> list[float]:
        """There are none if the top is too flat to tell."""
        xs, heights = self._density
        noise = 2 / math.sqrt(3.5 * self.effective * self.blur * heights.max())
        tops = xs[heights > heights.max() * (1 - noise)]
        is_plain = tops[-1] - tops[0] < self.at(0.75) - self.at(0.25)
        return [self._blurry(xs[heights.argmax()])] if is_plain else []

    def _hdi(self, mass: float) -> list[tuple[float, float]]:
        if (1 - mass) * self.effective < 6:
            raise too_rare()
        xs, heights = self._density
        level = in_order(np.interp(self.values, xs, heights, 0, 0))[
            int((1 - mass) * len(self.values))
        ]
        # Only a clear valley parts two pieces; a ripple does not.
        highs = np.flatnonzero(heights > 1.2 * level)
        if len(highs) and heights[highs[0] : highs[-1] + 1].min() < 0.8 * level:
            cuts = np.flatnonzero(np.diff(heights >= level, prepend=False, append=False))
            return [(self._blurry(xs[a]), self._blurry(xs[b - 1])) for a, b in cuts.reshape(-1, 2)]
        whole, parts = (
            _shortest(self._ordered[None], mass),
            _shortest(np.sort(self._batches, kind="stable"), mass),
        )
        # The ends of a shortest interval settle only as the cube root of the number of draws.
        low, high = (
            Estimate.of(x[0], (1.6 * xs).tolist()) for x, xs in zip(whole, parts, strict=True)
        )
        return [(low, high)]


def _shortest(ordered: Array, mass: float) -> tuple[Array, Array]:
    rows, span = np.arange(len(ordered)), max(int(mass * ordered.shape[1]), 1)
    starts = (ordered[:, span:] - ordered[:, :-span]).argmin(1)
    return ordered[rows, starts], ordered[rows, starts + span]
