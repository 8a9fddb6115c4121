"""Practice, and assignments by link and under a simulated LMS."""

import io
import zipfile

import pytest
from playwright.sync_api import expect

from bayes_site.practice.topics import Assignment, exercise
from tests.browser.student import Student
from tests.solver import solve

# scorm-again accepts more than Moodle does, so the calls are kept to be checked too.
LMS = """<!doctype html><script src="scorm12.js"></script><script>
    window.API = new Scorm12API({ logLevel: 5 });
    API.loadFromJSON({ core: { student_id: "s17" } });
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


def test_teachers_get_a_link_sheets_and_exams(visit):
    teacher = visit("teachers.html").type(count="2", variants="3")
    problems = [Assignment(["coin-box", "beta", "channel"], 1, 2, 1).problem(i) for i in range(2)]
    sheet, key = (teacher.download(name).decode() for name in ("Sheet to print", "Its key"))
    assert problems[1].story in sheet
    assert "<b>" not in sheet
    assert key.count("<b>") == sum(len(problem.blanks) for problem in problems)
    assert teacher.download("Moodle XML").count(b'type="cloze"') == 9
    package = zipfile.ZipFile(io.BytesIO(teacher.download("QTI for Canvas")))
    assert package.read(package.namelist()[-1]).count(b"numerical_question") == 9
    student = visit(teacher.copied("Copy its link").rpartition("/")[2])
    assert answer(student, problems[0]).value("score") == 50
    student.page.reload()
    assert student.ready().value("score") == 50
    student.press("Next problem").page.locator("[data-blank=a]").fill("3")
    assert student.press("1 · 100%").value("marks") == len(problems[0].blanks)
    student.page.go_back()
    assert student.page.locator("[data-blank=a]").input_value() == "3"
    assert "answers" not in student.page.url


@pytest.fixture
def lms(new_page, serve, npm):
    def launch(package):
        archive = zipfile.ZipFile(io.BytesIO(package))
        files = {f"package/{name}": archive.read(name) for name in archive.namelist()}
        files |= {
            "lms.html": LMS.encode(),
            "scorm12.js": (npm / "scorm-again/dist/scorm12.js").read_bytes(),
        }
        page = new_page()
        page.goto(serve(files, moodle=True).url + "lms.html")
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
    assert all(call[-1] == "true" and len(call[-2]) <= 4096 for call in calls)


def test_the_whole_course_as_a_package(lms, files):
    page = lms(files["downloads/bayes-course-scorm.zip"])
    student = inside(page).follow("Coin box").type(data="H")
    assert student.shown("posterior") == ["0.50", "0.20", "0.30"]
    page.wait_for_function("API.cmi.core.lesson_status === 'completed'")
