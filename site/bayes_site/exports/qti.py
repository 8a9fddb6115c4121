"""Variants as QTI 1.2 for Canvas: a group for each topic, from which each student gets one."""

import math
from html import escape

from htpy import div, p
from text2qti.config import Config
from text2qti.qti import QTI
from text2qti.quiz import GroupStart, Quiz

from bayes_py.work import Work
from bayes_site.exports.lms_html import lms_table, plain_html
from bayes_site.teaching.assignment import Assignment
from bayes_site.teaching.exercise import Exercise, Interpretation
from bayes_site.teaching.tolerance import exam_margins
from bayes_site.teaching.topics import TITLES
from bayes_site.text.language import _

_PLACES = 10**4  # Classic Quizzes round to four decimals


def qti_zip(assignment: Assignment) -> Work[bytes]:
    """A Canvas question takes one number or one choice, so the working is not asked for."""
    groups: dict[str, list[str]] = {}  # each one's questions, in text2qti's notation
    for done, topic in enumerate(assignment.topics):
        title = f"{_(TITLES[topic])} {assignment.level}"
        meanings = _("{topic}: meaning", topic=title)
        for place, problem in enumerate(assignment.variants(topic), 1):
            name = f"{topic}-{place}"
            groups.setdefault(title, []).append(_numerical(problem, name))
            if asked := problem.interpretation:
                groups.setdefault(meanings, []).append(_choice(problem, asked, f"{name}-meaning"))
            yield (done + place / assignment.size) / len(assignment.topics)
    lines = [f"Quiz title: {_('Bayesian updating')}", "show correct answers: false"]
    for title, questions in groups.items():
        named = (f"Title: {title}.{i}\n{i}. {text}" for i, text in enumerate(questions, 1))
        lines += ["GROUP", "pick: 1", *named, "END_GROUP"]
    quiz = Quiz("\n".join(lines), config=Config())
    # text2qti has no syntax for a group's name, and counts every variant in the total.
    starts = [part for part in quiz.questions_and_delims if isinstance(part, GroupStart)]
    for start, title in zip(starts, groups, strict=True):
        start.group.title_xml = escape(title)
    quiz.points_possible = len(groups)
    content: bytes = QTI(quiz).zip_bytes()
    return content


def _setting(problem: Exercise, name: str, question: str) -> str:
    """The name tells apart two variants with the same numbers, which text2qti would refuse."""
    given = [lms_table(table, str) for table in problem.tables if not table.has_blanks]
    return plain_html(div(id=name)[p[problem.story], given, p[question]])


def _numerical(problem: Exercise, name: str) -> str:
    rule = _(
        "Keep at least four significant figures in your working. Answer in decimals with a point, "
        "to four places, such as 0.1250."
    )
    low, high = _accepted(problem)
    return f"{_setting(problem, name, f'{problem.question} {rule}')}\n=  [{low:.4f}, {high:.4f}]"


def _choice(problem: Exercise, asked: Interpretation, name: str) -> str:
    options = (
        f"{'*' * (i == asked.right)}{'abcde'[i]}) {plain_html(p[option])}"
        for i, option in enumerate(asked.options)
    )
    return "\n".join([_setting(problem, name, asked.question), *options])


def _accepted(problem: Exercise) -> tuple[float, float]:
    """The usual margin, but short of any known mistake, since the one number earns it all."""
    final = problem.final_blank.quantity
    right, margin = float(problem.rights[final]), exam_margins(problem)[problem.final]
    low, high = right - margin, right + margin
    for working in problem.mistaken.values():
        if abs((wrong := float(working[final])) - right) > 4 / _PLACES:
            limit = right + 0.75 * (wrong - right)
            low, high = (max(low, limit), high) if wrong < right else (low, min(high, limit))
    return math.floor(low * _PLACES) / _PLACES, math.ceil(high * _PLACES) / _PLACES
