"""A model whose prior and readings can be dragged."""

from typing import NamedTuple

from bayes_site.course.common.model import Update
from bayes_site.state.field import Texts
from bayes_site.state.inputs import Inputs
from bayes_site.text.language import localised
from bayes_site.text.notation import typed


class Dot(NamedTuple):
    """A reading, at the value of the unknown that it would suggest by itself."""

    value: float
    label: str
    spoken: str
    least_step: float = 0


class Handled(Update):
    """The methods give the edit that a drag comes to."""

    def with_centre(self, mean: float) -> Texts:
        raise NotImplementedError

    def with_width(self, sd: float) -> Texts:
        raise NotImplementedError

    @staticmethod
    def dots(inputs: Inputs) -> list[Dot]:
        raise NotImplementedError

    @staticmethod
    def with_dot(inputs: Inputs, place: int, value: float) -> Texts:
        raise NotImplementedError


def as_typed(figures: int, /, **numbers: float) -> Texts:
    return localised({key: typed(x, figures) for key, x in numbers.items()})
