"""Variants as QTI 1.2 for Canvas: a group for each topic, from which each student gets one."""

import math
from html import escape

from htpy import div, p
from text2qti.config import Config
from text2qti.qti import QTI
from text2qti.quiz import GroupStart, Quiz

from bayes_py.work import Work
from bayes_site.exams.tables import lms_table, plain_html
from bayes_site.language import _
from bayes_site.practice.exercise import Blank, Exercise
from bayes_site.practice.routes import exam_margins
from bayes_site.practice.topics import TOPICS, Assignment

_PLACES = 10**4  # Classic Quizzes round to four decimals


def qti_zip(assignment: Assignment) -> Work[bytes]:
    """A Canvas question takes one number, so only the final answer is asked."""
    titles = [f"{_(TOPICS[topic].title)} {assignment.level}" for topic in assignment.topics]
    lines = [f"Quiz title: {_('Bayesian updating')}", "show correct answers: false"]
    for done, (topic, title) in enumerate(zip(assignment.topics, titles, strict=True)):
        lines += ["GROUP", "pick: 1"]
        for place, problem in enumerate(assignment.variants(topic), 1):
            low, high = _accepted(problem)
            lines += [
                f"Title: {title}.{place}",
                f"{place}. {_question(problem, f'{topic}-{place}')}",
                f"=  [{low:.4f}, {high:.4f}]",
            ]
            yield (done + place / assignment.size) / len(assignment.topics)
        lines.append("END_GROUP")
    quiz = Quiz("\n".join(lines), config=Config())
    # text2qti has no syntax for a group's name, and counts every variant in the total.
    groups = [part.group for part in quiz.questions_and_delims if isinstance(part, GroupStart)]
    for group, title in zip(groups, titles, strict=True):
        group.title_xml = escape(title)
    quiz.points_possible = len(groups)
    content: bytes = QTI(quiz).zip_bytes()
    return content


def _question(problem: Exercise, name: str) -> str:
    """The name tells apart two variants with the same numbers, which text2qti would refuse."""
    rule = _(
        "Keep at least four significant figures in your working. Answer in decimals with a point, "
        "to four places, such as 0.1250."
    )
    given = [
        lms_table(form, str)
        for form in problem.forms
        if not any(isinstance(cell, Blank) for row in form.rows for cell in row)
    ]
    return plain_html(div(id=name)[p[problem.story], given, p[problem.question, " ", rule]])


def _accepted(problem: Exercise) -> tuple[float, float]:
    """The usual margin, but short of any known mistake, since the one number earns it all."""
    right, margin = float(problem.rights[problem.final]), exam_margins(problem)[problem.final]
    low, high = right - margin, right + margin
    for working in problem.mistaken.values():
        if abs((wrong := float(working[problem.final])) - right) > 4 / _PLACES:
            limit = right + 0.75 * (wrong - right)
            low, high = (max(low, limit), high) if wrong < right else (low, min(high, limit))
    return math.floor(low * _PLACES) / _PLACES, math.ceil(high * _PLACES) / _PLACES
