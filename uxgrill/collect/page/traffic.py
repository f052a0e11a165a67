"""Reads from a page's requests whether it is ready and whole, and holds back those that write."""

import math
import re
from collections import Counter
from collections.abc import Container, Iterator

from uxgrill.collect.failures import reading_or_gap
from uxgrill.support import urls
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import Logging, Networked, Observable, Request, RequestKind, RequestState, probes
from uxgrill_core.driver.probes import FenceReport, HeldWrite
from uxgrill_core.measures.console_errors import normalise_error
from uxgrill_core.measures.page.wording import REPORTING, TRACKING
from uxgrill_core.schema.page_tree import digest

# An older request is taken for one that may never end, such as a long poll.
LONG_POLL_SECONDS = 3.0

_REPEATS_OF_A_POLL = 3
_CACHE_BUSTER = re.compile(r"\d{10,}|0\.\d{6,}")
_REFUSAL_STATUSES = (401, 403, 404)
# React and Vue catch what a component throws, and only log it.
_THROWN = re.compile(r"^Uncaught |\b(Type|Reference|Range|Syntax)Error\b|Error: .*\n +at |an Error object")
_BUILDS_THE_PAGE = (RequestKind.PAGE, RequestKind.CODE, RequestKind.DATA)
_PARTS_OF_A_PAGE = (RequestKind.CODE, RequestKind.DATA, RequestKind.FRAME)


def requests_of(session: Observable) -> tuple[Request, ...]:
    """Every request of a session so far. There are none if its driver does not see them."""
    return session.requests() if isinstance(session, Networked) else ()


class Traffic:
    """Answers questions about a session's requests from now on. Without `Networked` it sees none.

    Requests are named by `_label`, for use in messages and in `Conditions`.
    """

    def __init__(self, session: Observable, *, including_earlier: bool = False) -> None:
        self._session = session
        self._earlier = 0 if including_earlier else len(requests_of(self._session))

    def _since_start(self) -> tuple[Request, ...]:
        return requests_of(self._session)[self._earlier :]

    def _awaited(self, *kinds: RequestKind) -> Iterator[Request]:
        """The current document's requests of these kinds, or of all, apart from streams and polling."""
        requests = self._since_start()
        pages = [index for index, request in enumerate(requests) if _replaced_the_document(request)]
        seen: Counter[tuple[str, int]] = Counter()
        for request in requests[pages[-1] if pages else 0 :]:
            key = _CACHE_BUSTER.sub("", request.url), request.body
            seen[key] += 1
            is_endless = request.kind is RequestKind.STREAM or seen[key] >= _REPEATS_OF_A_POLL
            if not is_endless and (not kinds or request.kind in kinds):
                yield request

    def quiet_for(self) -> float:
        """The seconds since a request that is worth waiting for was last open."""
        seconds = (
            max(request.age - LONG_POLL_SECONDS, 0) if request.state is RequestState.OPEN else request.idle
            for request in self._awaited()
        )
        return min(seconds, default=math.inf)

    def still_loading(self, kinds: tuple[RequestKind, ...] = _BUILDS_THE_PAGE) -> str | None:
        """The first open request without which the page may be an empty shell."""
        return _first(r for r in self._awaited(*kinds) if r.state is RequestState.OPEN)

    def unanswered(self) -> list[str]:
        """The requests for data that have had no answer at all. One that has begun to answer is a stream."""
        waiting = (r for r in self._awaited(RequestKind.DATA) if r.state is RequestState.OPEN)
        return sorted({_label(request) for request in waiting if request.status is None})

    def has_scripts(self) -> bool:
        return any(request.resource_type == "script" for request in self._awaited())

    def failed_code(self, page_url: str, known: Container[str] = ()) -> str | None:
        """The first script or style sheet of the app's own that failed, apart from the `known` failures."""
        origin = urls.origin_of(page_url)
        failed = self._new_failures(RequestKind.CODE, known)
        return _first(request for request in failed if urls.origin_of(request.url) == origin)

    def failed_data(self, known: Container[str], *, refusals: bool) -> str | None:
        """The first request for data that failed, apart from the `known` failures.

        A 401, 403 or 404 counts only with `refusals`, as pages provoke those to ask who is signed in.
        """
        failed = self._new_failures(RequestKind.DATA, known)
        return _first(r for r in failed if refusals or r.status not in _REFUSAL_STATUSES)

    def _new_failures(self, kind: RequestKind, known: Container[str]) -> Iterator[Request]:
        failed = (r for r in self._awaited(kind) if _has_failed(r) and _failure(r) not in known)
        return (request for request in failed if not REPORTING.search(request.url.partition("?")[0]))

    def failed_requests(self) -> list[str]:
        """The failed requests that may have hidden a part of the page, whoever serves them."""
        return sorted({_failure(r) for r in self._awaited(*_PARTS_OF_A_PAGE) if _has_failed(r)})

    def own_failures(self, page_url: str) -> list[str]:
        """What went wrong with the app's own requests and scripts, for `Conditions.failures`.

        An error is named by a digest, since a baseline keeps no error texts.
        """

        def is_own(url: str) -> bool:
            return urls.is_same_site(url or page_url, page_url) and not TRACKING.search(url.partition("?")[0])

        requests = [r for r in self._awaited(*_PARTS_OF_A_PAGE) if is_own(r.url)]
        still_open = (r for r in requests if r.state is RequestState.OPEN)
        messages = self._session.console() if isinstance(self._session, Logging) else ()
        errors = (m.text for m in messages if m.level == "error" and is_own(m.source))
        failures = {
            *(_failure(r) for r in requests if _has_failed(r)),
            *(f"{_label(r)} got a page for an answer" for r in requests if _got_a_page(r)),
            *(f"{_label(r)} was still open" for r in still_open if not r.status),
            *(f"a script threw an error ({digest(normalise_error(e))})" for e in errors if _THROWN.search(e)),
        }
        return sorted(failures, reverse=True)

    def style_sheets(self) -> tuple[int, int]:
        """How many style sheets loaded, and how many did not."""
        sheets = (request for request in self._awaited() if request.resource_type == "stylesheet")
        is_lost = list({sheet.url: _has_failed(sheet) or _got_a_page(sheet) for sheet in sheets}.values())
        return is_lost.count(False), is_lost.count(True)

    def dropped(self, origin: str, kinds: tuple[RequestKind, ...] = _BUILDS_THE_PAGE) -> str | None:
        """The first request of these kinds on which the app itself hung up."""
        lost = (r for r in self._since_start() if r.state is RequestState.DROPPED and r.kind in kinds)
        return _first(request for request in lost if urls.origin_of(request.url) == origin)

    def server_error(self, origin: str) -> str | None:
        """The app's first page or script with an error status, or its first data with one of 500 or more."""
        lowest = {RequestKind.PAGE: 400, RequestKind.CODE: 400, RequestKind.DATA: 500}
        for request in self._since_start():
            is_error = (request.status or 0) >= lowest.get(request.kind, math.inf)
            if is_error and urls.origin_of(request.url) == origin:
                return f"{_label(request)} got HTTP {request.status}"
        return None

    def page_status(self) -> int | None:
        """The status of the latest document, since scripts redirect too."""
        return next((r.status for r in reversed(self._since_start()) if _replaced_the_document(r)), None)


