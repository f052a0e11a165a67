"""A loopback web server that a test fills with pages."""

import contextlib
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self
from urllib.parse import urlsplit

STYLE = """
body { margin: 16px; font: 16px/1.2 sans-serif; color: #111; background: #fff }
button, input, select { box-sizing: border-box; min-width: 48px; min-height: 48px; margin: 12px }
.tiny { min-width: 0; min-height: 0; width: 18px; height: 18px; padding: 0 }
"""
TINY = '<button id="tiny" class="tiny" aria-label="Close"></button>'


def page(body: str, title: str = "Test") -> str:
    """Wraps `body` in an HTML page that adds no findings of its own."""
    return (
        '<!doctype html><html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{title}</title><style>{STYLE}</style></head><body><main>{body}</main></body></html>"
    )


@dataclass
class Reply:
    """An HTTP response of a test site. `hang` never ends the body, and `drop` hangs up without answering."""

    body: str | bytes = ""
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)
    delay: float = 0
    hang: bool = False
    drop: bool = False


def redirect(location: str, **headers: str) -> Reply:
    return Reply(status=302, headers={"Location": location, **headers})


@dataclass
class ReceivedRequest:
    method: str
    target: str
    headers: dict[str, str]
    body: str


Answer = str | Reply | Callable[[ReceivedRequest], str | Reply]


class Site(ThreadingHTTPServer):
    """A loopback web server for tests, which records its requests.

    `site[path]` takes a page's body, a `Reply`, or a function from the request to either.
    """

    request_queue_size = 128

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.pages: dict[str, Answer] = {}
        self.requests: list[ReceivedRequest] = []
        self.closing = threading.Event()

    def __setitem__(self, path: str, answer: Answer) -> None:
        self.pages[path] = answer

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()

    def stop(self) -> None:
        self.closing.set()
        self.shutdown()
        self.socket.close()


class _Handler(BaseHTTPRequestHandler):
    """Records a request, and answers it from the site's pages."""

    server: Site

    def do_GET(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode(errors="replace")
        received = {name.lower(): value for name, value in self.headers.items()}
        request = ReceivedRequest(self.command, self.path, received, body)
        self.server.requests.append(request)
        answer = self.server.pages.get(urlsplit(self.path).path, Reply("Not found", 404))
        answer = answer(request) if callable(answer) else answer
        reply = answer if isinstance(answer, Reply) else Reply(page(answer))
        self.server.closing.wait(reply.delay)
        if reply.drop:
            return
        data = reply.body.encode() if isinstance(reply.body, str) else reply.body
        headers = {"Content-Type": "text/html; charset=utf-8", "Cache-Control": "no-store"}
        headers |= {} if reply.hang else {"Content-Length": str(len(data))}
        with contextlib.suppress(ConnectionError):
            self.send_response(reply.status)
            for name, value in (headers | reply.headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(data)
        if reply.hang:
            self.server.closing.wait()

    do_POST = do_PUT = do_PATCH = do_GET  # noqa: N815

    def log_message(self, *args: Any) -> None:
        pass
