"""What a page may know of where it is shown, and what it asks to have stored there."""

from typing import NamedTuple

from bayes_site.state.field import Texts
from bayes_site.text import language


class Venue(NamedTuple):
    """The defaults are for the build, and for tests."""

    root: str = ""  # the site's URL, if it has one
    offers_downloads: bool = True  # a packed copy does not hold copies of itself
    learner: str | None = None  # who the LMS says this is, if there is an LMS
    preview: bool = False  # the LMS is showing the package without recording anything
    remembers: bool = True  # the browser has storage
    record: str = ""  # what is stored for this page

    def address(self, page: str) -> str:
        folder = language.folder(language.current())
        return f"{self.root}{folder}{page}.html" if self.root else ""


class Kept(NamedTuple):
    """A page's record after a change, and the texts that follow from that record."""

    record: str
    texts: Texts
    score: float = 0  # out of 100, for an LMS
    complete: bool = False
    only_typing: bool = False  # which an LMS need not commit at once
