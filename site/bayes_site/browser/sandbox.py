"""The Python page's Run and Stop. static/sandbox.js keeps the code apart from the page."""

import json
from collections.abc import Callable

from bayes_site.browser.dom import host, lasting
from bayes_site.parts.output import Outcome, last_run
from bayes_site.problem import Problem


class Sandbox:
    def __init__(self, problem: Callable[[], Problem], refresh: Callable[[], None]) -> None:
        self._problem, self._refresh = problem, refresh
        self._receiver = lasting(self._receive)

    def run(self) -> None:
        self.stop()
        problem = self._problem()
        problem.inputs.memory[Outcome] = None, Outcome(problem.texts["code"])
        self._refresh()
        host.runApart(problem.texts["code"], self._receiver)

    def stop(self) -> None:
        if host.stopApart() and (outcome := last_run(self._problem().inputs)):
            outcome.state = "stopped"

    def _receive(self, messages: str) -> None:
        if outcome := last_run(self._problem().inputs):
            for message in json.loads(messages):
                outcome.take(message)
            self._refresh()
