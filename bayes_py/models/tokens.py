"""A model's text as words, numbers and signs, each with its place."""

import re
import unicodedata
from typing import NamedTuple

from bayes_py.errors import BayesError, shorten
from bayes_py.models.tree import ModelError, Span

MOST_CHARACTERS = 200_000

# One character for another, so that every place in the text stays where it is.
_PLAIN = dict(zip("−–—×·⋅÷∼〜、“”„‘’\r\ufeff\u200b", '---***/~~,"""\'\'   ', strict=True))
_SAME = {"**": "^", "==": "=", "≤": "<=", "≥": ">=", "≠": "!=", "&": "and", "&&": "and", "||": "or"}
_TOKEN = re.compile(
    r"""(?P<space>[ \t]+|\#.*)
    |(?P<number>(?:[0-9]+(?:\.(?!\.)[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?(?:\ ?%)?)
    |(?P<name>[^\W\d²³][^\W²³]*|`[^`\n]+`|∞)
    |(?P<text>"[^"\n]*"|'[^'\n]*')
    |(?P<sign>\.\.|\*\*|[<>=!]=|&&|\|\||[-+*/^()\[\]{},:~=<>|&≤≥≠²³\n])""",
    re.X,
)


class Token(NamedTuple):
    kind: str  # "number", "name", "text", or else the sign or keyword itself
    text: str
    span: Span


def plainly(text: str) -> str:
    """With the signs that books and Japanese keyboards use made plain."""
    if text.isascii():
        return text.replace("\r", " ")
    table = {}
    for mark in set(text) - set("²³"):
        normal = unicodedata.normalize("NFKC", mark)
        is_kept = len(normal) > 1 or "SUPERSCRIPT" in unicodedata.name(mark, "")
        table[ord(mark)] = _PLAIN.get(mark, mark if is_kept else normal)
    return text.translate(table)


def tokens(text: str) -> list[Token]:
    if not isinstance(text, str):
        raise BayesError("Give the model or the question as text.")
    if len(text) > MOST_CHARACTERS:
        raise BayesError("This is over the limit of {limit} characters.", limit=MOST_CHARACTERS)
    plain, found, at = plainly(text), [], 0
    while at < len(plain):
        if not (match := _TOKEN.match(plain, at)):
            raise _stray(plain[at]).at((at, at + 1))
        kind, word, at = match.lastgroup or "", match[0], match.end()
        if kind == "sign" or word in ("and", "or", "not", "by", "given"):
            found.append(Token(_SAME.get(word, word), word, match.span()))
        elif kind != "space":
            is_quoted = word[0] in "`\"'"  # and so is kept just as it was written
            found.append(
                Token(kind, text[match.start() + 1 : at - 1] if is_quoted else word, match.span())
            )
    return [*found, Token("\n", "", (len(text), len(text)))]


def _stray(mark: str) -> ModelError:
    if mark in "`\"'":
        return ModelError("A quotation mark is opened and not closed.")
    if mark == ".":
        return ModelError("A name with a point in it goes in backticks, as in `temp.summer`.")
    if mark == ";":
        return ModelError("Separate values with commas, and write decimals with a point.")
    return ModelError("“{text}” is not part of the notation.", text=shorten(mark))
