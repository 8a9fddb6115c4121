"""The page's real surroundings: its address, its storage and its LMS."""

import json

from bayes_site.browser.dom import host
from bayes_site.surroundings import Moment, Surroundings


class Browser(Surroundings):
    def __init__(self) -> None:
        welcome = json.loads(host.welcome)
        learner = welcome.get("learner")
        super().__init__(
            root=host.root,
            offers_downloads=host.offersDownloads,
            learner=None if learner is None else str(learner),
            preview=bool(welcome.get("preview")),
            remembers=host.recall("practice") is not None,
        )
        super().save("lms", str(welcome.get("record", "")))

    def load(self, name: str) -> str:
        """From storage each time, since another tab may have written to it."""
        return host.recall(name) or "" if self.remembers and name != "lms" else super().load(name)

    def save(self, name: str, text: str) -> None:
        super().save(name, text)
        self.remembers = host.keep(name, text)

    def report(self, text: str, score: float, complete: bool, moment: Moment) -> None:
        super().report(text, score, complete, moment)
        kind = "typing" if moment == "typing" else "save"
        message = {"record": text, "score": score, "complete": complete}
        host.tellLms(json.dumps({"bayes": kind, **message, "finished": moment == "finish"}))
