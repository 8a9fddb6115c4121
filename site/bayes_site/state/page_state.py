"""All that there is to know of an open page. Every change gives a new state."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from bayes_py import BayesError
from bayes_site.state.actions import act
from bayes_site.state.field import Field, Texts
from bayes_site.state.inputs import Inputs, Refusal
from bayes_site.state.links import Link, write_link
from bayes_site.text.language import localised


class Form:
    """A page's fields. A link always spells out the main ones."""

    def __init__(self, main: Sequence[Field[Any]], others: Sequence[Field[Any]] = ()) -> None:
        self.main, self.fields = main, {field.key: field for field in [*main, *others]}
        defaults: dict[str, str] = {}
        for field in [*main, *others]:
            if twice := defaults.keys() & {field.key, *field.keys}:
                raise ValueError(f"Two fields have the key {min(twice)!r}")
            defaults |= field.defaults
        self.defaults = localised(defaults)


class PageState(NamedTuple):
    form: Form
    inputs: Inputs
    embedded: bool = False
    damage: BayesError | None = None  # to the link, until the user accepts what it gave
    playing: str = ""  # the key of the field whose Play button is down

    @classmethod
    def opened(cls, form: Form, link: Link) -> "PageState":
        for field in form.fields.values():
            link = link._replace(texts=field.upgraded(link.texts))
        texts, damage = link.texts_for(form.defaults)
        return cls(form, Inputs({**form.defaults, **texts}), link.embedded, damage)

    @property
    def texts(self) -> Texts:
        return self.inputs.texts

    def differs(self, fields: Sequence[Field[Any]] | None = None) -> bool:
        """Whether these fields, or any, are not as the page first has them."""
        keys = self.form.defaults if fields is None else (k for f in fields for k in f.keys)
        return any(self.texts[key] != self.form.defaults[key] for key in keys)

    def changed(self, changes: Texts) -> "PageState":
        lapsed: dict[str, str] = {}
        for field in self.form.fields.values():
            lapsed |= field.lapsing(changes, self.texts)
        known = {key: text for key, text in changes.items() if key in self.texts}
        return self._replace(inputs=self.inputs.changed(lapsed | known), damage=None, playing="")

    def editing(self, key: str, name: str, values: list[str]) -> Texts:
        """The changes that follow from what a field's inputs now hold."""
        return self.form.fields[key].edit(name, values, self.texts)

    def pressing(self, key: str, action: str, luck: int = 0) -> Texts:
        """The changes that one of a field's buttons makes."""
        try:
            return act(self.form.fields[key], action, self.inputs, luck)
        except (Refusal, BayesError):  # a field that it needs has its message showing
            return {}

    def link(self, **place: str) -> str:
        """The fragment: the main keys always, and the others where they differ from the default."""
        texts = {}
        for field in self.form.fields.values() if self.differs() else ():
            for key, text in field.shared(self.texts, self.inputs.known(field)).items():
                is_main = field in self.form.main and field.applies(self.texts)
                if text != self.form.defaults[key] or (text and is_main):
                    texts[key] = text
        place = {"embed": "1" if self.embedded else "", **place}
        return write_link(texts, {key: text for key, text in place.items() if text})
