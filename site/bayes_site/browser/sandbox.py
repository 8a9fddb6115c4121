"""The Python page's Run and Stop. scripts/sandbox.js keeps the code apart from the page."""

import json
from collections.abc import Callable

from bayes_site.browser.dom import host, lasting
from bayes_site.state.run import Run
from bayes_site.views.open_page import OpenPage


class Sandbox:
    def __init__(self, refresh: Callable[[], None]) -> None:
        self._refresh, self._receiver = refresh, lasting(self._receive)
        self._page: OpenPage | None = None  # whose code was run last

    def run(self, page: OpenPage) -> None:
        self.stop()
        self._page, page.run = page, Run(page.state.texts["code"], page.state.texts["data"])
        self._refresh()
        data = page.state.inputs.get(page.state.form.fields["data"])
        host.runApart(page.run.code, data.data if data else "", self._receiver)

    def stop(self) -> None:
        if host.stopApart() and self._page and self._page.run:
            self._page.run = self._page.run._replace(state="stopped")

    def _receive(self, messages: str) -> None:
        if self._page and self._page.run:
            self._page.run = self._page.run.after(json.loads(messages))
            self._refresh()
