"""Flips that are typed in the user's own names for the two outcomes."""

import re
from typing import NamedTuple

from bayes_py import Flips
from bayes_py.reading.faces import FACES, VOCABULARIES
from bayes_py.reading.text import clean
from bayes_site.state.field import Texts

KEYS = "outcome", "outcome2"
_LETTER = r"[^\W\d_\u2e80-\U0003ffff]"  # Japanese has no spaces between its words
_MOST_SPELLED = 12
_COIN = set(" ".join(VOCABULARIES[0]).split())


class Outcomes(NamedTuple):
    heads: str
    tails: str

    @classmethod
    def of(cls, texts: Texts) -> "Outcomes | None":
        heads, tails = (" ".join(texts.get(key, "").split()) for key in KEYS)
        own = cls(heads or "heads", tails or "tails")
        return own if (heads or tails) and own.heads.casefold() != own.tails.casefold() else None

    @property
    def is_crossed(self) -> bool:
        """Whether H or T would be the initial of the other face's name."""
        return self.heads[0] in "tT" or self.tails[0] in "hH"

    @property
    def initials(self) -> str:
        """If they are two different letters, which can mean nothing else."""
        letters = (self.heads[0] + self.tails[0]).upper()
        is_pair = re.fullmatch(f"{_LETTER}{{2}}", letters) and len(set(letters)) > 1
        return letters if is_pair and not self.is_crossed else ""

    def leaves_doubt(self, text: str) -> bool:
        """Whether it has a letter or a word that could be either outcome."""
        words = _words(self.as_coin(text))
        is_reversed = (
            FACES.get(self.heads.casefold()) == "T" or FACES.get(self.tails.casefold()) == "H"
        )
        if is_reversed and words & FACES.keys() - _COIN:  # as yes is, if the first name is no
            return True
        return self.is_crossed and any(not word.strip("ht") for word in words)

    def as_coin(self, text: str) -> str:
        """With heads and tails for the names, and H and T for their initials."""
        heads, tails = (re.escape(clean(name)) for name in self)
        names = [f"(?P<heads>{heads})s?", f"(?P<tails>{tails})s?"]
        names = names[:: 1 if len(heads) > len(tails) else -1]  # "no rain" before "no"
        names += [f"(?P<run>[{self.initials}]+)"] * bool(self.initials)
        faces = str.maketrans(self.initials, "HT" if self.initials else "")

        def turned(match: re.Match[str]) -> str:
            return (
                match[0].upper().translate(faces)
                if match.lastgroup == "run"
                else f" {match.lastgroup} "
            )

        # A name such as "6" could not be told from a count.
        if any(name[0].isdigit() for name in self):
            return text
        pattern = f"(?<!{_LETTER})(?:{'|'.join(names)})(?!{_LETTER})"
        spaced = re.sub(pattern, turned, clean(text), flags=re.I)
        return re.sub(r" *([,;\n]|$) *|^ +| (?= )", r"\1", spaced)

    def in_order(self, letters: str) -> list[str]:
        """Ways to write these flips, from the most readable."""
        words = " ".join(self[face == "T"] for face in letters)
        short = letters.translate(str.maketrans("HT", self.initials)) if self.initials else ""
        return [*[words] * (len(letters) <= _MOST_SPELLED), short, as_digits(letters)]

    def counted(self, flips: Flips) -> list[str]:
        return [f"{flips.heads} {self.heads}, {flips.tails} {self.tails}", as_share(flips)]


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d]+", text.casefold())) - {"of", "out", "and", "ja"}


def names_faces(text: str) -> bool:
    """Whether it has a coin's words or letters, and no words for other outcomes."""
    words = _words(text)
    return bool(words) and all(word in _COIN or not word.strip("ht") for word in words)


# These two mean the same under any names.


def as_digits(letters: str) -> str:
    return " ".join(letters.translate(str.maketrans("HT", "10")))


def as_share(flips: Flips) -> str:
    return f"{flips.heads}/{flips.n}"
