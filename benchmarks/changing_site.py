"""A folder of pages on loopback, each of which loads `gate_changes.js` and reports what that script did."""

import contextlib
import functools
import json
import threading
from collections.abc import Iterator
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

Reports = dict[str, dict[str, Any]]

_SCRIPT = Path(__file__).with_name("gate_changes.js")


class _Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def __init__(self, *arguments: Any, directory: str, reports: Reports) -> None:
        self._reports = reports
        super().__init__(*arguments, directory=directory)

    def do_GET(self) -> None:
        file = Path(self.translate_path(self.path))
        if file.name == _SCRIPT.name:
            self._answer(_SCRIPT.read_bytes(), "text/javascript")
        elif file.suffix == ".html" and file.is_file():
            tag = f'<script src="/{_SCRIPT.name}"></script>'.encode()
            self._answer(file.read_bytes().replace(b"</head>", tag + b"</head>", 1), "text/html")
        else:
            super().do_GET()

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self._reports[self.path.rpartition("/")[2]] = json.loads(body)
        self._answer(b"{}", "application/json")

    def _answer(self, body: bytes, content_type: str) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"{content_type}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        pass


@contextlib.contextmanager
def changing_site(folder: Path) -> Iterator[tuple[str, Reports]]:
    """Gives the origin, and a dictionary that fills with the pages' reports, by the id in their address."""
    reports: Reports = {}
    handler = functools.partial(_Handler, directory=str(folder), reports=reports)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.handle_error = lambda *_: None  # browsers drop their idle connections
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", reports
        finally:
            server.shutdown()
