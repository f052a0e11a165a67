"""Opens an address, and decides whether the page that came is the one that was asked for."""

import re

from attrs import frozen

from uxgrill.collect.page.settle import Settled, settle
from uxgrill.collect.page.traffic import Traffic
from uxgrill.support import urls
from uxgrill.support.certificates import explaining_refusal
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import DriverTimeoutError, NavigationError, NoAnswerError, RequestKind, Session
from uxgrill_core.driver.probes import PageState

# Whole segments only: /admin/auth/user and /login-history are ordinary pages.
_LOGIN_WORD = r"/((wp-)?log[-_]?[io]n|sign[-_]?[io]n|sso|authorize|sessions?/new)"
_LOGIN_PAGE = re.compile(_LOGIN_WORD + "$")
_PART_OF_A_LOGIN = re.compile(_LOGIN_WORD + "(/|$)|/auth$")


class SignedOutError(NavigationError):
    """The address led to a login page."""


@frozen
class Destination:
    """`status` is the error status that is expected, if any. `keep_origin`: another origin will not do."""

    url: str
    status: int | None = None
    keep_origin: bool = True
    may_be_login: bool = False


def arrive(session: Session, traffic: Traffic, to: Destination, deadline: Deadline) -> Settled:
    """The settled page. Raises `NavigationError` when it is not the one that was asked for."""
    with explaining_refusal():
        status = session.open(to.url, timeout=deadline.left).status
    _check_status(status, to, final=False)
    try:
        settled = settle(session, traffic, deadline)
    except DriverTimeoutError as error:
        raise NavigationError(str(error)) from None
    check_page(settled.state, traffic, to, status)
    return settled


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
