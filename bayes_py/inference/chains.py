"""Metropolis chains: random walks over a log density, and what they say together."""

import math
import random
from array import array
from collections.abc import Callable, Iterator, MutableSequence, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, repeat
from typing import Any, NamedTuple

from bayes_py.inference.diagnostics import Halves
from bayes_py.limits import MAX_DRAWS
from bayes_py.work import Work

_CHUNK = 4000


class Move(NamedTuple):
    """One step: the proposal is accepted if the uniform number falls below the ratio."""

    current: Any  # a float, or a complex number for a place in the plane
    proposal: Any
    log_ratio: float
    uniform: float
    accepted: bool


class Noise(NamedTuple):
    """The random numbers for some steps."""

    normals: list[Any]
    log_uniforms: list[float]


def _noise(seed: int, steps: int, size: int = _CHUNK) -> Iterator[Noise]:
    """In chunks. A longer walk with the same seed begins the same."""
    uniform = random.Random(seed).random
    log, sqrt, cos, tau = math.log, math.sqrt, math.cos, math.tau
    for done in range(0, steps, size):
        normals, log_uniforms = chunk = Noise([], [])
        for _ in repeat(None, min(size, steps - done)):
            # Box and Muller's normal needs only `random()`, which every Python keeps the same.
            normals.append(sqrt(-2.0 * log(1.0 - uniform())) * cos(tau * uniform()))
            log_uniforms.append(log(1.0 - uniform()))
        yield chunk


@lru_cache(maxsize=8)
def _short_noise(seed: int, steps: int) -> list[Noise]:
    """Kept, since a page runs the same seeds again for each move of a slider."""
    return list(_noise(seed, steps))


def noise(seed: int, steps: int, size: int = _CHUNK) -> Iterator[Noise]:
    return _noise(seed, steps, size) if steps > size else iter(_short_noise(seed, steps))


class Chain:
    """A random walk over a log density."""

    draws: MutableSequence[Any]
    _normals: MutableSequence[Any]

    def __init__(self, log_density: Callable[[Any], float], start: Any, step_size: float) -> None:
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
        self.draws.extend(draws)
        self._normals.extend(noise.normals)
        self._log_uniforms.fromlist(noise.log_uniforms)

    def move(self, index: int) -> Move:
        current = self.draws[index - 1] if index else self.start
        proposal = current + self.step_size * self._normals[index]
        log_ratio = self.log_density(proposal) - self.log_density(current)
        uniform = math.exp(self._log_uniforms[index])
        return Move(current, proposal, log_ratio, uniform, self.draws[index] == proposal)


class PlaneChain(Chain):
    """The same walk over two unknowns, which are the two parts of a complex number."""

    def __init__(
        self, log_density: Callable[[complex], float], start: complex, sizes: complex, seed: int
    ) -> None:
        super().__init__(log_density, start, 1.0)
        self.draws, self._normals, self._sizes = [], [], sizes
        self._upward = (x for chunk in _noise(seed, MAX_DRAWS, 100) for x in chunk.normals)

    def extend(self, noise: Noise) -> None:
        across, up = self._sizes.real, self._sizes.imag
        steps = [complex(across * x, up * next(self._upward)) for x in noise.normals]
        super().extend(noise._replace(normals=steps))


@dataclass(frozen=True, repr=False)
class Run:
    """Several chains' draws, and what they say together."""

    paths: list[Sequence[float]]  # each chain's draws
    acceptance_rate: float
    mean: float
    sd: float
    ess: float  # the effective sample size for the mean; NaN under four steps
    r_hat: float  # split R-hat; NaN under four steps

    @classmethod
    def of(cls, paths: list[Sequence[float]], accepted: int) -> Work["Run"]:
        steps, count = len(paths[0]), sum(map(len, paths))
        mean = math.fsum(map(math.fsum, paths)) / count
        spread = math.hypot(*(math.dist(path, (mean,) * steps) for path in paths))
        ess = r_hat = math.nan
        if steps >= 4:
            halves = yield from Halves.of(paths)
            ess, r_hat = (yield from halves.ess()), halves.r_hat
        return cls(paths, accepted / count, mean, spread / math.sqrt(max(count - 1, 1)), ess, r_hat)

    def __repr__(self) -> str:
        return f"<Run: mean {self.mean:.4g}, ess {self.ess:.0f}, r_hat {self.r_hat:.3f}>"

    @cached_property
    def draws(self) -> list[float]:
        return list(chain.from_iterable(self.paths))


class Walk:
    """Chains that advance abreast, so that they can be stopped, summed up and carried on."""

    def __init__(
        self, chains: list[Chain], steps: int, seeds: random.Random, stride: int = _CHUNK
    ) -> None:
        """It can be stopped after each `stride` steps."""
        self.chains, self.steps = chains, steps
        self._noises = [noise(int(seeds.random() * 2**53), steps, stride) for _ in chains]

    @property
    def taken(self) -> int:
        """The steps that each chain has behind it."""
        return len(self.chains[0].draws)

    def advance(self, is_stopped: bool = False) -> Work[None]:
        """Once it is stopped, only far enough to have something to show."""
        while self.taken < (1 if is_stopped else self.steps):
            for walker, noises in zip(self.chains, self._noises, strict=True):
                walker.extend(next(noises))
            yield 0.7 * self.taken / self.steps

    def summary(self, value: Callable[[Any], float] | None = None) -> Work[Run]:
        """The run so far. `value` turns a place into a draw, if the walk is on another scale."""
        paths: list[Sequence[float]] = [
            array("d", map(value, walker.draws)) if value else walker.draws[:]
            for walker in self.chains
        ]
        return Run.of(paths, sum(walker.accepted for walker in self.chains))
