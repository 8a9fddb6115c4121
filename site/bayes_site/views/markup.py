"""Words and numbers as HTML. Whatever is not markup already is escaped."""

from html import escape

from htpy import Node, fragment
from markupsafe import Markup

from bayes_site.text.language import template
from bayes_site.text.notation import Shown


def number_attributes(number: Shown) -> str:
    """For programs: its unrounded value, and its name if it has one."""
    name = f' data-result="{number.result}"' if number.result else ""
    return f'{name} data-value="{number.value}"'


def as_html(value: object) -> str:
    if isinstance(value, Shown):
        return f'<span class="number"{number_attributes(value)}>{escape(value.text)}</span>'
    render = getattr(value, "__html__", None)
    return str(render()) if render else escape(str(value))


def rich(message: str, /, **values: object) -> Markup:
    """The message in the current language, as HTML."""
    words = escape(template(message), quote=False)
    return Markup(words.format(**{name: as_html(value) for name, value in values.items()}))


def rendered(node: Node) -> str:
    return str(fragment[node])
