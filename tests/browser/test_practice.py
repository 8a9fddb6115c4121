"""Practice, and assignments by link and under a simulated LMS."""

import io
import re
import zipfile

import pytest
from playwright.sync_api import expect

from bayes_site.teaching.assignment import Assignment
from bayes_site.teaching.topics import exercise
from tests import solver_more
from tests.browser.student import Student
from tests.solver import solve

# scorm-again accepts more than Moodle does, so the calls are kept to be checked too.
LMS = """<!doctype html><script src="scorm12.js"></script><script>
    window.API = new Scorm12API({ logLevel: 5 });
    const lesson_mode = location.hash.slice(1) || "normal";
    API.loadFromJSON({ core: { student_id: "s17", lesson_mode } });
    if (sessionStorage.cmi) API.loadFromJSON(JSON.parse(sessionStorage.cmi));
    window.calls = [];
    for (const name of ["LMSSetValue", "LMSCommit", "LMSFinish"]) {
        const call = API[name].bind(API);
        API[name] = (...values) => {
            const result = call(...values);
            calls.push([name, ...values, result]);
            const { lesson_status, score } = JSON.parse(JSON.stringify(API.cmi.core));
            const cmi = { suspend_data: API.cmi.suspend_data, core: { lesson_status, score } };
            if (name === "LMSCommit") sessionStorage.cmi = JSON.stringify(cmi);
            return result;
        };
    }
</script><iframe src="package/launch.html" width=1000 height=900></iframe>"""


def answer(student, problem, slip=None):
    values = solve(problem.facts, slip)
    for blank in problem.blanks:
        student.page.locator(f"[data-blank={blank.key}]").fill(f"{values[blank.key]:.5g}")
    return student.press("Check")


def test_practice(visit):
    student, problem = (
        visit("practice.html#topic=coin-box&level=2&seed=7"),
        exercise("coin-box", 2, 7),
    )
    assert problem.story in student.text(".story")
    assert answer(student, problem, "unnormalised").value("marks") == 12
    assert "Not normalised" in student.text("#answer")
    student.page.locator("[data-blank=evidence]").fill("0.4x")
    assert student.values("marks") == []
    assert "“0.4x” is not a number" in student.press("Check").text("#answers-message")
    assert answer(student, problem).value("marks") == 13
    student.page.reload()
    assert student.ready().value("marks") == 13
    assert "1 / 1" in student.text("#working")

    student.press("New problem")
    assert student.page.locator("[data-blank=evidence]").input_value() == ""
    assert "Multiply each prior" in student.press("Hint").text("#answer")
    assert student.press("Show the solution").page.locator(".solution").is_visible()
    assert "1 / 2" in student.text("#working")
    with student.page.expect_popup() as popup:
        student.follow("Open this problem on its page")
    assert len(Student(popup.value).ready().values("posterior")) == 3


@pytest.mark.parametrize("topic", solver_more.MISTAKES)
def test_a_later_topic_with_its_question_of_meaning(visit, topic):
    student, problem = visit(f"practice.html#topic={topic}&level=3&seed=2"), exercise(topic, 3, 2)
    asked = problem.interpretation
    student.page.get_by_label(asked.options[asked.right - 1]).check()
    assert answer(student, problem).value("marks") == len(problem.blanks)
    student.page.get_by_label(asked.options[asked.right]).check()
    student.page.reload()
    assert student.ready().press("Check").value("marks") == len(problem.blanks) + 1


def test_a_link_says_which_topics_it_cannot_reach(visit):
    student = visit("assignment.html#topics=joint+beta+rates&count=2")
    assert "to reach these topics: Rates." in student.text("#field-overview")


