"""A page's console messages and failed requests, without those caused by uxgrill's blocking of requests."""

from collections.abc import Callable, Collection, Sequence

from uxgrill.collect.page.traffic import requests_of
from uxgrill_core.driver import ConsoleMessage, Logging, Observable, Request, RequestKind, RequestState
from uxgrill_core.evidence.records.bundle import Console, ConsoleEntry, FailedRequest, Network

_TEXT_LENGTH = 500
_MAX_REQUESTS = 200


class BrowserLog:
    """Collects a page's console messages and failed requests, except those that uxgrill itself caused.

    uxgrill blocks some requests while it uses a page (the fence), so the log is updated after each step.
    A driver that reports no request, not even the page's own, cannot report either kind of log.
    """

    def __init__(self, session: Observable) -> None:
        self._session = session
        self._is_own: dict[ConsoleMessage, bool] = {}
        self._requests_seen = 0
        self._fenced_requests: set[int] = set()
        self._blocks_seen = 0

    def update(self, blocked: Sequence[RequestKind] | None) -> None:
        """Records the console messages and requests that are new since the last call.

        `blocked` lists all requests that uxgrill has blocked so far, or is None if that is unknown. A page
        often logs an error when one is blocked, so the messages of such a step are left out.
        """
        blocks = self._blocks_seen if blocked is None else blocked.count(RequestKind.DATA)
        was_blocked, self._blocks_seen = blocks > self._blocks_seen, blocks
        for message in self._session.console() if isinstance(self._session, Logging) else ():
            self._is_own.setdefault(message, not was_blocked)
        earlier, self._requests_seen = self._requests_seen, len(requests_of(self._session))
        if was_blocked:
            self._fenced_requests.update(range(earlier, self._requests_seen))

    def console(self, hide: Callable[[str], str]) -> Console | None:
        """The distinct errors and warnings, redacted by `hide`. None if the driver does not report them."""
        if not (isinstance(self._session, Logging) and requests_of(self._session)):
            return None
        entries = dict.fromkeys(
            ConsoleEntry(each.level, hide(each.text)[:_TEXT_LENGTH], hide(each.source)[-_TEXT_LENGTH:])
            for each, is_own in self._is_own.items()
            if is_own
        )
        return Console(*(tuple(e for e in entries if e.type == level) for level in ("error", "warning")))

    def network(self, hide: Callable[[str], str], image_addresses: Collection[str]) -> Network | None:
        """The distinct failed requests, or None if unknown. A favicon counts only if the page shows it."""
        if not (requests := requests_of(self._session)):
            return None
        failed = dict.fromkeys(
            FailedRequest(hide(request.url)[:_TEXT_LENGTH], request.status or 0, request.resource_type)
            for index, request in enumerate(requests[: self._requests_seen])
            if self._has_failed(index, request)
            and (request.url in image_addresses or not request.url.endswith("/favicon.ico"))
        )
        return Network(tuple(failed)[:_MAX_REQUESTS])

    def _has_failed(self, index: int, request: Request) -> bool:
        """Whether a request got an error status or no response without uxgrill having blocked it."""
        if request.status:
            return request.status >= 400
        was_refused = request.state is RequestState.BLOCKED and index not in self._fenced_requests
        return was_refused or request.state is RequestState.DROPPED
