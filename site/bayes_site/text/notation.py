"""How numbers are written. Nothing possible is shown as 0, and nothing uncertain as 1."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from bayes_py import Flips
from bayes_py.beliefs.base import Scalar
from bayes_py.numerics.logs import scientific
from bayes_site.text import names
from bayes_site.text.language import _, digits, listed, ngettext
from bayes_site.text.names import renamable

SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
_RAISED = str.maketrans("0123456789-", SUPERSCRIPTS)


class Shown(NamedTuple):
    """A number as it is read, with its unrounded value and, for programs, its name."""

    text: str
    value: str
    result: str = ""

    def named(self, result: str) -> "Shown":
        return Shown(self.text, self.value, result)

    def __str__(self) -> str:
        return self.text


def _power_of_ten(mantissa: str, power: int) -> str:
    return f"{digits(mantissa)} ×\u00a010{str(power).translate(_RAISED)}"


def raised(power: int) -> str:
    """An exponent in a line of text. The first power needs none."""
    return "" if power == 1 else str(power).translate(_RAISED)


def _fixed(x: float, places: int) -> str:
    text = f"{x:,.{places}f}"
    return digits(text if text.strip("-0.") else text.lstrip("-"))


def number(x: float | Fraction, figures: int = 4) -> Shown:
    """To so many significant figures, but with all of its whole part."""
    x = float(x)
    if not math.isfinite(x):
        return Shown("–" if math.isnan(x) else "∞" if x > 0 else "−∞", "")
    if x and not 1e-4 <= abs(x) < 1e13:
        mantissa, power = f"{x:.{figures - 1}e}".split("e")
        return Shown(_power_of_ten(f"{float(mantissa):.15g}", int(power)), repr(x))
    places = max(figures - 1 - math.floor(math.log10(abs(x) or 1)), 0)
    decimals = f"{x:.{places}f}".partition(".")[2].rstrip("0")
    return Shown(_fixed(x, len(decimals)), repr(x))


def given(x: float | Fraction) -> Shown:
    """A number that the user gave: all its digits, unless they run on like a third's."""
    value = float(x)
    return number(value, 13 if float(f"{value:.13g}") == value or abs(value) > 1e4 else 6)


def is_year(x: float) -> bool:
    """Most likely. If it is not, it only loses its mark for thousands."""
    return 1500 <= x < 2200


def as_year(text: str) -> str:
    return text.replace(digits(","), "")


def magnitude(log_x: float, figures: int = 4) -> Shown:
    """A positive number from its logarithm, even beyond a float's range."""
    if abs(log_x) < 700 or math.isinf(log_x):
        return number(math.exp(log_x), figures)
    if abs(log_x) > 1e12:  # the logarithm no longer has digits left for a mantissa
        tens = log_x / math.log(10)
        return Shown(f"10^({number(tens)})", f"1e{tens:.0f}")
    mantissa, power = scientific(log_x, figures)
    return Shown(_power_of_ten(f"{mantissa:g}", power), "{!r}e{}".format(*scientific(log_x, 13)))


def chance(log_p: float, figures: int = 4) -> Shown:
    """A probability from its logarithm. One that is truly above 1 is a density."""
    if -(10.0**-figures) < log_p < 0:
        return Shown(">\u00a0" + digits("0." + "9" * figures), repr(math.exp(log_p)))
    shown = magnitude(0 if 0 < log_p < 1e-9 else log_p, figures)
    return shown._replace(text=shown.text + "0") if len(shown.text) == 3 and log_p < 0 else shown


def percent(p: float | Fraction) -> str:
    return _("{n}%", n=number(100 * p, 12 if p > 0.99 else 4))


def as_percentage(log_p: float, places: int = 2) -> Shown:
    """Rough, for a picture. Only what is certain or impossible is 100% or 0%."""
    p = math.exp(min(log_p, 0))
    if -math.inf < log_p < 0 and not 0.001 <= p <= 0.999:
        return Shown(f"<{percent(0.001)}" if p < 0.5 else f">{percent(0.999)}", repr(p))
    return Shown(percent(round(p, places if 0.1 <= p <= 0.99 else 3)), repr(p))


def fraction(x: Any) -> Shown:
    """An exact value as a fraction while that is short, and otherwise in decimals."""
    if is_short(x):
        return Shown(digits(str(x)), repr(float(x)))
    return chance(math.log(x)) if 0 < x < 1 else number(x)


def is_short(x: object) -> bool:
    return isinstance(x, Fraction) and max(abs(x.numerator), x.denominator) < 10**6


def to_scale(x: float, scale: float, figures: int = 2) -> Shown:
    """To the decimal place at which `scale`, its uncertainty, has so many figures."""
    if not 0 < scale < math.inf or not math.isfinite(x) or not x:
        return number(x, figures + 2)
    places = figures - 1 - math.floor(math.log10(scale))
    own = places + 1 + math.floor(math.log10(abs(x)))
    if abs(x) < 1e-4 or abs(x) >= 1e13 or own < 1 or own > 16:
        return number(x, min(max(own, 2), 16))
    return Shown(_fixed(x, max(places, 0)), repr(float(x)))


def estimate(belief: Scalar, x: float, figures: int = 2) -> Shown:
    """A value that lies strictly inside a belief's range, to the precision that it deserves."""
    low, high = getattr(belief, "support", (-math.inf, math.inf))
    scale = belief.sd if math.isfinite(belief.sd) else getattr(belief, "scale", 1.0)
    if x == low == 0:
        return Shown("<\u00a0" + _power_of_ten("1", -300), "0.0")
    if high == 1 and x > 0:
        if 1 - x < min(scale, 1e-12):
            return Shown(">\u00a0" + digits("0.999999"), repr(x))
        scale = min(scale, 10 * (1 - x))
    return to_scale(x, scale, figures)


def belief_name(belief: Any, figures: int | None = None) -> str:
    """Such as "Beta(3, 9)"."""
    values = [getattr(belief, field) for field in belief.__match_args__]
    return call_name(type(belief).__name__, values, figures)


def call_name(family: str, values: Sequence[float], figures: int | None = None) -> str:
    texts = [(number(x, figures) if figures else given(x)).text for x in values]
    texts = [text.replace(digits(","), "") if "×" not in text else text for text in texts]
    return f"{family}({listed(texts)})"


def typed(x: float | Fraction, figures: int = 12) -> str:
    """A number as it would be typed into a field."""
    text = f"{float(f'{float(x):.{figures}g}'):.15g}"
    # With a decimal comma, exactly three decimals could be taken for thousands.
    return text + "0" if text[-4:-3] == "." and abs(float(x)) >= 1 and "e" not in text else text


def face_name(is_heads: bool) -> str:
    if (own := names.current()).outcome2:
        return own.outcome if is_heads else own.outcome2
    return _("Heads") if is_heads else _("Tails")


def flips_in_words(flips: Flips) -> str:
    heads = ngettext("{n} head", "{n} heads", flips.heads)
    tails = ngettext("{n} tail", "{n} tails", flips.tails)
    if (own := names.current()).outcome2:
        heads, tails = (
            _("{n} {name}", n=number(n), name=name if name.isalpha() else _("“{text}”", text=name))
            for n, name in [(flips.heads, own.outcome), (flips.tails, own.outcome2)]
        )
    if flips.heads and flips.tails:
        return _("{heads} and {tails}", heads=heads, tails=tails)
    return heads if flips.heads else tails if flips.tails else _(renamable("no flips", "no data"))