def test_teachers_get_a_link_sheets_and_exams(visit):
    teacher = visit("teachers.html").type(count="2", variants="3")
    problems = [Assignment(["coin-box", "beta", "channel"], 1, 3, 1).problem(i) for i in range(3)]
    assert "so the assignment has 3 problems" in teacher.text("main")
    sheet, key = (teacher.download(name).decode() for name in ("Sheet to print", "Its key"))
    assert problems[1].story in sheet
    assert "<b>" not in sheet
    assert key.count("<b>") == sum(len(problem.blanks) for problem in problems)
    assert teacher.download("Moodle XML").count(b'type="cloze"') == 9
    package = zipfile.ZipFile(io.BytesIO(teacher.download("QTI for Canvas")))
    assert package.read(package.namelist()[-1]).count(b"numerical_question") == 9
    student = visit(teacher.copied("Copy its link").rpartition("/")[2])
    assert answer(student, problems[0]).value("score") == pytest.approx(100 / 3)
    student.page.reload()
    assert student.ready().value("score") == pytest.approx(100 / 3)
    student.press("Next problem").page.locator("[data-blank=a]").fill("3")
    assert student.press("1 · 100%").value("marks") == len(problems[0].blanks)
    student.page.go_back()
    assert student.page.locator("[data-blank=a]").input_value() == "3"
    assert "answers" not in student.page.url


@pytest.fixture
def lms(new_page, serve, npm):
    def launch(package, mode="", course=LMS):
        archive = zipfile.ZipFile(io.BytesIO(package))
        files = {f"package/{name}": archive.read(name) for name in archive.namelist()}
        files |= {
            "lms.html": course.encode(),
            "scorm12.js": (npm / "scorm-again/dist/scorm12.js").read_bytes(),
        }
        page = new_page()
        page.goto(serve(files, moodle=True).url + f"lms.html#{mode}")
        return page

    return launch


def inside(page):
    page.frame_locator("iframe").frame_locator("iframe").locator("h1").wait_for()
    return Student(page.frames[-1]).ready()


@pytest.mark.parametrize("button", ["SCORM package", "Thin SCORM package"])
def test_an_assignment_is_answered_resumed_and_finished(visit, lms, button):
    page = lms(visit("teachers.html#topics=beta+channel&count=2").download(button))
    assignment = Assignment(["beta", "channel"], 1, 2, 1)
    student = inside(page)
    assert page.evaluate("API.cmi.core.lesson_status") == "incomplete"
    answer(student, assignment.problem(0, "s17"))
    answer(student, assignment.problem(0, "s17"), "swapped").press("Next problem")
    page.reload()

    student = inside(page)
    assert student.value("score") == 50
    page.frames[1].evaluate("postMessage({bayes: 'save', score: 100}, '*')")  # not from the site
    student.press("Hint").press("Show the solution")
    assert answer(student, assignment.problem(1, "s17")).value("score") == 50
    answer(student.press("New numbers"), assignment.problem(1, "s17", 1), "no-prior")
    student.page.get_by_role("button", name="Finish").click()
    expect(page.frames[1].get_by_text("Your score is saved")).to_be_visible()
    cmi, calls = page.evaluate("JSON.parse(sessionStorage.cmi)"), page.evaluate("calls")
    assert (cmi["core"]["score"]["raw"], cmi["core"]["lesson_status"]) == ("90.0", "completed")
    assert ["LMSSetValue", "cmi.core.exit", "suspend", "true"] in calls
    assert calls[-1][0] == "LMSFinish"
    times = [call[2] for call in calls if call[1] == "cmi.core.session_time"]
    assert re.fullmatch(r"00:0\d:\d\d", times[-1])
    assert all(call[-1] == "true" and len(call[-2]) <= 4096 for call in calls)


def test_the_whole_course_as_a_package(lms, files):
    page = lms(files["downloads/bayes-course-scorm.zip"])
    student = inside(page).follow("Coin box").type(data="H")
    assert student.shown("posterior") == ["0.50", "0.20", "0.30"]
    page.wait_for_function("API.cmi.core.lesson_status === 'completed'")


def write(student, texts):
    """Fill the boxes in the order in which they stand."""
    for box, text in zip(student.page.locator("[data-blank]").all(), texts, strict=False):
        box.fill(text)
    return student


@pytest.mark.parametrize(
    "link, texts",
    [
        ("topic=channel&level=1&seed=13", ["0.250", "0.0625", "0.313", "56.5"]),
        ("topic=channel&level=1&seed=13", ["2.50*10^-1", "6.25 × 10⁻²", "3.13·10^(-1)", "≈ 56.6"]),
        ("topic=channel&level=3&seed=8", ["54.8", "0.0625", "1", "1.06", "54.7"]),
    ],
)
def test_ones_own_rounded_numbers_lead_to_right_answers(visit, link, texts):
    student = write(visit(f"practice.html#{link}"), texts).press("Check")
    assert student.value("marks") == len(texts)
    assert student.text(".verdicts").startswith("Left empty")


