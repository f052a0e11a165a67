"""The page's own console messages and failed requests, without those that the fence caused."""

from collections.abc import Callable, Collection, Sequence

from uxgrill.collect.page.traffic import requests_of
from uxgrill_core.driver import ConsoleMessage, Logging, Observable, Request, RequestKind, RequestState
from uxgrill_core.evidence.records.bundle import Console, ConsoleEntry, FailedRequest, Network

_TEXT_LENGTH = 500
_MOST_REQUESTS = 200


class BrowserLog:
    def __init__(self, session: Observable) -> None:
        self._session = session
        self._is_own: dict[ConsoleMessage, bool] = {}
        self._requests_seen = 0
        self._fenced_requests: set[int] = set()
        self._stops_seen = 0

    def catch_up(self, stopped: Sequence[RequestKind] | None) -> None:
        """A page whose request was stopped is apt to complain, so what it said meanwhile is left out."""
        stops = self._stops_seen if stopped is None else stopped.count(RequestKind.DATA)
        was_hindered, self._stops_seen = stops > self._stops_seen, stops
        for message in self._session.console() if isinstance(self._session, Logging) else ():
            self._is_own.setdefault(message, not was_hindered)
        earlier, self._requests_seen = self._requests_seen, len(requests_of(self._session))
        if was_hindered:
            self._fenced_requests.update(range(earlier, self._requests_seen))

    def _is_reported(self) -> bool:
        """Whether the driver reports requests. One that does has reported at least the page's own."""
        return bool(requests_of(self._session))

    def console(self, hide: Callable[[str], str]) -> Console | None:
        if not (isinstance(self._session, Logging) and self._is_reported()):
            return None
        entries = dict.fromkeys(
            ConsoleEntry(
                message.level, hide(message.text)[:_TEXT_LENGTH], hide(message.source)[-_TEXT_LENGTH:]
            )
            for message, is_own in self._is_own.items()
            if is_own
        )
        return Console(*(tuple(e for e in entries if e.type == level) for level in ("error", "warning")))

    def network(self, hide: Callable[[str], str], image_addresses: Collection[str]) -> Network | None:
        if not self._is_reported():
            return None
        failed = dict.fromkeys(
            FailedRequest(hide(request.url)[:_TEXT_LENGTH], request.status or 0, request.resource_type)
            for index, request in enumerate(requests_of(self._session)[: self._requests_seen])
            if self._has_failed(index, request)
            and (request.url in image_addresses or not request.url.endswith("/favicon.ico"))
        )
        return Network(tuple(failed)[:_MOST_REQUESTS])

    def _has_failed(self, index: int, request: Request) -> bool:
        if request.status:
            return request.status >= 400
        was_refused = request.state is RequestState.BLOCKED and index not in self._fenced_requests
        return was_refused or request.state is RequestState.DROPPED
