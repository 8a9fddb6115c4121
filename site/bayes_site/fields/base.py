"""What every field shares."""

import traceback
from collections.abc import Callable, Generator, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Generic

from htpy import Node, p

from bayes_py import BayesError
from bayes_py.work import T, Work, finish
from bayes_site.language import _, explain
from bayes_site.surroundings import Surroundings
from bayes_site.widgets import act_button

# The whole problem, as typed: what the form holds and the link carries.
Texts = Mapping[str, str]


@dataclass(frozen=True, eq=False)
class Field(Generic[T]):
    key: str
    label: str
    default: str = ""
    # The field is there only while this key has this text.
    when: tuple[str, str] | None = field(default=None, kw_only=True)

    @property
    def defaults(self) -> Texts:
        """Each key that this field owns."""
        return {self.key: self.default}

    def applies(self, texts: Texts) -> bool:
        return self.when is None or texts[self.when[0]] == self.when[1]

    def read(self, texts: Texts) -> T | Work[T]:
        """The value, or a BayesError that says what is wrong with the text."""
        raise NotImplementedError

    def draw(self, inputs: "Inputs") -> Node:
        raise NotImplementedError

    def appearance(self, inputs: "Inputs") -> Hashable:
        """What `draw` depends on besides the message, so that it can be skipped."""
        return inputs.texts_of([self])

    def edit(self, name: str, values: list[str], texts: Texts) -> Texts:
        """The changes, given what the inputs of this name now hold."""
        return {name: values[0]}

    def act(self, action: str, inputs: "Inputs") -> Texts:
        """The changes that one of the field's buttons makes."""
        raise NotImplementedError

    def lapsing(self, changes: Texts, texts: Texts) -> Texts:
        """The changes to this field that other fields' changes bring with them."""
        return {}

    def shared(self, inputs: "Inputs") -> Texts:
        """What a link carries of this field."""
        return {key: inputs.texts[key] for key in self.defaults}

    def state(self, inputs: "Inputs", refused: bool = True) -> dict[str, str | None]:
        """The attributes that tie an input to its message."""
        invalid = "true" if refused and self in inputs.errors else None
        return {"aria-invalid": invalid, "aria-describedby": f"{self.key}-message"}

    def play_button(self, inputs: "Inputs") -> Node:
        """Acts "play", then "1" over and over, until that changes nothing."""
        return act_button(_("Pause") if inputs.playing == self.key else _("Play"), "play")

    def message(self, inputs: "Inputs", note: Node = None) -> Node:
        error = inputs.errors.get(self)
        kind = "message error" if error else "message"
        return p(id=f"{self.key}-message", class_=kind)[explain(error) if error else note]


class Refusal(Exception):
    """There is no answer until a field is mended."""

    def __init__(self, field: Field[Any], error: BayesError) -> None:
        self.field, self.error = field, error


@contextmanager
def blame(field: Field[Any]) -> Iterator[None]:
    """Show an error from these lines at this field."""
    try:
        yield
    except BayesError as error:
        raise Refusal(field, error) from None


@dataclass
class Inputs:
    """The problem's texts, and what has been read from them."""

    texts: Texts
    surroundings: Surroundings
    memory: dict[Hashable, tuple[Hashable, Any]] = field(default_factory=dict)
    playing: str = ""  # the key of the field whose Play button is down
    values: dict[Field[Any], Any] = field(default_factory=dict)
    errors: dict[Field[Any], BayesError] = field(default_factory=dict)

    def __getitem__(self, field: Field[T]) -> T:
        if field in self.errors:
            raise Refusal(field, self.errors[field])
        value: T = self.values[field]
        return value

    def read(self, field: Field[Any]) -> Work[None]:
        def attempt() -> Work[Any]:
            try:
                return (yield from worked(field.read(self.texts)))
            except BayesError as error:
                return error.with_traceback(None)
            except Exception:  # a fault of ours, which must not cost the user the other fields
                traceback.print_exc()
                return BayesError("This could not be read, sorry. Try writing it another way.")

        outcome = yield from self.remember(field, self.texts_of([field]), attempt)
        (self.errors if isinstance(outcome, BayesError) else self.values)[field] = outcome

    def remember(self, name: Hashable, cause: Hashable, work: Callable[[], Work[T]]) -> Work[T]:
        """Do the work, unless it was last done for the same cause."""
        if name not in self.memory or self.memory[name][0] != cause:
            self.memory[name] = cause, (yield from work())
        result: T = self.memory[name][1]
        return result

    def derive(self, function: Callable[["Inputs"], T], fields: Sequence[Field[Any]]) -> T:
        """The function's result, kept while these fields stay as they are."""
        return finish(
            self.remember(function, self.texts_of(fields), lambda: worked(function(self)))
        )

    def texts_of(self, fields: Sequence[Field[Any]]) -> tuple[str, ...]:
        return tuple(self.texts[key] for field in fields for key in field.defaults)


def worked(result: T | Work[T]) -> Work[T]:
    """A result that may or may not take long."""
    if isinstance(result, Generator):
        outcome: T = yield from result
        return outcome
    return result
