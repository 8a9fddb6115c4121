"""Run by Pyodide at build time: compile the modules that the site really imports into zips.

Compiled code is particular to a Python version, so the browser's own Python has to make it.
"""

import sys
from types import ModuleType
from typing import Any

STAGE, STDLIB = "/stage/", "/lib/python314.zip/"


class Anything(ModuleType):
    """Stands in for the browser's objects while the modules that use them are imported."""

    config: Any = {}  # noqa: RUF012
    __path__: Any = []  # noqa: RUF012

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *arguments: Any) -> str:
        return "{}"


def loaded() -> set[str]:
    specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
    files = (getattr(spec, "origin", None) or "" for spec in specs)
    return {file for file in files if file.startswith((STAGE, STDLIB))}


def package_or_file(file: str) -> str:
    """The folder of a file in one of the standard library's packages, or else the file."""
    folder = file.rpartition("/")[0] + "/"
    return file if folder in (STDLIB, STAGE) else folder


def rehearse(shown: Any) -> None:
    """It must draw all that is open, and wait for no other library."""
    events = list(shown.regions())
    assert None not in events and "data-fault" not in str(events)


def use_the_site() -> None:
    """Import what start-up imports, and what the standard library imports only when called."""
    for name in ("js", "polyscript", "_pyscript"):
        sys.modules[name] = Anything(name)
    sys.modules["polyscript"].xworker = None  # type: ignore[attr-defined]
    import encodings.cp437  # noqa: F401 (for names in zips)
    import traceback

    import bayes_site.browser.app  # noqa: F401
    from bayes_site.pages import all_pages
    from bayes_site.state.links import read_link
    from bayes_site.teaching.topics import TITLES, exercise
    from bayes_site.text import language
    from bayes_site.views.open_page import OpenPage

    language.use(language.codes()[-1])
    for page in all_pages().values():
        shown = OpenPage(page, read_link("check=%C3"))
        shown.change({})
        shown.opened = {fold.name for fold in shown.folds if not fold.library}
        if not shown.library:
            rehearse(shown)
    for topic in TITLES:
        exercise(topic, 1, 1)
    try:
        int("x")
    except ValueError:
        traceback.format_exc()


def use_files() -> None:
    from bayes_site.state.files import ENCODINGS, decode

    for encoding in ENCODINGS:
        decode("表,ä,θ\n1,2,3\n".encode(encoding, "replace"))


def use_workbooks() -> None:
    from bayes_py.work import finish
    from bayes_site.state.workbooks import read_workbook

    with open(f"{STAGE}sample.xlsx", "rb") as sample:
        finish(read_workbook(sample.read()))


def use_exports() -> None:
    from bayes_py.work import finish
    from bayes_site.pages import page_named
    from bayes_site.state.links import read_link
    from bayes_site.views.open_page import OpenPage

    shown = OpenPage(page_named("teachers"), read_link("topics=joint+rates&variants=1"))
    for download in shown.page.downloads.values():
        finish(download.make(shown.scene(), b""))


def use_models() -> None:
    from bayes_site.pages import page_named
    from bayes_site.state.links import read_link
    from bayes_site.views.open_page import OpenPage

    for name, link in [("model", "family=Beta&line=x~Bta(1)"), ("model", ""), ("beta", "")]:
        shown = OpenPage(page_named(name), read_link(link))
        shown.opened = {fold.name for fold in shown.folds} - {"joint"}
        rehearse(shown)


def use_sampling() -> None:
    import zipfile  # noqa: F401 (to unpack NumPy)

    from bayes_site.pages import page_named
    from bayes_site.state.links import Link
    from bayes_site.text.language import localised
    from bayes_site.views.open_page import OpenPage

    del sys.modules["numpy"]
    for page in map(page_named, ["model", "metropolis"]):
        for example in page.examples[-5:]:
            shown = OpenPage(page, Link(localised(example.texts), {}))
            shown.opened = {fold.name for fold in shown.folds}
            rehearse(shown)


LIBRARIES = {
    "files": use_files,
    "workbooks": use_workbooks,
    "exports": use_exports,
    "models": use_models,
    "sampling": use_sampling,
}


def write(name: str, files: set[str]) -> None:
    import importlib.util
    import marshal
    import zipfile
    from pathlib import Path

    with zipfile.ZipFile(STDLIB[:-1]) as stdlib, zipfile.ZipFile(f"/out/{name}", "w") as target:
        for file in sorted(files):
            path = file.removeprefix(STAGE).removeprefix(STDLIB)
            content = Path(file).read_bytes() if file.startswith(STAGE) else stdlib.read(path)
            if path.endswith(".py"):
                # A dataclass is slower to make without its docstring. Others lose theirs.
                level = 1 if path.startswith("bayes_") and b"@dataclass" in content else 2
                code = compile(content, path, "exec", dont_inherit=True, optimize=level)
                path, content = (
                    path + "c",
                    importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code),
                )
            target.writestr(zipfile.ZipInfo(path), content)


def main() -> None:
    sys.dont_write_bytecode = True
    sys.path.insert(0, STAGE[:-1])
    sys.modules["numpy"] = None  # type: ignore[assignment]  # or openpyxl would import it
    at_boot = tuple(map(package_or_file, loaded()))
    use_the_site()
    in_use = loaded()
    bundles = {"python": {file for file in in_use if file.startswith(at_boot)}}  # whole packages
    bundles["app"] = in_use - bundles["python"]
    started = set(sys.modules)
    for name, use in LIBRARIES.items():
        use()
        bundles[name] = loaded() - in_use
        for extra in set(sys.modules) - started:
            del sys.modules[extra]
    import glob

    bundles["sampling"] -= bundles["models"]
    bundles["files"] |= set(glob.glob(f"{STAGE}chardet/models/*.bin"))
    for name, files in bundles.items():
        write(name, files)


if __name__ == "__main__":
    main()
