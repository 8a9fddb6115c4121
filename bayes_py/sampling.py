"""The Metropolis algorithm: draws from a posterior known only up to a constant."""

import math
import random
import warnings
from array import array
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, repeat
from typing import Any, NamedTuple

from bayes_py.data.base import Data
from bayes_py.data.custom import DataLike, as_data
from bayes_py.densities import Density, as_density
from bayes_py.diagnostics import Halves
from bayes_py.errors import BayesError, finite, whole, within
from bayes_py.limits import MAX_DRAWS, MAX_VALUE, MIN_SCALE
from bayes_py.numerics.peaks import climb, half_width
from bayes_py.work import Work, finish

_CHUNK = 4000


class Move(NamedTuple):
    """One step: the proposal is accepted if the uniform number falls below the ratio."""

    current: float
    proposal: float
    log_ratio: float
    uniform: float
    accepted: bool


class Noise(NamedTuple):
    """The random numbers for some steps."""

    normals: list[float]
    log_uniforms: list[float]


def _noise(seed: int, steps: int) -> Iterator[Noise]:
    """In chunks. A longer walk with the same seed begins the same."""
    uniform = random.Random(seed).random
    log, sqrt, cos, tau = math.log, math.sqrt, math.cos, math.tau
    for done in range(0, steps, _CHUNK):
        normals, log_uniforms = noise = Noise([], [])
        for _ in repeat(None, min(_CHUNK, steps - done)):
            # Box and Muller's normal needs only `random()`, which every Python keeps the same.
            normals.append(sqrt(-2.0 * log(1.0 - uniform())) * cos(tau * uniform()))
            log_uniforms.append(log(1.0 - uniform()))
        yield noise


@lru_cache(maxsize=8)
def _short_noise(seed: int, steps: int) -> list[Noise]:
    """Kept, since a page runs the same seeds again for each move of a slider."""
    return list(_noise(seed, steps))


class Chain:
    """A random walk over a log density."""

    def __init__(
        self, log_density: Callable[[float], float], start: float, step_size: float
    ) -> None:
        self.log_density, self.start, self.step_size = log_density, start, step_size
        self.draws, self._normals, self._log_uniforms = array("d"), array("d"), array("d")
        self.accepted = 0

    def extend(self, noise: Noise) -> None:
        log_density, size, draws, accepted = self.log_density, self.step_size, [], 0
        current = self.draws[-1] if self.draws else self.start
        height = log_density(current)
        for normal, log_uniform in zip(*noise, strict=True):
            proposal = current + size * normal
            proposed_height = log_density(proposal)
            if log_uniform < proposed_height - height:
                current, height, accepted = proposal, proposed_height, accepted + 1
            draws.append(current)
        self.accepted += accepted
        self.draws.fromlist(draws)
        self._normals.fromlist(noise.normals)
        self._log_uniforms.fromlist(noise.log_uniforms)

    def move(self, index: int) -> Move:
        current = self.draws[index - 1] if index else self.start
        proposal = current + self.step_size * self._normals[index]
        log_ratio = self.log_density(proposal) - self.log_density(current)
        uniform = math.exp(self._log_uniforms[index])
        return Move(current, proposal, log_ratio, uniform, self.draws[index] == proposal)


@dataclass(frozen=True, repr=False)
class Run:
    """Several chains, and what they say together."""

    chains: list[Chain]
    mean: float
    sd: float
    ess: float  # the effective sample size for the mean; NaN under four steps
    r_hat: float  # split R-hat; NaN under four steps

    def __repr__(self) -> str:
        return f"<Run: mean {self.mean:.4g}, ess {self.ess:.0f}, r_hat {self.r_hat:.3f}>"

    @cached_property
    def draws(self) -> list[float]:
        return list(chain.from_iterable(c.draws for c in self.chains))

    @property
    def acceptance_rate(self) -> float:
        return sum(c.accepted for c in self.chains) / sum(len(c.draws) for c in self.chains)


