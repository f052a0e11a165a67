"""Finds the element that a step or a route's `ready` names."""

import contextlib
import re
from typing import Protocol

from attrs import evolve

from uxgrill.collect.page.settle import poll
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import Acting, DriverError, DriverTimeoutError, Observable, UnsupportedError, probes
from uxgrill_core.driver.probes import ShownFrame
from uxgrill_core.schema.steps import By, Query, Selector

_LAST_TRY_SECONDS = 2.0
# A frozen advertisement must not take up a whole step.
_FRAMES_SECONDS = 8.0
_ALWAYS_EXACT = (By.CSS, By.XPATH, By.TEST_ID)


class ActingPage(Observable, Acting, Protocol):
    """A session that can both read a page and act on its elements."""


class NoMatchError(DriverError):
    """The page has no such element, not even a hidden one."""


def frames_of(page: Observable, deadline: Deadline) -> list[ShownFrame]:
    """The page's visible frames, at any depth. There are none if the driver cannot enter frames."""
    try:
        return page.eval(probes.SHOWN_FRAMES, timeout=min(deadline.left, _FRAMES_SECONDS))
    except UnsupportedError:
        return []


def shown_text(page: Observable, deadline: Deadline) -> str:
    """The visible text of the top document, and then that of each frame."""
    top = page.eval(probes.VISIBLE_TEXT, timeout=deadline.left)
    return "\n".join([top, *(frame.text for frame in frames_of(page, deadline) if frame.text)])


def _queries_for(target: Selector | Query, *, exact: bool = False) -> list[Query]:
    """The queries that a selector may mean, in the order to try them. `exact` leaves out partial matches."""
    if isinstance(target, Query):
        return [evolve(target, exact=True) if exact and target.by not in _ALWAYS_EXACT else target]
    queries = (evolve(query, index=target.index) for query in _parse(target.source))
    return [query for query in queries if not exact or query.exact or query.by in _ALWAYS_EXACT]


def _parse(source: str) -> list[Query]:
    """The queries for a selector's text. One with no prefix is tried as CSS, as a name and as a text."""
    prefix, _, rest = source.partition("=")
    if prefix == "text":
        quoted = re.fullmatch(r"""(["'])(.*)\1""", rest, re.DOTALL)
        return [Query(By.TEXT, quoted[2], exact=True)] if quoted else _whole_then_part(rest, By.TEXT)
    if prefix in ("xpath", "css"):
        return [Query(By(prefix), rest)]
    if source.startswith(("//", "(//")):
        return [Query(By.XPATH, source)]
    # `main` must not find the word "maintenance" while the real element has yet to appear.
    fallbacks = _whole_then_part(source, By.NAME, By.TEXT)
    reads_as_css = re.fullmatch(r"[a-z][a-z0-9-]*|[#.\[].*", source)
    return [Query(By.CSS, source), *(query for query in fallbacks if query.exact or not reads_as_css)]


def _whole_then_part(text: str, *ways: By) -> list[Query]:
    return [Query(by, text, exact=exact) for by in ways for exact in (True, False)]


def match_now(
    page: ActingPage, target: Selector | Query, *, visible: bool, deadline: Deadline, exact: bool = False
) -> Query | None:
    """The first query for a target that matches an element right now, or None.

    The top document is searched before its frames, except for a part of a text, which is tried last.
    """

    def first(choices: list[Query]) -> Query | None:
        return next((one for one in choices if page.count(one, visible=visible, timeout=deadline.left)), None)

    queries = _queries_for(target, exact=exact)
    partial = [query for query in queries if query.by is By.TEXT and not query.exact]
    precise = [query for query in queries if query not in partial]
    if found := first(precise):
        return found
    frames = [frame.selector for frame in frames_of(page, deadline)]
    in_frames = [evolve(query, frame=frame) for frame in frames for query in precise]
    anywhere = [evolve(query, frame=frame) for frame in (None, *frames) for query in partial]
    return first(in_frames + anywhere)


def wait_for(
    page: ActingPage,
    target: Selector | Query,
    *,
    visible: bool,
    deadline: Deadline,
    exact: bool = False,
    or_hidden: bool = False,
) -> Query:
    """Waits for an element, and returns the query that matches it. With `or_hidden` a hidden one will do.

    Raises `NoMatchError` if there is none at all, and `DriverTimeoutError` if it stays hidden.
    """

    def match(limit: Deadline, *, visible: bool) -> Query | None:
        return match_now(page, target, visible=visible, deadline=limit, exact=exact)

    def find() -> Query | None:
        return match(deadline, visible=visible) or (match(deadline, visible=False) if or_hidden else None)

    described = (
        target.source if isinstance(target, Selector) else f"{target.by} {target.value} {target.name or ''}"
    )
    failure = f"no {'visible ' if visible else ''}element matches {described.strip()}"
    if exact and _queries_for(target, exact=True) != _queries_for(target):
        failure += " in full"
    try:
        return poll(find, deadline, failure)
    except DriverTimeoutError:
        with contextlib.suppress(DriverTimeoutError):  # a frozen page says nothing about the selector
            if not match(Deadline(_LAST_TRY_SECONDS), visible=False):
                raise NoMatchError(failure) from None
        raise
