"""Reads from a page's requests whether it is ready and whole, and holds back those that write."""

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
PATIENCE_SECONDS = 3.0

_POLLING_FROM = 3
_CACHE_BUSTER = re.compile(r"\d{10,}|0\.\d{6,}")
_REFUSALS = (401, 403, 404)
# React and Vue catch what a component throws, and only log it.
_THROWN = re.compile(r"^Uncaught |\b(Type|Reference|Range|Syntax)Error\b|Error: .*\n +at |an Error object")
_BUILDS_THE_PAGE = (RequestKind.PAGE, RequestKind.CODE, RequestKind.DATA)
_PARTS_OF_A_PAGE = (RequestKind.CODE, RequestKind.DATA, RequestKind.FRAME)


def requests_of(session: Observable) -> tuple[Request, ...]:
    """Every request of a session so far. There are none if its driver does not see them."""
    return session.requests() if isinstance(session, Networked) else ()


class Traffic:
    """The requests of a session from this moment on. Without `Networked` it sees none."""

    def __init__(self, session: Observable, *, including_earlier: bool = False) -> None:
        self._session = session
        self._earlier = 0 if including_earlier else len(requests_of(self._session))

    def _since_start(self) -> tuple[Request, ...]:
        return requests_of(self._session)[self._earlier :]

    def _awaited(self) -> Iterator[Request]:
        """Leaves out streams, polling, and what belonged to a document that has since been replaced."""
        requests = self._since_start()
        pages = [index for index, request in enumerate(requests) if _replaced_the_document(request)]
        seen: Counter[tuple[str, int]] = Counter()
        for request in requests[pages[-1] if pages else 0 :]:
            key = _CACHE_BUSTER.sub("", request.url), request.body
            seen[key] += 1
            if request.kind is not RequestKind.STREAM and seen[key] < _POLLING_FROM:
                yield request

    def quiet_for(self) -> float:
        """The seconds since a request that is worth waiting for was last open."""
        return min(
            (
                max(request.age - PATIENCE_SECONDS, 0) if request.state is RequestState.OPEN else request.idle
                for request in self._awaited()
            ),
            default=float("inf"),
        )

    def still_loading(self, kinds: tuple[RequestKind, ...] = _BUILDS_THE_PAGE) -> str | None:
        """An open request without which the page may be an empty shell."""
        waiting = (r for r in self._awaited() if r.state is RequestState.OPEN and r.kind in kinds)
        return next((_label(request) for request in waiting), None)

    def unanswered(self) -> tuple[str, ...]:
        """The requests for data that have had no answer at all. One that has begun to answer is a stream."""
        waiting = (r for r in self._awaited() if r.state is RequestState.OPEN and r.status is None)
        return tuple(sorted({_label(request) for request in waiting if request.kind is RequestKind.DATA}))

    def has_scripts(self) -> bool:
        return any(request.resource_type == "script" for request in self._awaited())

    def failed_code(self, page_url: str, known: Container[str] = ()) -> str | None:
        """A script or a style sheet of the app's own that did not come, apart from the `known` failures."""
        origin = urls.origin_of(page_url)
        own = (r for r in self._lost_content(RequestKind.CODE, known) if urls.origin_of(r.url) == origin)
        return next(map(_label, own), None)

    def failed_data(self, known: Container[str], *, refusals: bool) -> str | None:
        """Without `refusals`, a 401, 403 or 404 is none: so a page asks who is signed in, or what exists."""
        failed = (
            r for r in self._lost_content(RequestKind.DATA, known) if refusals or r.status not in _REFUSALS
        )
        return next(map(_label, failed), None)

    def _lost_content(self, kind: RequestKind, known: Container[str]) -> Iterator[Request]:
        failed = (r for r in self._awaited() if r.kind is kind and _has_failed(r))
        news = (request for request in failed if _failure(request) not in known)
        return (request for request in news if not REPORTING.search(request.url.partition("?")[0]))

    def failures(self) -> tuple[str, ...]:
        failed = (r for r in self._awaited() if r.kind in _PARTS_OF_A_PAGE and _has_failed(r))
        return tuple(sorted({_failure(request) for request in failed}))

    def own_failures(self, page_url: str) -> tuple[str, ...]:
        """For `Conditions.failures`. An error is named by a digest, since a baseline keeps no error texts."""

        def is_own(url: str) -> bool:
            return urls.is_same_site(url or page_url, page_url) and not TRACKING.search(url.partition("?")[0])

        requests = [r for r in self._awaited() if r.kind in _PARTS_OF_A_PAGE and is_own(r.url)]
        messages = self._session.console() if isinstance(self._session, Logging) else ()
        thrown = (
            m.text for m in messages if m.level == "error" and _THROWN.search(m.text) and is_own(m.source)
        )
        failures = {
            *(_failure(r) for r in requests if _has_failed(r)),
            *(f"{_label(r)} got a page for an answer" for r in requests if _got_a_page(r)),
            *(
                f"{_label(r)} was still open"
                for r in requests
                if r.state is RequestState.OPEN and not r.status
            ),
            *(f"a script threw an error ({digest(normalise_error(text))})" for text in thrown),
        }
        return tuple(sorted(failures, reverse=True))

    def style_sheets(self) -> tuple[int, int]:
        """How many loaded, and how many did not."""
        sheets = {
            r.url: _has_failed(r) or _got_a_page(r)
            for r in self._awaited()
            if r.resource_type == "stylesheet"
        }
        return len(sheets) - sum(sheets.values()), sum(sheets.values())

    def dropped(self, origin: str, kinds: tuple[RequestKind, ...] = _BUILDS_THE_PAGE) -> str | None:
        """A request of these kinds on which the app itself hung up."""
        lost = (r for r in self._since_start() if r.state is RequestState.DROPPED and r.kind in kinds)
        return next((_label(request) for request in lost if urls.origin_of(request.url) == origin), None)

    def server_error(self, origin: str) -> str | None:
        """The app's first page with an error status, or first answer of 500 and above to a script."""
        lowest = {RequestKind.PAGE: 400, RequestKind.CODE: 400, RequestKind.DATA: 500}
        for request in self._since_start():
            is_error = request.kind in lowest and (request.status or 0) >= lowest[request.kind]
            if is_error and urls.origin_of(request.url) == origin:
                return f"{_label(request)} got HTTP {request.status}"
        return None

    def page_status(self) -> int | None:
        """The status of the latest document, since scripts redirect too."""
        return next((r.status for r in reversed(self._since_start()) if _replaced_the_document(r)), None)


def _replaced_the_document(request: Request) -> bool:
    is_error = (request.status or 0) >= 400
    was_given_up = request.state is RequestState.CANCELLED and not is_error
    return request.kind is RequestKind.PAGE and request.status is not None and not was_given_up


def _has_failed(request: Request) -> bool:
    return request.state in (RequestState.DROPPED, RequestState.BLOCKED) or (request.status or 0) >= 400


def _got_a_page(request: Request) -> bool:
    """Many hosts answer a missing file with the app's own page, and status 200."""
    return request.is_html and request.status == 200 and request.kind is not RequestKind.FRAME


def _failure(request: Request) -> str:
    """How `Conditions` names a failed request. Baselines store this, so its wording must not change."""
    return f"{_label(request)} failed"


def _label(request: Request) -> str:
    """The path alone, without ids and hashes, so that it is the same from run to run."""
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
