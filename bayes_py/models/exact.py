"""Answers by sums and integrals."""

from collections.abc import Sequence
from typing import Any

from bayes_py.beliefs.base import Scalar
from bayes_py.models import averages
from bayes_py.models.decisions import expected_gains
from bayes_py.models.law import Law, belief_about
from bayes_py.models.solution import Solution
from bayes_py.models.tree import Node


class Exact:
    def __init__(self, solution: Solution) -> None:
        self.solution = solution
        self._beliefs: dict[str, Scalar] = {}

    def _law(self, node: Node) -> Law:
        return Law(self.solution.leading_to(node.variables), node)

    def belief(self, node: Node) -> Scalar:
        if node.key not in self._beliefs:
            self._beliefs[node.key] = belief_about(self.solution.leading_to(node.variables), node)
        return self._beliefs[node.key]

    def moments(self, node: Node) -> Scalar:
        """A belief whose mean and spread need no table of its values."""
        return self.belief(node) if node.op == "real" else self._law(node)

    def quantiles(self, node: Node) -> Scalar:
        """A predicted count's take a few sums, where its whole table takes many."""
        if node.op == "choice" and not node.levels:
            if (law := self._law(node)).steps[1:] and law.is_whole:
                return law
        return self.belief(node)

    def log_chance(self, condition: Node) -> float:
        return averages.log_chance(self.solution.leading_to(condition.variables), condition)

    def gains(self, gain: Node, action: str, values: Sequence[Any]) -> dict[Any, float]:
        return expected_gains(self.solution, gain, action, values)
