"""One file for each page. A file here that defines `PAGE` is on the site."""

import importlib
import pkgutil
from functools import cache
from itertools import groupby

from bayes_site.text.language import N_
from bayes_site.views.layout import Contents
from bayes_site.views.page import Page

CHAPTERS = [N_("Updating"), N_("Going deeper"), N_("More models"), N_("Practise and teach")]


@cache
def page_names() -> list[str]:
    return [module.name.replace("_", "-") for module in pkgutil.iter_modules(__path__)]


def page_named(name: str) -> Page:
    """One page alone, so that start-up need not import them all."""
    page: Page = importlib.import_module(f"{__name__}.{name.replace('-', '_')}").PAGE
    return page


@cache
def all_pages() -> dict[str, Page]:
    return {name: page_named(name) for name in page_names()}


@cache
def contents() -> Contents:
    listed = (page for page in all_pages().values() if page.order is not None)
    path = sorted(listed, key=lambda page: page.order or 0)
    chapters = groupby(path[1:], lambda page: CHAPTERS[(page.order or 0) // 100])
    return Contents(path, [(title, list(members)) for title, members in chapters])
