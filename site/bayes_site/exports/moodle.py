"""Variants as Moodle XML: a category for each topic, and a cloze table for each variant."""

import re
from xml.etree.ElementTree import Element, SubElement, tostring

from htpy import Node, div, p

from bayes_py.work import Work
from bayes_site.exports.lms_html import lms_table, plain_html
from bayes_site.teaching.assignment import Assignment
from bayes_site.teaching.exercise import Blank, Exercise, Interpretation
from bayes_site.teaching.tolerance import exam_margins
from bayes_site.teaching.topics import TITLES
from bayes_site.text.language import _

_MARKS = 100  # for each question. Moodle adds up its gaps' marks, which must be whole.


def _question(problem: Exercise) -> str:
    margins = exam_margins(problem)
    marks = [(_MARKS + i) // problem.size for i in range(problem.size)]

    def gap(blank: Blank) -> str:
        # A gap's width follows its answer's length, so all are as long.
        answer = f"{float(problem.rights[blank.quantity]):.10f}"[:12]
        worth = marks[problem.blanks.index(blank)]
        return f"{{{worth}:NUMERICAL:={answer}:{margins[blank.key]:.10f}}}"

    # An English Moodle reads 0,25 as 25 and 1/4 as 1.
    rule = _(
        "Answer in decimals with a point, such as 0.125, to at least three significant figures. "
        "Do not use fractions or percentages."
    )
    order = _("A likelihood is that of the flips in their order, with no binomial coefficient.")
    return plain_html(
        p[problem.story, " ", problem.question],
        [lms_table(table, gap) for table in problem.tables],
        p[rule, bool(problem.unordered) and f" {order}"],
        problem.interpretation and _options(problem.interpretation, marks[-1]),
    )


def _options(asked: Interpretation, worth: int) -> Node:
    plain = (re.sub(r'[}#~/"\\]', r"\\\g<0>", option) for option in asked.options)
    options = "~".join("=" * (i == asked.right) + option for i, option in enumerate(plain))
    return [p[asked.question], div[f"{{{worth}:MULTICHOICE_V:{options}}}"]]


def _put(parent: Element, tag: str, text: str, **attributes: str) -> None:
    SubElement(SubElement(parent, tag, attributes), "text").text = text


def moodle_xml(assignment: Assignment) -> Work[bytes]:
    quiz = Element("quiz")
    for topic in assignment.topics:
        title = f"{_(TITLES[topic])} {assignment.level}"
        _put(
            SubElement(quiz, "question", type="category"), "category", f"$course$/top/Bayes/{title}"
        )
        for place, problem in enumerate(assignment.variants(topic), 1):
            question = SubElement(quiz, "question", type="cloze")
            _put(question, "name", f"{title}.{place}")
            _put(question, "questiontext", _question(problem), format="html")
            _put(question, "generalfeedback", plain_html(p[problem.hint]), format="html")
            SubElement(question, "defaultgrade").text = str(_MARKS)
            yield len(quiz) / len(assignment.topics) / (assignment.size + 1)
    xml: bytes = tostring(quiz, "utf-8", xml_declaration=True)
    return xml
