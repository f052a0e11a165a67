"""Feeds the BiDi events of some tabs, and of their frames, to `PageEvents`."""

from typing import Any

from uxgrill.web import PageEvents
from uxgrill_core.driver import RequestKind
from uxgrill_core.schema import ErrorKind

EVENTS = [
    "browsingContext.contextCreated",
    "browsingContext.navigationCommitted",
    "log.entryAdded",
    "network.beforeRequestSent",
    "network.fetchError",
    "network.responseCompleted",
    "network.responseStarted",
]

_KINDS = {
    "document": RequestKind.FRAME,
    "iframe": RequestKind.FRAME,
    "frame": RequestKind.FRAME,
    "script": RequestKind.CODE,
    "style": RequestKind.CODE,
    "audio": RequestKind.STREAM,
    "video": RequestKind.STREAM,
}
# By a request's destination or initiator, as Chromium and Playwright name them.
_RESOURCE_TYPES = {
    **{name: name for name in ("document", "script", "image", "font", "manifest", "fetch")},
    **dict.fromkeys(("iframe", "frame"), "document"),
    **dict.fromkeys(("audio", "video"), "media"),
    "style": "stylesheet",
    "track": "texttrack",
    "xmlhttprequest": "xhr",
}


def resource_type(request: dict[str, Any]) -> str:
    """Returns a BiDi request's resource type, as Chromium and Playwright name it."""
    named = request.get("destination") or request.get("initiatorType") or ""
    return _RESOURCE_TYPES.get(named) or str(request.get("goog:resourceType", "other")).lower()


def headers_of(message: dict[str, Any]) -> dict[str, str]:
    """Returns the headers of a BiDi message by lower-case name, with a line for each cookie that is set."""
    pairs = [(header["name"].lower(), header["value"]["value"]) for header in message["headers"]]
    cookies = "\n".join(value for name, value in pairs if name == "set-cookie")
    return dict(pairs) | ({"set-cookie": cookies} if cookies else {})


class EventWatcher:
    """Feeds the BiDi events of its `tabs` and their `frames` to `PageEvents`.

    A log entry from before `since`, in milliseconds, is dropped.
    """

    def __init__(self, events: PageEvents) -> None:
        self._events, events.reports_errors = events, True
        self.tabs: list[str] = []
        self.frames: set[str] = set()
        self.since = 0.0

    def covers(self, context: str | None) -> bool:
        """Whether a browsing context is one of the watched tabs or frames."""
        return context in self.tabs or context in self.frames

    def on_event(self, event: str, params: Any) -> None:
        if event == "browsingContext.contextCreated":
            if self.covers(params.get("parent")):
                self.frames.add(params["context"])
        elif event == "log.entryAdded":
            if self.covers(params["source"].get("context")) and params["timestamp"] >= self.since:
                self._on_log(params)
        elif event == "browsingContext.navigationCommitted":
            if params["context"] in self.tabs:
                self._events.new_document()
        elif event in EVENTS and self.covers(params.get("context")):
            self._on_network(event, params)

    def _on_log(self, entry: Any) -> None:
        """Records a log entry that is an uncaught exception, a console error or a warning."""
        text, frames = entry.get("text") or "", entry.get("stackTrace", {}).get("callFrames", [])
        source = f"{frames[0]['url']}:{frames[0]['lineNumber'] + 1}" if frames and frames[0]["url"] else ""
        if entry["type"] == "javascript" and entry["level"] == "error":
            self._events.error(ErrorKind.EXCEPTION, text, source)
        elif entry["type"] == "console" and entry["method"] == "error":
            # Chromium's BiDi gives such an object neither its name nor its message.
            has_error = any(argument.get("type") == "error" for argument in entry.get("args", ()))
            self._events.error(ErrorKind.CONSOLE, text + " (an Error object)" * has_error, source)
        elif entry["type"] == "console" and entry["method"] == "warn":
            self._events.warning(text, source)

    def _on_network(self, event: str, params: Any) -> None:
        """Records the start, the response or the end of an HTTP request."""
        request = params["request"]
        key = request["request"], params["redirectCount"]
        if not request["url"].startswith("http"):
            return
        if event == "network.beforeRequestSent":
            body = hash((request.get("bodySize"), request.get("goog:postData")))
            self._events.request_began(key, request["url"], self.kind(params), body, resource_type(request))
        elif event == "network.responseStarted":
            self._events.response_began(key, params["response"]["status"], headers_of(params["response"]))
        elif event == "network.responseCompleted":
            self._events.response_began(key, params["response"]["status"], headers_of(params["response"]))
            self._events.request_ended(key)
        elif params["errorText"] == "net::ERR_ABORTED" and self.kind(params) is RequestKind.CODE:
            # Chromium aborts a script or style sheet that has an error status, and may never tell the status.
            self._events.request_ended(key, "not usable")
        else:
            self._events.request_ended(key, params["errorText"])

    def kind(self, params: Any) -> RequestKind:
        """Returns the kind of a network event's request: a page, a frame, code, data and so on."""
        request = params["request"]
        if params["navigation"]:
            return RequestKind.PAGE if params["context"] in self.tabs else RequestKind.FRAME
        if request.get("initiatorType") in ("fetch", "xmlhttprequest") and not request.get("destination"):
            return RequestKind.DATA
        return _KINDS.get(request.get("destination"), RequestKind.OTHER)