def test_a_binomial_coefficient_is_fine_and_one_test_of_two_is_named(visit):
    seed, problem = next(
        (n, p) for n in range(99) if (p := exercise("coin-box", 2, n)).facts["flips"] == "HT"
    )
    student, values = (
        visit(f"practice.html#topic=coin-box&level=2&seed={seed}"),
        solve(problem.facts),
    )
    for blank in problem.blanks:
        value = values[blank.key] * (1 if blank.key.startswith(("prior", "posterior")) else 2)
        student.page.locator(f"[data-blank={blank.key}]").fill(f"{value:.3g}")
    assert student.press("Check").value("marks") == 13

    student = visit("practice.html#topic=screening&level=3&seed=2")
    assert answer(student, exercise("screening", 3, 2), "first-only").value("marks") == 8
    assert "only the first" in student.text("#answer")


def test_each_problem_counts_once_in_any_order_and_any_tab(visit):
    first, second = (visit(f"practice.html#topic=beta&seed={seed}") for seed in (1, 2))
    answer(first, exercise("beta", 1, 1))
    second.press("Hint").press("Show the solution")
    assert "1 / 2" in first.press("Check").text("#working")
    assert "1 / 2" in answer(second, exercise("beta", 1, 2)).text("#working")


def test_an_assignment_resumes_with_its_working_and_each_tab_keeps_its_place(visit):
    link = "assignment.html#topics=beta&count=3"
    student = write(visit(link), ["3", "4"]).press("Check")
    story, marks = student.text(".story"), student.value("marks")
    other = visit(link)
    assert (other.box("answers").nth(2).input_value(), other.value("marks")) == ("4", marks)
    write(other.press("New numbers").press("Next problem"), ["17"])
    assert write(student, ["5"]).text(".story") == story
    assert student.press("Next problem").box("answers").nth(1).input_value() == "17"


def test_back_undoes_next_problem_but_not_a_solution(visit):
    student = visit("assignment.html#topics=beta&count=2")
    story = student.text(".story")
    student.press("Next problem").page.go_back()
    assert student.text(".story") == story
    student.press("Hint").press("Show the solution").press("New numbers").page.go_back()
    assert answer(student, Assignment(["beta"], 1, 2, 1).problem(0)).value("score") == 0


@pytest.fixture
def thin(command, site):
    return command("pack", "scorm", "--thin", site.url, "--topics", "beta", "--count", "1")


def test_an_lms_keeps_typed_working_and_completes_after_an_early_solution(lms, thin):
    page = lms(thin, "review")
    write(inside(page).press("Hint").press("Show the solution"), ["3", "41"])
    page.wait_for_function("API.cmi.suspend_data.includes('41')")
    assert page.evaluate("calls.filter(([name]) => name === 'LMSCommit').length") == 2
    page.goto(page.url.replace("lms.html", "lms.html?again"))
    student = inside(page)
    assert student.box("answers").nth(2).input_value() == "41"
    student.press("Check")
    page.wait_for_function("API.cmi.core.lesson_status === 'completed'")


@pytest.mark.parametrize("api", ["", "<script>API = { LMSInitialize: () => 'false' }</script>"])
def test_an_lms_that_cannot_be_reached_gets_an_alert(lms, thin, api):
    page = lms(thin, course=api + '<iframe src="package/launch.html" height=500></iframe>')
    expect(page.frame_locator("iframe").get_by_role("alert")).to_contain_text("not connected")


def test_a_reloaded_frame_gets_an_alert_and_a_preview_promises_nothing(lms, thin):
    page = lms(thin, "browse")
    assert "records no score" in inside(page).text("#field-overview")
    expect(page.frame_locator("iframe").get_by_role("alert")).to_have_count(0)
    page.frames[1].evaluate("location.reload()")
    expect(page.frame_locator("iframe").get_by_role("alert")).to_contain_text("not connected")
