"""Using a page as a student does, and reading only what it shows."""

import re
import tempfile
from pathlib import Path

import numpy as np

_CURVE = """(path) => {
    const chart = path.closest("svg[role=img]");
    const ticks = (axis) => [...chart.querySelectorAll(`[data-tick=${axis}]`)]
        .map((tick) => [tick.textContent, parseFloat(tick.getAttribute(axis))]);
    return [path.getAttribute("d"), ticks("x"), ticks("y")];
}"""


def as_number(text):
    text = text.translate(str.maketrans("−⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "-0123456789-", ","))
    return float(text.replace(" ×\u00a010", "e"))


class Student:
    def __init__(self, page):
        self.page = page

    def ready(self):
        self.page.wait_for_selector("html[data-state=ready]", state="attached", timeout=30_000)
        return self.settled()

    def settled(self):
        self.page.wait_for_selector("#status[data-showing='']", state="attached", timeout=40_000)
        assert not self.page.locator("[data-fault]").count()
        return self

    def box(self, name):
        return self.page.locator(f"[name={name}]")

    def type(self, **texts):
        for name, text in texts.items():
            self.box(name).fill(text)
        return self.settled()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).first.click()
        return self.settled()

    def follow(self, name):
        self.page.get_by_role("link", name=name, exact=True).first.click()
        return self.settled()

    def unfold(self, title):
        fold = self.page.locator("details", has=self.page.get_by_role("heading", name=title))
        fold.locator("summary").click()
        fold.locator(".result > *").first.wait_for()
        return self.settled()

    def give_file(self, name, content):
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, name)).write_bytes(content)
            self.page.locator("[type=file]").first.set_input_files(path)
            return self.settled()

    def copied(self, button):
        self.page.evaluate("navigator.clipboard.writeText('')")
        self.press(button)
        self.page.get_by_text("Copied.").wait_for()
        return self.page.evaluate("navigator.clipboard.readText()")

    def download(self, button):
        with self.page.expect_download() as arrival:
            self.press(button)
        return arrival.value.path().read_bytes()

    def text(self, selector):
        return self.page.locator(selector).first.inner_text()

    def shown(self, result):
        return self.page.locator(f"[data-result={result}]:visible").all_inner_texts()

    def values(self, result):
        numbers = self.page.locator(f"[data-result={result}]:visible")
        return [float(x) for x in numbers.evaluate_all("all => all.map(x => x.dataset.value)")]

    def value(self, result):
        [value] = self.values(result)
        return value

    def curve(self, selector):
        """A drawn path's points, in the units that the chart's own ticks give them."""
        outline, *axes = self.page.locator(f"path{selector}").first.evaluate(_CURVE)
        places = np.array(re.findall(r"[ML](\S+?) ([-\d.]+)", outline), float) / (7.2, 3.6)
        for place, ticks in zip(places.T, axes, strict=True):
            (first, start), (last, stop) = ((as_number(t), at) for t, at in (ticks[0], ticks[-1]))
            yield first + (place - start) / (stop - start) * (last - first)

    def draws(self, role, density):
        """Whether a curve follows this density, to about a pixel."""
        xs, ys = self.curve(f".line.{role}")
        slack = (xs[-1] - xs[0]) / 1500
        near = np.array([density(xs + shift) for shift in (-slack, 0, slack)])
        room = ys.max() / 150
        return len(xs) > 30 and all((near.min(0) - room <= ys) & (ys <= near.max(0) + room))
