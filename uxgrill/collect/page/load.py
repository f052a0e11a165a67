"""The one way to load a page: opens it, waits for it, and checks that it is the one that was asked for."""

import re
import time
from collections.abc import Callable, Sequence

from attrs import define, evolve, frozen

from uxgrill.collect.failures import reading_or_gap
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
from uxgrill_core.driver.probes import HeldWrite, PageState, Scope
from uxgrill_core.measures.page.readiness import BEHIND_A_WRITE, Readiness, notice_of
from uxgrill_core.schema import Gap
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
_CONTENT_BEHIND_A_WRITE = (
    "its content waits for a request that may change data, which scrolling sets off. If that is safe, give "
    "the route a `scroll` step"
)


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
    loader = _Loader(session, traffic, to, deadline, limit, like, whole, prepare, expected)
    settled = loader.load()
    if loader.held and not prepare and deadline.elapsed < deadline.seconds * _SHARE_FOR_A_FIRST_TRY:
        # The page may have been about to send them anyway. Given that long unscrolled, it will have.
        session.open("about:blank", timeout=deadline.left)
        settled = loader.load(scroll_after=loader.held[-1].seconds + QUIET_SECONDS)
    return settled


@define
class _Loader:
    """Makes the tries of one `load`, whose arguments it has. `held` are the writes that the last try held."""

    session: Session
    traffic: Traffic
    to: Destination
    deadline: Deadline
    limit: float
    like: PageState | None
    whole: Scope | None
    prepare: Callable[[Deadline], None] | None
    expected: VisitCoverage | None
    held: Sequence[HeldWrite] = ()

    def load(self, *, scroll_after: float = 0) -> Settled:
        unscrolled = Deadline(scroll_after)
        status, watch, settled = self._open()
        if not unscrolled.passed:
            time.sleep(unscrolled.left)
            settled = watch.wait()
        before_scrolling, to = settled, self.to
        if self.whole:
            settled = self._scroll(watch, settled, is_last_try=bool(scroll_after or self.prepare))
        check_page(settled.state, self.traffic, to, status)
        if to.ready:  # the route's own word that it is ready outweighs every doubt
            return evolve(settled, doubt=None)
        if (to.status is None or to.status < 400) and not to.may_be_blank:
            if self.held and before_scrolling.readiness is settled.readiness is Readiness.STAND_IN:
                raise NavigationError(_CONTENT_BEHIND_A_WRITE)
            # A spinner that waits for a held write stands in for no content that the page had.
            check_content(before_scrolling if self.held else settled, self.traffic, self.expected)
        return settled

    def _open(self) -> tuple[int | None, PageWatch, Settled]:
        """Opens the page and takes its steps. Gives its status, its watch, and its state once it is still."""
        session, traffic, deadline, whole = self.session, self.traffic, self.deadline, self.whole
        with explaining_refusal():
            status = session.open(self.to.url, timeout=deadline.left).status
        _check_status(status, self.to, final=False)
        if self.prepare:
            check_page(_before_steps(session, traffic, deadline, self.limit).state, traffic, self.to, status)
            self.prepare(deadline)
            self.to = evolve(self.to, may_be_login=True)  # a step may well lead to a password field
        to = self.to
        manner = Manner(
            not (to.ready or to.may_be_blank),
            is_fresh=not self.prepare,
            whole=whole is not None,
            may_be_blank=to.may_be_blank,
            limit=self.limit,
            scope=whole or Scope(),
        )
        watch = PageWatch(session, traffic, deadline, manner)
        try:
            settled = watch.wait(_QUIET_BEFORE_SCROLLING if whole else QUIET_SECONDS, self.like)
        except DriverTimeoutError as error:
            raise NavigationError(str(error)) from None
        check_page(settled.state, traffic, to, status)
        if to.ready:
            settled = _await_ready(session, Selector(to.ready), settled, watch, deadline)
        return status, watch, settled

    def _scroll(self, watch: PageWatch, settled: Settled, *, is_last_try: bool) -> Settled:
        """Scrolls through the page, waits for the baseline's parts, and records the writes that were held."""
        session, deadline = self.session, self.deadline
        errors = reading_or_gap(lambda: session.errors(timeout=deadline.left)) if is_last_try else None
        settled = scroll_through(session, watch, settled, deadline) if settled.state.content else watch.wait()
        if not (self.to.ready or self.to.may_be_blank):
            settled = watch.wait_for_parts(settled, self.expected)
        self.held = awaited_writes(session, deadline) if settled.state.has_scripts else ()
        if not self.held:
            return settled
        unreached = (*settled.unreached, BEHIND_A_WRITE)
        return evolve(settled, unreached=unreached, errors=None if isinstance(errors, Gap) else errors)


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
