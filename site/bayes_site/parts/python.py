"""Show as Python: a few lines that reproduce a page's answer."""

import re
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Any

from htpy import Node, code, pre

import bayes_py
from bayes_site.fields.base import Inputs
from bayes_site.language import N_, _
from bayes_site.links import write_link
from bayes_site.page import Fold
from bayes_site.pages import page_link, page_named
from bayes_site.parts.model import ModelOf
from bayes_site.widgets import buttons, tool_button

SUMMARY = "print(posterior.mean, posterior.sd)\nprint(posterior.interval(0.95))"


def as_python(lines: Callable[[Inputs], Iterable[str]]) -> Fold:
    """The lines get the import that they need."""

    def compute(inputs: Inputs) -> Node:
        body = "\n".join(lines(inputs))
        called = set(re.findall(r"(\w+)[(.]", body))
        names = ", ".join(name for name in bayes_py.__all__ if name in called)
        program = f"from bayes_py import {names}\n\n{body}\n"
        link = write_link({"code": program}, {})
        return [
            pre[code(data_program=True)[program]],
            buttons(
                page_link(
                    page_named("python"), None, link, _("Open on the Python page"), class_="button"
                ),
                tool_button(_("Copy the code"), "copy", data_text=program),
            ),
        ]

    return Fold("python", N_("Show as Python"), compute)


def update_as_python(
    model_of: ModelOf, ending: str = f"{SUMMARY}\nplot_update(prior, data)"
) -> Fold:
    def lines(inputs: Inputs) -> list[str]:
        model = model_of(inputs)
        return [
            f"prior = {model.prior!r}",
            f"data = {model.data!r}",
            "posterior = prior.update(data)",
            ending,
        ]

    return as_python(lines)


def literal(weights: Mapping[Any, float | Fraction]) -> str:
    """A dictionary with its numbers as they would be typed."""
    pairs = (f"{key!r}: {repr(float(w)).removesuffix('.0')}" for key, w in weights.items())
    return "{" + ", ".join(pairs) + "}"
