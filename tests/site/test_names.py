"""Not everything is a coin."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import html

from bayes_py import Flips
from bayes_site.course.beta import DATA
from bayes_site.text import language
from tests.site.visit import everything, press, visit

GLOBE = {"symbol": "p", "meaning": "the share of water", "outcome": "water", "outcome2": "land"}
COIN_WORDS = {
    "en": r"θ|\b(?:heads?|tails?|coins?|flips?)\b",
    "fi": "θ|kruun|klaav|kolik|heit[ot]",
    "ja": "θ|オモテ|ウラ|コイン",
}


def words(page):
    """All but code, which keeps its own names."""
    regions = {
        k: x
        for k, x in everything(page).items()
        if k not in ("fold-python", "fold-questions", "field-symbol")
    }
    tree = html.fragment_fromstring(" ".join(regions.values()), create_parent=True)
    return " | ".join(tree.xpath(".//text() | .//@aria-label | .//@placeholder | .//@data-latex"))


@pytest.mark.parametrize("code", COIN_WORDS)
@pytest.mark.parametrize(
    "name", ["coin-box", "beta", "grid", "long-run", "metropolis", "two-proportions"]
)
def test_a_globe_has_no_trace_of_a_coin(name, code):
    language.use(code)
    page = visit(name)
    page.change(GLOBE)
    text = (
        words(page)
        .replace("coin box’s", "")
        .replace("kolikkolaatiko", "")
        .replace("heittosarja", "")
        .replace("コインの箱", "")
    )
    assert not re.findall(f".{{0,40}}(?:{COIN_WORDS[code]}|\\\\theta).{{0,20}}", text, re.I)
    assert "water" in text


@pytest.mark.parametrize(
    "name, usual", [("channel", "θ|signal"), ("rates", "λ|lambda"), ("unknown-spread", r"μ|\\mu")]
)
def test_other_unknowns_are_renamed(name, usual):
    text = words(visit(name, {"symbol": "w", "meaning": "the weight", "outcome": "eggs"}))
    assert "w, the weight" in text and "eggs" in text
    assert not re.findall(f".{{0,40}}(?:{usual}).{{0,20}}", text)


@pytest.mark.parametrize(
    "text",
    [
        "WLWWWLWLW",
        "w l w w w l w l w",
        "water, land, Water, water, water, land, water, land, water",
        "6 water, 3 land",
        "6 waters and 3 lands",
        "land: 3, water: 6",
        "6W 3L",
        "6 of 9",
        "6 water out of 9",
        "101110101",
        "6H 3T",
        "toss,seen\n1,water\n2,land\n3,water\n4,water\n5,water\n6,land\n7,water\n8,land\n9,water",
        "seen\nW\nL\nW\nW\nW\nL\nW\nL\nW",
        "water,land\n6,3",
    ],
)
def test_data_is_typed_in_the_names(text):
    assert visit("beta", {**GLOBE, "data": text}).state.inputs[DATA].data == Flips(heads=6, tails=3)


@pytest.mark.parametrize(
    "first, second, text, letters",
    [
        ("toxic", "harmless", "toxic toxic harmless", "HHT"),
        ("rain", "no rain", "rain, no rain, rain", "HTH"),
        ("no", "yes", "yes no no", "THH"),
        ("no", "yes", "id,x\n1,yes\n2,no\n3,no", "THH"),
        ("水", "陸", "水陸水水", "HTHH"),
        ("a+b", "(c", "a+b (c", "HT"),
    ],
)
def test_the_names_come_before_the_coins_words(first, second, text, letters):
    page = visit("beta", {"outcome": first, "outcome2": second, "data": text})
    assert page.state.inputs[DATA].data.sequence == letters


@pytest.mark.parametrize("text", ["TTH", "2H 8T", "H\nH\nT", "id,x\n1,H\n2,H\n3,T"])
def test_crossed_initials_are_asked_about(text):
    page = visit("beta", {"outcome": "toxic", "outcome2": "harmless", "data": text})
    assert "either way round" in everything(page)["field-data"]


@pytest.mark.parametrize(
    "first, second, text",
    [
        ("", "yes", "no\nno\nyes"),
        ("no", "", "id,x\n1,yes\n2,no\n3,no"),
        ("no", "yes", "true true false"),
    ],
)
def test_a_name_that_is_the_other_outcomes_word_is_asked_about(first, second, text):
    page = visit("beta", {"outcome": first, "outcome2": second, "data": text})
    assert "either way round" in everything(page)["field-data"]


def test_words_of_the_data_can_be_taken_as_its_names():
    page = visit("beta", {"data": "yes yes no"})
    for first, second in [("n", ""), ("no", ""), ("no", "y"), ("no", "ye"), ("no", "yes")]:
        page.change({"outcome": first, "outcome2": second})
    assert page.state.inputs[DATA].data.sequence == "TTH"


def test_a_stray_word_is_told_the_names():
    message = everything(visit("beta", {**GLOBE, "data": "water ice"}))["field-data"]
    assert "as “water” or “land”" in message


names = st.sampled_from(
    ["", "t", "h", "tails", "heads", "H T", "no", "of", "1", "水", "<b>{x}", "W"]
)


@given(
    st.sampled_from(["HHT", "2H 8T", "6 of 9", "1 0 0", "H\nH\nH\nT", "3H\n1T"]),
    st.lists(st.tuples(names, names), max_size=3),
)
def test_renaming_and_the_buttons_never_change_what_was_seen(text, renamings):
    page = visit("beta", {"data": text})
    seen = page.state.inputs[DATA].data
    for first, second in renamings:
        page.change({"outcome": first, "outcome2": second})
        assert page.state.inputs[DATA].data == seen
        press(page, "data", "T")
        seen = Flips(heads=seen.heads, tails=seen.tails + 1)
        assert page.state.inputs[DATA].data == seen
        assert visit("beta", page.state.link()).state.inputs[DATA].data == seen


def test_a_shared_table_keeps_its_meaning_under_crossed_initials():
    names = {"outcome": "toxic", "outcome2": "harmless"}
    page = visit("beta", {**names, "data": "id,found\n1,toxic\n2,toxic\n3,harmless"})
    everything(page)
    assert visit("beta", page.state.link()).state.inputs[DATA].data.sequence == "HHT"


def test_names_stay_text():
    hostile = dict.fromkeys(["symbol", "meaning", "outcome"], "<img src=x>{0}\\&")
    regions = "".join(everything(visit("coin-box", hostile)).values())
    assert (
        "<img" not in regions and "data-fault" not in regions and "&lt;img src=x&gt;{0}" in regions
    )


def test_a_question_may_use_the_symbol():
    regions = everything(visit("beta", {**GLOBE, "ask": "interval(p, 80%)"}))
    assert "probability 80%, p is between" in regions["answer"]
    assert regions["fold-questions"].count('data-result="answer"') == 2


def test_a_joint_table_takes_names():
    text = words(visit("joint", {"source": "own", "rows": "Sky", "columns": "Bus"}))
    assert "If Sky = Rain" in text and "P(Sky, Bus)" in text and "x =" not in text
