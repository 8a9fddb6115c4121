"""The `bayes-py` command."""

import argparse
import contextlib
import sys
import tempfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from bayes_site.publish.node import BuildError
from bayes_site.publish.site import site_files, write


def build(options: argparse.Namespace) -> None:
    write(options.folder, site_files())
    print(f"Built the site in {options.folder}")


def serve(options: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as folder:
        write(Path(folder), site_files())
        handler = partial(SimpleHTTPRequestHandler, directory=folder)
        try:
            server = ThreadingHTTPServer(("127.0.0.1", options.port), handler)
        except OSError as error:
            raise BuildError(f"Port {options.port}: {error.strerror}. Try --port 0.") from None
        print(f"Serving on http://127.0.0.1:{server.server_port}/ (Ctrl+C stops)", flush=True)
        with server, contextlib.suppress(KeyboardInterrupt):
            server.serve_forever()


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
    return top


def main() -> None:
    options = parser().parse_args()
    try:
        options.run(options)
    except (BuildError, OSError) as error:
        sys.exit(f"bayes-py: {error}")
