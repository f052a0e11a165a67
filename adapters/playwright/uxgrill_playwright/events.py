"""Feeds a page's events to `PageEvents`. The page may belong to either of Playwright's APIs."""

import re
from collections.abc import Callable
from typing import Any

from uxgrill.web import PageEvents
from uxgrill_core.driver import RequestKind
from uxgrill_core.schema import ErrorKind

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


def watch(page: Any, events: PageEvents) -> Callable[[], None]:
    """Starts to feed a page's errors and requests to `events`, and returns the function that stops it."""
    awaits_document, events.reports_errors = False, True

    def on_request(request: Any) -> None:
        nonlocal awaits_document
        kind = _KINDS.get(request.resource_type, RequestKind.OTHER)
        if kind is RequestKind.FRAME and request.frame is page.main_frame:
            kind, awaits_document = RequestKind.PAGE, True
        elif kind is RequestKind.CODE and _starts_a_worker(request.headers):
            kind = RequestKind.STREAM
        body = hash(request.post_data_buffer) if kind is RequestKind.DATA else 0
        events.request_began(request, request.url, kind, body, request.resource_type)

    def on_navigated(frame: Any) -> None:
        """Notes a new document. The event also fires for `pushState`, which keeps the old one."""
        nonlocal awaits_document
        if awaits_document and frame is page.main_frame:
            awaits_document = False
            events.new_document()

    listeners = {
        "console": lambda message: record_message(message, events),
        "pageerror": lambda error: record_exception(error, events),
        "request": on_request,
        "framenavigated": on_navigated,
        "response": lambda reply: events.response_began(reply.request, reply.status, reply.headers),
        "requestfinished": lambda request: events.request_ended(request),
        "requestfailed": lambda request: events.request_ended(request, request.failure),
    }
    for event, listener in listeners.items():
        page.on(event, listener)

    def stop() -> None:
        for event, listener in listeners.items():
            page.remove_listener(event, listener)

    return stop


def _starts_a_worker(headers: dict[str, str]) -> bool:
    """Whether a script request loads a worker, in which case only the worker learns of its end.

    Chromium reports such a request with no header but `accept`.
    """
    return headers.keys() == {"accept"} or "worker" in headers.get("sec-fetch-dest", "")


def record_message(message: Any, events: PageEvents) -> None:
    """Records a console error or warning that a script of the page has logged."""
    # The browser logs failed resources at this level too, but only a script's call has arguments.
    if message.type not in ("error", "warning") or not message.args:
        return
    place = message.location
    source = f"{place['url']}:{place['lineNumber'] + 1}" if place.get("url") else ""
    if message.type == "error":
        events.error(ErrorKind.CONSOLE, message.text, source)
    else:
        events.warning(message.text, source)


def record_exception(error: Any, events: PageEvents) -> None:
    """Records an uncaught exception, with the script and line at the top of its stack."""
    frame = re.search(r"(https?://\S+:\d+):\d+\)?$", error.stack or "", re.MULTILINE)
    text = ": ".join(filter(None, (error.name, error.message)))
    events.error(ErrorKind.EXCEPTION, text, frame[1] if frame else "")
