"""The iframe snippet for a page as it stands."""

from collections.abc import Callable

from htpy import Node, code, iframe, p, pre

from bayes_site.state.fields.simple import Text
from bayes_site.text.language import N_, _
from bayes_site.views.page import Fold, Page, Scene
from bayes_site.views.widgets import buttons, tool_button

TITLE = Text("title", N_("Your own title (optional)"), most=200)
QUESTION = Text("question", N_("Your own question (optional)"))


def embed_fold(page: Page, link: Callable[[], str]) -> Fold:
    def compute(scene: Scene) -> Node:
        if not (address := scene.venue.address(page.name)):
            return p[_("Only a hosted site can be embedded, and this copy has no public address.")]
        frame = iframe(
            src=f"{address}#{link()}",
            title=scene.inputs[TITLE] or _(page.title),
            width="100%",
            height=500,
            style="border:0",
            loading="lazy",
            allow="clipboard-write",
        )
        snippet = "".join(frame.iter_chunks())  # as plain text, to be escaped and shown
        return [
            p[_("Paste this into the HTML view of a page in your course.")],
            pre(".snippet")[code[snippet]],
            buttons(tool_button(_("Copy the snippet"), "copy", data_text=snippet)),
        ]

    return Fold("embed", N_("Embed in a course"), compute, [TITLE, QUESTION], needs_answer=False)
