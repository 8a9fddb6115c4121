"""The text of a model, the sliders for its numbers, and the choice of a line to add."""

import math
import re
from itertools import count
from typing import NamedTuple

from bayes_site.state.field import Field, Texts

_MOST_DIALS = 10
_NUMBER = re.compile(
    r'#.*|"[^"]*"|`[^`]*`|(?<![\w^])(?<![^.]\.)(-?)([0-9]+(?:\.[0-9]+)?)(%?)(?!\w|\.\d)'
)
_COUNTS = re.compile(r"(?:Binomial\(|Hypergeometric\(.*|Discrete\(\[[^]]*|\.\.)\s*$", re.I)

SAMPLE_LINES = {
    "Beta": "p ~ Beta(2, 5)",
    "Uniform": "x ~ Uniform(0, 1)",
    "Normal": "x ~ Normal(0, 1)",
    "Gamma": "rate ~ Gamma(2, 1)",
    "Discrete": "n ~ Discrete(1..10)",
    "Bernoulli": "y ~ Bernoulli(0.3)",
    "Binomial": "y ~ Binomial(10, 0.3)",
    "Poisson": "y ~ Poisson(3)",
    "Geometric": "y ~ Geometric(0.3)",
    "NegativeBinomial": "y ~ NegativeBinomial(3, 0.5)",
    "Hypergeometric": "y ~ Hypergeometric(50, 20, 10)",
    "Exponential": "wait ~ Exponential(0.5)",
    "StudentT": "x ~ StudentT(4, 0, 1)",
    "Cauchy": "x ~ Cauchy(0, 1)",
    "Triangular": "x ~ Triangular(0, 0.3, 1)",
    "LogNormal": "x ~ LogNormal(0, 0.5)",
    "InverseGamma": "v ~ InverseGamma(4, 3)",
    "HalfNormal": "s ~ HalfNormal(1)",
    "HalfCauchy": "s ~ HalfCauchy(1)",
    "Pareto": "x ~ Pareto(1, 3)",
    "Weibull": "life ~ Weibull(2, 10)",
    "Truncated": "x ~ Truncated(Normal(1, 1), 0, inf)",
    "Mixture": "p ~ Mixture(0.7, Beta(3, 12), 0.3, Beta(12, 3))",
    "Density": "x ~ Density(x * (1 - x)^2, 0, 1)",
}


class Dial(NamedTuple):
    """A number in the text."""

    start: int
    stop: int
    value: float
    before: str  # on its line
    after: str

    def scale(self, anchor: float) -> tuple[float, float, float]:
        """The least, the most and the step of a slider that began at the anchor."""
        if self.after.startswith("%"):
            return 0, max(100, anchor), 1 if anchor >= 1 else 0.01
        is_data = re.fullmatch(r"[^~(]*=[^(]*", self.before)
        is_whole = not anchor % 1 and (
            is_data or _COUNTS.search(self.before) or self.after[:2] == ".."
        )
        unit = 10.0 ** math.floor(math.log10(abs(anchor) or 1))
        reach = 1.0 if 0.1 <= abs(anchor) < 1 else unit * max(math.ceil(2 * abs(anchor) / unit), 2)
        if is_whole:
            return -reach * (anchor < 0), max(reach, 10), max(unit / 100, 1)
        return -reach * (anchor <= 0), reach, unit / (10 if abs(anchor) / unit >= 2 else 20)


def dials(text: str) -> list[Dial]:
    """The first few, apart from those in long lists."""
    found, start = [], 0
    for line in text[:20_000].split("\n"):
        matches = [match for match in _NUMBER.finditer(line) if match[2] and len(match[2]) < 16]
        for match in matches if len(matches) <= (6 if "~" in line else 3) else ():
            if match[2] == "1" and re.match(r" ?[-/] ?[^\W\d]|\.\.", line[match.end() :]):
                continue  # the 1 of 1 - p, 1 / n or 1..n is not for moving
            is_sign = match[1] and not re.search(r"[\w)]\s*$", line[: match.start()])
            first, last = match.start(1 if is_sign else 2), match.end(2)
            found.append(
                Dial(
                    start + first, start + last, float(line[first:last]), line[:first], line[last:]
                )
            )
        start += len(line) + 1
    return found[:_MOST_DIALS]


def _fresh(line: str, text: str) -> str:
    """With a name that the model does not have yet."""
    name, taken = line.partition(" ")[0], set(re.findall(r"\w+", text))
    free = next(x for x in (f"{name}{i if i > 1 else ''}" for i in count(1)) if x not in taken)
    return re.sub(rf"\b{name}\b", free, line) if line else ""


class ModelText(Field[str]):
    """`dial` holds which slider is moving and where it began, so that its ends stay still."""

    library = "models"

    @property
    def defaults(self) -> Texts:
        return {self.key: self.default, "dial": "", "family": "", "line": ""}

    def read(self, texts: Texts) -> str:
        return texts[self.key]

    def anchor(self, texts: Texts, index: int, dial: Dial) -> float:
        held = re.fullmatch(rf"{index} (-?[0-9]{{1,15}}\.[0-9]{{1,15}})", texts["dial"])
        return float(held[1]) if held else dial.value

    def edit(self, name: str, values: list[str], texts: Texts) -> Texts:
        text = texts[self.key]
        if name == "family":
            return {name: values[0], "line": _fresh(SAMPLE_LINES.get(values[0], ""), text)}
        for index, dial in enumerate(dials(text)):
            if name == f"dial-{index}":
                moved = text[: dial.start] + values[0] + text[dial.stop :]
                return {self.key: moved, "dial": f"{index} {self.anchor(texts, index, dial):.15f}"}
        return {name: values[0], "dial": ""}

    def adding(self, texts: Texts) -> Texts:
        text = f"{texts[self.key].rstrip()}\n{texts['line']}".lstrip()
        return {self.key: text, "family": "", "line": ""}

    def shared(self, texts: Texts, outcome: object) -> Texts:
        return {self.key: texts[self.key]}
