"""The Metropolis algorithm: draws from a posterior known only up to a constant."""

import math
import random
import warnings
from bisect import bisect
from collections.abc import Callable
from itertools import accumulate
from typing import Any

from bayes_py.beliefs.conjugacy import scaled_likelihood
from bayes_py.beliefs.continuous import standard_quantile
from bayes_py.beliefs.densities import as_density
from bayes_py.data.custom import DataLike, as_data, overflow
from bayes_py.errors import BayesError, finite, whole, within
from bayes_py.inference.chains import Chain, Run, Walk
from bayes_py.limits import MAX_DRAWS, MAX_VALUE, MIN_SCALE
from bayes_py.numerics.logs import log_sum
from bayes_py.numerics.mass import Cell, Mass, find_mass
from bayes_py.work import finish

_BEST_STEP = 2.4  # standard deviations (Gelman, Roberts and Gilks, 1996)
_WARM_UP = 1000  # steps, and again until every chain has reached the posterior's mass
_MOST_WARM_UPS = 100
_FAINTEST = math.log(1e-300)  # below this a density function is losing its digits


def metropolis(
    prior: Any,
    data: DataLike,
    *,
    steps: int = 10_000,
    seed: int | None = None,
    chains: int = 4,
    step_size: float | None = None,
    start: float | None = None,
    warm_up: bool = True,
) -> Run:
    """Sample the posterior with `steps` normal proposals in each chain.

    The prior is a belief with a density, a frozen SciPy distribution or a density function.
    By default the chains walk on a scale where the posterior is nearly normal. With a `step_size`
    they walk on the unknown's own scale. The way in from a `start` is dropped as warm-up.
    A proposal outside the support is rejected: drawing it again would bias the answer.
    """
    chains = whole("chains", chains, 1, 64)
    steps = whole("steps", steps, 1, MAX_DRAWS // chains)
    seeds = random.Random(None if seed is None else int(seed))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RuntimeWarning)  # NumPy's, at the wild values that we try
        posterior = Posterior(prior, data)
        if start is not None and posterior.log_density(finite("start", start)) == -math.inf:
            raise BayesError("The chain must start where the posterior is above zero.")
        mass = posterior.survey(start)
        scale = NormalScale(mass.cells)
        if step_size is None:
            place = 0.0 if start is None else scale.place(start, posterior.log_density)
            log_density = scale.log_density(posterior.log_density)
            walkers = [Chain(log_density, place, _BEST_STEP) for _ in range(chains)]
            bulk = -4.0, 4.0
        else:
            size = within("step_size", step_size, MIN_SCALE, MAX_VALUE)
            starts = _hump_tops(mass, scale, posterior) if start is None else [start]
            walkers = [
                Chain(posterior.log_density, starts[i % len(starts)], size) for i in range(chains)
            ]
            bulk = scale.value(-4), scale.value(4)
        if start is not None and warm_up:
            walkers = _warmed_up(walkers, bulk, seeds)
        walk = Walk(walkers, steps, seeds)
        finish(walk.advance())
    run = finish(walk.summary(scale.value if step_size is None else None))
    if run.r_hat > 1.1 and steps >= 100:
        warnings.warn(
            f"The chains disagree (R-hat {run.r_hat:.2f}); try another step_size.", stacklevel=2
        )
    return run


