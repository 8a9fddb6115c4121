"""From the user's events to changes of the open page."""

import json
import random
from typing import Any

from bayes_py import BayesError
from bayes_py.limits import MAX_TEXT
from bayes_site.browser.address import Address, fragment, stored
from bayes_site.browser.dom import document, host, later, listen, window
from bayes_site.browser.libraries import gather, is_installed
from bayes_site.browser.sandbox import Sandbox
from bayes_site.browser.screen import Screen
from bayes_site.browser.storage import Storage
from bayes_site.browser.tools import make_download, use_tool
from bayes_site.pages import contents, page_named, page_names
from bayes_site.state.field import Texts
from bayes_site.state.fields.observations import LONG, Observations, is_workbook
from bayes_site.state.fields.simple import Boxes
from bayes_site.state.inputs import Refusal
from bayes_site.state.links import Link, read_link
from bayes_site.text import language
from bayes_site.text.language import _
from bayes_site.views import layout
from bayes_site.views.charts.scales import Scale
from bayes_site.views.markup import rendered
from bayes_site.views.open_page import OpenPage, Upload
from bayes_site.views.page import Grip
from bayes_site.views.sections.embed import QUESTION, TITLE

_EVENTS = "input", "click", "toggle", "change", "drop", "paste", "popstate", "grip", "point"


