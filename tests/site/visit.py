"""Opening a page without a browser: the code is the same."""

from bayes_site.pages import page_named
from bayes_site.state.links import read_link, write_link
from bayes_site.views.open_page import OpenPage


def visit(name, link=""):
    """`link` is a fragment, or the texts for one."""
    fragment = link if isinstance(link, str) else write_link(link, {})
    return OpenPage(page_named(name), read_link(fragment))


def everything(page):
    """Each region's HTML, with every fold open."""
    page.opened = {fold.name for fold in page.folds}
    return dict(event for event in page.regions() if isinstance(event, tuple))


def press(page, key, action, luck=0):
    page.change(page.state.pressing(key, action, luck))
