import hashlib
import json
import random
import re
from fractions import Fraction

import pytest

from bayes_site import language
from bayes_site.links import write_link
from bayes_site.pages import page_named
from bayes_site.practice.marking import mark, read_entry
from bayes_site.practice.records import Standing, Tally, Working
from bayes_site.practice.topics import TOPICS, Assignment, exercise
from bayes_site.problem import Problem
from bayes_site.solutions import written
from bayes_site.surroundings import Surroundings
from tests.site.test_pages import everything
from tests.solver import MISTAKES, by_hand, solve

SPELLINGS = [
    lambda x: f"{x:.12f}",
    lambda x: f"{x:#.3g}".rstrip(".").replace(".", ",") if x < 100 else f"{x:.1f}",
    lambda x: f"{100 * x:.6f} %",
    lambda x: (
        str(f)
        if abs((f := Fraction(float(x)).limit_denominator(10**5)) - x) < 1e-13
        else f"{x:.4f}"
    ),
]


def marked(problem, values, spell=SPELLINGS[0]):
    return mark(problem, [read_entry(spell(values[blank.key])) for blank in problem.blanks])


@pytest.mark.parametrize("topic", TOPICS)
def test_many_seeds(topic):
    planted = set()
    for seed in range(500):
        problem = exercise(topic, 1 + seed % 3, seed)
        right = solve(problem.facts)
        assert set(marked(problem, right, SPELLINGS[seed % 4]).verdicts) == {"right"}, seed
        for mistake in MISTAKES[topic]:
            wrong = solve(problem.facts, mistake)
            if any(abs(wrong[blank.key] - right[blank.key]) > 1e-9 for blank in problem.blanks):
                marks = marked(problem, wrong, lambda x, n=(4, 12)[seed % 2]: f"{x:#.{n}g}")
                assert set(marks.verdicts) - {"right", "follows"} == {mistake}, (seed, mistake)
                assert marks.charged == 1
                planted.add(mistake)
    assert planted == set(MISTAKES[topic])


PINNED = "c5480eb24bdeb308"


@pytest.mark.parametrize("code", language.codes())
def test_seeds_never_change(code):
    """If this fails, every shared link and printed key has changed. Undo the change."""
    language.use(code)
    problems = [
        exercise(t, level, seed) for t in TOPICS for level in (1, 2, 3) for seed in range(25)
    ]
    problems += [Assignment(list(TOPICS), 2, 7, 1).problem(i, "é-7", 1) for i in range(7)]
    facts = json.dumps([problem.facts for problem in problems], default=str)
    assert hashlib.sha256(facts.encode()).hexdigest()[:16] == PINNED


@pytest.mark.parametrize("level", [1, 2, 3])
@pytest.mark.parametrize("topic", TOPICS)
def test_the_link_and_the_solution_reach_the_answer(topic, level):
    problem = exercise(topic, level, 5)
    answer = solve(problem.facts)[problem.final]
    page = "".join(
        everything(Problem(page_named(problem.page), write_link(problem.texts, {}))).values()
    )
    assert pytest.approx(answer) in [float(x) for x in re.findall(r'data-value="([^"]+)"', page)]
    latex = str(written(problem.solve())[1])
    decimals = re.findall(r"\d+\.?\d*", latex)
    fractions = [int(p) / int(q) for p, q in re.findall(r"frac{(\d+)}{(\d+)}", latex)]
    assert pytest.approx(answer, rel=1e-3) in [*map(float, decimals), *fractions]


def test_a_slip_is_charged_once():
    problem = exercise("channel", 2, 3)
    values = solve(problem.facts)
    values["w"] *= 1.37
    precision = values["w0"] + values["w"]
    mean = (values["w0"] * problem.facts["mu0"] + values["w"] * values["m"]) / precision
    marks = marked(problem, values | {"precision": precision, "mean": mean, "sd": precision**-0.5})
    assert marks == (["right", "wrong", "follows", "follows", "follows"], 1, False)


@pytest.mark.parametrize(
    "text, fits",
    [
        ("2/3", True),
        ("0,67", True),
        ("67%", True),
        (".667", True),
        ("0.66", False),
        ("0.7", False),
        ("3/5", False),
        ("1", False),
    ],
)
def test_rounding(text, fits):
    assert read_entry(text).fits(2 / 3) == fits


