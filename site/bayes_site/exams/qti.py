"""Variants as QTI 1.2 for Canvas: a group for each topic, from which each student gets one."""

from htpy import fragment, p
from text2qti.config import Config
from text2qti.qti import QTI
from text2qti.quiz import Quiz

from bayes_py.work import Work
from bayes_site.language import _
from bayes_site.practice.exercise import Blank
from bayes_site.practice.topics import Assignment
from bayes_site.practice.worksheet import form_html


def qti_zip(assignment: Assignment) -> Work[bytes]:
    """A Canvas question takes one number, so only the final answer is asked."""
    rule = _("Answer in decimals with a point, to four places, such as 0.1250.")
    lines = [f"Quiz title: {_('Bayesian updating')}"]
    for done, topic in enumerate(assignment.topics):
        lines += ["GROUP", "pick: 1"]
        for place, problem in enumerate(assignment.variants(topic), 1):
            given = [
                f
                for f in problem.forms
                if not any(isinstance(c, Blank) for row in f.rows for c in row)
            ]
            text = fragment[
                p[problem.story], [form_html(f, str) for f in given], p[problem.question, " ", rule]
            ]
            # Classic Quizzes round to four decimals, so the range is in four.
            right = float(problem.rights[problem.final])
            margin = min(max(abs(right) / 200, 0.0002), 0.02)
            lines += [
                f'{place}. <div id="{topic}-{place}">{text}</div>',
                f"=  [{right - margin:.4f}, {right + margin:.4f}]",
            ]
            yield (done + place / assignment.size) / len(assignment.topics)
        lines.append("END_GROUP")
    content: bytes = QTI(Quiz("\n".join(lines), config=Config())).zip_bytes()
    return content
