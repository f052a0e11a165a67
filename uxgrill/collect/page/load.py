"""The one way to load a page: opens it, waits for it, and checks that it is the one that was asked for."""

import re

from attrs import evolve, frozen

from uxgrill.collect.page import elements
from uxgrill.collect.page.settle import LIMIT_SECONDS, Settled, settle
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
from uxgrill_core.driver.probes import PageState
from uxgrill_core.schema.manifest import Route
from uxgrill_core.schema.steps import Selector

# Whole segments only: /admin/auth/user and /login-history are ordinary pages.
_LOGIN_WORD = r"/((wp-)?log[-_]?[io]n|sign[-_]?[io]n|sso|authorize|sessions?/new)"
_LOGIN_PAGE = re.compile(_LOGIN_WORD + "$")
_PART_OF_A_LOGIN = re.compile(_LOGIN_WORD + "(/|$)|/auth$")
# The rest of a page's time is kept for measuring it.
_SHARE_FOR_READY = 0.75


class SignedOutError(NavigationError):
    """The address led to a login page."""


@frozen
class Destination:
    """`status` is the error status that is expected, if any. `keep_origin`: another origin will not do."""

    url: str
    status: int | None = None
    keep_origin: bool = True
    may_be_login: bool = False
    ready: str | None = None

    @classmethod
    def of(cls, route: Route, project: Project) -> "Destination":
        base_url = project.manifest.base_url
        url = urls.resolve(base_url, fill_in(route.location, project.variables))
        return cls(url, route.status, keep_origin=base_url is not None, ready=route.ready)


def load(
    session: Session,
    traffic: Traffic,
    to: Destination,
    deadline: Deadline,
    *,
    limit: float = LIMIT_SECONDS,
    like: PageState | None = None,
) -> Settled:
    """Raises `NavigationError` when the page is not the one that was asked for. The rest is for `settle`."""
    with explaining_refusal():
        status = session.open(to.url, timeout=deadline.left).status
    _check_status(status, to, final=False)
    try:
        settled = settle(session, traffic, deadline, limit=limit, like=like)
    except DriverTimeoutError as error:
        raise NavigationError(str(error)) from None
    check_page(settled.state, traffic, to, status)
    if to.ready:
        settled = _await_ready(session, Selector(to.ready), settled, traffic, deadline)
        check_page(settled.state, traffic, to)
    return settled


def _await_ready(
    session: Session, ready: Selector, settled: Settled, traffic: Traffic, deadline: Deadline
) -> Settled:
    """The route's own word that it is ready outweighs every doubt."""
    if not isinstance(session, Acting):
        raise UnsupportedError("this driver cannot wait for the route's `ready`")
    if not elements.match_now(session, ready, visible=True, deadline=deadline):
        patience = Deadline(deadline.seconds * _SHARE_FOR_READY - deadline.elapsed)
        elements.wait_for(session, ready, visible=True, deadline=patience)
        settled = settle(session, traffic, Deadline(deadline.left))
    return evolve(settled, doubt=None)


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
