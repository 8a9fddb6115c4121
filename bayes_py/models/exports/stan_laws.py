"""A distribution in Stan: its density, its probability between two ends, and a draw from it."""

from collections.abc import Sequence
from dataclasses import dataclass

from bayes_py.models.exports.expressions import Dialect, numeral
from bayes_py.models.exports.lines import (
    BOTTOM,
    ONE,
    TOP,
    ZERO,
    Law,
    NoEquivalent,
    is_open,
    less_one,
    number_in,
    tightest,
)
from bayes_py.models.tree import Node

_NAMES = {
    "Geometric": "trials",
    "NegativeBinomial": "neg_binomial",
    "Range": "discrete_range",
    "StudentT": "student_t",
    "InverseGamma": "inv_gamma",
}
# Those that Stan lacks. Its user-defined distributions take one value at a time.
FUNCTIONS = {
    "trials": """\
// The geometric distribution, counted from 1.
real trials_lpmf(int y, real p) { return neg_binomial_lpmf(y - 1 | 1, p / (1 - p)); }
real trials_lcdf(int y, real p) { return y < 1 ? negative_infinity() : log1m_exp(y * log1m(p)); }
real trials_lccdf(int y, real p) { return max(y, 0) * log1m(p); }
int trials_rng(real p) { return p == 1 ? 1 : 1 + neg_binomial_rng(1, p / (1 - p)); }""",
    "hypergeometric": """\
// Stan's own hypergeometric_rng fails at times if fewer are drawn than are marked.
int urn_rng(int drawn, int marked, int others) {
  int y = 0;
  for (i in 1:drawn) y += bernoulli_rng(1.0 * (marked - y) / (marked + others - i + 1));
  return y;
}""",
    "triangular": """\
real triangular_lpdf(real y, real a, real c, real b) {
  if (!(a <= c && c <= b && a <= y && y <= b)) return negative_infinity();
  return log(2 / (b - a)) + (y == c ? 0 : log(y < c ? (y - a) / (c - a) : (b - y) / (b - c)));
}
real triangular_lcdf(real y, real a, real c, real b) {
  if (y <= a || y >= b) return y <= a ? negative_infinity() : 0;
  return y < c ? log((y - a)^2 / (b - a) / (c - a)) : log1m((b - y)^2 / (b - a) / (b - c));
}
real triangular_lccdf(real y, real a, real c, real b) {
  return triangular_lcdf(-y | -b, -c, -a);
}
real triangular_rng(real a, real c, real b) {
  real u = uniform_rng(0, b - a);
  return u < c - a ? a + sqrt(u * (c - a)) : b - sqrt((b - a - u) * (b - c));
}""",
}


def name_of(law: Law) -> str:
    return _NAMES.get(law.family, law.family.lower())


def in_stan(law: Law) -> Law:
    """With Stan's own arguments."""
    family, args, parts = law.family, law.args, list(map(in_stan, law.parts))
    if family in ("HalfNormal", "HalfCauchy"):
        return Law("Truncated", [ZERO, TOP], [Law(family.removeprefix("Half"), [ZERO, *args])])
    if family == "Truncated" and parts[0].family == family:
        ends = [tightest("max", [args[0], ZERO]), args[1]]
        return Law(family, ends, parts[0].parts)
    if family == "NegativeBinomial":
        args = [args[0], Node("/", [args[1], Node("-", [ONE, args[1]])])]
    if family == "Hypergeometric":
        args = [args[2], args[1], Node("-", args[:2])]
    return law._replace(args=args, parts=parts)


def block(head: str, body: Sequence[str]) -> list[str]:
    return [f"{head} {{", *(f"  {x}" for x in body), "}"]


