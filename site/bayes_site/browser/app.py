"""From the user's events to changes of the problem."""

import json
from typing import Any

from bayes_py.limits import MAX_TEXT
from bayes_site import language, layout
from bayes_site.browser.address import Address, stored
from bayes_site.browser.dom import document, host, later, listen, window
from bayes_site.browser.libraries import gather
from bayes_site.browser.sandbox import Sandbox
from bayes_site.browser.screen import Screen
from bayes_site.browser.surroundings import Browser
from bayes_site.browser.tools import make_download, use_tool
from bayes_site.fields.observations import LONG, Observations, is_workbook
from bayes_site.language import _
from bayes_site.links import read_link
from bayes_site.pages import page_named, page_names
from bayes_site.problem import Problem, html

_BEAT = 700  # milliseconds between the steps of Play


class App:
    def __init__(self) -> None:
        self.screen, self.address = Screen(), Address(lambda: self.problem)
        self.sandbox = Sandbox(lambda: self.problem, self.refresh)
        self.surroundings = Browser()
        self.drawn = host.page, host.lang  # what the HTML came with
        self._turn = 0
        self._open(*self._destination(), kept=True)
        for key, name, values in json.loads(host.handOver()):
            if key in self.problem.fields:  # a link may have turned to another page
                self.problem.edit(key, name, values)
        for event in ("input", "click", "toggle", "change", "drop", "paste", "popstate"):
            listen(event, getattr(self, f"_on_{event}"))
        self.refresh()
        host.ready()
        later(lambda: _import_ahead(page_names()), 300)

    def refresh(self, typing: bool = False) -> None:
        self._turn += 1
        self.screen.draw(self.problem.regions(), self._finished, typing)

    def _finished(self) -> None:
        if not self.problem.damage:  # a damaged link stays as it came, so that reloading tells
            self.address.save()
        if key := self.problem.playing:
            turn = self._turn
            later(lambda: self._beat(key) if turn == self._turn else None, _BEAT)

    def _beat(self, key: str) -> None:
        self.problem.playing = key if self.problem.act(key, "1") else ""
        self.refresh()

    def _destination(self) -> tuple[str, str, str]:
        """The page, language and link that the address bar asks for."""
        link = window.location.hash.removeprefix("#")
        asked = {**stored(), **read_link(link, ()).place}
        page = asked["page"] if "page" in asked and asked["page"] in page_names() else self.drawn[0]
        return page, asked["lang"] if asked.get("lang") in language.codes() else self.drawn[1], link

    def _open(self, name: str, code: str, link: str, kept: bool = False) -> None:
        folds = document.querySelectorAll("[data-fold][open]") if name == self.drawn[0] else ()
        self.sandbox.stop()
        language.use(code)
        self.problem = problem = Problem(page_named(name), link, self.surroundings)
        problem.opened |= {fold.dataset.fold for fold in folds}
        if kept and (texts := stored().get("texts")) and texts.keys() == problem.texts.keys():
            problem.change(texts)
        self.screen.forget()
        if self.drawn != (name, code):
            self.drawn = name, code
            host.turnTo(html(layout.body(problem, {})), layout.title(problem.page), code)
        document.documentElement.toggleAttribute("data-embed", problem.place.get("embed") == "1")
        for fold in problem.opened:
            document.querySelector(f"[data-fold={fold}]").open = True

    def _on_popstate(self, event: Any) -> None:
        self.address.arrived()
        self._open(*self._destination(), kept=True)
        self.refresh()

    def _on_input(self, event: Any) -> None:
        if edit := host.edited(event.target):
            key, name, values = json.loads(edit)
            self.address.begin(key)
            self.problem.edit(key, name, values)
            self.refresh(typing=True)

    def _on_toggle(self, event: Any) -> None:
        if name := event.target.getAttribute("data-fold"):
            opened = self.problem.opened
            if event.target.open != (name in opened):
                opened ^= {name}
                self.screen.empty(f"fold-{name}")
                self.refresh()

    def _on_click(self, event: Any) -> None:
        target = event.target.closest("a, button")
        if not target:
            return
        data, problem = dict(map(tuple, window.Object.entries(target.dataset))), self.problem
        if target.tagName == "A":
            if not (
                event.ctrlKey or event.metaKey or event.shiftKey or (target.target and host.root)
            ):
                self._follow(event, target.hash.removeprefix("#"), data)
        elif "set" in data:
            self.address.begin()
            problem.change(json.loads(data["set"]))
            self.refresh()
        elif "act" in data:
            key, play = _field_of(target), data["act"] == "play"
            self.address.begin()
            pause = play and problem.playing == key
            changed = not pause and problem.act(key, data["act"])
            problem.playing = key if play and changed else ""
            self.refresh()
        elif "tool" in data:
            self._use(target)

    def _use(self, button: Any) -> None:
        match button.dataset.tool:
            case "stop":
                self.screen.stop()
                document.querySelector("[data-tool=resume]").focus()
            case "resume":
                self.refresh()
            case "run":
                self.sandbox.run()
            case "halt":
                self.sandbox.stop()
                self.refresh()
            case "make":
                make_download(button.dataset.name, self.problem, self.screen)
            case _:
                use_tool(button, self.problem)

    def _follow(self, event: Any, link: str, data: dict[str, str]) -> None:
        """Go to an example, a page or a language without starting Python again."""
        if not data.keys() & {"example", "page", "lang"}:
            return
        event.preventDefault()
        self.address.begin()
        before = self.problem
        self._open(data.get("page", self.drawn[0]), data.get("lang", self.drawn[1]), link)
        if "lang" in data:
            self.problem.carry_on(before)
        self.refresh()
        if "page" in data:
            host.toTop()

    def _on_paste(self, event: Any) -> None:
        if event.target.hasAttribute("data-takes-files"):
            text, key = event.clipboardData.getData("text"), _field_of(event.target)
            field = self.problem.fields[key]
            if len(text) > LONG and isinstance(field, Observations):
                event.preventDefault()
                self.address.begin()
                box = event.target
                before, after = box.value[: box.selectionStart], box.value[box.selectionEnd :]
                self.problem.change(field.holding(before + text + after, _("Pasted text")))
                self.refresh()

    def _on_change(self, event: Any) -> None:
        if event.target.type == "file" and event.target.files.length:
            self._take_file(_field_of(event.target), event.target.files.item(0))
            event.target.value = ""

    def _on_drop(self, event: Any) -> None:
        """A file goes to the data field that it lands on, or else to the first."""
        near = event.target.closest("[data-field]:has([data-takes-files])")
        box = near or document.querySelector("[data-takes-files]")
        if box and event.dataTransfer.files.length:
            self._take_file(_field_of(box), event.dataTransfer.files.item(0))

    def _take_file(self, key: str, file: Any) -> None:
        problem, name = self.problem, file.name

        def receive(content: bytes | None) -> None:
            if problem is self.problem:
                self.address.begin()
                problem.upload(key, name, content)
                self.refresh()

        self.screen.withhold(0, set())
        head = file.slice(0, MAX_TEXT + 1)  # enough to tell that it is too long
        library = "workbooks" if is_workbook(name) else "files"
        gather(head, "" if file.size > MAX_TEXT else library, receive)


def _import_ahead(names: list[str]) -> None:
    """One page at a time, between the user's events, so that changing page is quick."""
    if names:
        page_named(names[0])
        later(lambda: _import_ahead(names[1:]), 20)


def _field_of(element: Any) -> str:
    return str(element.closest("[data-field]").dataset.field)
