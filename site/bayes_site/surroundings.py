"""What a page may know of where it runs. These defaults are for the build, and for tests."""

from dataclasses import dataclass, field
from typing import Literal

from bayes_site import language

# Why a record is saved. An LMS is told of typing too, but commits only for the others.
Moment = Literal["typing", "change", "finish"]


@dataclass
class Surroundings:
    root: str = ""  # the site's URL, if it has one
    offers_downloads: bool = True  # a packed copy does not hold copies of itself
    learner: str | None = None  # who the LMS says this is, if there is an LMS
    preview: bool = False  # the LMS is showing the package without recording anything
    remembers: bool = True
    _records: dict[str, str] = field(default_factory=dict)

    def address(self, page: str) -> str:
        folder = language.folder(language.current())
        return f"{self.root}{folder}{page}.html" if self.root else ""

    def load(self, name: str) -> str:
        return self._records.get(name, "")

    def save(self, name: str, text: str) -> None:
        self._records[name] = text

    def report(self, text: str, score: float, complete: bool, moment: Moment) -> None:
        """Tell the LMS an assignment's record, which `load("lms")` then gives, and its score."""
        self._records["lms"] = text
