import pytest
from pytest import approx

from tests.browser.student import Student


def test_pages_come_in_their_language_without_scripts(new_page, site):
    student = Student(new_page(java_script_enabled=False))
    student.page.goto(site.url + "fi/coin-box.html")
    assert student.page.locator("[data-result=posterior]").all_inner_texts() == [
        "0,75",
        "0,20",
        "0,05",
    ]
    assert "Uskottavuus" in student.text("thead")
    student.page.goto(site.url + "ja/beta.html")
    assert "事後分布" in student.page.locator("#chart svg").first.text_content()


def test_switching_language_keeps_the_problem(visit, site):
    student = visit("channel.html").type(mu0="4.5", data="1.5 2x")
    student.page.evaluate("window.same = true")
    student.follow("Suomi")
    assert student.box("data").input_value() == "1.5 2x"
    assert "is not" not in student.text("#data-message")
    assert student.type(data="1,5 2,5").shown("posterior-mean") == ["3,67"]
    student.follow("日本語")
    assert student.page.url.startswith(site.url + "ja/channel.html#")
    assert student.page.get_attribute("html", "lang") == "ja"
    assert student.page.evaluate("window.same")
    student.page.reload()
    assert student.ready().value("posterior-mean") == approx(11 / 3)


@pytest.mark.parametrize("folder", ["", "fi/"])
def test_the_posterior_column_fits_a_phone(visit, folder):
    student = visit(f"{folder}coin-box.html", viewport={"width": 360, "height": 700})
    for name in ("coin-box", "hypotheses", "grid"):
        student.page.locator(f"a[data-page={name}]").first.dispatch_event("click")
        cell = student.page.locator("td[data-result=posterior]").first
        assert cell.evaluate("cell => cell.getBoundingClientRect().right") <= 360
