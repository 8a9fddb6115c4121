"""Identifiers for a user's names. Whatever the text is, only a plain word comes out."""

import re
import unicodedata
from collections.abc import Callable, Hashable, Iterable


def python_word(text: str) -> str:
    """Python reads any alphabet, but only after it has normalised the letters."""
    marks = unicodedata.normalize("NFKC", text[:60])
    return _tidy("".join(x if x.isalnum() and f"a{x}".isidentifier() else "_" for x in marks))


def ascii_word(text: str) -> str:
    """With Greek letters spelt out, and accents taken off."""
    marks = (x for x in unicodedata.normalize("NFKD", text[:60]) if not unicodedata.combining(x))
    word = _tidy(re.sub(r"[^A-Za-z0-9]", "_", "".join(map(_spelt, marks))))
    # Stan gives these endings a meaning.
    return word + "_" * bool(re.search(r"_(lu?p[dm]f|lc?cdf|lp|rng|model|jacobian)$", word))


def _spelt(mark: str) -> str:
    greek = re.fullmatch(r"GREEK (SMALL|CAPITAL) LETTER (\w+)", unicodedata.name(mark, ""))
    if not greek:
        return mark
    word = greek[2].replace("LAMDA", "LAMBDA")
    return word.lower() if greek[1] == "SMALL" else word.title()


def _tidy(word: str) -> str:
    word = unicodedata.normalize("NFKC", re.sub("_+", "_", word).strip("_"))
    return word if word[:1].isalpha() and word.isidentifier() else f"x{word}"


class Names:
    def __init__(self, word: Callable[[str], str], reserved: Iterable[str]) -> None:
        self._word, self._taken = word, set(reserved)
        self._given: dict[Hashable, str] = {}
        self._kept: dict[str, str] = {}
        self.meanings: dict[str, str] = {}  # of the identifiers that differ from a user's name

    def keep(self, names: Iterable[str]) -> None:
        """The user's names come first, and among them those that need no change."""
        for name in sorted(dict.fromkeys(names), key=lambda x: self._word(x) != x):
            self._kept[name] = word = self._fresh(name)
            if word != name and "`" not in name:
                self.meanings[word] = re.sub(r"[^\w ]", "?", name[:60])  # fit for a comment

    def own(self, name: str, version: Hashable = None) -> str:
        """For a user's name. It has several versions if lines use different rows of it."""
        if (name, version) not in self._given:
            self._given[name, version] = self._kept.pop(name, "") or self._fresh(name)
        return self._given[name, version]

    def made(self, wanted: str, version: Hashable = None) -> str:
        """For something that only the export has."""
        if (key := (wanted, version, "made")) not in self._given:
            self._given[key] = self._fresh(wanted)
        return self._given[key]

    def _fresh(self, wanted: str) -> str:
        word = stem = self._word(wanted)
        count = 1
        while word in self._taken:
            word = f"{stem.rstrip('_')}_{(count := count + 1)}"
        self._taken.add(word)
        return word
