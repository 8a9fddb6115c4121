"""Python that most visits never need, fetched on first use."""

import sys
from collections.abc import Callable
from typing import Any

from bayes_py.limits import MAX_TEXT
from bayes_site.browser.dom import host, once


def read_file(file: Any, library: str, then: Callable[[bytes | None], None]) -> None:
    """Call `then` with the file's content once its library is in, or with None if either fails."""
    archive = f"/lib/{library}.zip"

    def receive(content: Any = None, code: Any = None) -> None:
        if code and archive not in sys.path:
            _install(archive, code.to_bytes())
        then(None if content is None else content.to_bytes())

    head = file.slice(0, MAX_TEXT + 1)  # enough to tell that it is too long
    host.readFile(head, "" if archive in sys.path else library, once(receive))


def _install(archive: str, code: bytes) -> None:
    with open(archive, "wb") as target:
        target.write(code)
    sys.path.append(archive)
    # A package that was trimmed for start-up may have more of its modules here.
    for package, module in list(sys.modules.items()):
        if isinstance(path := getattr(module, "__path__", None), list):
            path.append(f"{archive}/{package.replace('.', '/')}")
