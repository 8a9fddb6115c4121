"""Run `bayes-py` from a checkout: `python3 build.py serve`. Also `python3 build.py test`.

Everything is installed into .venv, and again whenever pyproject.toml changes.
"""

import contextlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
PROGRAMS = ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin")
# The program behind each word of its own, and the extras that it needs.
TASKS = {
    "test": (["pytest", "-n", "2", "--dist", "worksteal"], "[dev]"),
    "benchmark": (["python", "-m", "tests.benchmarks"], "[dev,peers]"),
    "check-exports": (["python", "-m", "tests.onward"], "[dev,peers]"),
}


def install(extras: str) -> None:
    stamp, wanted = PROGRAMS.parent / f"installed{extras}", (ROOT / "pyproject.toml").read_bytes()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    if not PROGRAMS.exists():
        venv.create(PROGRAMS.parent, with_pip=True)
    print("Installing into .venv…", file=sys.stderr)
    pip = [str(PROGRAMS / "python"), "-m", "pip", "install", "--quiet"]
    if subprocess.call([*pip, "--editable", f".{extras}"], cwd=ROOT):
        sys.exit("The installation failed.")
    stamp.write_bytes(wanted)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("bayes_py needs Python 3.11 or later.")
    words = sys.argv[1:]
    task = TASKS.get(words[0]) if words else None
    (program, *arguments), extras = task or (["bayes-py", *words[:1]], "[pinned]")
    install(extras)
    with contextlib.suppress(KeyboardInterrupt):
        command = [str(PROGRAMS / program), *arguments, *words[1:]]
        sys.exit(subprocess.call(command, cwd=ROOT if task else None))
