"""Web servers on loopback, above all one that serves a built site as a static host would."""

import contextlib
import io
import mimetypes
import os
import re
import shutil
import threading
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, BinaryIO, Self
from urllib.parse import unquote

from uxgrill.support.paths import is_within

_POLL_SECONDS = 0.05
# Not the system's own table, which on Windows may call a script plain text.
_TYPES = mimetypes.MimeTypes()
_DECLARED_CHARSET = re.compile(rb"<meta\s[^>]*charset\s*=|^@charset", re.IGNORECASE)
_HOST_IN_BASE = re.compile(rb"""(<base\s[^>]*?href=["']?)(?:https?:)?//[^/"'\s>]+/?""", re.IGNORECASE)


class LoopbackServer(ThreadingHTTPServer):
    """A web server on a free port of this machine, which serves from a thread during a `with` block."""

    request_queue_size = 128

    def __init__(self, handler: type[BaseHTTPRequestHandler]) -> None:
        super().__init__(("127.0.0.1", 0), handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=(_POLL_SECONDS,), daemon=True).start()
        return self

    def __exit__(self, *error: object) -> None:
        self.shutdown()
        self.server_close()

    def handle_error(self, request: Any, client_address: Any) -> None:
        """Ignores errors: a browser that closes a page hangs up in the middle of a request."""


class QuietHandler(BaseHTTPRequestHandler):
    """A request handler that does not log to stderr."""

    def log_message(self, *_: Any, **__: Any) -> None:
        pass


class FolderServer(LoopbackServer):
    """Serves a folder's files under `base_path`. With `single_page`, its index answers for missing pages."""

    def __init__(self, folder: Path, base_path: str, *, single_page: bool) -> None:
        super().__init__(_Handler)
        self.folder = folder.resolve()
        self.base_path = base_path
        self.single_page = single_page

    def file(self, name: str) -> Path | None:
        """Returns the file of this name, unless it is a dotfile or it, or its link, leads outside."""
        path = self.folder / name
        with contextlib.suppress(OSError):
            if is_within(self.folder, path) and path.is_file():
                parts = (*Path(name).parts, *path.resolve().relative_to(self.folder).parts)
                return None if any(part[0] == "." and part != ".well-known" for part in parts) else path
        return None


class _Handler(QuietHandler):
    """Answers a request as a static host does: with a file, an index, a redirect or the 404 page."""

    server: FolderServer
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        site, (path, mark, query) = self.server, self.path.partition("?")
        wanted, base_path = unquote(path, errors="surrogateescape"), unquote(site.base_path)
        name = wanted[len(base_path) :] if (wanted + "/").startswith(base_path) else None
        if name is not None:
            indexes = [str(Path(name, index)) for index in ("index.html", "index.htm")]
            names = indexes if path.endswith("/") else [name, name + ".html"]
            if file := next(filter(None, map(site.file, names)), None):
                return self._send(HTTPStatus.OK, file)
            if any(map(site.file, indexes)):
                return self._send(HTTPStatus.MOVED_PERMANENTLY, None, f"{path}/{mark}{query}")
        if "text/html" not in self.headers.get("Accept", ""):
            return self._send(HTTPStatus.NOT_FOUND, None)
        if name is None and "Referer" not in self.headers:  # a route; a page's link would be broken on a host
            return self._send(HTTPStatus.FOUND, None, site.base_path + self.path[1:])
        # A page that is there and is refused must not pass as the index.
        if site.single_page and name is not None and not os.path.isfile(site.folder / name):  # noqa: PTH113
            return self._send(HTTPStatus.OK, site.file("index.html"))
        return self._send(HTTPStatus.NOT_FOUND, site.file("404.html"))

    do_HEAD = do_GET  # noqa: N815 (the base class's name)

    def _send(self, status: HTTPStatus, file: Path | None, location: str | None = None) -> None:
        kind = _TYPES.guess_type(file.name)[0] if file else None
        with file.open("rb") if file else io.BytesIO() as stored:
            content: BinaryIO = stored
            if kind and kind.startswith(("text/", "application/javascript")):
                text = stored.read()
                kind += "; charset=utf-8" * _is_undeclared_utf8(text)
                # The site stands in for the public host that its <base> names.
                content = io.BytesIO(_HOST_IN_BASE.sub(rb"\1/", text, count=1) if "html" in kind else text)
            self.send_response(status)
            self.send_header("Content-Length", str(content.seek(0, io.SEEK_END)))
            for name, value in (("Location", location), ("Content-Type", kind)):
                if value:
                    self.send_header(name, value)
            self.end_headers()
            if self.command == "GET":
                content.seek(0)
                shutil.copyfileobj(content, self.wfile)


def _is_undeclared_utf8(text: bytes) -> bool:
    """Whether a file is valid UTF-8 and names no charset, which one in the header would overrule."""
    return not _DECLARED_CHARSET.search(text[:4096]) and text.decode(errors="ignore").encode() == text
