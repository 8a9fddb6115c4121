"""A page as it is open: its state, and the regions of HTML that follow from that. No DOM here."""

import traceback
from collections.abc import Callable, Generator, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from htpy import Node, h1, h2, p

from bayes_py import BayesError
from bayes_py.work import T, Work, worked
from bayes_site.state.field import Field, Texts
from bayes_site.state.fields.observations import Observations, Unopened
from bayes_site.state.inputs import Inputs, Refusal
from bayes_site.state.links import Link
from bayes_site.state.page_state import Form, PageState
from bayes_site.state.run import Run
from bayes_site.state.venue import Kept, Venue
from bayes_site.text import names
from bayes_site.text.language import _, explain
from bayes_site.text.names import Names
from bayes_site.views.charts.scales import Scale
from bayes_site.views.controls import appearance, draw
from bayes_site.views.markup import rendered
from bayes_site.views.page import Fold, Grip, Page, Report, Scene
from bayes_site.views.sections.embed import QUESTION, TITLE, embed_fold
from bayes_site.views.widgets import alert, buttons, set_button

# A finished region as (id, HTML), the share of a long job that is done, or None to wait for a file.
Event = tuple[str, str] | float | None
Errors = dict[Field[Any], BayesError]
SAMPLING = "sampling"  # the library with NumPy in it
REPORT_REGIONS = "answer", "chart", "working"


@dataclass
class Upload:
    """A file on its way to a data field. Its content is None until it has arrived."""

    name: str
    content: bytes | BayesError | None = None


