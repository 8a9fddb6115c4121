"""Putting regions on the screen, in slices short enough to keep the page alive."""

from collections.abc import Callable, Iterator
from time import perf_counter

from bayes_site.browser.dom import document, host, later
from bayes_site.views.open_page import Event

# Seconds. Work that ends within the first slice never shows a progress bar.
_FIRST_SLICE, _SLICE = 0.1, 0.04


class Screen:
    def __init__(self) -> None:
        self._shown: dict[str, str] = {}
        self._events: Iterator[Event] | None = None

    def forget(self) -> None:
        self._shown.clear()

    def empty(self, name: str) -> None:
        self._show(name, "", typing=False)

    def draw(
        self,
        events: Iterator[Event],
        done: Callable[[], None],
        paused: Callable[[], None] = lambda: None,
        typing: bool = False,
        keep: bool = False,
    ) -> None:
        """Show regions as they come. This drops any earlier work that is still going."""
        self._events = events
        fresh = set(self._shown) if keep else set()

        def run(seconds: float) -> None:
            if self._events is not events:
                return
            deadline = perf_counter() + seconds
            for event in events:
                if isinstance(event, tuple):
                    self._show(*event, typing)
                    fresh.add(event[0])
                elif event is None or perf_counter() > deadline:
                    self.withhold(event or 0, fresh)
                    paused()
                    if event is not None:
                        later(lambda: run(_SLICE))
                    return
            self._events = None
            host.status("")
            done()

        run(_FIRST_SLICE)

    def work(self, steps: Iterator[float]) -> None:
        """Work that changes nothing on the screen."""
        self.draw(steps, lambda: None, keep=True)

    def withhold(self, progress: float, fresh: set[str]) -> None:
        """Hide the results that still belong to earlier inputs."""
        host.status("working", progress)
        for region in document.querySelectorAll(".result[id]"):
            if region.id not in fresh:
                region.classList.add("stale")
                self._shown.pop(region.id, None)

    def stop(self) -> None:
        self._events = None
        host.status("stopped")

    def _show(self, name: str, html: str, typing: bool) -> None:
        if self._shown.get(name) != html or name.startswith("field-"):
            self._shown[name] = html
            host.morph(name, html, typing)
