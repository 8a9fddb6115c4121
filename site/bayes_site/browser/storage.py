"""Where the page is shown, and where its records go: the browser's storage, or an LMS."""

import json

from bayes_site.browser.dom import host
from bayes_site.state.venue import Kept, Venue


class Storage:
    def __init__(self) -> None:
        welcome = json.loads(host.welcome)
        learner = welcome.get("learner")
        self.venue = Venue(
            root=host.root,
            offers_downloads=host.offersDownloads,
            learner=None if learner is None else str(learner),
            preview=bool(welcome.get("preview")),
            remembers=host.recall("practice") is not None,
        )
        self._in_lms = Kept(str(welcome.get("record", "")), {})
        self._in_memory: dict[str, str] = {}  # for a browser that stores nothing

    def load(self, name: str, graded: bool) -> str:
        """From storage each time, since another tab may have written to it."""
        if graded and self.venue.learner is not None:
            return self._in_lms.record
        return host.recall(name) or "" if self.venue.remembers else self._in_memory.get(name, "")

    def save(self, name: str, graded: bool, kept: Kept) -> None:
        if graded and self.venue.learner is not None:
            self._in_lms = kept
            self._tell_lms("typing" if kept.only_typing else "save")
        else:
            self._in_memory[name] = kept.record
            self.venue = self.venue._replace(remembers=host.keep(name, kept.record))

    def finish(self) -> None:
        self._tell_lms("save", finished=True)

    def _tell_lms(self, kind: str, finished: bool = False) -> None:
        """The launcher lets neither the score nor the completion fall back."""
        kept = self._in_lms
        message = {"record": kept.record, "score": kept.score, "complete": kept.complete}
        host.tellLms(json.dumps({"bayes": kind, **message, "finished": finished}))
