"""What every input shares: the keys that it owns, and how their texts are read."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, Generic

from bayes_py import BayesError
from bayes_py.work import T, Work

# A whole page, as typed: what the form holds and the link carries.
Texts = Mapping[str, str]


@dataclass(frozen=True, eq=False)
class Field(Generic[T]):
    key: str
    label: str
    default: str = ""
    # The field is there only while this key has this text.
    when: tuple[str, str] | None = field(default=None, kw_only=True)
    library: ClassVar[str] = ""  # that must be fetched before its page is drawn
    beat: ClassVar[int] = 1000  # milliseconds between the steps of its Play, in which marks move

    @property
    def defaults(self) -> Texts:
        """Each key that this field owns."""
        return {self.key: self.default}

    @cached_property
    def keys(self) -> list[str]:
        return list(self.defaults)

    @cached_property
    def sources(self) -> list[str]:
        """The keys that its value depends on."""
        return self.keys

    def applies(self, texts: Texts) -> bool:
        return self.when is None or texts[self.when[0]] == self.when[1]

    def read(self, texts: Texts) -> T | Work[T]:
        """The value, or a BayesError that says what is wrong with the text."""
        raise NotImplementedError

    def edit(self, name: str, values: list[str], texts: Texts) -> Texts:
        """The changes, given what the form's inputs of this name now hold."""
        return {name: values[0]}

    def upgraded(self, texts: Texts) -> Texts:
        """A link's texts, with any keys that this field has replaced turned into its own."""
        return texts

    def lapsing(self, changes: Texts, texts: Texts) -> Texts:
        """The changes to this field that other fields' changes bring with them."""
        return {}

    def shared(self, texts: Texts, outcome: T | BayesError | None) -> Texts:
        """What a link carries of this field. `outcome` is None until the field has been read."""
        return {key: texts[key] for key in self.defaults}


def alters(changes: Texts, texts: Texts, key: str) -> bool:
    return changes.get(key, texts[key]) != texts[key]
