"""The one way to load a page: opens it, waits for it, and checks that it is the one that was asked for."""

import re
import time
from collections.abc import Callable
from functools import partial

from attrs import evolve, frozen

from uxgrill.collect.page import elements
from uxgrill.collect.page.fence import awaited_writes
from uxgrill.collect.page.presence import check_content
from uxgrill.collect.page.scroll_pass import scroll_through
from uxgrill.collect.page.settle import (
    LIMIT_SECONDS,
    QUIET_SECONDS,
    SHARE_FOR_CONTENT,
    Manner,
    PageWatch,
    Settled,
)
from uxgrill.collect.page.traffic import Traffic
from uxgrill.inputs.project import Project
from uxgrill.support import urls
from uxgrill.support.certificates import explaining_refusal
from uxgrill.support.deadline import Deadline
from uxgrill.support.variables import fill_in
from uxgrill_core.driver import (
    Acting,
    DriverTimeoutError,
    NavigationError,
    NoAnswerError,
    RequestKind,
    Session,
    UnsupportedError,
)
from uxgrill_core.driver.probes import PageState, Scope
from uxgrill_core.measures.page.readiness import BEHIND_A_WRITE, notice_of
from uxgrill_core.schema.coverage import Notice, VisitCoverage
from uxgrill_core.schema.manifest import Route
from uxgrill_core.schema.steps import Selector

# Whole segments only: /admin/auth/user and /login-history are ordinary pages.
_LOGIN_WORD = r"/((wp-)?log[-_]?[io]n|sign[-_]?[io]n|sso|authorize|sessions?/new)"
_LOGIN_PAGE = re.compile(_LOGIN_WORD + "$")
_PART_OF_A_LOGIN = re.compile(_LOGIN_WORD + "(/|$)|/auth$")
# The pass through the page then takes place within the rest of the time that it has to be still for.
_QUIET_BEFORE_SCROLLING = 0.2
_SHARE_FOR_A_FIRST_TRY = 0.3


class SignedOutError(NavigationError):
    """The address led to a login page."""


@frozen
class Destination:
    """`status` is the error status that is expected, if any. `keep_origin`: another origin will not do.

    `signed_in`: a persona asks for it, so a sign-in form in its place means that the login has run out.
    `may_be_blank`: it is no whole page, such as a story, and may well show a spinner or nothing.
    """

    url: str
    status: int | None = None
    keep_origin: bool = True
    may_be_login: bool = False
    ready: str | None = None
    signed_in: bool = False
    may_be_blank: bool = False

    @classmethod
    def of(cls, route: Route, project: Project) -> "Destination":
        base_url = project.manifest.base_url
        url = urls.resolve(base_url, fill_in(route.location, project.variables))
        return cls(
            url,
            route.status,
            base_url is not None,
            ready=route.ready,
            signed_in=route.persona is not None and not route.is_story,
            may_be_blank=route.is_story,
        )


def load(
    session: Session,
    traffic: Traffic,
    to: Destination,
    deadline: Deadline,
    *,
    limit: float = LIMIT_SECONDS,
    like: PageState | None = None,
    whole: Scope | None = None,
    prepare: Callable[[Deadline], None] | None = None,
    expected: VisitCoverage | None = None,
) -> Settled:
    """Raises `NavigationError` when the page is not the one that was asked for, or its content is not there.

    With `whole` it is loaded as a route: what it shows on scrolling is brought in too.
    `prepare` takes the route's steps, before its content is waited for. `expected` is the baseline's visit.
    """
    once = partial(_load_once, session, traffic, to, deadline, limit, like, whole, prepare, expected)
    settled = once(scroll_after=0)
    if not (whole and settled.state.has_scripts):
        return settled
    held = awaited_writes(session, deadline)
    if held and not prepare and deadline.elapsed < deadline.seconds * _SHARE_FOR_A_FIRST_TRY:
        # The page may have been about to send them anyway. Given that long unscrolled, it will have.
        session.open("about:blank", timeout=deadline.left)
        settled = once(scroll_after=held[-1].seconds + QUIET_SECONDS)
        held = awaited_writes(session, deadline)
    return evolve(settled, unreached=(*settled.unreached, BEHIND_A_WRITE)) if held else settled


