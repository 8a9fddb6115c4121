"""Every page, without a browser: the code is the same."""

import json
import re
from pathlib import Path
from urllib.parse import urlencode

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bayes_site.pages import all_pages
from bayes_site.state.fields.simple import Number
from bayes_site.state.links import read_link, write_link
from bayes_site.state.page_state import Form
from bayes_site.text import language
from tests.site.visit import everything, press, visit

PAGES = {name: page for name, page in all_pages().items() if page.fields}
NUMBERS = "0 1 -1 2 7 0.5 1/3 99% 0.001 1e-9 1e-50 1e-300 0.999999999 1e3 1e9 1e10 -1e100 1e100"
numbers = st.sampled_from(NUMBERS.split())
texts = st.one_of(
    numbers,
    numbers,
    st.lists(numbers, max_size=4).map(" ".join),
    st.builds("{}H {}T".format, *[st.sampled_from([0, 1, 30, 10**5, 10**11])] * 2),
    st.builds("n={} mean={} sd={}".format, numbers, numbers, numbers),
    st.builds(",,e\na,{},{}\nb,{},{}".format, numbers, numbers, numbers, numbers),
    st.text('01HT.,;\n "<&-e', max_size=12),
    st.text(max_size=20),
)
NOT_A_NUMBER = re.compile(r' (data-value|d|[xy][12]?|style|value)="[^"]*(nan|inf)')


@pytest.mark.parametrize("code", language.codes())
@pytest.mark.parametrize("name", PAGES)
def test_every_example_has_an_answer(name, code):
    language.use(code)
    for example in PAGES[name].examples:
        page = visit(name, language.localised(example.texts))
        html = "".join(everything(page).values())
        assert not page.state.damage
        assert "message error" not in html
        assert "no-answer" not in html


@pytest.mark.parametrize("name", PAGES)
@settings(max_examples=70)
@given(data=st.data())
def test_any_text_gets_a_finite_answer_or_a_message(name, data):
    page = visit(name)
    examples = [example.texts for example in PAGES[name].examples] or [{}]
    page.change(data.draw(st.sampled_from(examples)))
    main = [key for field in PAGES[name].fields for key in field.defaults]
    keys = st.sampled_from(main) | st.sampled_from(list(page.state.form.defaults))
    page.change(data.draw(st.dictionaries(keys, texts, min_size=1, max_size=4)))
    html = "".join(everything(page).values())
    assert "data-fault" not in html
    assert "could not be read, sorry" not in html
    assert not NOT_A_NUMBER.search(html)
    if "marked input" in html:
        assert 'class="message error"' in html
    assert not visit(name, page.state.link()).state.damage


@given(st.dictionaries(st.sampled_from(["a", "b", "data"]), st.text(), min_size=1))
def test_a_link_holds_any_text_and_every_cut_is_noticed(texts):
    link = write_link(texts, {})
    assert read_link(link) == (texts, {}, None)
    assert all(read_link(link[:end]).texts_for(texts)[1] for end in range(1, len(link) - 1))


@pytest.mark.parametrize(
    "link",
    [
        "thetas=0.5+0.6+0.9&weights=3+1+1",
        "thetas=0.5,0.6,0.9&weights=3,1,1",
        "thetas=0,5;0,6;0,9&weights=60%25+20%25+20%25",
        urlencode([("thetas", 0.5), ("thetas", 0.6), ("thetas", 0.9)]),
    ],
)
def test_links_written_by_hand(link):
    assert ">0.75<" in everything(visit("coin-box", link))["working"]


@pytest.mark.parametrize(
    "text, actions, expected",
    [
        ("2 of 10", ["H"], "2H 8T H"),
        ("2 of 10", ["H", "undo"], "2H 8T"),
        ("2H 8T", ["undo"], "2H 7T"),
        ("1 0 1", ["T", "H", "undo"], "1 0 1 0"),
        ("result\nH\nT", ["T"], "HTT"),
        ("3000000H 2T", ["H", "T"], "3000000H 2T HT"),
        ("3000000H 2T", ["H", "undo"], "3000000H 2T"),
        ("", ["undo", "T"], "T"),
        ("HX", ["H"], "HX"),
    ],
)
def test_the_flip_buttons_keep_the_spelling(text, actions, expected):
    page = visit("beta", urlencode({"data": text}))
    for action in actions:
        press(page, "data", action)
    assert page.state.texts["data"] == expected


def test_a_button_needs_no_earlier_drawing():
    page = visit("beta")
    everything(page)
    page.change({"data": "HHHH"})
    before = page.state
    assert before.pressing("data", "T") == before.pressing("data", "T")
    assert before.pressing("data", "T")["data"] == "HHHHT"
    assert before.texts["data"] == "HHHH"


def test_two_fields_cannot_share_a_key():
    with pytest.raises(ValueError, match="Two fields have the key 'a'"):
        Form([Number("a", "One", "1")], [Number("a", "Another", "2")])


def test_a_page_states_the_name_of_its_file():
    assert all(page.name == name for name, page in all_pages().items())


@pytest.mark.parametrize("html", [' d="M1 2Lnan 3"', ' d="M1 2V-inf"', ' x2="nan%"'])
def test_the_check_for_numbers_that_are_none_can_fail(html):
    assert NOT_A_NUMBER.search(html)


def test_no_data_has_evidence_exactly_one():
    assert '"evidence" data-value="1.0">1<' in everything(visit("coin-box", "data="))["working"]


