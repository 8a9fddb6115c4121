"""Translation. English is the source, and each other language is one file in locale/."""

import gettext
import io
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from typing import Any, TypeVar, cast

from bayes_py import BayesError
from bayes_site.compiled import catalogs
from bayes_site.text import names

Function = TypeVar("Function", bound=Callable[..., Any])

_current = "en"
_caches: list[Callable[[], None]] = []  # what empties each


def codes() -> list[str]:
    return ["en", *catalogs()]


def current() -> str:
    return _current


def folder(code: str) -> str:
    """Where a language's pages are, from the site's root."""
    return "" if code == "en" else f"{code}/"


def way_up() -> str:
    """From the current language's pages back to the root."""
    return "../" if folder(_current) else ""


def use(code: str) -> None:
    global _current
    if code != _current:
        _current = code
        for empty in _caches:
            empty()


def cached(function: Function) -> Function:
    """Keeps a function's latest results for as long as the language stays."""
    keeping = lru_cache(maxsize=16)(function)
    _caches.append(keeping.cache_clear)
    return cast(Function, keeping)


@cache
def _translations(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    return gettext.GNUTranslations(io.BytesIO(catalogs()[code]))


def N_(message: str) -> str:
    """Mark a message that is translated later, when its language is known."""
    return message


def template(message: str) -> str:
    """Translated, with the user's names in it, and with no line break inside "θ = 0.5"."""
    own = names.current()
    text = own.put_into(_translations(_current).gettext(own.chosen(message)))
    return text.replace(" = ", "\u00a0=\u00a0")


def _(message: str, /, **values: object) -> str:
    """The message in the current language, as plain text."""
    return template(message).format(**values) if message else ""


def ngettext(one: str, many: str, n: int) -> str:
    return _translations(_current).ngettext(one, many, n).format(n=digits(f"{n:,}"))


def digits(text: str) -> str:
    """A number written the English way, in the current language's marks."""
    return text.translate(_marks(_current))


@cache
def _marks(code: str) -> dict[int, str]:
    sample = _translations(code).gettext("1,000.5")
    return str.maketrans({",": sample[1], ".": sample[5], "-": "−"})


def listed(items: list[str]) -> str:
    """Numbers in a row, with a separator that cannot be taken for a decimal mark."""
    return ("; " if digits(".") == "," else ", ").join(items)


def first_few(items: list[str], most: int = 5) -> list[str]:
    return items if len(items) <= most else [*items[: most - 1], "…"]


def name_of(code: str) -> str:
    return _translations(code).gettext("English")


class _Localised(float):
    def __format__(self, spec: str) -> str:
        return digits(
            format(int(self) if self.is_integer() and "g" not in spec else float(self), spec)
        )


def explain(error: BayesError) -> str:
    def shown(value: object) -> object:
        if isinstance(value, BayesError):
            return explain(value)
        return _Localised(value) if isinstance(value, int | float) else value

    return _(error.template, **{name: shown(value) for name, value in error.values.items()})


class Words(str):
    """A default or example text that has words in it, and so is translated."""


class Verbatim(str):
    """A default or example text that is the same in every language, such as code."""


class Story(Verbatim):
    """Code under a comment, which alone is translated."""

    comment: str

    @classmethod
    def of(cls, comment: str, *lines: str) -> "Story":
        story = cls("\n".join(lines))
        story.comment = comment
        return story


def localised(texts: Mapping[str, str]) -> dict[str, str]:
    """Default or example texts, as a speaker of the current language would type them."""

    def local(text: str) -> str:
        if isinstance(text, Story):
            return f"# {_(text.comment)}\n{text}"
        if isinstance(text, Words):
            return _(text)
        return str(text) if isinstance(text, Verbatim) else text.replace(".", digits("."))

    return {key: local(text) for key, text in texts.items()}
