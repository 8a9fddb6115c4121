"""A web server on the loopback that can behave as GitHub Pages or an LMS does."""

import contextlib
import gzip
import mimetypes
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from urllib.parse import quote, unquote, urlsplit

MOODLE_TYPES = {
    ".html": "text/html",
    ".js": "application/x-javascript",
    ".json": "application/json",
    ".zip": "application/zip",
    ".txt": "text/plain",
}


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        host = self.server
        path = unquote(urlsplit(self.path).path)
        host.requests.append(path)
        name = path.removeprefix(host.folder)
        if name not in host.files or (host.cookie and host.cookie != self.headers["Cookie"]):
            return self.send_error(404)
        body, headers = host.files[name], {"Cache-Control": "max-age=600"}
        if host.moodle:
            headers["Content-Type"] = MOODLE_TYPES.get(
                PurePosixPath(name).suffix, "document/unknown"
            )
            headers["X-Content-Type-Options"] = "nosniff"
        else:
            headers["Content-Type"] = mimetypes.guess_type(name)[0] or "application/octet-stream"
            headers["Access-Control-Allow-Origin"] = "*"
            if not name.endswith((".bin", ".zip", ".whl")):
                if body not in host.zipped:
                    host.zipped[body] = gzip.compress(body, 6)
                body, headers["Content-Encoding"] = host.zipped[body], "gzip"
        if host.policy:
            headers["Content-Security-Policy"] = host.policy
        if name.startswith("assets/"):
            host.gate.wait(30)
        with contextlib.suppress(ConnectionError):
            self.send_response(200)
            for header in {**headers, "Content-Length": len(body)}.items():
                self.send_header(*header)
            self.end_headers()
            self.close_connection = bool(host.breaks and host.breaks in name)
            for piece in host.link(body[: len(body) // 2] if self.close_connection else body):
                self.wfile.write(piece)
        return None

    def log_message(self, *arguments):
        pass


class Host(ThreadingHTTPServer):
    """Serves `files` under a sub-path. Assets wait for `gate`; one named `breaks` stops midway."""

    def __init__(self, files, folder="/course/bayes/", moodle=False, cookie=None, link=None):
        super().__init__(("127.0.0.1", 0), Handler)
        self.files, self.folder, self.moodle, self.cookie = dict(files), folder, moodle, cookie
        self.requests, self.zipped, self.breaks, self.gate = [], {}, "", threading.Event()
        self.policy = ""
        self.link = link or (lambda body: [body])
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.url = self.origin + quote(folder)
        self.gate.set()
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def handle_error(self, request, address):
        pass  # a browser that closes mid-download is no fault

    def __exit__(self, *error):
        self.gate.set()
        self.shutdown()
        self.server_close()
