"""The page's JavaScript objects. No other module imports `pyscript`."""

from collections.abc import Callable
from typing import Any

from pyodide.ffi import create_once_callable as once
from pyodide.ffi import to_js
from pyscript import document, window
from pyscript.ffi import create_proxy

__all__ = ["document", "host", "lasting", "later", "listen", "once", "to_js", "window"]

host = window.bayesHost  # see scripts/host.js and scripts/boot.js


def listen(event: str, handler: Callable[[Any], None]) -> None:
    """Listen on the window while the event descends, since some events do not bubble."""
    window.addEventListener(event, lasting(handler), True)


def lasting(function: Callable[..., None]) -> Any:
    """A function that JavaScript may keep."""
    return create_proxy(function)


def later(action: Callable[[], None], milliseconds: int = 0) -> None:
    window.setTimeout(once(action), milliseconds)
