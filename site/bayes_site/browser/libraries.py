"""Python that most visits never need, fetched on first use."""

import sys
from collections.abc import Callable
from typing import Any

from bayes_py import BayesError
from bayes_site.browser.dom import host, once
from bayes_site.text.failures import FAILURES


def is_installed(library: str) -> bool:
    return f"/lib/{library}.zip" in sys.path


def gather(source: Any, library: str, then: Callable[[bytes | BayesError], None]) -> None:
    """Call `then` with a source's content once a library is in, or with why either failed.

    The source is a browser's File, the path of one of the site's files, or "" for nothing.
    """
    archive = f"/lib/{library}.zip"

    def receive(failure: str, content: Any = None, code: Any = None) -> None:
        if code and not is_installed(library):
            _install(archive, code.to_bytes())
        then(
            BayesError(FAILURES.get(failure, FAILURES["download"]))
            if failure
            else content.to_bytes()
        )

    host.gather(source, "" if is_installed(library) else library, once(receive))


def _install(archive: str, code: bytes) -> None:
    with open(archive, "wb") as target:
        target.write(code)
    sys.path.append(archive)
    if archive.endswith("/sampling.zip"):
        _unpack_numpy(archive)
    # A package that was trimmed for start-up may have more of its modules here.
    for package, module in list(sys.modules.items()):
        if isinstance(path := getattr(module, "__path__", None), list):
            path.append(f"{archive}/{package.replace('.', '/')}")


def _unpack_numpy(archive: str) -> None:
    """Compiled modules cannot be imported from a zip."""
    import zipfile  # which is in that library

    with zipfile.ZipFile(archive) as source:
        source.extractall("/lib/unpacked", [x for x in source.namelist() if x.startswith("numpy/")])
    sys.path.insert(0, "/lib/unpacked")