@dataclass
class Laws:
    """For a line's distribution, and so for each of its parts."""

    dialect: Dialect
    is_discrete: bool

    def arguments(self, law: Law) -> str:
        return ", ".join(map(self.dialect.text, law.args))

    def statement(self, law: Law, x: Node) -> str:
        text, base = self.dialect.text, law.parts[0] if law.family == "Truncated" else law
        if law.family == "Density":
            return f"target += log({text(law.args[2])});"
        if base.family in ("Mixture", "Table") or (law.parts and self.is_discrete):
            return f"target += {self.log_density(law, x)};"
        ends = ", ".join("" if is_open(end) else text(end) for end in law.args)
        truncation = f" T[{ends}]" if law.parts else ""
        return f"{text(x)} ~ {name_of(base)}({self.arguments(base)}){truncation};"

    def log_density(self, law: Law, x: Node, is_part: bool = False) -> str:
        text = self.dialect.text
        if law.family == "Table":
            values = ", ".join(f"{text(x)} == {numeral(value)}" for value in law.values)
            return f"log(dot_product([{values}], {self._shares(law.args)}))"
        if law.family == "Mixture":
            return self._mixed(law, [self.log_density(part, x, True) for part in law.parts])
        if law.family == "Truncated":
            total = self.log_between(law.parts[0], *self._ends(law))
            inside = f"{self.log_density(law.parts[0], x, is_part)} - {total}"
            return self._within(x, law.args[0], law.args[1], inside)
        kind = "lpmf" if self.is_discrete else "lpdf"
        inside = f"{name_of(law)}_{kind}({text(x)} | {self.arguments(law)})"
        # Stan rejects a value outside the support, though another part of a mixture may allow it.
        return self._within(x, *self._support(law), inside) if is_part else inside

    def _support(self, law: Law) -> tuple[Node, Node]:
        if not self.is_discrete:
            return law.support
        if law.family == "Hypergeometric":
            drawn, marked, others = law.args
            return Node("max", [ZERO, Node("-", [drawn, others])]), Node("min", [drawn, marked])
        if law.family == "Range":
            return law.args[0], law.args[1]
        high = {"Binomial": law.args[0], "Bernoulli": ONE}.get(law.family, TOP)
        return ONE if law.family == "Geometric" else ZERO, high

    def _outside(self, x: Node, low: Node, high: Node) -> str:
        tests = [Node(op, [x, end]) for op, end in (("<", low), (">", high)) if not is_open(end)]
        return " || ".join(map(self.dialect.text, tests))

    def _within(self, x: Node, low: Node, high: Node, inside: str) -> str:
        outside = self._outside(x, low, high)
        return f"({outside} ? negative_infinity() : {inside})" if outside else inside

    def _ends(self, truncated: Law) -> tuple[Node, Node]:
        low, high = truncated.args
        return less_one(low) if self.is_discrete else low, high

    def log_between(self, law: Law, low: Node, high: Node) -> str:
        """Above the low end, and up to the high one."""
        if law.family == "Mixture":
            return self._mixed(law, [self.log_between(x, low, high) for x in law.parts])
        if law.family == "Truncated":
            first, last = self._ends(law)
            ends = tightest("max", [low, first]), tightest("min", [high, last])
            part, total = (self.log_between(law.parts[0], *x) for x in (ends, (first, last)))
            return f"({part} - {total})"
        if law.family in ("Table", "Hypergeometric"):  # which have no cdf
            raise NoEquivalent
        least, most = map(number_in, self._support(law))
        if number_in(low) >= most or number_in(high) < least:
            return "negative_infinity()"
        low = BOTTOM if number_in(low) <= least - self.is_discrete else low
        high = TOP if number_in(high) >= most else high

        def tail(kind: str, x: Node) -> str:
            return f"{name_of(law)}_{kind}({self.dialect.text(x)} | {self.arguments(law)})"

        if is_open(high):
            return "0" if is_open(low) else tail("lccdf", low)
        up_to = tail("lcdf", high)
        return up_to if is_open(low) else f"log_diff_exp({up_to}, {tail('lcdf', low)})"

    def _mixed(self, law: Law, logs: Sequence[str]) -> str:
        return f"log_sum_exp(log({self._shares(law.args)}) + [{', '.join(logs)}]')"

    def _shares(self, weights: Sequence[Node]) -> str:
        """A vector that adds up to 1."""
        if weights[0].op == "all":
            return f"to_vector({weights[0].value})"
        listed = f"[{', '.join(map(self.dialect.text, weights))}]'"
        return listed if sum(map(number_in, weights)) == 1 else f"{listed} / sum({listed})"

    def draw(self, law: Law, x: Node) -> list[str]:
        target = self.dialect.text(x)
        if law.family == "Table":
            is_whole = self.dialect.is_whole(x)
            values = ", ".join(numeral(y) if is_whole else repr(float(y)) for y in law.values)
            return [f"{target} = {{{values}}}[categorical_rng({self._shares(law.args)})];"]
        if law.family == "Truncated":
            stop = f"if (!({self._outside(x, law.args[0], law.args[1])})) break;"
            return block("while (1)", [*self.draw(law.parts[0], x), stop])
        if law.family != "Mixture":
            name = "urn" if law.family == "Hypergeometric" else name_of(law)
            return [f"{target} = {name}_rng({self.arguments(law)});"]
        first = self.draw(law.parts[0], x)
        if not law.parts[1:]:
            return first
        others = self.draw(Law("Mixture", law.args[1:], law.parts[1:]), x)
        is_first = f"categorical_rng({self._shares(law.args)}) == 1"
        return [*block(f"if ({is_first})", first)[:-1], *block("} else", others)]