class Posterior:
    """Prior times likelihood, in logarithms and up to a constant."""

    def __init__(self, prior: Any, data: DataLike) -> None:
        self._prior, self._data = as_density(prior), as_data(data)
        low, high = self._support = (
            max(self._prior.support[0], self._data.domain[0]),
            min(self._prior.support[1], self._data.domain[1]),
        )
        log_prior, log_likelihood, nothing = self._prior.log_pdf, self._data.log_shape(), -math.inf
        floor = nothing if self._prior.quantile else _FAINTEST

        def log_density(x: float) -> float:
            # The likelihood is asked only where the prior allows, since it may fail elsewhere.
            height = log_prior(x) if low < x < high else nothing
            try:
                return height + log_likelihood(x) if floor < height < -nothing else nothing
            except OverflowError:
                return nothing

        self.log_density = log_density

    def survey(self, hint: float | None = None) -> Mass:
        """Where the mass is, unless floats have cut some of it off."""
        hints = [*self._prior.landmarks, *([] if hint is None else [float(hint)])]
        if likelihood := scaled_likelihood(self._data):
            hints += as_density(likelihood).landmarks
        # A density function is zero, not small, away from its humps, so they are easier to miss.
        mass = find_mass(self.log_density, self._support, hints, 8 if self._prior.quantile else 100)
        for x in mass.cliffs:
            if self._support[0] < x < self._support[1] and self._prior.log_pdf(x) > -math.inf:
                self._explain_cliff(x)
        return mass

    def _explain_cliff(self, x: float) -> None:
        if not self._prior.quantile and self._prior.log_pdf(x) <= _FAINTEST:
            raise BayesError(
                "The density is too small for a float near the data. Use a SciPy distribution."
            )
        try:
            self._data.log_shape()(x)
        except OverflowError:
            raise overflow(x) from None


class NormalScale:
    """A scale on which a density is nearly the standard normal, whatever its shape.

    Each cell is stretched to the width of its share of the normal, so the valleys between humps
    close up. The walk still weighs the true density, so a rough cell costs speed, not accuracy.
    """

    def __init__(self, cells: list[Cell]) -> None:
        total = log_sum([cell.log_mass for cell in cells])
        shares = accumulate((math.exp(cell.log_mass - total) for cell in cells), initial=0.0)
        edges = [standard_quantile(min(max(share, 1e-10), 1 - 1e-10)) for share in shares]
        self._edges = [edges[0]]
        # For each cell: where it starts on this scale, its low end, its slope, and the slope's log.
        self._pieces: list[tuple[float, float, float, float]] = []
        for cell, stop in zip(cells, edges[1:], strict=True):
            if (width := stop - (start := self._edges[-1])) > 0:
                slope = (cell.high - cell.low) / width
                self._pieces.append((start, cell.low, slope, cell.log_width - math.log(width)))
                self._edges.append(stop)

    def value(self, u: float) -> float:
        start, low, slope, _ = self._pieces[bisect(self._edges, u) - 1]
        return low + (u - start) * slope

    def place(self, x: float, log_f: Callable[[float], float]) -> float:
        """The middle of the cell that holds a value, or of the nearest with some density."""
        middles = [(a + b) / 2 for a, b in zip(self._edges, self._edges[1:], strict=False)]
        middles.sort(key=lambda u: abs(self.value(u) - x))
        return next(u for u in middles if log_f(self.value(u)) > -math.inf)

    def log_density(self, log_f: Callable[[float], float]) -> Callable[[float], float]:
        """A log density of values, as one of places on this scale."""
        edges, pieces, first, last = self._edges, self._pieces, self._edges[0], self._edges[-1]

        def on_this_scale(u: float) -> float:
            if not first < u < last:
                return -math.inf
            start, low, slope, log_slope = pieces[bisect(edges, u) - 1]
            return log_f(low + (u - start) * slope) + log_slope

        return on_this_scale


def _hump_tops(mass: Mass, scale: NormalScale, posterior: Posterior) -> list[float]:
    """A start on each hump, so that chains which cannot cross between them will disagree."""
    middle = scale.value(0)
    # A chain that starts on an infinite spike can stay there.
    ceiling = posterior.log_density(middle) + 5 if len(mass.peaks) == 1 else math.inf
    return [x for x in mass.peaks if posterior.log_density(x) < ceiling] or [middle]


def _warmed_up(
    walkers: list[Chain], bulk: tuple[float, float], seeds: random.Random
) -> list[Chain]:
    """The chains afresh, from where they stand once they have all reached the bulk."""
    for _ in range(_MOST_WARM_UPS):
        finish(Walk(walkers, _WARM_UP, seeds).advance())
        walkers = [Chain(w.log_density, w.draws[-1], w.step_size) for w in walkers]
        if all(bulk[0] <= walker.start <= bulk[1] for walker in walkers):
            return walkers
    raise BayesError("The chains did not reach the posterior from start=. Use a larger step_size.")
