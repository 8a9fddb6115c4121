"""One file for each page. A file here that defines `PAGE` is on the site."""

import importlib
import pkgutil
from collections.abc import Iterator
from functools import cache
from itertools import groupby

from htpy import Element, a

from bayes_site.language import N_, _
from bayes_site.page import Page

PARTS = [N_("Updating"), N_("Going deeper"), N_("More models"), N_("Practise and teach")]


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
def learning_path() -> list[Page]:
    """The front page, then the rest in their order."""
    listed = (page for page in all_pages().values() if page.order is not None)
    return sorted(listed, key=lambda page: page.order or 0)


def parts() -> Iterator[tuple[str, Iterator[Page]]]:
    return groupby(learning_path()[1:], lambda page: _(PARTS[(page.order or 0) // 100]))


def page_link(
    page: Page, current: Page | None = None, link: str = "", label: str = "", **attributes: str
) -> Element:
    return a(
        href=f"{page.name}.html{link and '#' + link}",
        data_page=page.name,
        aria_current="page" if page is current else None,
        **attributes,
    )[label or _(page.title)]
