"""Keeps what a browser context reports as it happens: errors and requests."""

import re
import time

from attrs import define
from playwright.async_api import ConsoleMessage, Page, Response
from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Request as BrowserRequest

from uxgrill_core.driver import Request, RequestKind, RequestState
from uxgrill_core.schema import ErrorKind, PageError, PageErrors

_KEPT_ERRORS = 20
_SMALL_BODY_BYTES = 16 * 1024

_KINDS = {
    "document": RequestKind.FRAME,
    "script": RequestKind.CODE,
    "stylesheet": RequestKind.CODE,
    "fetch": RequestKind.DATA,
    "xhr": RequestKind.DATA,
    "eventsource": RequestKind.STREAM,
    "websocket": RequestKind.STREAM,
    "media": RequestKind.STREAM,
}

# Chromium's, Firefox's and WebKit's words for a server that is not there, or that hung up.
NO_ANSWER = re.compile(
    r"ERR_(CONNECTION_|EMPTY_RESPONSE|NAME_NOT_RESOLVED|ADDRESS_UNREACHABLE|INTERNET_DISCONNECTED|TIMED_OUT"
    r"|SOCKET_NOT_CONNECTED|CONTENT_LENGTH_MISMATCH|INCOMPLETE_CHUNKED|UNSAFE_PORT)"
    r"|NS_ERROR_(CONNECTION_REFUSED|NET_|UNKNOWN_HOST)|Could not connect|connection was lost"
)


class ErrorLog:
    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self.seen = PageErrors(0, ())

    def listen_to(self, page: Page) -> None:
        page.on("pageerror", self._on_exception)
        page.on("console", self._on_message)

    def _on_exception(self, error: PlaywrightError) -> None:
        self._add(ErrorKind.EXCEPTION, ": ".join(filter(None, (error.name, error.message))))

    def _on_message(self, message: ConsoleMessage) -> None:
        # The browser logs failed resources at this level too, but only a script's call has arguments.
        if message.type == "error" and message.args:
            self._add(ErrorKind.CONSOLE, message.text)

    def _add(self, kind: ErrorKind, text: str) -> None:
        self.seen = PageErrors(self.seen.count + 1, (*self.seen.errors, PageError(kind, text))[:_KEPT_ERRORS])


@define
class _Entry:
    url: str
    kind: RequestKind
    body: int
    began: float
    state: RequestState = RequestState.OPEN
    ended: float | None = None
    status: int | None = None


class RequestLog:
    def __init__(self) -> None:
        self._entries: dict[BrowserRequest, _Entry] = {}

    def listen_to(self, page: Page) -> None:
        page.on("request", lambda request: self._on_request(page, request))
        page.on("response", self._on_response)
        page.on("requestfinished", self._on_end)
        page.on("requestfailed", self._on_end)

    def snapshot(self) -> tuple[Request, ...]:
        now = time.monotonic()
        return tuple(
            Request(e.url, e.kind, e.state, now - e.began, now - (e.ended or now), e.status, e.body)
            for e in list(self._entries.values())
        )

    def _on_request(self, page: Page, request: BrowserRequest) -> None:
        kind = _KINDS.get(request.resource_type, RequestKind.OTHER)
        if kind is RequestKind.FRAME and request.frame is page.main_frame:
            kind = RequestKind.PAGE
        body = hash(request.post_data_buffer) if kind is RequestKind.DATA else 0
        self._entries[request] = _Entry(request.url, kind, body, time.monotonic())

    def _on_response(self, response: Response) -> None:
        if entry := self._entries.get(response.request):
            entry.status = response.status
            if response.headers.get("content-type", "").startswith("text/event-stream"):
                entry.kind = RequestKind.STREAM
            # Chromium reports no end for a body that the page never reads, and a small one comes at once.
            length = response.headers.get("content-length", "")
            is_small = response.status == 204 or (length.isdecimal() and int(length) <= _SMALL_BODY_BYTES)
            if entry.kind is RequestKind.DATA and is_small:
                entry.state, entry.ended = RequestState.ANSWERED, time.monotonic()

    def _on_end(self, request: BrowserRequest) -> None:
        if entry := self._entries.get(request):
            entry.ended = time.monotonic()
            if request.failure is None:
                entry.state = RequestState.ANSWERED
            elif re.search("abort|cancel", request.failure, re.IGNORECASE):
                entry.state = RequestState.CANCELLED
            else:
                entry.state = (
                    RequestState.DROPPED if NO_ANSWER.search(request.failure) else RequestState.BLOCKED
                )
