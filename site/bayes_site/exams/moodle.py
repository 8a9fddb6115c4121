"""Variants as Moodle XML: a category for each topic, and a cloze table for each variant."""

from xml.etree.ElementTree import Element, SubElement, tostring

from htpy import p

from bayes_py.work import Work
from bayes_site.exams.tables import lms_table, plain_html
from bayes_site.language import _
from bayes_site.practice.exercise import Blank, Exercise
from bayes_site.practice.routes import exam_margins
from bayes_site.practice.topics import TOPICS, Assignment

_MARKS = 100  # for each question. Moodle adds up its gaps' marks, which must be whole.


def _question(problem: Exercise) -> str:
    margins, count = exam_margins(problem), len(problem.blanks)
    marks = {blank.key: (_MARKS + i) // count for i, blank in enumerate(problem.blanks)}

    def gap(blank: Blank) -> str:
        # A gap's width follows its answer's length, so all are as long.
        answer = f"{float(blank.right):.10f}"[:12]
        return f"{{{marks[blank.key]}:NUMERICAL:={answer}:{margins[blank.key]:.10f}}}"

    # An English Moodle reads 0,25 as 25 and 1/4 as 1.
    rule = _(
        "Answer in decimals with a point, such as 0.125, to at least three significant figures. "
        "Do not use fractions or percentages."
    )
    order = _("A likelihood is that of the flips in their order, with no binomial coefficient.")
    return plain_html(
        p[problem.story, " ", problem.question],
        [lms_table(form, gap) for form in problem.forms],
        p[rule, bool(problem.unordered) and f" {order}"],
    )


def _put(parent: Element, tag: str, text: str, **attributes: str) -> None:
    SubElement(SubElement(parent, tag, attributes), "text").text = text


def moodle_xml(assignment: Assignment) -> Work[bytes]:
    quiz = Element("quiz")
    for topic in assignment.topics:
        title = f"{_(TOPICS[topic].title)} {assignment.level}"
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
