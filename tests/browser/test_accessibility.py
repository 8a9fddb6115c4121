import pytest

from bayes_site.pages import all_pages

_AXE = """async () => {
    const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
    const { violations } = await axe.run({ runOnly: tags });
    return violations.map((v) => `${v.id}: ${v.nodes[0].html} ${v.nodes[0].failureSummary}`);
}"""
_OPEN_FOLDS = """async () => {
    for (const fold of document.querySelectorAll(".fold")) fold.open = true;
    await new Promise((resolve) => setTimeout(resolve, 100));
}"""


@pytest.mark.parametrize("name", all_pages())
def test_no_violation_wide_and_light_or_narrow_and_dark(visit, npm, name):
    student = visit(f"{name}.html")
    page = student.page
    page.add_script_tag(path=npm / "axe-core" / "axe.min.js")
    page.evaluate(_OPEN_FOLDS)
    student.settled()
    assert page.evaluate(_AXE) == []
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size({"width": 360, "height": 640})
    assert page.evaluate(_AXE) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_messages_and_warnings(visit, npm, scheme):
    student = visit("coin-box.html#data=100T&mass=x", color_scheme=scheme)
    student.page.add_script_tag(path=npm / "axe-core" / "axe.min.js")
    assert student.page.evaluate(_AXE) == []
    student.type(data="HX").page.get_by_text("All pages").click()
    assert student.page.evaluate(_AXE) == []
