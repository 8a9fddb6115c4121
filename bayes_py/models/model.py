"""A model from its text."""

import random
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from bayes_py.beliefs.base import Scalar
from bayes_py.budget import budget
from bayes_py.errors import BayesError, shorten, whole
from bayes_py.extras import extra
from bayes_py.limits import MAX_DRAWS
from bayes_py.models import averages
from bayes_py.models.columns import as_columns
from bayes_py.models.exports.pymc import as_pymc
from bayes_py.models.exports.stan import as_stan
from bayes_py.models.factors import samples_of
from bayes_py.models.law import plain
from bayes_py.models.operations import formula
from bayes_py.models.parse import parse_model, parse_question
from bayes_py.models.posterior import Posterior
from bayes_py.models.program import Program, named_numbers
from bayes_py.models.questions import Answer, answer
from bayes_py.models.tree import ModelError, Node, hinted, too_deep
from bayes_py.work import T, Work, finish, patiently


@contextmanager
def _working(text: str = "") -> Iterator[None]:
    """Within the budget, and with a mistake in this text given its line."""
    try:
        with budget():
            yield
    except RecursionError:
        raise too_deep() from None
    except ModelError as error:
        if not (text and error.span) or isinstance(error, LineError):
            raise
        line = text.count("\n", 0, error.span[0]) + 1
        raise LineError("Line {place}: {cause}", place=line, cause=error).at(error.span) from None


def _attempts(attempt: Callable[[], T], text: str = "") -> Work[T]:
    def within_budget() -> T:
        with _working(text):
            return attempt()

    return patiently(within_budget)


class LineError(ModelError):
    """One whose place is in the model, and not in a question."""


class UnusedData(BayesError):
    """The answer would be the prior, where a posterior is expected."""


class Model:
    """Priors, likelihoods and data, in the notation of docs/models.md. It never changes."""

    def __init__(self, text: str, data: Any = None) -> None:
        self.text = text
        with _working(text):
            self.posterior = Posterior(parse_model(text), as_columns(data), {})
        program = self.posterior.program
        if program.data and not program.used_columns:
            raise UnusedData(
                "The model uses none of these columns: {names}. Use a column’s name in the model, "
                "or put a name above the values.",
                names=", ".join(map(shorten, list(program.data)[:8])),
            )
        if missing := self.missing:
            warnings.warn(f"Left out {missing} row(s) with a missing value.", stacklevel=2)

    def _having(self, posterior: Posterior) -> "Model":
        model = object.__new__(Model)
        model.text, model.posterior = self.text, posterior
        return model

    def __repr__(self) -> str:
        return f"<Model of {', '.join(self.posterior.program.random)}>"

    @property
    def missing(self) -> int:
        """How many observations were left out, for a missing value in their row."""
        seen = [
            x
            for x in self.posterior.program.observed
            if any(None in c for c in (x.observed or (), *(c.value for c in x.columns)))
        ]
        return sum(len(x.observed or ()) - sum(s.n for s in samples_of(x).values()) for x in seen)

    @property
    def program(self) -> Program:
        return self.posterior.program

    def solving(self) -> Work[Posterior]:
        yield from _attempts(self.posterior.solve, self.text)
        return self.posterior

    def solved(self) -> Posterior:
        return finish(self.solving())

    def answering(self, question: str) -> Work[Answer]:
        """With what it is about, for drawing it."""
        node, posterior = (
            finish(_attempts(lambda: self._parsed(question))),
            (yield from self.solving()),
        )
        return (yield from _attempts(lambda: answer(posterior, node)))

    def _parsed(self, text: str) -> Node:
        node = parse_question(text)
        if not self.posterior.guarded:  # as a prior's data is
            self.posterior.program.refuse_stray_data(
                [x.value for x in node.walk() if x.op == "name"]
            )
        return node

    def ask(self, question: str) -> Any:
        """A number; a pair for interval(), and a list of pairs for hdi()."""
        return finish(self.answering(question)).value

    def __getitem__(self, expression: str) -> Scalar:
        posterior = self.solved()
        node = finish(_attempts(lambda: posterior.program.resolve(self._parsed(expression))))
        return finish(_attempts(lambda: posterior.work_out(node, lambda by: by.belief(node))))

    @property
    def prior(self) -> "Model":
        return self._having(finish(_attempts(lambda: self.posterior.prior, self.text)))

    def update(self, data: Any) -> "Model":
        """After more data. A name that has values already gets these after them."""
        before = self.posterior
        program = before.program
        columns, more = dict(program.data), dict(program.more)
        for name, values in (new := as_columns(data)).items():
            if name in program.defined or name in columns:
                more[name] = (*more.get(name, ()), *values)
            elif name in program.random:
                columns[name] = values
        if not new.keys() & program.random.keys():
            name = next(iter(new), "")
            raise hinted(
                ModelError("No line with ~ says how “{name}” arises.", name=shorten(name)),
                name,
                program.random,
            )
        with _working(self.text):
            return self._having(Posterior(before.statements, columns, more, before.guarded))

    def draws(self, n: int, seed: int | None = None) -> dict[str, list[Any]]:
        """So many values of each unknown, prediction and derived quantity, by name."""
        posterior = self.solved()
        count = whole("n", n, 0, MAX_DRAWS)
        nodes = named_numbers(posterior.program)
        if posterior.is_sampled:
            return posterior.sampled.picked(nodes, count, seed)
        uniform = random.Random(None if seed is None else int(seed)).random
        solution = posterior.solution
        single = {k: formula(x) for k, x in nodes.items() if not x.variables & solution.listed}
        steps, drawn = list(solution.steps.values()), {name: list[Any]() for name in single}
        for _ in range(count):
            with _working():
                env = averages.draw(steps, uniform)
            for name, value in single.items():
                drawn[name].append(value(env) if nodes[name].has("real") else plain(value(env)))
        return drawn

    def to_arviz(self) -> Any:
        """Draws of the posterior, as four chains."""
        arviz, posterior, groups = extra("arviz"), self.solved(), self.program.groups
        if posterior.is_sampled:
            draws = posterior.sampled.chains()
        else:
            draws = {k: extra("numpy").reshape(x, (4, -1)) for k, x in self.draws(4000, 1).items()}
        axes = {
            "coords": {x.column: list(map(plain, x.levels)) for x in groups.values()},
            "dims": {name: [x.column] for name, x in groups.items()},
        }
        if arviz.__version__.startswith("0."):
            return arviz.from_dict(posterior=draws, **axes)
        return arviz.from_dict({"posterior": draws}, **axes)

    def to_pymc(self) -> str:
        """A script that builds and samples the same model."""
        with _working(self.text):
            return as_pymc(self.program)

    def to_stan(self) -> tuple[str, str]:
        """The program, and its data as JSON."""
        with _working(self.text):
            return as_stan(self.program)
