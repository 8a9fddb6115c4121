"""Runs a student's code inside the sandbox's worker, and reports what it shows as plain data."""

import ast
import contextlib
import io
import json
import linecache
import textwrap
import traceback
from collections.abc import Callable
from typing import Any

from bayes_py import BayesError, Dirichlet, Discrete
from bayes_py.beliefs.base import Scalar
from bayes_py.beliefs.table import Table
from bayes_py.display import plotting

_FILE = "<your code>"
_MOST_OUTPUT = 1_000_000  # characters


class Flooded(BaseException):
    pass


class Output(io.TextIOBase):
    def __init__(self, post: Callable[[str], None]) -> None:
        self._post, self._sent = post, 0

    def send(self, kind: str, content: object) -> None:
        message = json.dumps({kind: content}, default=float)
        self._sent += len(message) + (5000 if kind in ("chart", "table") else 0)
        if self._sent > _MOST_OUTPUT and kind != "state":
            raise Flooded
        self._post(message)

    def write(self, text: str) -> int:
        self.send("text", text)
        return len(text)

    def draw(self, beliefs: dict[str, Scalar], ax: Any = None) -> None:
        self.send("chart", {role: _described(belief) for role, belief in beliefs.items()})

    def show(self, value: object) -> None:
        if isinstance(value, Table):
            self.send("table", value.cells()[:501])
        elif isinstance(value, Dirichlet):
            self.draw({"posterior": Discrete({name: share.mean for name, share in value.items()})})
        elif isinstance(value, Scalar):
            self.write(f"{textwrap.shorten(repr(value), 200, placeholder=' …')}\n")
            self.draw({"posterior": value})
        elif value is not None:
            self.write(f"{value!r}\n")


def _described(belief: Any) -> tuple[str, list[Any]]:
    if isinstance(belief, Discrete):
        numeric = all(hasattr(h, "__float__") and not isinstance(h, str) for h in belief)
        return "Discrete", [(h if numeric else str(h), p) for h, p in belief.items()]
    values = (getattr(belief, name) for name in belief.__match_args__)
    return type(belief).__name__, [_described(x) if isinstance(x, Scalar) else x for x in values]


def _plot(belief: Scalar) -> None:
    if not isinstance(belief, Scalar):
        raise BayesError("Only a belief about one number can be drawn, such as .mu or [name].")
    belief.plot()


def run(code: str, text: str, post: Callable[[str], None]) -> None:
    output, state = Output(post), "done"
    plotting.draw = output.draw
    names = {"__name__": "__main__", "show": output.show, "text": text}
    names |= {"plot": _plot, "plot_update": plotting.plot_update}
    linecache.cache[_FILE] = len(code), None, code.splitlines(keepends=True), _FILE
    output.send("state", "running")
    try:
        with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
            tree = ast.parse(code, _FILE)
            last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
            exec(compile(tree, _FILE, "exec"), names)
            if isinstance(last, ast.Expr):
                output.show(eval(compile(ast.Expression(last.value), _FILE, "eval"), names))
    except Flooded:
        state = "flooded"
    except SystemExit:
        pass
    except BaseException as error:
        report = traceback.TracebackException.from_exception(error)
        report.stack[:] = [frame for frame in report.stack if frame.filename == _FILE]
        post(json.dumps({"error": "".join(report.format())[-10_000:]}))
    output.send("state", state)