class OpenPage:
    def __init__(self, page: Page, link: Link | None = None, venue: Venue | None = None) -> None:
        self.page, self.venue = page, venue or Venue()
        self.folds = [*page.folds, embed_fold(page, lambda: self.state.link(embed="1"))]
        form = Form(page.fields, [*page.stage, *page.tucked, *_fields_of(self.folds)])
        self.state = PageState.opened(form, link or Link({}, {}))
        self.opened = {fold.name for fold in page.folds if self.state.differs(fold.fields)}
        self.uploads: dict[str, Upload] = {}  # by field; a later change there overtakes one
        self.run: Run | None = None
        # Those that are not in yet: None while one is awaited, or else why it did not come.
        self.absent: dict[str, BayesError | None] = {}
        self._missed: set[str] = set()  # libraries that turned out to be needed
        self._last_kept: Inputs | None = None
        self._axes: Sequence[Scale] = ()  # that a drag holds still
        self._grabbed = self.state.inputs  # as they were when it began
        self._drawn: dict[Hashable, Hashable] = {}

    def change(self, changes: Texts) -> None:
        self.state = self.state.changed(changes)
        self.uploads = {key: file for key, file in self.uploads.items() if key not in changes}

    def dragging(self, grip: Grip, axes: Sequence[Scale] = ()) -> Texts:
        """The edit for a handle's new place. With `axes`, it has not been let go yet.

        It starts from the inputs that the drag began with, so that rounding cannot pile up.
        """
        if not self._axes:
            self._grabbed = self.state.inputs
        self._axes = axes
        with suppress(Refusal, BayesError):
            return self.page.dragged(self._grabbed, grip) if self.page.dragged else {}
        return {}

    def readout(self, value: float) -> str:
        with names.using(self.names), suppress(Refusal, BayesError):
            return self.page.readout(self.state.inputs, value) if self.page.readout else ""
        return ""

    @property
    def names(self) -> Names:
        return (self.page.naming and self.state.inputs.get(self.page.naming)) or Names()

    @property
    def library(self) -> str:
        """The one that the page's own fields need, if any."""
        fields = (field for field in self.page.fields if field.applies(self.state.texts))
        return max((field.library for field in fields), default="")

    @property
    def libraries(self) -> set[str]:
        """Those that what is on show needs."""
        folds = (fold.library for fold in self.folds if fold.name in self.opened)
        return {self.library, *folds, *self._missed} - {""}

    def keep(self, load: Callable[[str], str]) -> tuple[str, Kept] | None:
        """Bring the page and its record into step. Gives what to store, by name, if anything."""
        keeping, inputs = self.page.keeping, self.state.inputs
        with suppress(Refusal):
            if keeping and not self.state.damage:
                record = load(name := keeping.name(inputs))
                kept = keeping.step(self._last_kept, inputs, self.venue._replace(record=record))
                self.venue = self.venue._replace(record=kept.record)
                self._last_kept = inputs.changed(kept.texts)
                self.state = self.state._replace(inputs=self._last_kept)
                return (name, kept) if kept.record != record else None
        return None

    def scene(self, errors: Errors | None = None) -> Scene:
        errors = {} if errors is None else errors
        state = self.state
        return Scene(state.inputs, self.venue, errors, state.playing, self.run, self._axes)

    def regions(self, stopped: bool = False) -> Generator[Event, None, None]:
        """With `stopped`, long work shows what it has so far."""
        events, own = self._regions(stopped), self.names
        try:
            while True:
                with names.using(own):  # other pages may be drawn between two events
                    event = next(events)
                yield event
        except StopIteration:
            pass
        except Exception:  # a fault of ours must not leave an old answer standing
            traceback.print_exc()
            yield from zip(REPORT_REGIONS, map(rendered, Report(_fault())), strict=True)
            yield from ((fold_region(fold), "") for fold in self.folds)

    def _regions(self, stopped: bool) -> Generator[Event, None, None]:
        page, folds = self.page, [fold for fold in self.folds if fold.name in self.opened]
        fields = [*page.fields, *page.stage, *page.tucked, *_fields_of(folds)]
        yield from self._heading()
        if lack := (yield from self._awaiting(self.library)):
            yield from zip(REPORT_REGIONS, map(rendered, Report(lack)), strict=True)
            yield from ((fold_region(fold), "") for fold in folds)
            return
        yield from self._open_files()
        errors = yield from self._read(fields)
        # Long work may follow, so show the inputs first; an error from it is added after.
        yield from self._controls(fields, errors)
        if any(upload.content is None for upload in self.uploads.values()):
            yield None
        compute = (stopped and page.so_far) or page.compute
        outcome = yield from self._attempt(compute, [*page.tucked, *page.fields], errors)
        report = outcome if isinstance(outcome, Report) else Report(outcome)
        yield from zip(REPORT_REGIONS, map(rendered, report), strict=True)
        for fold in folds:
            body = _no_answer()
            if report is outcome or not fold.needs_answer:
                lack = yield from self._awaiting(fold.library)
                body = lack or (yield from self._attempt(fold.compute, fold.fields, errors))
            yield fold_region(fold), rendered(body)
        yield from self._controls(fields, errors)

    def _awaiting(self, library: str) -> Generator[None, None, Node]:
        """What to show if a library could not be fetched."""
        if library not in self.absent:
            return None
        if (error := self.absent[library]) is None:
            yield None
        return alert(p[explain(error)] if error else None, buttons(set_button(_("Retry"))))

    def _misses(self, library: str) -> bool:
        """Asks for it, unless it has been asked for and has come."""
        if library not in self._missed:
            self._missed.add(library)
            self.absent[library] = None
        return library in self.absent

    def _heading(self) -> Iterator[Event]:
        title = self.state.texts[TITLE.key][: TITLE.most] or _(self.page.title)
        question = self.state.texts[QUESTION.key][: QUESTION.most] or _(self.page.question)
        if self._is_new("heading", (title, question)):
            yield "heading", rendered([h1(tabindex=-1)[title], p(".question")[question]])
        if self.page.idea and self._is_new("idea", self.names):
            yield "idea", rendered([h2[_("The idea")], [p[_(text)] for text in self.page.idea]])

    def _open_files(self) -> Work[None]:
        for key, upload in list(self.uploads.items()):
            field = self.state.form.fields[key]
            if isinstance(field, Observations) and isinstance(upload.content, bytes):
                try:
                    self.change((yield from field.opening(upload.name, upload.content)))
                except BayesError as error:
                    upload.content = error

    def _read(self, fields: Sequence[Field[Any]]) -> Work[Errors]:
        errors, state = {}, self.state
        for field in fields:
            if field.applies(state.texts):
                if isinstance(outcome := (yield from state.inputs.read(field)), BayesError):
                    errors[field] = outcome
        for key, upload in self.uploads.items():
            if isinstance(error := upload.content, BayesError):
                errors[state.form.fields[key]] = Unopened(error.template, **error.values)
        return errors

    def _controls(self, fields: Sequence[Field[Any]], errors: Errors) -> Iterator[Event]:
        scene = self.scene(errors)
        for field in fields:
            applies = field.applies(scene.inputs.texts)
            error, playing = str(errors.get(field)), scene.playing == field.key
            look = applies and (appearance(field, scene), error, playing, names.current())
            if self._is_new(field, look):
                yield field_region(field), rendered(applies and draw(field, scene))

    def _is_new(self, name: Hashable, look: Any) -> bool:
        """Whether something looks otherwise than when it was last drawn."""
        last, self._drawn[name] = self._drawn.get(name), look
        return bool(look != last)

    def _attempt(
        self, compute: Callable[[Scene], T | Work[T]], fields: Sequence[Field[Any]], errors: Errors
    ) -> Generator[Event, None, T | Node]:
        """The result, or what to show in its place. A refusal is added to the errors."""
        if self.state.damage:
            accept = set_button(_("Use the inputs as they are shown"))
            return alert(p[explain(self.state.damage)], buttons(accept))
        try:
            if not any(field in errors for field in fields):
                return (yield from worked(compute(self.scene(errors))))
        except Refusal as refusal:
            errors[refusal.field] = refusal.error
        except BayesError as error:
            if not fields:
                return p(".no-answer")[explain(error)]
            errors[[field for field in fields if field.applies(self.state.texts)][-1]] = error
        except Exception as fault:  # and a fault in one section need not cost the others
            # Only solving a model shows whether it must be sampled.
            if isinstance(fault, ModuleNotFoundError) and self._misses(SAMPLING):
                return (yield from self._awaiting(SAMPLING))
            traceback.print_exc()
            return _fault()
        return _no_answer()


def _fields_of(folds: Sequence[Fold]) -> list[Field[Any]]:
    return [field for fold in folds for field in fold.fields]


def _fault() -> Node:
    return p(".no-answer", data_fault=True)[_("This could not be worked out, sorry.")]


def _no_answer() -> Node:
    return p(".no-answer")[_("There is no answer until the marked input is mended.")]


def field_region(field: Field[Any]) -> str:
    return f"field-{field.key}"


def fold_region(fold: Fold) -> str:
    return f"fold-{fold.name}"