def test_released_links_open():
    """Links leave out keys that have their defaults, so a default is as fixed as a key."""
    released = json.loads(Path(__file__).with_name("released_keys.json").read_text("utf-8"))
    for name, defaults in released.items():
        form = visit(name).state.form
        former = getattr(form.fields.get("ask"), "former", {})
        assert defaults.items() <= {**former, **form.defaults}.items()
    assert not visit("beta", "check=de792259&a=2,5&b=1&data=%E8%A1%A8+HT").state.damage


def test_a_link_leaves_out_the_other_columns():
    page = visit("channel")
    page.change({"data": "patient;dose\nA. Private;3,1\nB. Private;7"})
    list(page.regions())
    assert page.state.link().endswith("&data=3.1+7")


@pytest.mark.parametrize(
    "name, texts, words",
    [
        ("grid", {"n": "4", "data": "5H 5T"}, "0.4, 0.6 tie"),
        ("categories", {"data": "A: 5, B: 5, C: 1"}, "a tie of “A”, “B”:"),
        ("hypotheses", {"table": ",,e\nIll,1%,90%\nWell,99%,90%"}, "every probability as it was"),
        ("hypotheses", {"table": ",,e\nIll,10%,90%\nWell,99%,9%"}, "add up to 109%"),
        ("hypotheses", {"table": ",,e\nIll,1%,90\nWell,99%,9%"}, "write “90%”"),
        ("hypotheses", {"table": ",,e\nIll,1,90%\nWell,99%,9%"}, "Write “1%”"),
        ("hypotheses", {"table": ",,e\nIll,1,0.9\nWell,0.99,0.09"}, "add up to 199%"),
        (
            "hypotheses",
            {"table": ",,e\nA,1,2\nB,1,0.5"},
            ">0.80<",
        ),
        ("hypotheses", {"table": ",,e\nA,1,2\nB,1,0.5"}, 'data-value="1.25">1.25<'),
        ("hypotheses", {"table": ",,e\nA,1e-13,0.9\nB,1,0.1"}, "too rare to count"),
        ("hypotheses", {"table": ",,e\nA,1,1e-30\nB,1,1e-40"}, "too rare to count"),
        ("joint", {"source": "own", "table": ",a,b\nc,0.5,0.3\nd,0.2,0.27"}, "add up to 127%"),
        ("coin-box", {"weights": "60% 20% 30%"}, "add up to 110%"),
        ("coin-box", {"weights": "1 98% 1%"}, "Write “1%”"),
        ("rates", {"exposure": "120 410"}, "could be one number or several"),
        ("long-run", {"n": "10 000"}, ">10,000<"),
        ("channel", {"mu0": "2.5 × 10⁻³", "data": ""}, '"posterior-mean" data-value="0.0025"'),
        (
            "categories",
            {"data": ",".join(str(101 + i % 9) for i in range(1500))},
            "1,500 values in 9",
        ),
        ("categories", {"data": "101,102,101"}, "3 values in 2"),
        ("long-run", {"theta": "150%"}, "from 0 to 1"),
        ("two-proportions", {"data": "1e12/2e12"}, "over the limit"),
        ("two-proportions", {"data": "12 100"}, "successes out of the trials"),
        ("two-proportions", {"data": "100回中7回成功"}, "7 of 100"),
        ("two-proportions", {"a": "0.001", "data": "0/99", "data2": "0/99"}, ">−4.1 ×"),
        ("beta", {"data": "7 3"}, "2 heads, 8 tails"),
        ("categories", {"data": "3 5 2"}, "Give each count a name"),
        ("categories", {"data": "3 5 2", "column": "*"}, "3 values in 3 categories"),
    ],
)
def test_the_page_says_what_is_so(name, texts, words):
    assert words in "".join(everything(visit(name, urlencode(texts))).values())


def test_counts_with_one_decimal_are_not_called_probabilities():
    page = visit("coin-box", {"weights": "3 0.9 1"})
    assert "probabilities add up to" not in "".join(everything(page).values())


def test_three_decimals_after_a_comma_are_plain_in_finnish():
    for code, refused in [("en", True), ("fi", False)]:
        language.use(code)
        page = visit("channel", "mu0=5,429&data=")
        assert ('data-value="5.429"' in everything(page)["answer"]) != refused


@pytest.mark.parametrize(
    "prior, hit, alarm",
    [(1e-7, 0.99, 0.001), (1e-9, 0.9, 1e-8), (0.0317, 0.913, 0.0871), (1 / 7, 1 / 11, 1 / 13)],
)
def test_natural_frequencies_are_whole_and_add_up(prior, hit, alarm):
    table = f",,e\nIll,{prior!r},{hit!r}\nWell,{1 - prior!r},{alarm!r}"
    working = everything(visit("hypotheses", urlencode({"table": table})))["working"]
    counts = re.findall(r'data-value="(.*?)"', working.partition("natural frequencies")[2])
    ill, well, total = np.array(counts, float).reshape(3, 3)
    assert all(count.is_integer() for count in [*ill, *well])
    assert list(ill + well) == list(total)
    posterior = prior * hit / (prior * hit + (1 - prior) * alarm)
    assert ill[1] / total[1] == pytest.approx(posterior, rel=0.05)


@pytest.mark.parametrize("method", ["scan", "describe"])
def test_a_fault_in_a_field_leaves_no_answer_standing(method, monkeypatch):
    page = visit("beta")
    shown = everything(page)
    monkeypatch.setattr(type(page.state.form.fields["data"]), method, lambda *arguments: 1 / 0)
    page.change({"data": "HH"})
    assert "data-result" not in "".join((shown | everything(page)).values())


def test_a_button_keeps_the_order_of_a_long_table():
    page = visit("beta")
    page.change({"data": "result\n" + "T\nH\n" * 30_000})
    press(page, "data", "T")
    assert page.state.texts["data"] == "TH" * 30_000 + "T"
