"""One open page: its texts, and the regions of HTML that follow from them. No DOM here."""

import traceback
from collections.abc import Callable, Generator, Hashable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from htpy import Node, fragment, h1, p

from bayes_py import BayesError
from bayes_py.work import T, Work
from bayes_site.fields.base import Field, Inputs, Refusal, Texts, worked
from bayes_site.fields.observations import Observations
from bayes_site.language import _, explain, localised
from bayes_site.links import read_link, write_link
from bayes_site.page import Fold, Page, Report
from bayes_site.parts.embed import QUESTION, TITLE, embed_fold
from bayes_site.surroundings import Surroundings
from bayes_site.widgets import alert, buttons, set_button

# The share of a long job that is done, or a finished region as (id, HTML).
Event = float | tuple[str, str]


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
        self._upload: tuple[Observations[Any], Callable[[], Work[Texts]]] | None = None
        self._drawn: dict[Hashable, Hashable] = {}

    @property
    def address(self) -> str:
        return self.inputs.surroundings.address(self.page.name)

    def change(self, changes: Texts) -> None:
        self.texts, self.damage, self.playing = {**self.texts, **changes}, None, ""

    def carry_on(self, other: "Problem") -> None:
        """Take over the same problem from another language."""
        self.place = other.place
        if other._changed(list(other.fields.values())):
            self.change(other.texts)
        self.damage = other.damage

    def edit(self, key: str, name: str, values: list[str]) -> None:
        if self._upload and self._upload[0].key == key:
            self._upload = None
        self.change(self.fields[key].edit(name, values, self.texts))

    def act(self, key: str, action: str) -> bool:
        """Press a field's button, and say whether anything changed."""
        before = self.texts
        try:
            self.change(self.fields[key].act(action, self.inputs))
        except (Refusal, BayesError, KeyError):  # a field that it needs has its message showing
            return False
        return self.texts != before

    def upload(self, key: str, name: str, content: bytes | None) -> None:
        """Take a file for a data field. It is opened with the next regions, since that is slow."""
        field = self.fields[key]
        assert isinstance(field, Observations)
        self._upload = field, lambda: field.opening(name, content)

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

    def regions(self) -> Generator[Event, None, None]:
        unopened: dict[Field[Any], BayesError] = {}
        if upload := self._upload:
            try:
                self.change((yield from upload[1]()))
            except BayesError as error:
                unopened[upload[0]] = error
            self._upload = None  # only now, so that an edit elsewhere does not lose the file
        self.inputs = inputs = replace(
            self.inputs, texts=self.texts, playing=self.playing, values={}, errors={}
        )
        folds = [fold for fold in self.folds if fold.name in self.opened]
        fields = [
            *self.page.fields,
            *self.page.stage,
            *(field for fold in folds for field in fold.fields),
        ]
        yield from self._heading()
        for field in fields:
            if field.applies(self.texts):
                yield from inputs.read(field)
        inputs.errors |= unopened
        # Long work may follow, so show the inputs first; an error from it is added after.
        yield from self._controls(fields)
        report = yield from self._attempt(self.page.compute, self.page.fields)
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
        except Exception:  # a fault of ours must not leave an old answer standing
            traceback.print_exc()
            return p(".no-answer", data_fault=True)[_("This could not be worked out, sorry.")]
        return _no_answer()


def _no_answer() -> Node:
    return p(".no-answer")[_("There is no answer until the marked input is mended.")]


def html(node: Node) -> str:
    return str(fragment[node])


def field_region(field: Field[Any]) -> str:
    return f"field-{field.key}"


def fold_region(fold: Fold) -> str:
    return f"fold-{fold.name}"