def _load_once(
    session: Session,
    traffic: Traffic,
    to: Destination,
    deadline: Deadline,
    limit: float,
    like: PageState | None,
    whole: Scope | None,
    prepare: Callable[[Deadline], None] | None,
    expected: VisitCoverage | None,
    *,
    scroll_after: float,
) -> Settled:
    unscrolled = Deadline(scroll_after)
    with explaining_refusal():
        status = session.open(to.url, timeout=deadline.left).status
    _check_status(status, to, final=False)
    if prepare:
        check_page(_before_steps(session, traffic, deadline, limit).state, traffic, to, status)
        prepare(deadline)
        to = evolve(to, may_be_login=True)  # a step may well lead to a page with a password field
    manner = Manner(
        not (to.ready or to.may_be_blank),
        is_fresh=not prepare,
        whole=whole is not None,
        may_be_blank=to.may_be_blank,
        limit=limit,
        scope=whole or Scope(),
    )
    watch = PageWatch(session, traffic, deadline, manner)
    try:
        settled = watch.wait(_QUIET_BEFORE_SCROLLING if whole else QUIET_SECONDS, like)
    except DriverTimeoutError as error:
        raise NavigationError(str(error)) from None
    check_page(settled.state, traffic, to, status)
    if to.ready:
        settled = _await_ready(session, Selector(to.ready), settled, watch, deadline)
    if not unscrolled.passed:
        time.sleep(unscrolled.left)
        settled = watch.wait()
    if whole and settled.state.content:
        settled = scroll_through(session, watch, settled, deadline)
    elif whole:
        settled = watch.wait()
    if manner.patient:
        settled = watch.wait_for_parts(settled, expected)
    check_page(settled.state, traffic, to, status)
    if to.ready:  # the route's own word that it is ready outweighs every doubt
        return evolve(settled, doubt=None)
    if (to.status is None or to.status < 400) and not to.may_be_blank:
        check_content(settled, traffic, expected)
    return settled


def _before_steps(session: Session, traffic: Traffic, deadline: Deadline, limit: float) -> Settled:
    """The content may come only when a banner is answered, so this does not insist on it."""
    try:
        return PageWatch(session, traffic, deadline, Manner(is_fresh=True, limit=limit)).wait()
    except DriverTimeoutError as error:
        raise NavigationError(str(error)) from None


def _await_ready(
    session: Session, ready: Selector, settled: Settled, watch: PageWatch, deadline: Deadline
) -> Settled:
    if not isinstance(session, Acting):
        raise UnsupportedError("this driver cannot wait for the route's `ready`")
    if elements.match_now(session, ready, visible=True, deadline=deadline):
        return settled
    patience = Deadline(deadline.seconds * SHARE_FOR_CONTENT - deadline.elapsed)
    elements.wait_for(session, ready, visible=True, deadline=patience)
    return watch.wait()


def check_page(state: PageState, traffic: Traffic, to: Destination, status: int | None = None) -> None:
    origin = urls.origin_of(to.url)
    if request := traffic.dropped(origin, (RequestKind.PAGE, RequestKind.CODE)):
        raise NoAnswerError(f"the app stopped answering at {request}")
    _check_status(traffic.page_status() or status, to, final=True)
    if state.is_error_page or not state.url.startswith(("http:", "https:")):
        raise NavigationError("it led to no web page")
    left_origin = urls.origin_of(state.url) != origin
    was_sent_on = was_redirected(to.url, state.url) and not _LOGIN_PAGE.search(_path(to.url))
    if (
        was_sent_on
        and not to.may_be_login
        and (state.password_field or _PART_OF_A_LOGIN.search(_path(state.url)))
    ):
        raise SignedOutError(f"it redirected to the login page {state.stable_path}")
    is_asked_for = to.may_be_login or _PART_OF_A_LOGIN.search(_path(to.url))
    if to.signed_in and not is_asked_for and state.content and notice_of(state.content) is Notice.SIGN_IN:
        raise SignedOutError(
            "a sign-in form stands in its place. Check the persona's login, which may have run out"
        )
    if left_origin and to.keep_origin:
        raise NavigationError(f"it redirected to another origin, {urls.origin_of(state.url)}")


def was_redirected(asked: str, landed: str) -> bool:
    return _path(asked) != _path(landed)


def _path(url: str) -> str:
    """Without what servers add or drop by themselves: a last slash, `index`, `.html`, an empty `#/`."""
    path = re.sub(r"\?[^#]*", "", urls.route_name(url)).lower()
    return re.sub(r"(/index)?(\.html?|\.php)?[/#!]*$", "", path)


def _check_status(status: int | None, to: Destination, *, final: bool) -> None:
    if status is None or status == to.status:
        return
    expects_error = (to.status or 0) >= 400
    if status >= 400 or (final and expects_error):
        raise NavigationError(f"HTTP {status}" + (f" where {to.status} was expected" if to.status else ""))
