"""The ends of a rough interval as blanks, which several topics use."""

from bayes_site.course.common.model import Step, rough_interval
from bayes_site.course.common.quantities import Quantity
from bayes_site.teaching.exercise import Blank


def rough_ends(mean: Quantity, sd: Quantity) -> tuple[list[Blank], Step]:
    low, high, step = rough_interval(mean, sd)
    blanks = [
        Blank("low", low, others={"one-sd": mean - sd}),
        Blank("high", high, others={"one-sd": mean + sd}),
    ]
    return blanks, step
