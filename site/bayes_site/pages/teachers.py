"""For teachers: assignments, exams, packages, and how to put the site in a course."""

from functools import partial

from htpy import Node, a, div, h2, h3, li, ol, p, section

from bayes_py.work import Work
from bayes_site.state.fields.simple import Whole
from bayes_site.state.links import write_link
from bayes_site.teaching.assignment import COUNT, LEVEL, SEED, TOPICS, Assignment
from bayes_site.text import language
from bayes_site.text.language import N_, _
from bayes_site.views.page import Download, Page, Report, Scene
from bayes_site.views.widgets import alert, buttons, page_link, tool_button

SINGLE_FILE, PACKAGE = "downloads/bayes-course.html", "downloads/bayes-course-scorm.zip"
VARIANTS = Whole("variants", N_("Exam variants of each topic"), "20", 1, 1000)


def assignment(scene: Scene) -> Assignment:
    return Assignment.read(scene.inputs.texts).covering()


def exam(scene: Scene) -> Assignment:
    return assignment(scene)._replace(size=scene.inputs[VARIANTS])


# The writers are imported when used, since by then the browser has fetched them.
def sheet(scene: Scene, source: bytes, key: bool) -> Work[bytes]:
    from bayes_site.exports.printed import printed

    return printed(assignment(scene), key)


def package(scene: Scene, course: bytes, scored: bool) -> Work[bytes]:
    from bayes_site.exports.scorm import scorm_zip, unpacked

    chosen = assignment(scene) if scored else None
    return (
        scorm_zip(unpacked(course), chosen) if course else scorm_zip({}, chosen, scene.venue.root)
    )


def moodle(scene: Scene, source: bytes) -> Work[bytes]:
    from bayes_site.exports.moodle import moodle_xml

    return moodle_xml(exam(scene))


def qti(scene: Scene, source: bytes) -> Work[bytes]:
    from bayes_site.exports.qti import qti_zip

    return qti_zip(exam(scene))


DOWNLOADS = {
    "sheet.html": Download(partial(sheet, key=False)),
    "key.html": Download(partial(sheet, key=True)),
    "assignment-scorm.zip": Download(partial(package, scored=True), PACKAGE),
    "assignment-scorm-thin.zip": Download(partial(package, scored=True)),
    "course-scorm.zip": Download(partial(package, scored=False), PACKAGE),
    "course-scorm-thin.zip": Download(partial(package, scored=False)),
    "moodle.xml": Download(moodle),
    "canvas-qti.zip": Download(qti),
}

GUIDES = {
    "Moodle": [
        N_(
            "For one problem: press Embed on its page, and paste the snippet into the source "
            "code view of a Page."
        ),
        N_(
            "For the course or an assignment: add a SCORM package activity, and upload the zip. "
            "If it is refused as too large, use the thin one."
        ),
        N_(
            "For an exam: import the XML file into the question bank, and add a random question "
            "from each category."
        ),
    ],
    "Canvas": [
        N_(
            "For one problem: press Embed on its page, and paste the snippet into the HTML "
            "editor. The frame sets its own height."
        ),
        N_("For an assignment: share its link, or upload its package if your Canvas has SCORM."),
        N_("For an exam: in Settings, import course content as a QTI .zip file."),
    ],
    "GitHub Pages": [
        N_(
            "Fork the project. In the fork’s Settings, under Pages, choose GitHub Actions as the "
            "source."
        ),
        N_("Enable Actions, and run “Test and deploy”. The site appears at your own address."),
    ],
}
STATEMENTS = {
    N_("Privacy"): N_(
        "There is no server, account, cookie or tracking. Data and files stay in the browser, and "
        "a link holds its problem after the #, which browsers do not send. The browser stores "
        "practice progress, an assignment’s working, and a copy of Python for a quicker start. "
        "In a SCORM package, the LMS gets the score, the working and the time spent."
    ),
    N_("Accessibility"): N_(
        "The aim is WCAG 2.2 AA. Everything works by keyboard, in dark mode and on a narrow "
        "screen. Charts have descriptions, formulas are MathML, and changed answers are "
        "announced. Every page passes axe-core’s automatic checks."
    ),
    N_("What has been tested"): N_(
        "The site is tested in Chromium, and its main examples in Firefox and WebKit, on Linux. "
        "Packages are tested against the SCORM schemas and a simulated LMS, and the site under "
        "Canvas’s security policy. An earlier release’s packages, embedding and exam import were "
        "tried in Moodle 4.5. Nothing has been tried in Canvas, on an iPhone or with a screen "
        "reader: the steps for Canvas come from its documentation and source."
    ),
}


def compute(scene: Scene) -> Report:
    where, chosen = scene.venue, assignment(scene)
    link = write_link(chosen.texts, {})
    raised = chosen.size > scene.inputs[COUNT] and _(
        "You chose {n} topics, so the assignment has {n} problems: one for each.", n=chosen.size
    )

    def save(label: str, name: str, available: bool = True) -> Node:
        return available and tool_button(label, "make", data_name=name)

    def offer(title: str, text: str, *choices: Node) -> Node:
        return section(".offer")[h2[title], p[text], buttons(*choices)]

    hosted, address = where.offers_downloads, where.address("assignment")
    offers = [
        offer(
            _("An assignment"),
            _(
                "A link or a sheet gives everyone the same numbers. In an LMS each student gets "
                "their own, and the best score is reported. Marking in the browser suits practice, "
                "not exams: a student can get at the answers."
            ),
            page_link("assignment", _("Try it"), link, class_="button"),
            address and tool_button(_("Copy its link"), "copy", data_text=f"{address}#{link}"),
            save(_("Sheet to print"), "sheet.html"),
            save(_("Its key"), "key.html"),
            save(_("SCORM package"), "assignment-scorm.zip", hosted),
            save(_("Thin SCORM package"), "assignment-scorm-thin.zip", hosted),
        ),
        offer(
            _("An exam"),
            _(
                "The LMS marks these variants itself. Moodle asks for all the working, and "
                "Canvas for the final answer."
            ),
            save(_("Moodle XML"), "moodle.xml"),
            save(_("QTI for Canvas"), "canvas-qti.zip"),
        ),
        offer(
            _("The whole course"),
            _(
                "One file runs from disk, with no network. A full package holds the site. A thin "
                "one is tiny, and shows this site in a frame."
            )
            if hosted
            else _("This is a packed copy. Get the packages from the hosted site."),
            hosted
            and a(".button", href=(where.root or language.way_up()) + SINGLE_FILE, download=True)[
                _("One HTML file")
            ],
            save(_("SCORM package"), "course-scorm.zip", hosted),
            save(_("Thin SCORM package"), "course-scorm-thin.zip", hosted),
        ),
    ]
    guides = [
        section[h3[name], ol[[li[_(step)] for step in steps]]] for name, steps in GUIDES.items()
    ]
    statements = [[h2[_(title)], p[_(text)]] for title, text in STATEMENTS.items()]
    return Report(
        raised and alert(p[raised]),
        offers,
        [h2[_("Putting it in your course")], div(".guides")[guides], statements],
    )


PAGE = Page(
    name="teachers",
    order=330,
    title=N_("For teachers"),
    question=N_("Put a problem, an assignment or the whole site in your course."),
    compute=compute,
    fields=[TOPICS, LEVEL, COUNT, VARIANTS, SEED],
    downloads=DOWNLOADS,
)
