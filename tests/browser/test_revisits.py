"""A second visit carries on from the Python that the first one started."""

from pytest import approx

from tests.browser.student import Student

KEPT = "Object.keys(localStorage).some((key) => key.endsWith(':start'))"
MEMORY = """const cache = await caches.open("bayes-py");
    const memory = (await cache.keys()).find(({ url }) => url.includes("/memory?"));"""


def first_visit(page, url):
    page.goto(url)
    Student(page).ready()
    page.wait_for_function(KEPT)
    return page


def revisit(page, url):
    """The student, and whether Python was downloaded again."""
    requests, page = [], page.context.new_page()
    page.on("request", lambda request: requests.append(request.url))
    page.goto(url)
    return Student(page).ready(), any("assets/wasm" in url for url in requests)


def test_any_page_in_any_language_starts_from_what_was_kept(new_page, site):
    page = first_visit(new_page(), site.url + "beta.html")
    student, downloaded = revisit(page, site.url + "ja/channel.html#mu0=0&sigma=1&data=4")
    assert not downloaded
    assert student.value("posterior-mean") == 2
    assert student.give_file("a.txt", b"3\n6").value("posterior-mean") == approx(3)


def test_nothing_of_the_student_is_kept(new_page, site):
    page = first_visit(new_page(), site.url + "categories.html#title=PrivateWords")
    holds = f"""async (words) => {{ {MEMORY}
        const text = await (await cache.match(memory)).text();
        return words.map((word) => text.includes(word)) }}"""
    assert page.evaluate(holds, ["PrivateWords", "Dirichlet"]) == [False, True]


def test_each_visit_has_its_own_luck(new_page, site):
    page = first_visit(new_page(), site.url + "long-run.html")
    students = [revisit(page, site.url + "long-run.html")[0] for _ in range(3)]
    assert len({s.press("New seed").box("seed").input_value() for s in students}) > 1


def test_a_damaged_memory_is_replaced(new_page, site):
    page = first_visit(new_page(), site.url + "beta.html")
    page.evaluate(f"async () => {{ {MEMORY} await cache.put(memory, new Response('x')) }}")
    student, downloaded = revisit(page, site.url + "beta.html")
    assert downloaded
    assert student.type(data="HH").value("posterior-mean") == approx(3 / 4)


def test_a_new_build_does_not_use_the_old_memory(new_page, serve):
    host = serve()
    page = first_visit(new_page(), host.url + "beta.html")
    [old] = (name for name in host.files if name.startswith("assets/app-"))
    host.files["assets/app-new.bin"] = host.files[old]
    host.files["rates.html"] = host.files["rates.html"].replace(old.encode(), b"assets/app-new.bin")
    assert revisit(page, host.url + "rates.html")[1]


def test_nothing_is_kept_or_trusted_beside_a_login(new_page, serve):
    host = serve()
    page = first_visit(new_page(), host.url + "beta.html")
    host.moodle = True
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    assert revisit(page, host.url + "beta.html")[1]
    page.evaluate("caches.delete('bayes-py')")
    revisit(page, host.url + "beta.html")[0].page.wait_for_timeout(500)
    assert page.evaluate("caches.keys()") == []
