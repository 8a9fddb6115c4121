"""Finding the source's messages and formulas, and keeping a translation file in step with it."""

import ast
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

import bayes_py
from bayes_site.compiled import LOCALE

SOURCES = [Path(bayes_py.__file__).parent, LOCALE.parents[1]]
_ERRORS = {
    "BayesError",
    "Unread",
    "CellError",
    "ModelError",
    "Invalid",
    "Improper",
    "Unsure",
    "UnusedData",
    "Unsmooth",
}
_MARKERS = {"_", "N_", "rich", "gettext", "ngettext", *_ERRORS}
_NOTES = {
    "1,000.5": "Write this number as your language does, with a no-break space if any.",
    "English": "The name of your language, in that language.",
}


def calls(names: set[str]) -> Iterator[tuple[str, list[str]]]:
    """The file and the literal arguments of each call. Babel's own search misses f-strings."""
    for path in (path for folder in SOURCES for path in sorted(folder.rglob("*.py"))):
        nodes = (
            node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)
        )
        for node in sorted(nodes, key=lambda node: node.lineno):
            if getattr(node.func, "id", getattr(node.func, "attr", "")) in names:
                literals = [str(arg.value) for arg in node.args if isinstance(arg, ast.Constant)]
                if literals:
                    yield f"{path.parent.name}/{path.name}", literals


def template() -> Catalog:
    catalog = Catalog()
    forms = [(file, [text]) for file, texts in calls({"renamable"}) for text in texts]
    for file, texts in [*calls(_MARKERS), *forms]:
        notes = [_NOTES[texts[0]]] if texts[0] in _NOTES else []
        message = catalog.add(
            tuple(texts) if texts[1:] else texts[0], "", [(file, 0)], auto_comments=notes
        )
        message.flags.clear()  # Babel takes "95% interval" for a format
    return catalog


def update(code: str) -> tuple[Path, int]:
    """Create or update a language's file. Returns it, and how many messages it lacks."""
    path, catalog = LOCALE / f"{code}.po", Catalog(code, fuzzy=False)
    if path.exists():
        with path.open("rb") as source:
            catalog = read_po(source)
    catalog.update(template(), no_fuzzy_matching=True, update_creation_date=False)
    for message in catalog:
        message.flags.clear()
    with path.open("wb") as target:
        write_po(target, catalog, width=100, ignore_obsolete=True, include_lineno=False)
    texts = (m.string if isinstance(m.string, tuple | list) else [m.string] for m in catalog)
    return path, sum(not all(forms) for forms in texts)
