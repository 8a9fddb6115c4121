"""One open page: its texts, and the regions of HTML that follow from them. No DOM here."""

import traceback
from collections.abc import Callable, Generator, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from htpy import Node, fragment, h1, p

from bayes_py import BayesError
from bayes_py.work import T, Work
from bayes_site.fields.base import Field, Inputs, Refusal, Texts, worked
from bayes_site.fields.observations import Observations, Unopened
from bayes_site.language import _, explain, localised
from bayes_site.links import read_link, write_link
from bayes_site.page import Fold, Page, Report
from bayes_site.parts.embed import QUESTION, TITLE, embed_fold
from bayes_site.surroundings import Surroundings
from bayes_site.widgets import alert, buttons, set_button

# A finished region as (id, HTML), the share of a long job that is done, or None to wait for a file.
Event = tuple[str, str] | float | None


@dataclass
class Upload:
    """A file on its way to a data field. Its content is None until it has arrived."""

    name: str
    content: bytes | BayesError | None = None


class Problem:
    def __init__(self, page: Page, link: str = "", where: Surroundings | None = None) -> None:
        self.page, where = page, where or Surroundings()
        self.folds = [*page.folds, embed_fold(page, lambda: self.link(embed="1"))]
        fields = [
            *page.fields,
            *page.stage,
            *(field for fold in self.folds for field in fold.fields),
        ]
        self.fields = {field.key: field for field in fields}
        self.defaults = localised({key: text for f in fields for key, text in f.defaults.items()})
        texts, self.place, self.damage = read_link(link, self.defaults)
        self.texts, self.playing = {**self.defaults, **texts}, ""
        self.opened = {fold.name for fold in page.folds if self._changed(fold.fields)}
        self.inputs = Inputs(self.defaults, where)
        self.uploads: dict[str, Upload] = {}  # by field; a later change there overtakes one
        self._drawn: dict[Hashable, Hashable] = {}

    @property
    def address(self) -> str:
        return self.inputs.surroundings.address(self.page.name)

    def change(self, changes: Texts) -> None:
        texts = dict(self.texts)
        for field in self.fields.values():
            texts |= field.lapsing(changes, self.texts)
        self.texts, self.damage, self.playing = {**texts, **changes}, None, ""
        self.uploads = {key: file for key, file in self.uploads.items() if key not in changes}

    def carry_on(self, other: "Problem") -> None:
        """Take over the same problem from another language, or from an earlier visit."""
        self.place = other.place
        if other._changed(list(other.fields.values())):
            self.change(other.texts)
        self.damage, self.uploads = other.damage, other.uploads

    def edit(self, key: str, name: str, values: list[str]) -> None:
        self.change(self.fields[key].edit(name, values, self.texts))

    def act(self, key: str, action: str) -> bool:
        """Press a field's button, and say whether anything changed."""
        before = self.texts
        try:
            self.change(self.fields[key].act(action, self.inputs))
        except (Refusal, BayesError, KeyError):  # a field that it needs has its message showing
            return False
        return self.texts != before

    def link(self, **place: str) -> str:
        """The fragment: the main keys always, and the others where they differ from the default."""
        texts = {}
        if self._changed(list(self.fields.values())):
            for field in self.fields.values():
                for key, text in field.shared(self.inputs).items():
                    if text != self.defaults[key] or (text and field in self.page.fields):
                        texts[key] = text
        place = {"embed": self.place.get("embed", ""), **place}
        return write_link(texts, {key: text for key, text in place.items() if text})

    def _changed(self, fields: Sequence[Field[Any]]) -> bool:
        return any(self.texts[key] != self.defaults[key] for f in fields for key in f.defaults)

    def regions(self, stopped: bool = False) -> Generator[Event, None, None]:
        """With `stopped`, long work shows what it has so far."""
        try:
            yield from self._regions(stopped)
        except Exception:  # a fault of ours must not leave an old answer standing
            traceback.print_exc()
            yield from zip(Report._fields, map(html, Report(_fault())), strict=True)
            yield from ((fold_region(fold), "") for fold in self.folds)

    def _open_files(self) -> Work[None]:
        for key, upload in list(self.uploads.items()):
            field = self.fields[key]
            if isinstance(field, Observations) and isinstance(upload.content, bytes):
                try:
                    self.change((yield from field.opening(upload.name, upload.content)))
                except BayesError as error:
                    upload.content = error

    def _read(self, fields: Sequence[Field[Any]]) -> Work[None]:
        self.inputs = inputs = replace(
            self.inputs, texts=self.texts, playing=self.playing, values={}, errors={}
        )
        for field in fields:
            if field.applies(self.texts):
                yield from inputs.read(field)
        for key, upload in self.uploads.items():
            if isinstance(error := upload.content, BayesError):
                inputs.errors[self.fields[key]] = Unopened(error.template, **error.values)
        if self.page.keep and not self.damage:
            with suppress(Refusal):
                inputs.texts = self.texts = {**self.texts, **self.page.keep(inputs)}

    def _regions(self, stopped: bool) -> Generator[Event, None, None]:
        folds = [fold for fold in self.folds if fold.name in self.opened]
        fields = [
            *self.page.fields,
            *self.page.stage,
            *(field for fold in folds for field in fold.fields),
        ]
        yield from self._heading()
        yield from self._open_files()
        yield from self._read(fields)
        # Long work may follow, so show the inputs first; an error from it is added after.
        yield from self._controls(fields)
        if any(upload.content is None for upload in self.uploads.values()):
            yield None
        compute = (stopped and self.page.so_far) or self.page.compute
        report = yield from self._attempt(compute, self.page.fields)
        failed = not isinstance(report, Report)
        parts = report if isinstance(report, Report) else Report(report)
        yield from zip(Report._fields, map(html, parts), strict=True)
        for fold in folds:
            needless = failed and fold in self.page.folds
            body = (
                _no_answer() if needless else (yield from self._attempt(fold.compute, fold.fields))
            )
            yield fold_region(fold), html(body)
        yield from self._controls(fields)

    def _heading(self) -> Iterator[Event]:
        title = self.texts[TITLE.key][: TITLE.most] or _(self.page.title)
        question = self.texts[QUESTION.key][: QUESTION.most] or _(self.page.question)
        if self._drawn.get("heading") != (title, question):
            self._drawn["heading"] = title, question
            yield "heading", html([h1(tabindex=-1)[title], p(".question")[question]])

    def _controls(self, fields: Sequence[Field[Any]]) -> Iterator[Event]:
        for field in fields:
            applies = field.applies(self.texts)
            error, playing = str(self.inputs.errors.get(field)), self.playing == field.key
            look = applies and (field.appearance(self.inputs), error, playing)
            if self._drawn.get(field) != look:
                self._drawn[field] = look
                yield field_region(field), html(applies and field.draw(self.inputs))

    def _attempt(
        self, compute: Callable[[Inputs], T | Work[T]], fields: Sequence[Field[Any]]
    ) -> Work[T | Node]:
        """The result, or what to show in its place."""
        if self.damage:
            accept = set_button(_("Use the inputs as they are shown"))
            return alert(p[explain(self.damage)], buttons(accept))
        errors = self.inputs.errors
        try:
            if not any(field in errors for field in fields):
                return (yield from worked(compute(self.inputs)))
        except Refusal as refusal:
            errors[refusal.field] = refusal.error
        except BayesError as error:
            if not fields:
                return p(".no-answer")[explain(error)]
            errors[[field for field in fields if field.applies(self.texts)][-1]] = error
        except Exception:  # and one in a section need not cost the others
            traceback.print_exc()
            return _fault()
        return _no_answer()


def _fault() -> Node:
    return p(".no-answer", data_fault=True)[_("This could not be worked out, sorry.")]


def _no_answer() -> Node:
    return p(".no-answer")[_("There is no answer until the marked input is mended.")]


def html(node: Node) -> str:
    return str(fragment[node])


def field_region(field: Field[Any]) -> str:
    return f"field-{field.key}"


def fold_region(fold: Fold) -> str:
    return f"fold-{fold.name}"
