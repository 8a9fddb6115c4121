"""The runtime's assets: scripts, WebAssembly and Python, each compressed and named by content."""

import gzip
import importlib.util
import io
import re
import sys
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import openpyxl

from bayes_site import compiled
from bayes_site.publish.messages import calls
from bayes_site.publish.node import HERE, cached, digest, packages, run

BROWSER = HERE.parent / "browser"
NUMPY = "numpy==2.6.0"
UNUSED = ["asyncio/__init__.py", "ipaddress.py", "pyodide/webloop.py", "pyodide/_package_loader.py"]
AT_START = ["runtime", "wasm", "python", "app"]
AWAITED = [*AT_START, "sampling"]  # worth the time that Brotli takes to compress
SHIPPED = [
    "htpy",
    "markupsafe",
    "chardet",
    "openpyxl",
    "et_xmlfile",
    "text2qti",
    "markdown",
    "bespon",
]
FOR_CODE = ["worker", "stdlib", "numpy"]  # what only the Python page fetches


@dataclass(frozen=True)
class Asset:
    name: str
    content: bytes

    @property
    def facts(self) -> dict[str, object]:
        """What scripts/download.js needs to know."""
        return {"path": self.path, "size": len(self.content), "brotli": self.name in AWAITED}

    @property
    def path(self) -> str:
        # No server treats .bin specially, as some do .gz; none needs to know what is inside.
        return f"assets/{self.name}-{digest([self.content])}.bin"


@cache
def scripts() -> Path:
    """A folder with boot.js, runtime.js, style.css and packages.json."""
    modules, sources = packages(), [HERE / "bundle.mjs", *sorted(BROWSER.glob("s*/*.*s"))]
    inputs = [bytes(modules), *(path.read_bytes() for path in sources)]
    return cached("scripts", inputs, lambda out: run("node", sources[0], modules, BROWSER, out))


@cache
def assets() -> dict[str, Asset]:
    plain = {
        "brotli": (packages() / "brotli-dec-wasm/pkg/brotli_dec_wasm_bg.wasm").read_bytes(),
        "runtime": (scripts() / "runtime.js").read_bytes(),
        "wasm": (packages() / "pyodide" / "pyodide.asm.wasm").read_bytes(),
        **{path.name: path.read_bytes() for path in sorted(_python().iterdir())},
        "worker": (scripts() / "worker.js").read_bytes(),
        "stdlib": _worker_library(),
        "numpy": _stored(_members(numpy_wheel())),
    }
    with ThreadPoolExecutor() as pool:
        return {asset.name: asset for asset in pool.map(_compressed, plain, plain.values())}


def numpy_wheel() -> Path:
    def download(out: Path) -> None:
        target = ["--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32"]
        options = ["--no-deps", "--only-binary=:all:", "--dest", str(out)]
        run(sys.executable, "-m", "pip", "download", *target, *options, NUMPY)

    return next(cached("numpy", [NUMPY.encode()], download).glob("*.whl"))


def _worker_library() -> bytes:
    """For the Python page: the whole standard library and bayes_py, as source."""
    stdlib = _members(packages() / "pyodide" / "python_stdlib.zip")
    runner = "runner.py", (BROWSER / "runner.py").read_bytes()
    return _stored([*stdlib, *package_files("bayes_py"), runner])


def _members(archive: Path) -> list[tuple[str, bytes]]:
    with zipfile.ZipFile(archive) as source:
        wanted = (
            name for name in source.namelist() if not re.search(r"/tests/|\.(pyi|h|a)$", name)
        )
        return [(name, source.read(name)) for name in wanted]


def _stored(files: Iterable[tuple[str, bytes]]) -> bytes:
    """A zip without compression of its own, since the whole compresses better than its parts."""
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, data in files:
            archive.writestr(zipfile.ZipInfo(name), data)
    return content.getvalue()


def _compressed(name: str, content: bytes) -> Asset:
    def make(out: Path) -> None:
        (out / name).write_bytes(content if name in AWAITED else gzip.compress(content, mtime=0))
        if name in AWAITED:
            run("node", HERE / "brotli.mjs", out / name)

    folder = cached(f"compressed_{name}", [content, bytes(name in AWAITED)], make)
    return Asset(name, (folder / name).read_bytes())


def _python() -> Path:
    """A folder with two zips for start-up, and one for each library that is fetched on demand."""
    modules = packages()
    sources = dict(_sources(modules))

    def make(out: Path) -> None:
        with tempfile.TemporaryDirectory() as stage:
            for name, content in sources.items():
                (path := Path(stage, name)).parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
            Path(stage, "stdlib.zip").write_bytes(_lean_stdlib())
            openpyxl.Workbook().save(Path(stage, "sample.xlsx"))
            run("node", HERE / "pyodide.mjs", modules, stage, out)

    recipe = [bytes(modules), Path(__file__).read_bytes(), (HERE / "pyodide.mjs").read_bytes()]
    return cached("python", [*recipe, *sources.values()], make)


def _lean_stdlib() -> bytes:
    """The standard library, less what Pyodide imports at start-up and we never use."""
    members = _members(packages() / "pyodide" / "python_stdlib.zip")
    kept = {name: data for name, data in members if not name.startswith("asyncio/")}
    return _stored((kept | dict.fromkeys(UNUSED, (HERE / "unused.py").read_bytes())).items())


def package_files(package: str) -> Iterator[tuple[str, bytes]]:
    """An installed package's Python and data, without anything compiled for this machine."""
    spec = importlib.util.find_spec(package)
    assert spec and spec.origin
    folder = Path(spec.origin).parent
    for path in sorted(folder.rglob("*")):
        if path.suffix in (".py", ".bin"):
            yield path.relative_to(folder.parent).as_posix(), path.read_bytes()


def _sources(modules: Path) -> Iterator[tuple[str, bytes]]:
    for package in ["bayes_py", "bayes_site", *SHIPPED]:
        yield from (file for file in package_files(package) if "/publish/" not in file[0])
    # Those two only give NumPy its help texts, which are a tenth of it.
    yield from ((x, b"" if "/_add_newdocs" in x else code) for x, code in _members(numpy_wheel()))
    pyscript = modules / "@pyscript" / "core" / "src" / "stdlib"
    for path in sorted(pyscript.glob("pyscript/*.py")):
        yield f"pyscript/{path.name}", path.read_bytes()
    templates = {texts[0] for _file, texts in calls({"tex"})}
    formulas = {template: compiled.mathml(template) for template in sorted(templates)}
    results = f"mathml = {formulas!r}.__getitem__\ncatalogs = {compiled.catalogs()!r}.copy\n"
    results += f"launcher_script = {compiled.launcher_script()!r}.strip\n"
    yield "bayes_site/compiled.py", results.encode()
    yield "trim.py", (HERE / "trim.py").read_bytes()
