"""What takes a heavy library to prepare.

In the browser this module is replaced by one that holds the results (see publish/bundles.py).
"""

import io
import re
from functools import cache
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from latex2mathml.converter import convert

LOCALE = Path(__file__).parent / "text" / "locale"


@cache
def catalogs() -> dict[str, bytes]:
    """Each translation, as the bytes of a gettext .mo file."""
    compiled = {}
    for path in sorted(LOCALE.glob("*.po")):
        with path.open("rb") as source:
            write_mo(target := io.BytesIO(), read_po(source))
        compiled[path.stem] = target.getvalue()
    return compiled


@cache
def mathml(template: str) -> str:
    """A LaTeX template as MathML, with each `<name>` turned into the format field `{name}`."""
    markup = convert(re.sub(r"<(\w+)>", r"{\\text{@\1@}}", template))
    markup = re.sub(r"^<math[^>]*>|</math>$", "", markup)
    return re.sub(r"<mtext>@(\w+)@</mtext>", r"{\1}", markup)


def launcher_script() -> str:
    return (Path(__file__).parent / "exports" / "launcher.js").read_text("utf-8")