@pytest.mark.parametrize(
    "texts, verdict",
    [
        ("0.8 0.2 0.1 0.3 0.8 0.06 0.86 0.93 0.07", "wrong"),
        ("0.5 0.5 0.1 0.3 0.05 0.15 0.2 0.25 0.75", "no-prior"),
        ("80 20 10 30 8 6 14 57 43", "percent"),
    ],
)
def test_one_cause_costs_one_mark(texts, verdict):
    problem = exercise("coin-box", 1, 1)
    assert (problem.facts["counts"], list(map(float, problem.facts["thetas"]))) == (
        [4, 1],
        [0.1, 0.3],
    )
    marks = mark(problem, list(map(read_entry, texts.split())))
    assert (set(marks.verdicts) - {"right", "follows"}, marks.charged) == ({verdict}, 1)


@pytest.mark.parametrize("filler", ["1", "0.5", "0.0625"])
@pytest.mark.parametrize("topic", ["coin-box", "two-step", "screening", "joint"])
def test_one_number_everywhere_earns_only_where_it_is_right(topic, filler):
    problem = exercise(topic, 3, 1)
    marks = mark(problem, [read_entry(filler)] * len(problem.blanks))
    assert marks.earned == marks.verdicts.count("right") <= len(problem.blanks) / 4


def test_version_1_records_open():
    where = Surroundings(learner="7")
    where.save("practice", '{"v":1,"topics":{"beta/2":[3,1]},"last":["beta/2/9",true,false]}')
    where.save("lms", '{"v":1,"at":1,"slots":[[0,100,0],[2,50,1],[0,null,0]]}')
    Tally(where).note("beta/2/9", solved=True)
    Tally(where).note("beta/2/9", solved=True)
    assert Tally(where).topics == {"beta/2": (3, 2)}
    standing = Standing(where, Assignment(["beta"], 1, 3, 1))
    assert (standing.at, standing.score, standing.slots[1].attempt) == (1, 50, 2)


@pytest.mark.parametrize("text", ["", "{", "[]", "3", '{"v":1}', '{"v":1,"topics":3,"slots":[[]]}'])
def test_a_garbled_record_is_a_fresh_start(text):
    where = Surroundings(learner="7")
    where.save("practice", text)
    where.save("lms", text)
    assert Tally(where).topics == {}
    assert Standing(where, Assignment(["beta"], 1, 1, 1)).score == 0


def test_the_longest_record_fits_scorm():
    where = Surroundings(learner="7")
    standing = Standing(where, Assignment(["beta"], 1, 100, 1))
    for slot in standing.slots:
        slot.attempt, slot.best = 10**6, 100
    standing.save()
    assert len(where.load("lms")) < 4096


@pytest.mark.parametrize("figures", [2, 3, 4])
@pytest.mark.parametrize("topic", TOPICS)
def test_every_honest_route_earns_every_mark(topic, figures):
    for seed in range(300):
        problem = exercise(topic, 1 + seed % 3, seed)
        written = by_hand(problem.facts, figures, random.Random(seed))
        marks = marked(problem, written, str)
        assert set(marks.verdicts) == {"right"}, (seed, written)


@pytest.mark.parametrize("topic", TOPICS)
def test_a_final_answer_that_is_a_tenth_out_loses_its_mark(topic):
    for seed in range(100):
        problem = exercise(topic, 1 + seed % 3, seed)
        written = by_hand(problem.facts, 3, random.Random(seed))
        written[problem.final] = f"{1.1 * solve(problem.facts)[problem.final]:#.3g}"
        assert marked(problem, written, str).charged == 1, seed


def test_a_coefficient_in_one_row_alone_is_a_slip():
    problem = next(
        p for seed in range(99) if (p := exercise("coin-box", 2, seed)).facts["flips"] == "HT"
    )
    values = solve(problem.facts)
    products = [values[f"product{i}"] * (1 + (i == 0)) for i in range(3)]
    values |= {"likelihood0": 2 * values["likelihood0"], "evidence": sum(products)}
    for i, product in enumerate(products):
        values |= {f"product{i}": product, f"posterior{i}": product / sum(products)}
    assert marked(problem, values).charged == 1


def test_the_latest_working_is_what_an_lms_keeps():
    where, assignment = Surroundings(learner="7"), Assignment(["two-step"], 3, 100, 1)
    standing = Standing(where, assignment)
    standing.work = {f"{i}/0": Working(["0.1234"] * 26, True, "") for i in range(100)}
    standing.save()
    assert len(where.load("lms")) <= 4096
    assert list(Standing(where, assignment).work.items())[-12:] == list(standing.work.items())[-12:]