def metropolis(
    prior: Any,
    data: DataLike,
    *,
    steps: int = 10_000,
    seed: int | None = None,
    chains: int = 4,
    step_size: float | None = None,
    start: float | None = None,
) -> Run:
    """Sample the posterior with `steps` normal proposals in each chain.

    The prior is a belief with a density, a frozen SciPy distribution or a density function.
    By default chains start at the posterior's modes, and the step size suits its width.
    A proposal outside the support is rejected: drawing it again would bias the answer.
    """
    run = finish(sample(prior, data, steps, seed, chains, step_size, start))
    if run.r_hat > 1.1 and steps >= 1000:
        warnings.warn(
            f"The chains disagree (R-hat {run.r_hat:.2f}); try another step_size.", stacklevel=2
        )
    return run


def sample(
    prior: Any,
    data: DataLike,
    steps: int,
    seed: int | None,
    chains: int,
    step_size: float | None,
    start: float | None,
) -> Work[Run]:
    """`metropolis`, reporting its progress."""
    chains = whole("chains", chains, 1, 64)
    steps = whole("steps", steps, 1, MAX_DRAWS // chains)
    density = as_density(prior)
    log_density = _log_posterior(density, as_data(data))
    if start is not None and log_density(finite("start", start)) == -math.inf:
        raise BayesError("The chain must start where the posterior is above zero.")
    starts, width = _survey(log_density, density, start)
    step_size = 2.4 * width if step_size is None else step_size  # Gelman, Roberts and Gilks
    step_size = within("step_size", step_size, MIN_SCALE, MAX_VALUE)
    seeds = random.Random(None if seed is None else int(seed))
    starts = starts if start is None else [start]
    walks = [Chain(log_density, starts[i % len(starts)], step_size) for i in range(chains)]
    noise_for = _noise if steps > _CHUNK else _short_noise
    for done, walk in enumerate(walks):
        for noise in noise_for(int(seeds.random() * 2**53), steps):
            walk.extend(noise)
            yield 0.7 * (done + len(walk.draws) / steps) / chains
    means = [math.fsum(walk.draws) / steps for walk in walks]
    mean = math.fsum(means) / chains
    sd = math.hypot(*(math.dist(w.draws, (mean,) * steps) for w in walks))
    sd /= math.sqrt(max(chains * steps - 1, 1))
    if steps < 4:
        return Run(walks, mean, sd, math.nan, math.nan)
    halves = yield from Halves.of([walk.draws for walk in walks])
    return Run(walks, mean, sd, (yield from halves.ess()), halves.r_hat)


def _log_posterior(prior: Density, data: Data) -> Callable[[float], float]:
    low, high = max(prior.support[0], data.domain[0]), min(prior.support[1], data.domain[1])
    log_prior, log_likelihood, nothing = prior.log_pdf, data.log_shape(), -math.inf

    def log_density(x: float) -> float:
        # The likelihood is asked only where the prior allows, since it may fail elsewhere.
        height = log_prior(x) if low < x < high else nothing
        return height + log_likelihood(x) if height > nothing else nothing

    return log_density


def _survey(
    log_density: Callable[[float], float], prior: Density, start: float | None
) -> tuple[list[float], float]:
    """Places to start at: the posterior's modes, highest first. And its rough width."""
    guesses = [*prior.guesses, 0.5, 1.0] if start is None else [start]
    guesses = [x for x in sorted(set(guesses)) if log_density(x) > -math.inf]
    if not guesses:
        raise BayesError("No value with a posterior above zero was found. Give one as start=.")
    scale = prior.guesses[2] - prior.guesses[1] or 1.0
    heights = [-math.inf, *map(log_density, guesses), -math.inf]
    hills = [x for i, x in enumerate(guesses) if heights[i] < heights[i + 1] >= heights[i + 2]]
    modes = [climb(log_density, x, scale / 100, least=scale * 1e-14) for x in hills]
    modes.sort(key=log_density, reverse=True)
    if prior.underflows and prior.log_pdf(modes[0]) < -700:
        raise BayesError(
            "The density is too small for a float near the data. Use a SciPy distribution."
        )
    width = half_width(log_density, modes[0], scale)
    # A chain that starts on an infinite spike can stay there.
    besides = [max(mode - width, mode + width, key=log_density) for mode in modes]
    starts = [
        b if log_density(m) > log_density(b) + 5 > -math.inf else m
        for m, b in zip(modes, besides, strict=True)
    ]
    return [x for x in starts if log_density(x) > log_density(starts[0]) - 8], width
