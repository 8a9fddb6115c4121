"""One run of a student's code, as the plain data that browser/runner.py sends back."""

import json
from typing import Any, NamedTuple


class Run(NamedTuple):
    code: str
    data: str  # as it was typed or given
    state: str = "fetching"
    shown: tuple[tuple[str, Any], ...] = ()  # each as (kind, content)

    @property
    def running(self) -> bool:
        return self.state in ("fetching", "running")

    def after(self, messages: list[str]) -> "Run":
        """The code may have sent anything. What is no message is kept as one of no known kind."""
        state, shown = self.state, list(self.shown)
        for message in messages:
            try:
                [(kind, content)] = json.loads(message).items()
            except (AttributeError, RecursionError, ValueError):
                kind, content = "unknown", None
            if kind == "state":
                state = str(content)
            elif kind == "text" and shown and shown[-1][0] == "text":
                shown[-1] = kind, f"{shown[-1][1]}{content}"
            else:
                shown.append((kind, content))
        return self._replace(state=state, shown=tuple(shown))
