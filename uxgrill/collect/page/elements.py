"""Finds the element that a step or a route's `ready` names."""

import contextlib
import re

from attrs import evolve

from uxgrill.collect.page.settle import poll
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import Acting, DriverError, DriverTimeoutError
from uxgrill_core.schema.steps import By, Query, Selector

_LAST_LOOK_SECONDS = 2.0


class NoMatchError(DriverError):
    """The page has no such element, not even a hidden one."""


def readings_of(target: Selector | Query) -> list[Query]:
    """What a selector may mean, in the order in which it is tried."""
    if isinstance(target, Query):
        return [target]
    return [evolve(query, index=target.index) for query in _readings(target.source)]


def _readings(source: str) -> list[Query]:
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


def match_now(page: Acting, target: Selector | Query, *, visible: bool, deadline: Deadline) -> Query | None:
    readings = readings_of(target)
    return next(
        (query for query in readings if page.count(query, visible=visible, timeout=deadline.left)), None
    )


def wait_for(page: Acting, target: Selector | Query, *, visible: bool, deadline: Deadline) -> Query:
    described = (
        target.source if isinstance(target, Selector) else f"{target.by} {target.value} {target.name or ''}"
    )
    failure = f"no {'visible ' if visible else ''}element matches {described.strip()}"
    try:
        return poll(lambda: match_now(page, target, visible=visible, deadline=deadline), deadline, failure)
    except DriverTimeoutError:
        with contextlib.suppress(DriverTimeoutError):  # a frozen page says nothing about the selector
            if not match_now(page, target, visible=False, deadline=Deadline(_LAST_LOOK_SECONDS)):
                raise NoMatchError(failure) from None
        raise
