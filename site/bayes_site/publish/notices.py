"""The licences of what the site ships."""

import json
import sys
import sysconfig
import zipfile
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from bayes_site.publish.bundles import NUMPY, SHIPPED, numpy_wheel, scripts
from bayes_site.publish.node import packages

_PREFACE = """\
This site is built with bayes_py (MIT licence), and includes the software below.

Pyodide is under the Mozilla Public License 2.0, https://mozilla.org/MPL/2.0/. Its source is at
https://github.com/pyodide/pyodide. It contains CPython (PSF License,
https://docs.python.org/3/license.html), Emscripten's runtime (MIT) and the libraries that CPython
links, which that page lists. Only part of the standard library is shipped, compiled.

PyScript and PolyScript are bundled without their plugins, workers and browser storage."""


@cache
def notices() -> str:
    return f"\n\n{'=' * 78}\n".join([_PREFACE, *_javascript(), *_python()]) + "\n"


def _entry(heading: str, licences: Iterable[Path | zipfile.Path]) -> str:
    return "\n\n".join(
        [heading, *(path.read_bytes().decode(errors="replace").strip() for path in licences)]
    )


def _javascript() -> Iterator[str]:
    for name in json.loads((scripts() / "packages.json").read_bytes()):
        folder = packages() / name
        about = json.loads((folder / "package.json").read_bytes())
        heading = f"{name} {about['version']} ({about.get('license', 'see below')})"
        yield _entry(heading, sorted(folder.glob("LICEN*")))


def _python() -> Iterator[str]:
    homes = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    yield _entry("CPython", [path for home in homes for path in home.glob("LICENSE.txt")][:1])
    wheel = zipfile.Path(numpy_wheel())
    licences = [name for name in wheel.root.namelist() if "/licenses/" in name and name[-1] != "/"]
    yield _entry(NUMPY.replace("==", " "), [wheel / name for name in licences])
    for name in ["bayes_py", *SHIPPED]:
        about = distribution(name)
        files = (Path(str(f.locate())) for f in about.files or () if f.name.startswith("LICEN"))
        yield _entry(f"{about.name} {about.version}", files)
