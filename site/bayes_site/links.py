"""The whole problem in a URL's fragment, which no server sees."""

import zlib
from collections.abc import Collection
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from bayes_py import BayesError
from bayes_py.errors import shorten
from bayes_py.limits import MAX_TEXT
from bayes_site.fields.base import Texts

# These say where and how a problem is shown, and can be added to any link by hand.
PLACE_KEYS = ("embed", "page", "lang")


class Link(NamedTuple):
    texts: Texts
    place: Texts
    damage: BayesError | None = None


def write_link(texts: Texts, place: Texts) -> str:
    """The checksum comes first, so that it outlives any cut."""
    check = {"check": _checksum(texts)} if texts else {}
    return urlencode({**place, **check, **texts}, safe=",/", errors="replace")


def read_link(fragment: str, known: Collection[str]) -> Link:
    fragment = fragment.removeprefix("#").replace("&amp;", "&")  # as some editors leave it
    if len(fragment) > MAX_TEXT // 10 or fragment.count("&") > 1000:
        return Link({}, {}, BayesError("This link is too long to be one of this site’s."))
    texts: dict[str, str] = {}
    for key, text in parse_qsl(fragment, keep_blank_values=True):
        texts[key] = f"{texts[key]} {text}" if key in texts and key not in PLACE_KEYS else text
    place = {key: texts.pop(key) for key in PLACE_KEYS if key in texts}
    check, damage = texts.pop("check", None), None
    if check not in (None, _checksum(texts)) or any(
        "\ufffd" in t for t in texts.values() if not check
    ):
        damage = BayesError("This link has been cut off or changed since it was copied.")
    elif strange := [key for key in texts if key not in known]:
        damage = BayesError(
            "This link has a part that this page does not know: “{key}”.", key=shorten(strange[0])
        )
    return Link({key: text for key, text in texts.items() if key in known}, place, damage)


def _checksum(texts: Texts) -> str:
    return f"{zlib.crc32(urlencode(sorted(texts.items()), errors='replace').encode()):08x}"
