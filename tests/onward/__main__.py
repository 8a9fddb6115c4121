"""Compares the posterior means of each export with the library's own.

The words after the command choose among the cases and the systems, as in `counts Stan`.
"""

import math
import sys
import time
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

import arviz as az

from bayes_py import Model
from bayes_py.models.exports.pymc import as_pymc
from bayes_py.models.exports.stan import as_stan
from tests.onward.cases import CASES, Case
from tests.onward.systems import Draws, in_pymc, in_stan

SYSTEMS = {"PyMC": (as_pymc, in_pymc), "Stan": (as_stan, in_stan)}
MOST_ERRORS = 4.5  # standard errors, which chance passes once in some 100,000 comparisons
FEWEST_EFFECTIVE = 100  # draws, below which agreement would say little


def expected(model: Model, name: str) -> tuple[float, float]:
    """The mean, and its Monte Carlo error if the library sampled too."""
    group, _, place = name.rstrip("]").partition("[")
    if place:
        name = model.posterior.program.groups[group].label(group, int(place))
    mean = model.ask(f"mean({name})")
    return mean, getattr(mean, "error", 0.0)


def discrepancy(draws: Draws, name: str, mean: float, error: float) -> float:
    """In standard errors."""
    values = draws[name].astype(float)
    if not az.ess(values, method="mean") >= FEWEST_EFFECTIVE:
        return math.inf
    return abs(values.mean() - mean) / math.hypot(az.mcse(values).item(), error)


def agrees(case: Case, systems: list[str]) -> bool:
    model = Model(case.text, case.data)
    model = model.update(case.more) if case.more else model
    means = {name: expected(model, name) for name in case.compared.split()}
    reports, is_close = [], True
    for system in (x for x in systems if case.in_stan or x != "Stan"):
        (export, run), start = SYSTEMS[system], time.monotonic()
        with TemporaryDirectory() as folder:
            draws = run(export(model.posterior.program), Path(folder))
        worst, name = max((discrepancy(draws, x, *means[x]), x) for x in means)
        is_close &= worst <= MOST_ERRORS
        reports.append(f"{system} {worst:.1f} s.e. ({name}), {time.monotonic() - start:.0f} s")
    verdict = "ok" if is_close else "MISMATCH"
    print(
        f"{verdict:8} {case.name:10} {len(means):2} means; worst: {'; '.join(reports)}", flush=True
    )
    return is_close


if __name__ == "__main__":
    warnings.filterwarnings("ignore", "Left out")
    words = set(sys.argv[1:])
    if unknown := words - {*SYSTEMS, *(x.name for x in CASES)}:
        sys.exit(f"There is no case or system called {', '.join(sorted(unknown))}.")
    systems = [x for x in SYSTEMS if x in words] or list(SYSTEMS)
    cases = [x for x in CASES if x.name in words] or CASES
    results = [agrees(case, systems) for case in cases]
    sys.exit(not all(results))
