"""Serves a built site on loopback, as a static host would."""

import contextlib
import mimetypes
import shutil
import threading
from collections.abc import Iterator
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from uxgrill.support.paths import lies_within

_POLL_SECONDS = 0.05
# Not the system's own table, which on Windows may call a script plain text.
_TYPES = mimetypes.MimeTypes()


@contextlib.contextmanager
def serving_folder(folder: Path, base_path: str, *, single_page: bool) -> Iterator[str]:
    """Gives the URL of the folder's top. With `single_page`, its index answers for every missing page."""
    with _Server(folder, base_path, single_page) as server:
        threading.Thread(target=server.serve_forever, args=(_POLL_SECONDS,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{base_path}"
        finally:
            server.shutdown()


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, folder: Path, base_path: str, single_page: bool) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self._folder = folder
        self._base_path = unquote(base_path)
        self.single_page = single_page

    def file(self, name: str) -> Path | None:
        """Nothing outside the folder, and nothing that holds a repository or secrets."""
        path = self._folder / name
        is_private = any(part == ".git" or part.startswith(".env") for part in Path(name).parts)
        with contextlib.suppress(OSError):
            if not is_private and lies_within(self._folder, path) and path.is_file():
                return path
        return None

    def name_of(self, path: str) -> str | None:
        is_inside = (path + "/").startswith(self._base_path)
        return path[len(self._base_path) :] if is_inside else None

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A browser that closes a page hangs up mid-request, which is no error."""


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        site, (path, mark, query) = self.server, self.path.partition("?")
        name = site.name_of(unquote(path, errors="surrogateescape"))
        if name is not None:
            indexes = [str(Path(name, index)) for index in ("index.html", "index.htm")]
            names = indexes if path.endswith("/") else [name, name + ".html"]
            if file := next(filter(None, map(site.file, names)), None):
                return self._send(HTTPStatus.OK, file)
            if any(map(site.file, indexes)):
                return self._send(HTTPStatus.MOVED_PERMANENTLY, None, f"{path}/{mark}{query}")
        if "text/html" not in self.headers.get("Accept", ""):
            return self._send(HTTPStatus.NOT_FOUND, None)
        if site.single_page and name is not None:
            return self._send(HTTPStatus.OK, site.file("index.html"))
        return self._send(HTTPStatus.NOT_FOUND, site.file("404.html"))

    do_HEAD = do_GET  # noqa: N815 (the base class's name)

    def _send(self, status: HTTPStatus, file: Path | None, location: str | None = None) -> None:
        self.send_response(status)
        self.send_header("Content-Length", str(file.stat().st_size if file else 0))
        if location:
            self.send_header("Location", location)
        if file and (kind := _TYPES.guess_type(file.name)[0]):
            self.send_header("Content-Type", kind)
        self.end_headers()
        if file and self.command == "GET":
            with file.open("rb") as content:
                shutil.copyfileobj(content, self.wfile)

    def log_message(self, format: str, *args: Any) -> None:  # noqa: A002 (the base class's name)
        pass
