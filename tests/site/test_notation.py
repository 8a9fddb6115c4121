import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayes_py import Beta, Normal
from bayes_site.exports.spreadsheet import Cell, to_csv
from bayes_site.text.latex import latex_text
from bayes_site.text.notation import chance, estimate, magnitude, number
from bayes_site.text.notation import given as as_given
from tests.browser.student import as_number


@pytest.mark.parametrize(
    "shown, text",
    [
        (number(-1234567.8), "−1,234,568"),
        (number(0.099996), "0.1"),
        (number(1.5e-7), "1.5 × 10⁻⁷"),
        (as_given(1 / 3), "0.333333"),
        (as_given(1e9 + 0.25), "1,000,000,000.25"),
        (chance(math.log(0.2)), "0.20"),
        (chance(-5e-324), "> 0.9999"),
        (chance(0), "1"),
        (chance(-math.inf), "0"),
        (magnitude(959.4677238344), "4.915 × 10⁴¹⁶"),
        (estimate(Normal(1e9, 0.35), 1e9 + 0.5), "1,000,000,000.50"),
        (estimate(Beta(1e9, 1), 1 - 2e-9), "0.99999999800"),
        (estimate(Beta(1, 0.001), 1.0), "> 0.999999"),
    ],
)
def test_numbers_as_shown(shown, text):
    assert shown.text.replace("\u00a0", " ") == text


@given(st.floats(max_value=-5e-324, allow_infinity=False), st.integers(2, 6))
def test_an_uncertain_chance_is_never_0_or_1(log_p, figures):
    assert chance(log_p, figures).text.rstrip("0.") not in ("", "1")


@given(st.floats(-1e300, 1e300).filter(lambda x: abs(x) > 1e-300))
def test_a_number_reads_back(x):
    assert as_number(number(x).text) == pytest.approx(x, rel=5.1e-4, abs=0)


@pytest.mark.parametrize("text", ["=A1", "+1", "-1+2", "@SUM(1)", " =A1", "a;=A1", "\t=A1"])
def test_csv_holds_no_formula(text):
    assert "'" in to_csv([[Cell(text)]])
    assert to_csv([[Cell("−0.2", [("−0.2", "-0.19999999999999998")])]]) == "-0.2\n"


def test_latex_is_escaped():
    assert latex_text(r"\input{x} $5_^") == r"\textbackslash{}input\{x\} \$5\_\textasciicircum{}"