def _first(requests: Iterator[Request]) -> str | None:
    return next(map(_label, requests), None)


def _replaced_the_document(request: Request) -> bool:
    is_error = (request.status or 0) >= 400
    was_given_up = request.state is RequestState.CANCELLED and not is_error
    return request.kind is RequestKind.PAGE and request.status is not None and not was_given_up


def _has_failed(request: Request) -> bool:
    return request.state in (RequestState.DROPPED, RequestState.BLOCKED) or (request.status or 0) >= 400


def _got_a_page(request: Request) -> bool:
    """Whether a request for a file got HTML, as many hosts answer a missing one with the app's own page."""
    return request.is_html and request.status == 200 and request.kind is not RequestKind.FRAME


def _failure(request: Request) -> str:
    """How `Conditions` names a failed request. Baselines store this, so its wording must not change."""
    return f"{_label(request)} failed"


def _label(request: Request) -> str:
    """Names a request by its path, without ids and hashes, so that it is the same from run to run."""
    path = re.sub(r"^[a-z]+://[^/]*|[?#].*", "", request.url)[:200]
    return "the request for " + re.sub(r"[A-Za-z0-9]*\d[A-Za-z0-9]*", "*", path)


def hold_writes(session: Observable, deadline: Deadline) -> bool:
    """Lets the page only read until it is left, and says whether that could be done."""
    report = reading_or_gap(lambda: session.eval(probes.HOLD_WRITES, timeout=deadline.left))
    return isinstance(report, FenceReport)


def awaited_writes(session: Observable, deadline: Deadline) -> list[HeldWrite]:
    """Lists the blocked write requests whose responses the page may need. Tracking is left out."""
    report = reading_or_gap(lambda: session.eval(probes.FENCE_REPORT, timeout=deadline.left))
    held = report.held if isinstance(report, FenceReport) else ()
    return [one for one in held if not TRACKING.search(one.address)]
