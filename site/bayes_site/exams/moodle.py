"""Variants as Moodle XML: a category for each topic, and a cloze table for each variant."""

import math
from xml.etree.ElementTree import Element, SubElement, tostring

from htpy import fragment, p

from bayes_py.work import Work
from bayes_site.language import _
from bayes_site.practice.exercise import Blank
from bayes_site.practice.topics import TOPICS, Assignment
from bayes_site.practice.worksheet import form_html


def _gap(blank: Blank) -> str:
    """Moodle's margins are absolute. This one allows for three figures, rounded along the way."""
    right = float(blank.right)
    unit = 10.0 ** (math.floor(math.log10(abs(right) or 1)) - 2)
    return f"{{1:NUMERICAL:={right:.10f}:{min(2 * unit, 0.06):.10f}}}"


def _put(parent: Element, tag: str, text: str, **attributes: str) -> None:
    SubElement(SubElement(parent, tag, attributes), "text").text = text


def moodle_xml(assignment: Assignment) -> Work[bytes]:
    # An English Moodle reads 0,25 as 25 and 1/4 as 1.
    rule = _(
        "Answer in decimals with a point, such as 0.125, to at least three significant figures. "
        "Do not use fractions or percentages."
    )
    quiz = Element("quiz")
    for topic in assignment.topics:
        title = f"{_(TOPICS[topic].title)} {assignment.level}"
        _put(
            SubElement(quiz, "question", type="category"), "category", f"$course$/top/Bayes/{title}"
        )
        for place, problem in enumerate(assignment.variants(topic), 1):
            forms = [form_html(form, _gap) for form in problem.forms]
            text = fragment[p[problem.story, " ", problem.question], forms, p[rule]]
            question = SubElement(quiz, "question", type="cloze")
            _put(question, "name", f"{title}.{place}")
            _put(question, "questiontext", str(text), format="html")
            _put(question, "generalfeedback", str(p[problem.hint]), format="html")
            yield len(quiz) / len(assignment.topics) / (assignment.size + 1)
    xml: bytes = tostring(quiz, "utf-8", xml_declaration=True)
    return xml
