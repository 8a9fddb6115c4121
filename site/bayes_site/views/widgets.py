"""Buttons, links and notices."""

import json

from htpy import Element, Node, a, button, div


def set_button(label: Node, pressed: bool | None = None, /, **changes: str) -> Element:
    """A button that gives keys of the page new values."""
    state = None if pressed is None else str(pressed).lower()
    return button(type="button", data_set=json.dumps(changes), aria_pressed=state)[label]


def act_button(label: str, action: str, **attributes: str | bool) -> Element:
    """A button that stands for one of its field's actions."""
    return button(type="button", data_act=action, **attributes)[label]


def tool_button(label: str, tool: str, **attributes: str | bool) -> Element:
    """A button that copies, saves or prints, and changes no input."""
    return button(type="button", data_tool=tool, **attributes)[label]


def buttons(*children: Node) -> Element:
    return div(".buttons")[children]


def alert(*children: Node) -> Element:
    return div(".alert", role="note")[children]


def page_link(name: str, label: str, link: str = "", **attributes: str | None) -> Element:
    return a(href=f"{name}.html{link and '#' + link}", data_page=name, **attributes)[label]
