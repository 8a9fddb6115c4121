"""Proposals: heavy-tailed bells, and mixtures of them that are fitted to draws."""

import math
from collections.abc import Sequence

import numpy as np

from bayes_py.montecarlo.base import Array

_NARROWING = 0.92  # a t of this scale is the nearest to a standard normal
_LOG_TOP = math.log(3 / 8 / _NARROWING)


def heavy(shares: Array) -> Array:
    """Quantiles of Student's t with four degrees of freedom (Shaw, 2006)."""
    root = 2 * np.sqrt(shares * (1 - shares)) + 1e-300
    square = np.cos(np.arccos(np.minimum(root, 1)) / 3) / root - 1
    return np.asarray(np.copysign(2 * _NARROWING * np.sqrt(np.maximum(square, 0)), shares - 0.5))


def log_heavy(z: Array) -> Array:
    """Their log density, summed over the coordinates."""
    total: Array = len(z) * _LOG_TOP - 2.5 * np.log(1 + z * z / (4 * _NARROWING**2)).sum(0)
    return total


def log_total(logs: Array) -> Array:
    """Over the first axis."""
    top = np.maximum(logs.max(0), -1e300)
    total: Array = top + np.log(np.exp(logs - top).sum(0))
    return total


class Bell:
    """Independent t's, along axes that give them about this centre and covariance."""

    quantiles, log_standard = staticmethod(heavy), staticmethod(log_heavy)

    def __init__(self, centre: Array, covariance: Array) -> None:
        self.centre, self.covariance = centre[:, None], covariance
        sds = np.sqrt(np.diag(covariance))
        correlation = covariance / sds / sds[:, None] + 1e-14 * len(sds) * np.eye(len(sds))
        factor = np.linalg.cholesky(correlation)
        self.axes, self._inverse = sds[:, None] * factor, np.linalg.inv(factor) / sds
        self._log_volume = np.log(np.diag(self.axes)).sum()

    def place(self, z: Array) -> Array:
        points: Array = self.centre + self.axes @ z
        return points

    def standardised(self, points: Array) -> Array:
        z: Array = self._inverse @ (points - self.centre)
        return z

    def log_density(self, points: Array) -> Array:
        logs: Array = self.log_standard(self.standardised(points)) - self._log_volume
        return logs

    def scaled(self, factor: float, centre: Array | None = None) -> "Bell":
        return Bell(self.centre[:, 0] if centre is None else centre, self.covariance * factor**2)

    def fitted(self, points: Array, weights: Array) -> "Bell":
        """The weights count effective draws. With few of them, it stays near what it is."""
        held = 2 + len(points) ** 2 / 4
        total = weights.sum() + held
        shift = (points - self.centre) @ weights / total
        gaps = points - self.centre - shift[:, None]
        covariance = ((gaps * weights) @ gaps.T + held * self.covariance) / total
        return Bell(self.centre[:, 0] + shift, covariance)


class WideBell(Bell):
    """With Cauchy's tails, which no proper posterior is likely to outweigh."""

    @staticmethod
    def quantiles(shares: Array) -> Array:
        return np.tan(np.pi * (shares - 0.5))

    @staticmethod
    def log_standard(z: Array) -> Array:
        total: Array = -np.log(np.pi + np.pi * z * z).sum(0)
        return total


class Mixture:
    def __init__(self, bells: Sequence[Bell], shares: Array) -> None:
        self.bells, self.shares = bells, shares / shares.sum()

    def _logs(self, points: Array) -> Array:
        pairs = zip(self.bells, self.shares, strict=True)
        return np.array([bell.log_density(points) + math.log(share) for bell, share in pairs])

    def log_density(self, points: Array) -> Array:
        logs = self._logs(points)
        return log_total(logs) if self.bells[1:] else logs[0]

    def draw(self, rng: np.random.Generator, count: int) -> Array:
        points = heavy(rng.random((len(self.bells[0].centre), count)))
        picks = np.searchsorted(np.cumsum(self.shares)[:-1], rng.random(count))
        for place, bell in enumerate(self.bells):
            points[:, picks == place] = bell.place(points[:, picks == place])
        return points

    def fitted(self, points: Array, weights: Array, rounds: int = 1) -> "Mixture":
        """By expectation and maximisation. No bell is lost, since it may guard a small peak."""
        mixture = self
        for _ in range(rounds if self.bells[1:] else 1):
            logs = mixture._logs(points)
            claims = np.exp(logs - log_total(logs)) * weights
            bells = [x.fitted(points, own) for x, own in zip(mixture.bells, claims, strict=True)]
            mixture = Mixture(bells, claims.sum(1) / weights.sum() + 0.02)
        return mixture

    def grown(self, points: Array, factor: float) -> "Mixture":
        """With a further bell at each of these points, so much wider than the nearest."""
        nearest = self._logs(points).argmax(0)
        more = [self.bells[i].scaled(factor, x) for i, x in zip(nearest, points.T, strict=True)]
        return Mixture([*self.bells, *more], np.append(self.shares, [0.2] * len(more)))

    def overall(self) -> Bell:
        """One bell with the same centre and covariance."""
        pairs = list(zip(self.shares, self.bells, strict=True))
        centre = np.sum([share * bell.centre for share, bell in pairs], 0)
        spreads = [
            p * (x.covariance + (x.centre - centre) * (x.centre - centre).T) for p, x in pairs
        ]
        return Bell(centre[:, 0], np.sum(spreads, 0))
