"""Python that most visits never need, fetched on first use."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from bayes_site.browser.dom import JsException, host, later

_waiting: set[asyncio.Future[None]] = set()


def with_library(name: str, promise: Awaitable[Any], then: Callable[[Any], None]) -> None:
    """Call `then` with the promise's value once the library is in, or with None if either fails."""

    async def wait() -> None:
        try:
            await _install(name)
            value = await promise
        except JsException:
            value = None
        later(lambda: then(value))  # outside the task, which would swallow an error

    _waiting.add(task := asyncio.ensure_future(wait()))
    task.add_done_callback(_waiting.discard)


async def _install(name: str) -> None:
    archive = f"/lib/{name}.zip"
    if archive in sys.path:
        return
    Path(archive).write_bytes((await host.load(name)).to_bytes())
    sys.path.append(archive)
    # A package that was trimmed for start-up may have more of its modules here.
    for package, module in list(sys.modules.items()):
        if isinstance(path := getattr(module, "__path__", None), list):
            path.append(f"{archive}/{package.replace('.', '/')}")
