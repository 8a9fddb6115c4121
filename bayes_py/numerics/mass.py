"""Finding where a density's mass lies, whatever its scale and however many humps it has.

The search starts on a ladder of magnitudes, which is an even grid on the unbounded scale. It then
halves the gaps at every peak and wherever there is mass, and climbs outwards while a tail lasts.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from bayes_py.errors import BayesError
from bayes_py.limits import MAX_VALUE
from bayes_py.numerics.logs import LOG_2, log_sum

_NOTHING = -math.inf
_NEGLIGIBLE = math.log(1e-9)  # as a share of all the mass
_FULLEST = math.log(1 / 100)  # the largest share that one cell may hold
_STEEPEST = 1.0  # the most that the log density may change across a cell that matters
_NARROWEST = 1e-250  # densities still keep their digits this near to zero
_MOST_POINTS = 100_000

Points = list[tuple[float, float]]  # (x, log density), in rising order


class Cell(NamedTuple):
    """A stretch over which the density changes little."""

    low: float
    high: float
    log_width: float  # a spike's tip has no width among floats, so it gets the one that it is worth
    log_mass: float


class Mass(NamedTuple):
    cells: list[Cell]  # in rising order
    peaks: list[float]  # highest first
    cliffs: list[float]  # where the density is zero right beside some mass


def find_mass(
    log_f: Callable[[float], float],
    support: tuple[float, float],
    hints: Iterable[float] = (),
    rungs: int = 8,
) -> Mass:
    """The mass of a log density, which is asked only inside its support.

    `hints` are places worth a look, and `rungs` is the ladder's points for each power of ten.
    """
    low, high = support
    heights = {end: _NOTHING for end in support if math.isfinite(end)}

    def look(places: Iterable[float]) -> None:
        heights.update({x: log_f(x) for x in places if low < x < high and x not in heights})

    look(x for x in hints if _NARROWEST < abs(x) < MAX_VALUE)
    look(_ladder(support, (-4, 6), rungs))
    if max(heights.values(), default=_NOTHING) == _NOTHING:
        look(_needle(log_f, support))
    while True:
        points = sorted(heights.items())
        bounds = [max(g, h) + math.log(y - x) for (x, g), (y, h) in pairwise(points)]
        total = log_sum(bounds)
        wanted = [*_finer(points, bounds, total), *_further(points, support, total)]
        if not wanted:
            return _summary(points, total)
        if len(heights) > _MOST_POINTS:
            raise BayesError("The posterior is too jagged to follow.")
        look(wanted)


def _ladder(support: tuple[float, float], powers: tuple[int, int], rungs: int) -> Iterator[float]:
    """Places at every magnitude of distance from zero and the ends, and evenly between ends."""
    low, high = support
    distances = [10 ** (i / rungs) for i in range(powers[0] * rungs, powers[1] * rungs + 1)]
    for origin in {0.0, *filter(math.isfinite, support)}:
        yield origin
        yield from (origin + way * distance for distance in distances for way in (-1, 1))
    start, stop = (low, high) if math.isfinite(high - low) else (0, 1)
    yield from (start + (stop - start) * i / (16 * rungs) for i in range(16 * rungs))


def _needle(log_f: Callable[[float], float], support: tuple[float, float]) -> list[float]:
    """A place with some density, and its neighbourhood, when the first ladder has found none."""
    low, high = support
    for powers, rungs in [((-100, 99), 20), ((-2, 6), 2000)]:
        for x in _ladder(support, powers, rungs):
            if low < x < high and log_f(x) > _NOTHING:
                return [x / 2, x, x * 2]
    raise BayesError("No value with a posterior above zero was found. Give one as start=.")


def _middle(x: float, y: float) -> float | None:
    """Halfway in magnitude or in value, whichever suits. None if there is no room between."""
    if y - x < 4 * _NARROWEST:
        return None
    near, far = sorted([abs(x), abs(y)])
    if not x < 0 < y and far > 4 * near:
        return math.copysign(math.sqrt(max(near, _NARROWEST)) * math.sqrt(far), x + y)
    middle = (x + y) / 2
    return middle if x < middle < y else None


def _peaks(points: Points) -> Iterator[tuple[int, float]]:
    """The index of each point that is as high as its neighbours, and the larger drop to them."""
    for i in range(1, len(points) - 1):
        before, height, after = points[i - 1][1], points[i][1], points[i + 1][1]
        if before <= height >= after and height > _NOTHING:
            yield i, height - min(before, after)


def _finer(points: Points, bounds: list[float], total: float) -> list[float]:
    """The middles of the gaps that are still too wide."""
    # A peak is followed to its top however low it looks, since it may be the foot of the highest.
    gaps = {gap for i, drop in _peaks(points) if drop > _STEEPEST for gap in (i - 1, i)}
    for gap, bound in enumerate(bounds):
        if bound - total > _NEGLIGIBLE:
            if bound - total > _FULLEST or abs(points[gap][1] - points[gap + 1][1]) > _STEEPEST:
                gaps.add(gap)
    middles = (_middle(points[gap][0], points[gap + 1][0]) for gap in gaps)
    return [x for x in middles if x is not None]


def _further(points: Points, support: tuple[float, float], total: float) -> Iterator[float]:
    """The next rungs beyond an open end, while the tail there holds mass or is rising.

    It goes no further than it must, since a formula loses its digits at wild values.
    """
    for end, (x, height), (_, inner) in zip(
        support, (points[0], points[-1]), (points[1], points[-2]), strict=True
    ):
        if math.isfinite(end) or height == _NOTHING:
            continue
        share = height + math.log(abs(x)) - total
        if abs(x) < MAX_VALUE and (share > _NEGLIGIBLE or height >= inner):
            yield from (x * 10 ** (i / 4) for i in range(1, 5))
        elif share > _NEGLIGIBLE / 2:
            raise _improper(end)


def _summary(points: Points, total: float) -> Mass:
    cells, cliffs = [], []
    for i, ((x, g), (y, h)) in enumerate(pairwise(points)):
        log_width = math.log(y - x)
        if min(g, h) > _NOTHING:
            cells.append(Cell(x, y, log_width, log_width + (g + h) / 2))
        elif max(g, h) > _NOTHING:
            edge, inside, inward = (x, i + 1, 1) if g < h else (y, i, -1)
            if _middle(x, y) is None and max(g, h) + log_width - total > _NEGLIGIBLE:
                cells.append(_tip(edge, points[inside], points[(inside + inward) % len(points)]))
            else:
                cells.append(Cell(x, y, log_width, log_width + max(g, h) - LOG_2))
            cliffs.append((max(g, h), edge))
    fullest = max(cells, key=lambda cell: cell.log_mass)
    usual = fullest.log_mass - fullest.log_width
    peaks = sorted((points[i] for i, _ in _peaks(points)), key=lambda point: -point[1])
    return Mass(
        cells,
        [x for x, height in peaks if height > usual - 8],
        [edge for height, edge in cliffs if height > usual - 8],
    )


def _tip(edge: float, nearest: tuple[float, float], second: tuple[float, float]) -> Cell:
    """The mass between an edge and the float nearest to it, where a density goes as a power."""
    (x, height), distance = nearest, abs(nearest[0] - edge)
    power = (second[1] - height) / math.log(abs(second[0] - edge) / distance)
    if power < -1 + 1e-7:
        raise _improper(edge)
    log_width = math.log(distance / (1 + power))
    return Cell(x, x, log_width, log_width + height)


def _improper(place: float) -> BayesError:
    return BayesError(
        "The posterior is improper, or too wide to work with: its mass goes on growing towards "
        "{place}. Use a proper prior, or more data.",
        place=str(place).replace("inf", "∞").removesuffix(".0"),
    )
