"""Keeps what a browser reports as it happens: errors and requests. Events may come on any thread."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Mapping

from attrs import define

from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import ConsoleMessage, Request, RequestKind, RequestState
from uxgrill_core.schema import ErrorKind, PageError, PageErrors

_KEPT_ERRORS = 20
_KEPT_MESSAGES = 200
_MAX_DISTINCT_ERRORS = 1000
_MESSAGE_LENGTH = 10_000
_SMALL_BODY_BYTES = 16 * 1024

# Chromium's, Firefox's and WebKit's words for a server that is not there, or that hung up.
NO_ANSWER = re.compile(
    r"ERR_(CONNECTION_|EMPTY_RESPONSE|NAME_NOT_RESOLVED|ADDRESS_UNREACHABLE|INTERNET_DISCONNECTED|TIMED_OUT"
    r"|SOCKET_NOT_CONNECTED|CONTENT_LENGTH_MISMATCH|INCOMPLETE_CHUNKED|UNSAFE_PORT)"
    r"|NS_ERROR_(CONNECTION_REFUSED|NET_|UNKNOWN_HOST)|Could not connect|connection was lost"
)


@define
class _RequestRecord:
    """What is known of one request so far. `began` and `ended` are monotonic times."""

    url: str
    kind: RequestKind
    body: int
    began: float
    resource_type: str
    state: RequestState = RequestState.OPEN
    ended: float | None = None
    status: int | None = None
    cookies: tuple[str, ...] = ()
    is_html: bool = False

    def as_request(self, now: float) -> Request:
        age, idle = now - self.began, now - (self.ended or now)
        details = self.status, self.body, self.resource_type, self.cookies, self.is_html
        return Request(self.url, self.kind, self.state, age, idle, *details)


class PageEvents:
    """Records a page's errors, console messages and requests. A request's `key` is the driver's id for it.

    `reports_errors` is false until the driver has reported a document or an error. `has_left_traces` is
    true once a response has asked for client hints, which the browser goes on sending after a wipe.
    """

    def __init__(self) -> None:
        self.reports_errors = False
        self.clear()

    def clear(self) -> None:
        self.has_left_traces = False
        self._errors: Counter[tuple[PageError, str]] = Counter()
        self._messages: dict[str, dict[ConsoleMessage, None]] = {"error": {}, "warning": {}}
        self._requests: dict[Hashable, _RequestRecord] = {}

    def new_document(self) -> None:
        """Forget the errors so far, which belong to the page load that raised them."""
        self.reports_errors, self._errors = True, Counter()

    def error(self, kind: ErrorKind, text: str, source: str = "") -> None:
        """Record an error. `source` is the script's address and line."""
        is_bare = kind is ErrorKind.EXCEPTION and not text.startswith("Uncaught")
        self._keep_message("error", f"Uncaught {text}" if is_bare else text, source)
        is_full = len(self._errors) >= _MAX_DISTINCT_ERRORS
        self._errors[PageError(kind, "" if is_full else text[:_MESSAGE_LENGTH]), source] += 1
        self.reports_errors = True

    def errors(self, leaves_out: Callable[[str, str], bool] = lambda *_: False) -> PageErrors:
        """The current document's errors, without those whose text and source `leaves_out` accepts."""
        raised = list(self._errors.items())
        kept = [(error, times) for (error, source), times in raised if not leaves_out(error.text, source)]
        listed = [error for error, times in kept[:_KEPT_ERRORS] for _ in range(min(times, _KEPT_ERRORS))]
        return PageErrors(sum(times for _, times in kept), tuple(listed[:_KEPT_ERRORS]))

    def warning(self, text: str, source: str = "") -> None:
        self._keep_message("warning", text, source)

    def _keep_message(self, level: str, text: str, source: str) -> None:
        if len(kept := self._messages[level]) < _KEPT_MESSAGES:
            kept[ConsoleMessage(level, text[:_MESSAGE_LENGTH], source)] = None

    def console(self) -> tuple[ConsoleMessage, ...]:
        return tuple(message for kept in self._messages.values() for message in list(kept))

    def request_began(
        self, key: Hashable, url: str, kind: RequestKind, body: int = 0, resource_type: str = "other"
    ) -> None:
        self._requests[key] = _RequestRecord(url, kind, body, Deadline.now(), resource_type)

    def response_began(self, key: Hashable, status: int, headers: Mapping[str, str]) -> None:
        """Record a response's status. `headers` have names in lower case, and a line for each cookie."""
        if (entry := self._requests.get(key)) is None:
            return
        content_type, cookies = headers.get("content-type", ""), headers.get("set-cookie", "")
        entry.status, entry.is_html = status, content_type.startswith("text/html")
        self.has_left_traces |= "accept-ch" in headers
        entry.cookies += tuple(line.partition("=")[0].strip() for line in cookies.splitlines())
        if content_type.startswith("text/event-stream"):
            entry.kind = RequestKind.STREAM
        # Chromium reports no end for a body that the page never reads, and a small one comes at once.
        length = headers.get("content-length", "")
        is_small = status == 204 or (length.isdecimal() and int(length) <= _SMALL_BODY_BYTES)
        if entry.kind is RequestKind.DATA and is_small:
            self.request_ended(key)

    def request_ended(self, key: Hashable, failure: str | None = None) -> None:
        """Record the end of a request. `failure` is the reason why it failed, in the browser's own words."""
        if (entry := self._requests.get(key)) is None:
            return
        entry.ended = Deadline.now()
        if failure is None:
            entry.state = RequestState.ANSWERED
        elif re.search("abort|cancel", failure, re.IGNORECASE):
            entry.state = RequestState.CANCELLED
        else:
            entry.state = RequestState.DROPPED if NO_ANSWER.search(failure) else RequestState.BLOCKED

    def requests(self) -> tuple[Request, ...]:
        now = Deadline.now()
        return tuple(record.as_request(now) for record in list(self._requests.values()))

    def page_status(self) -> int | None:
        """The status of the latest request for the top document."""
        return next((r.status for r in reversed(self.requests()) if r.kind is RequestKind.PAGE), None)
