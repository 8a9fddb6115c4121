"""The whole problem in a URL's fragment, which no server sees."""

import zlib
from collections.abc import Collection
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from bayes_py import BayesError
from bayes_py.errors import shorten
from bayes_py.limits import MAX_TEXT
from bayes_site.state.field import Texts

# These say where and how a problem is shown, and can be added to any link by hand.
PLACE_KEYS = ("embed", "page", "lang")


class Link(NamedTuple):
    texts: Texts
    place: Texts
    damage: BayesError | None = None

    @property
    def embedded(self) -> bool:
        return self.place.get("embed") == "1"

    def texts_for(self, known: Collection[str]) -> tuple[Texts, BayesError | None]:
        """The texts that a page with these keys can use, and what is wrong with the link there."""
        damage, strange = self.damage, [key for key in self.texts if key not in known]
        if strange and not damage:
            damage = BayesError(
                "This link has a part that this page does not know: “{key}”.",
                key=shorten(strange[0]),
            )
        return {key: text for key, text in self.texts.items() if key in known}, damage


def write_link(texts: Texts, place: Texts) -> str:
    """The checksum comes first, so that it outlives any cut."""
    check = {"check": _checksum(texts)} if texts else {}
    return urlencode({**place, **check, **texts}, safe=",/", errors="replace")


def read_link(fragment: str) -> Link:
    fragment = fragment.removeprefix("#").replace("&amp;", "&")  # as some editors leave it
    if len(fragment) > MAX_TEXT // 10 or fragment.count("&") > 1000:
        return Link({}, {}, BayesError("This link is too long to be one of this site’s."))
    texts: dict[str, str] = {}
    for key, text in parse_qsl(fragment, keep_blank_values=True):
        texts[key] = f"{texts[key]} {text}" if key in texts and key not in PLACE_KEYS else text
    place = {key: texts.pop(key) for key in PLACE_KEYS if key in texts}
    check = texts.pop("check", None)
    garbled = any("\ufffd" in text for text in texts.values())  # as a cut inside a letter leaves it
    if garbled if check is None else check != _checksum(texts):
        damage = BayesError("This link has been cut off or changed since it was copied.")
        return Link(texts, place, damage)
    return Link(texts, place)


def _checksum(texts: Texts) -> str:
    return f"{zlib.crc32(urlencode(sorted(texts.items()), errors='replace').encode()):08x}"
