"""The exam files, read as Moodle and Canvas read them."""

import io
import random
import re
import zipfile

import pytest
from lxml import etree, html

from bayes_site.teaching.assignment import Assignment
from bayes_site.text import language
from tests import solver_more
from tests.solver import MISTAKES, by_hand, solve

TOPICS = list(MISTAKES)
GAP = re.compile(r"\{(\d*):NUMERICAL:=(-?[\d.]+):([\d.]+)\}")
COUNT = 20
EVERY_EXAM = pytest.mark.parametrize(
    "code, level", [(code, level) for code in language.codes() for level in (1, 2, 3)]
)


def exam(command, kind, code, level, topics=TOPICS):
    """The file, and the problems that it should hold."""
    options = ["--lang", code, "--level", str(level), "--count", str(COUNT), "--topics", *topics]
    content, assignment = command("quiz", kind, *options), Assignment(topics, level, COUNT, 1)
    return content, [(t, problem) for t in topics for problem in assignment.variants(t)]


def as_shown(text, problem):
    """A question's HTML, which must show its story and no tags."""
    page = html.fragment_fromstring(text, create_parent=True)
    assert problem.story in page.text_content()
    assert not re.search(r"[<>]|&\w+;", page.text_content())
    assert not page.findall(".//caption")
    assert all("padding" in cell.get("style") for cell in page.xpath("//td | //th"))
    return page


@EVERY_EXAM
def test_moodle(command, code, level):
    content, problems = exam(command, "moodle", code, level)
    questions, totals = etree.XML(content).xpath("//*[@type='cloze']"), set()
    for question, (_topic, problem) in zip(questions, problems, strict=True):
        page = as_shown(question.findtext("questiontext/text"), problem)
        assert html.fromstring(question.findtext("generalfeedback/text")).text == problem.hint
        gaps = GAP.findall(page.text_content())
        totals.add(sum(int(marks) for marks, _value, _margin in gaps))
        cells = (cell for table in problem.tables for row in table.rows for cell in row)
        keys = [cell.key for cell in cells if not isinstance(cell, str)]
        right = solve(problem.facts)
        students = [by_hand(problem.facts, 3, random.Random(seed)) for seed in range(6)]
        for key, (_marks, value, margin) in zip(keys, gaps, strict=True):
            assert float(value) == pytest.approx(right[key], abs=1e-8)
            assert float(margin) <= 0.025 * right[key]
            for written in students:
                assert abs(float(written[key]) - float(value)) <= float(margin), (key, written)
    assert len(totals) == 1


@EVERY_EXAM
def test_canvas(command, code, level):
    content, problems = exam(command, "qti", code, level)
    package = zipfile.ZipFile(io.BytesIO(content))
    _manifest, settings, quiz = (
        etree.XML(package.read(name)) for name in package.namelist() if name.endswith(".xml")
    )
    assert settings.findtext("{*}show_correct_answers") == "false"
    groups = quiz.findall(".//{*}section/{*}section")
    earnable = sum(float(group.findtext(".//{*}points_per_item")) for group in groups)
    assert {float(x.text) for x in settings.findall(".//{*}points_possible")} == {earnable}
    items = quiz.findall(".//{*}item")
    assert len({part.get("title") for part in groups + items}) == len(TOPICS) * (1 + COUNT)
    for item, (topic, problem) in zip(items, problems, strict=True):
        as_shown(item.findtext(".//{*}mattext"), problem)
        low, high = (float(item.findtext(f".//{{*}}{end}")) for end in ("vargte", "varlte"))
        right = solve(problem.facts)[problem.final]
        assert low < round(right, 4) < high
        assert low <= float(by_hand(problem.facts, 4, random.Random(1))[problem.final]) <= high
        for mistake in MISTAKES[topic]:
            wrong = solve(problem.facts, mistake)[problem.final]
            assert wrong == pytest.approx(right) or not low <= wrong <= high, mistake


@EVERY_EXAM
def test_the_later_topics_in_moodle(command, code, level):
    content, problems = exam(command, "moodle", code, level, list(solver_more.MISTAKES))
    questions = etree.XML(content).xpath("//*[@type='cloze']")
    for question, (topic, problem) in zip(questions, problems, strict=True):
        page = html.fragment_fromstring(question.findtext("questiontext/text"), create_parent=True)
        text, right = page.text_content(), solve(problem.facts)
        assert problem.story in text
        cells = (cell for table in problem.tables for row in table.rows for cell in row)
        keys = [cell.key for cell in cells if not isinstance(cell, str)]
        for key, (_marks, value, margin) in zip(keys, GAP.findall(text), strict=True):
            assert float(value) == pytest.approx(right[key], abs=1e-8)
            assert abs(float(f"{right[key]:.3g}") - float(value)) <= float(margin) + 1e-12
            assert float(margin) <= 0.03 * abs(right[key]) + 0.004, (topic, key)
        [options] = re.findall(r"\{\d*:MULTICHOICE_V:(.*?)\}", text)
        asked = problem.interpretation
        assert options.split("~") == [
            "=" * (place == asked.right) + option for place, option in enumerate(asked.options)
        ]


@EVERY_EXAM
def test_the_later_topics_in_canvas(command, code, level):
    content, problems = exam(command, "qti", code, level, list(solver_more.MISTAKES))
    package = zipfile.ZipFile(io.BytesIO(content))
    quiz = etree.XML(package.read([x for x in package.namelist() if x.endswith(".xml")][-1]))
    items = quiz.findall(".//{*}item")
    numerical = [item for item in items if item.find(".//{*}vargte") is not None]
    for item, (_topic, problem) in zip(numerical, problems, strict=True):
        low, high = (float(item.findtext(f".//{{*}}{end}")) for end in ("vargte", "varlte"))
        assert low <= round(solve(problem.facts)[problem.final], 4) <= high
    chosen = [item for item in items if item not in numerical]
    for item, (_topic, problem) in zip(chosen, problems, strict=True):
        right = item.xpath(".//*[local-name()='setvar']/..//*[local-name()='varequal']")[0].text
        option = item.find(f".//{{*}}response_label[@ident='{right}']").findtext(".//{*}mattext")
        asked = problem.interpretation
        assert html.fromstring(option).text_content() == asked.options[asked.right]
