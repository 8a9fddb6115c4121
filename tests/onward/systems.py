"""Running an export. Each system gives an array of chains by draws for each name and member."""

import csv
import os
import subprocess
import sys
from pathlib import Path

import arviz as az
import numpy as np
from platformdirs import user_cache_path

Draws = dict[str, np.ndarray]
CHAINS, DRAWS, SEED = 2, 3000, 1

# The script is run as it is written. Only the sampler's settings are given from outside.
_RUNNER = f"""
import functools, runpy, pymc
pymc.sample = functools.partial(
    pymc.sample, {DRAWS}, chains={CHAINS}, cores=1, random_seed={SEED}, progressbar=False
)
pymc.sample_posterior_predictive = functools.partial(
    pymc.sample_posterior_predictive, random_seed={SEED}, progressbar=False
)
runpy.run_path("export.py", run_name="__main__")["idata"].to_netcdf("draws.nc")
"""


def _run(*command: object, folder: Path, env: dict[str, str] | None = None) -> None:
    done = subprocess.run(list(map(str, command)), cwd=folder, env=env, capture_output=True)
    if done.returncode:
        raise RuntimeError((done.stdout + done.stderr).decode(errors="replace")[-2000:])


def in_pymc(script: str, folder: Path) -> Draws:
    (folder / "export.py").write_text(script, encoding="utf-8")
    _run(sys.executable, "-X", "utf8", "-c", _RUNNER, folder=folder)
    idata, draws = az.from_netcdf(folder / "draws.nc"), {}
    for name, array in {**idata.posterior, **idata.get("predictions", {})}.items():
        if array.ndim == 2:
            draws[name] = array.values
        else:
            draws |= {f"{name}[{i}]": array.values[..., i] for i in range(array.shape[2])}
    return draws


def _cmdstan() -> Path:
    if given := os.environ.get("CMDSTAN"):
        return Path(given)
    prefix = user_cache_path("bayes-py") / "cmdstan"
    if not (prefix / "bin" / "cmdstan").exists():
        print("Installing CmdStan, since CMDSTAN is not set…", file=sys.stderr)
        _run(
            "micromamba",
            "create",
            "-y",
            "-p",
            prefix,
            "-c",
            "conda-forge",
            "cmdstan",
            folder=Path(),
        )
    return prefix / "bin" / "cmdstan"


def in_stan(export: tuple[str, str], folder: Path) -> Draws:
    for name, text in zip(("export.stan", "data.json"), export, strict=True):
        (folder / name).write_text(text, encoding="utf-8")
    home = _cmdstan()
    # conda-forge's build needs the compiler that came with it.
    prefix = home.parent.parent
    within = ["micromamba", "run", "-p", prefix] if (prefix / "conda-meta").exists() else []
    _run(*within, "make", "O=1", folder / "export", folder=home)
    settings = f"sample num_samples={DRAWS} num_chains={CHAINS} random seed={SEED}".split()
    _run(folder / "export", *settings, "data", "file=data.json", folder=folder)
    chains = []
    for path in sorted(folder.glob("output_*.csv")):
        header, *rows = csv.reader(x for x in path.read_text().splitlines() if x[:1] != "#")
        chains.append(np.array(rows, dtype=float))
    return {_member(name): np.array([x[:, i] for x in chains]) for i, name in enumerate(header)}


def _member(column: str) -> str:
    name, _, place = column.partition(".")
    return f"{name}[{int(place) - 1}]" if place else name