class App:
    shown: OpenPage

    def __init__(self) -> None:
        self.screen, self.address = Screen(), Address(lambda: self.shown)
        self.sandbox, self.storage = Sandbox(self.refresh), Storage()
        self.drawn = host.page, host.lang  # what the HTML came with
        self._turn, self._stopped_at = 0, -1
        self._fetching: set[str] = set()
        self._open_entry()
        self._keep()
        for key, name, values in json.loads(host.handOver()):
            if key in self.shown.state.form.fields:  # a link may have turned to another page
                self.shown.change(self.shown.state.editing(key, name, values))
        for event in _EVENTS:
            listen(event, getattr(self, f"_on_{event}"))
        if absent := [name for name in self.shown.libraries if not is_installed(name)]:
            gather("", absent[0], lambda _outcome: self._start())
        else:
            self._start()

    def _start(self) -> None:
        self.refresh()
        host.ready()
        later(lambda: _import_ahead(page_names()), 300)

    def _fetch(self, library: str) -> None:
        def receive(outcome: bytes | BayesError) -> None:
            self._fetching.remove(library)
            self.refresh(failure=outcome if isinstance(outcome, BayesError) else None)

        if library not in self._fetching:
            self._fetching.add(library)
            gather("", library, receive)

    def refresh(self, typing: bool = False, failure: BayesError | None = None) -> None:
        """`failure` is that of a library. Any later change asks for the library again."""
        self._turn += 1
        self._keep()
        self.shown.absent = {x: failure for x in self.shown.libraries if not is_installed(x)}
        self._fetch_awaited()
        self.screen.draw(self.shown.regions(), self._finished, self._paused, typing)

    def _fetch_awaited(self) -> None:
        for library in [name for name, failure in self.shown.absent.items() if not failure]:
            self._fetch(library)

    def _paused(self) -> None:
        self._save()
        self._fetch_awaited()

    def change(self, changes: Texts, cause: object = None) -> None:
        """A run of changes with one cause makes one step for Back."""
        self.address.begin(cause)
        self.shown.change(changes)
        self.refresh(typing=cause is not None)

    def _keep(self) -> None:
        graded = bool((keeping := self.shown.page.keeping) and keeping.graded)
        if news := self.shown.keep(lambda name: self.storage.load(name, graded)):
            self.storage.save(news[0], graded, news[1])
            self.shown.venue = self.shown.venue._replace(remembers=self.storage.venue.remembers)

    def _save(self) -> None:
        if not self.shown.state.damage:  # a damaged link stays as it came, so that reloading tells
            self.address.save()

    def _finished(self) -> None:
        self._save()
        if key := self.shown.state.playing:
            turn, beat = self._turn, self.shown.state.form.fields[key].beat
            later(lambda: self._press(key, "beat", play=True) if turn == self._turn else None, beat)

    def _press(self, key: str, action: str, play: bool = False) -> None:
        """With `play`, the action is taken again at each beat, until it changes nothing."""
        before = self.shown.state
        if changes := before.pressing(key, action, random.getrandbits(53)):
            self.shown.change(changes)
        playing = key if play and self.shown.state.texts != before.texts else ""
        self.shown.state = self.shown.state._replace(playing=playing)
        self.refresh()

    def _open_entry(self) -> None:
        """Open what the address bar and its history entry ask for."""
        link, entry = read_link(fragment()), stored()
        asked = {**entry, **link.place}
        name = asked["page"] if asked.get("page") in page_names() else self.drawn[0]
        code = asked["lang"] if asked.get("lang") in language.codes() else self.drawn[1]
        self._open(name, code, link, entry.get("texts") if entry.get("page") == name else None)

    def _open(self, name: str, code: str, link: Link, texts: Texts | None) -> None:
        folds = document.querySelectorAll("[data-fold][open]") if name == self.drawn[0] else ()
        if hasattr(self, "shown"):
            state = self.shown.state
            self.address.left[self.shown.page.name] = state.texts if state.differs() else {}
        self.sandbox.stop()
        language.use(code)
        self.shown = shown = OpenPage(page_named(name), link, self.storage.venue)
        shown.opened |= {fold.dataset.fold for fold in folds}
        if texts:
            shown.change(texts)
        self.screen.forget()
        if self.drawn != (name, code):
            self.drawn = name, code
            body = rendered(layout.body(shown, {}, contents()))
            host.turnTo(body, layout.title(shown.page), code)
        document.documentElement.toggleAttribute("data-embed", link.embedded)
        if shown.state.differs([x for x in shown.page.more if not isinstance(x, Boxes)]):
            document.querySelector(".more").open = True
        for fold in shown.opened:
            document.querySelector(f"[data-fold={fold}]").open = True

    def _on_popstate(self, event: Any) -> None:
        self.address.arrived()
        self._open_entry()
        self.refresh()

    def _on_input(self, event: Any) -> None:
        if edit := host.edited(event.target):
            key, name, values = json.loads(edit)
            self.change(self.shown.state.editing(key, name, values), cause=key)

    def _on_grip(self, event: Any) -> None:
        """A whole drag, or a run of arrow keys on one handle, is one step for Back."""
        facts = json.loads(event.detail)
        grip = Grip(facts["name"], facts["place"], Scale(*facts["axis"]), facts["share"])
        axes = [Scale(*axis) for axis in facts["axes"]] if facts.get("isHeld") else []
        self.change(self.shown.dragging(grip, axes), cause=(grip.name, grip.place, facts["run"]))

    def _on_point(self, event: Any) -> None:
        facts = json.loads(event.detail)
        if words := self.shown.readout(Scale(*facts["axis"]).inverse(facts["share"])):
            host.showReadout(words)

    def _on_toggle(self, event: Any) -> None:
        if name := event.target.getAttribute("data-fold"):
            opened = self.shown.opened
            if event.target.open != (name in opened):
                opened ^= {name}
                self.screen.empty(f"fold-{name}")
                self.refresh()

    def _on_click(self, event: Any) -> None:
        target = event.target.closest("a, button, [data-set]")
        if not target:
            return
        data = dict(map(tuple, window.Object.entries(target.dataset)))
        if target.tagName == "A":
            for_new_tab = event.ctrlKey or event.metaKey or event.shiftKey
            elsewhere = for_new_tab or (target.target and host.root)
            if data.keys() & {"example", "page", "lang"} and not elsewhere:
                event.preventDefault()
                self._follow(read_link(target.hash), data)
        elif "set" in data:
            self.change(json.loads(data["set"]))
        elif "act" in data:
            key, play = _field_of(target), data["act"] == "play"
            self.address.begin()
            if play and self.shown.state.playing == key:
                self.change({})  # any change pauses
            else:
                self._press(key, data["act"], play)
        elif "tool" in data:
            self._use(target)

    def _use(self, button: Any) -> None:
        match button.dataset.tool:
            case "stop":
                self._stop()
            case "resume":
                self.refresh()
            case "run":
                self.sandbox.run(self.shown)
            case "halt":
                self.sandbox.stop()
                self.refresh()
            case "model":
                self._open_as_model()
            case "finish":
                self.storage.finish()
            case "make":
                make_download(button.dataset.name, self.shown, self.screen)
            case _:
                use_tool(button, self.shown)

    def _open_as_model(self) -> None:
        assert self.shown.page.as_model
        try:
            texts = self.shown.page.as_model(self.shown.state.inputs)
        except (BayesError, Refusal):
            host.toast(_("There is no answer until the marked input is mended."))
        else:
            place = {"embed": "1"} if self.shown.state.embedded else {}
            self._follow(Link(texts, place), {"page": "model"})

    def _stop(self) -> None:
        """Show what the work has so far, if it can. A second Stop ends that too."""

        def halt() -> None:
            self.screen.stop()
            document.querySelector("[data-tool=resume]").focus()

        if self.shown.page.so_far and self._stopped_at != self._turn:
            self._stopped_at = self._turn
            self.screen.draw(self.shown.regions(stopped=True), halt)
        else:
            halt()

    def _follow(self, link: Link, data: dict[str, str]) -> None:
        """Go to an example, a page or a language without starting Python again."""
        self.address.begin()
        before, state = self.shown, self.shown.state
        name, code = data.get("page", self.drawn[0]), data.get("lang", self.drawn[1])
        texts: Texts | None = None
        if "example" in data:  # the teacher's words are about the page, whatever its numbers
            texts = {key: state.texts[key] for key in (TITLE.key, QUESTION.key)}
        elif "lang" in data or (name == before.page.name and not link.texts):
            link = Link({}, {"embed": "1"} if state.embedded else {})
            texts = state.texts if state.differs() else None
        elif not link.texts:
            texts = self.address.left.get(name)
        self._open(name, code, link, texts)
        if "lang" in data:
            self.shown.state = self.shown.state._replace(damage=state.damage)
            self.shown.uploads = before.uploads
        self.refresh()
        if "page" in data:
            host.toTop()

    def _on_paste(self, event: Any) -> None:
        if event.target.hasAttribute("data-takes-files"):
            box, text = event.target, event.clipboardData.getData("text")
            field = self.shown.state.form.fields[_field_of(box)]
            if len(text) > LONG and isinstance(field, Observations):
                event.preventDefault()
                before, after = box.value[: box.selectionStart], box.value[box.selectionEnd :]
                self.change(field.holding(before + text + after, _("Pasted text")))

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
        upload = self.shown.uploads[key] = Upload(file.name)

        def receive(content: bytes | BayesError) -> None:
            upload.content = content
            if self.shown.uploads.get(key) is upload:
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
