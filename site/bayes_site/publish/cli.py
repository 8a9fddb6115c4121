"""The `bayes-py` command."""

import argparse
import contextlib
import re
import sys
import tempfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from babel import localedata

from bayes_py import BayesError
from bayes_py.errors import whole
from bayes_py.work import Work, finish
from bayes_site.exports.moodle import moodle_xml
from bayes_site.exports.qti import qti_zip
from bayes_site.exports.scorm import scorm_zip
from bayes_site.publish import messages
from bayes_site.publish.node import BuildError
from bayes_site.publish.packs import single_file, site_files
from bayes_site.publish.site import pages_and_assets, write
from bayes_site.teaching.assignment import MOST_PROBLEMS, Assignment
from bayes_site.teaching.topics import FIRST_COURSE, TITLES
from bayes_site.text import language


def build(options: argparse.Namespace) -> None:
    write(options.folder, site_files())
    print(f"Built the site in {options.folder}")


class PublicFiles(SimpleHTTPRequestHandler):
    """Marks the files as open to all, as GitHub Pages does."""

    def end_headers(self) -> None:
        self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()


def serve(options: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as folder:
        write(Path(folder), site_files())
        handler = partial(PublicFiles, directory=folder)
        try:
            server = ThreadingHTTPServer(("127.0.0.1", options.port), handler)
        except OSError as error:
            raise BuildError(f"Port {options.port}: {error.strerror}. Try --port 0.") from None
        print(f"Serving on http://127.0.0.1:{server.server_port}/ (Ctrl+C stops)", flush=True)
        with server, contextlib.suppress(KeyboardInterrupt):
            server.serve_forever()


def one_file(options: argparse.Namespace) -> bytes:
    return single_file(options.lang)


def scorm(options: argparse.Namespace) -> bytes:
    url = urlsplit(options.thin or "")
    if options.thin is not None and (
        url.scheme not in ("http", "https") or url.query or url.fragment
    ):
        raise BuildError("--thin takes the site's address, such as https://example.org/bayes/")
    root = re.sub(r"/*(/[\w-]+\.html)?$", "/", options.thin, count=1) if options.thin else ""
    files = {} if root else pages_and_assets("package")
    language.use(options.lang)
    chosen = _assignment(options, MOST_PROBLEMS) if options.topics else None
    if chosen and chosen != chosen.covering():
        chosen = chosen.covering()
        print(f"The assignment has {chosen.size} problems, one for each topic.")
    return finish(scorm_zip(files, chosen, root))


def quiz(options: argparse.Namespace) -> bytes:
    language.use(options.lang)
    work: Work[bytes] = options.writer(_assignment(options, 10**6))
    return finish(work)


def _assignment(options: argparse.Namespace, most: int) -> Assignment:
    count, seed = whole("--count", options.count, 1, most), whole("--seed", options.seed, 0, 10**9)
    return Assignment(
        list(dict.fromkeys(options.topics or FIRST_COURSE)), options.level, count, seed
    )


def translate(options: argparse.Namespace) -> None:
    if not localedata.exists(options.code):
        raise BuildError(f"“{options.code}” is not a language code, such as sv or de.")
    path, missing = messages.update(options.code)
    print(f"{path} lacks {missing} messages")


def save(options: argparse.Namespace) -> None:
    content = options.make(options)
    options.out.parent.mkdir(parents=True, exist_ok=True)
    options.out.write_bytes(content)
    print(f"Wrote {options.out} ({len(content) / 1000:,.0f} kB)")


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="bayes-py", description="Publish the Bayesian updating site."
    )
    commands = top.add_subparsers(required=True, metavar="COMMAND")

    command = commands.add_parser("serve", help="build the site, and serve it to this machine")
    command.add_argument("--port", type=int, default=8000, help="0 takes any free port")
    command.set_defaults(run=serve)

    command = commands.add_parser("build", help="write the site into a folder")
    command.add_argument("folder", type=Path, metavar="DIR")
    command.set_defaults(run=build)

    command = commands.add_parser("translate", help="create or update a language's file")
    command.add_argument("code", metavar="LANGUAGE")
    command.set_defaults(run=translate)

    writing = argparse.ArgumentParser(add_help=False)
    writing.add_argument("out", type=Path, metavar="OUT")
    writing.add_argument("--lang", choices=language.codes(), default="en")
    writing.set_defaults(run=save)
    problems = argparse.ArgumentParser(add_help=False, parents=[writing])
    problems.add_argument(
        "--topics", nargs="+", choices=TITLES, metavar="TOPIC", help=", ".join(TITLES)
    )
    problems.add_argument("--level", type=int, choices=[1, 2, 3], default=1)
    problems.add_argument(
        "--count", type=int, default=10, help="problems; in a quiz, of each topic"
    )
    problems.add_argument("--seed", type=int, default=1)

    forms = commands.add_parser("pack", help="pack the site into one file").add_subparsers(
        required=True
    )
    forms.add_parser(
        "single-file", parents=[writing], help="HTML that runs from disk"
    ).set_defaults(make=one_file)
    command = forms.add_parser(
        "scorm", parents=[problems], help="the course or, with --topics, an assignment"
    )
    command.add_argument("--thin", metavar="URL", help="frame the site hosted there")
    command.set_defaults(make=scorm)

    forms = commands.add_parser("quiz", help="export exam variants").add_subparsers(required=True)
    for name, writer in {"moodle": moodle_xml, "qti": qti_zip}.items():
        forms.add_parser(name, parents=[problems]).set_defaults(make=quiz, writer=writer)
    return top


def main() -> None:
    options = parser().parse_args()
    try:
        options.run(options)
    except (BayesError, BuildError, OSError) as error:
        sys.exit(f"bayes-py: {error}")
