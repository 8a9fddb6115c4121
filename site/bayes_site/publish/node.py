"""Node, its packages, and a cache for what is slow to make with them."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from platformdirs import user_cache_path

HERE = Path(__file__).parent
_KEPT = 4  # earlier results of each kind


class BuildError(Exception):
    """A failure that the user can mend."""


def digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(p).digest() for p in parts)).hexdigest()[:12]


def cached(kind: str, inputs: Iterable[bytes], make: Callable[[Path], object]) -> Path:
    """A folder that `make` has filled, now or earlier, for these inputs."""
    home = user_cache_path("bayes-py", ensure_exists=True)
    folder = home / f"{kind}-{digest(inputs)}"
    if not folder.exists():
        print(f"Preparing {kind.replace('_', ' ')}…", file=sys.stderr)
        with tempfile.TemporaryDirectory(dir=home) as scratch:
            (fresh := Path(scratch, "made")).mkdir()
            make(fresh)
            if not folder.exists():  # another build may have got there first
                fresh.rename(folder)
        for old in sorted(home.glob(f"{kind}-*"), key=lambda path: path.stat().st_mtime)[:-_KEPT]:
            shutil.rmtree(old, ignore_errors=True)
    folder.touch()
    return folder


def run(program: str, *arguments: str | Path, folder: Path | None = None) -> None:
    path = shutil.which(program)
    if path is None:
        raise BuildError(f"Building the site needs Node.js, and `{program}` was not found.")
    done = subprocess.run([path, *arguments], cwd=folder, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise BuildError(f"`{Path(program).name}` failed:\n{(done.stdout + done.stderr)[-3000:]}")


def packages(manifest: Path = HERE / "package.json", kind: str = "npm") -> Path:
    """The node_modules folder for a package.json."""

    def install(folder: Path) -> None:
        shutil.copy(manifest, folder / "package.json")
        quiet = ["--no-audit", "--no-fund", "--no-package-lock", "--ignore-scripts"]
        run("npm", "install", *quiet, folder=folder)

    return cached(kind, [manifest.read_bytes()], install) / "node_modules"
