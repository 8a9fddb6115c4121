"""The summaries of some readings, derived from the readings where those are few."""

from collections.abc import Sequence
from fractions import Fraction

from bayes_py import Measurements
from bayes_site.course.common.quantities import Quantity, given, root, total
from bayes_site.text import notation
from bayes_site.text.formulas import tex
from bayes_site.text.language import _


def mean_of(data: Measurements, exact: Sequence[Fraction], scale: float) -> Quantity:
    """`exact` is the readings, or their mean, as typed. `scale` is the precision that matters."""

    def style(value: float, figures: int) -> notation.Shown:
        is_round = len(repr(value)) < 7
        return notation.given(value) if is_round else notation.to_scale(value, scale, figures - 1)

    label = _("Mean of the readings")
    if len(exact) == 1:
        return Quantity("m", tex("m"), None, exact[0], label=label, style=None)
    formula = total(exact) / data.n if exact else None
    return Quantity("m", tex("m"), formula, data.mean, label=label, style=style)


def spread_of(data: Measurements, exact: Sequence[Fraction], mean: Quantity) -> Quantity:
    """The sample standard deviation."""
    formula = None
    if len(exact) > 1:
        squares = total((given(None, x) - mean) ** 2 for x in exact)
        formula = root(Quantity("", None, squares / (data.n - 1)))
    label = _("Standard deviation of the readings")
    return Quantity("s", tex("s"), formula, data.spread or 0.0, label=label)
