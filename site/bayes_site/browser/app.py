"""From the user's events to changes of the problem."""

import json
from typing import Any

from bayes_py import BayesError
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
from bayes_site.parts.embed import QUESTION, TITLE
from bayes_site.problem import Problem, Upload, html

_BEAT = 700  # milliseconds between the steps of Play


class App:
    def __init__(self) -> None:
        self.screen, self.address = Screen(), Address(lambda: self.problem)
        self.sandbox = Sandbox(lambda: self.problem, self.refresh)
        self.surroundings = Browser()
        self.drawn = host.page, host.lang  # what the HTML came with
        self._turn, self._stopped_at = 0, -1
        self._left: dict[str, Problem] = {}  # each page as it was left, for the menu to return to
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
        self.screen.draw(self.problem.regions(), self._finished, self._save, typing)

    def _save(self) -> None:
        if not self.problem.damage:  # a damaged link stays as it came, so that reloading tells
            self.address.save()

    def _finished(self) -> None:
        self._save()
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

    def _open(
        self, name: str, code: str, link: str, kept: bool = False, earlier: Problem | None = None
    ) -> None:
        folds = document.querySelectorAll("[data-fold][open]") if name == self.drawn[0] else ()
        self.sandbox.stop()
        language.use(code)
        self.problem = problem = Problem(page_named(name), link, self.surroundings)
        problem.opened |= {fold.dataset.fold for fold in folds}
        if kept and (texts := stored().get("texts")) and stored()["page"] == name:
            problem.change({key: text for key, text in texts.items() if key in problem.texts})
        elif earlier:
            problem.carry_on(earlier)
        self._left[name] = problem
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
                self._stop()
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

    def _stop(self) -> None:
        """Show what the work has so far, if it can. A second Stop ends that too."""

        def halt() -> None:
            self.screen.stop()
            document.querySelector("[data-tool=resume]").focus()

        if self.problem.page.so_far and self._stopped_at != self._turn:
            self._stopped_at = self._turn
            self.screen.draw(self.problem.regions(stopped=True), halt)
        else:
            halt()

    def _follow(self, event: Any, link: str, data: dict[str, str]) -> None:
        """Go to an example, a page or a language without starting Python again."""
        if not data.keys() & {"example", "page", "lang"}:
            return
        event.preventDefault()
        self.address.begin()
        before, name = self.problem, data.get("page", self.drawn[0])
        returning = "lang" in data or ("page" in data and not link)
        earlier = self._left.get(name) if returning else None
        self._open(name, data.get("lang", self.drawn[1]), link, earlier=earlier)
        if "example" in data:  # the teacher's words are about the page, whatever its numbers
            self.problem.change({key: before.texts[key] for key in (TITLE.key, QUESTION.key)})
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
        upload = self.problem.uploads[key] = Upload(file.name)

        def receive(content: bytes | BayesError) -> None:
            upload.content = content
            if self.problem.uploads.get(key) is upload:
                self.address.begin()
                self.refresh()

        self.refresh()
        head = file.slice(0, MAX_TEXT + 1)  # enough to tell that it is too long
        library = "workbooks" if is_workbook(file.name) else "files"
        gather(head, "" if file.size > MAX_TEXT else library, receive)


def _import_ahead(names: list[str]) -> None:
    """One page at a time, between the user's events, so that changing page is quick."""
    if names:
        page_named(names[0])
        later(lambda: _import_ahead(names[1:]), 20)


def _field_of(element: Any) -> str:
    return str(element.closest("[data-field]").dataset.field)
