"""Gets a page ready to measure: opens it, waits for it, and checks that it is the right one, with content."""

import re
import time
from collections.abc import Callable, Sequence

from attrs import define, evolve, frozen

from uxgrill.collect.failures import reading_or_gap
from uxgrill.collect.page import elements
from uxgrill.collect.page.context import PageContext, S
from uxgrill.collect.page.settle import (
    LIMIT_SECONDS,
    QUIET_SECONDS,
    SHARE_FOR_CONTENT,
    Manner,
    PageWatch,
    Settled,
    scroll_through,
)
from uxgrill.collect.page.traffic import Traffic, awaited_writes
from uxgrill.inputs.project import Project
from uxgrill.support import urls
from uxgrill.support.certificates import explaining_certificate_errors
from uxgrill.support.deadline import Deadline
from uxgrill.support.variables import fill_variables
from uxgrill_core.driver import (
    Acting,
    DriverTimeoutError,
    NavigationError,
    NoAnswerError,
    Probe,
    RequestKind,
    Session,
    UnsupportedError,
)
from uxgrill_core.driver.probes import HeldWrite, PageState, Scope
from uxgrill_core.measures.page.readiness import (
    BEHIND_A_WRITE,
    Readiness,
    describe_absence,
    is_all_canvas,
    lacks_its_content,
    notice_of,
)
from uxgrill_core.schema import Gap
from uxgrill_core.schema.coverage import Notice, VisitCoverage
from uxgrill_core.schema.manifest import Route
from uxgrill_core.schema.steps import Selector

_SIGN_IN = r"(log|sign)[\W_]?[io]n"
SIGNS_IN = re.compile(_SIGN_IN + r"\b", re.IGNORECASE)
# Whole segments only: /admin/auth/user and /login-history are ordinary pages.
_LOGIN_WORD = rf"/((wp-)?{_SIGN_IN}|sso|authorize|sessions?/new)"
_LOGIN_PAGE = re.compile(_LOGIN_WORD + "$")
_PART_OF_A_LOGIN = re.compile(_LOGIN_WORD + "(/|$)|/auth$")
# The pass through the page then takes place within the rest of the time that it has to be still for.
_QUIET_BEFORE_SCROLLING = 0.2
_SHARE_FOR_A_FIRST_TRY = 0.3
_CONTENT_BEHIND_A_WRITE = (
    "its content waits for a request that may change data, which scrolling sets off. If that is safe, give "
    "the route a `scroll` step"
)

_NAME_IT = "If that is all there is to it, name one of its elements as the route's `ready`"
_CHECK_THE_PATH = "If it is a folder that was built for a path, give that as --base-path"

_ELEMENTS_OF_A_BLANK_PAGE = 3
_AWAITS_SCROLLING = Probe("awaits-scrolling", bool)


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

    @property
    def needs_content(self) -> bool:
        """Whether uxgrill must see content for itself. A route's `ready` element is proof enough."""
        return not (self.ready or self.may_be_blank)

    @classmethod
    def of(cls, route: Route, project: Project) -> "Destination":
        base_url = project.manifest.base_url
        url = urls.resolve(base_url, fill_variables(route.location, project.variables))
        return cls(
            url,
            route.status,
            base_url is not None,
            ready=route.ready,
            signed_in=route.persona is not None and not route.is_story,
            may_be_blank=route.is_story,
        )


@frozen
class LoadOptions:
    """How a page is loaded.

    `limit` bounds the wait for it to settle. A page that is loaded again is ready once it is `like` it was.
    With `whole` it is loaded as a route: what it shows on scrolling is brought in too.
    `prepare` takes the route's steps, before its content is waited for. `expected` is the baseline's visit.
    """

    limit: float = LIMIT_SECONDS
    like: PageState | None = None
    whole: Scope | None = None
    prepare: Callable[[Deadline], None] | None = None
    expected: VisitCoverage | None = None


def load(
    session: Session,
    traffic: Traffic,
    to: Destination,
    deadline: Deadline,
    options: LoadOptions | None = None,
) -> Settled:
    """Opens a page and waits for it. Raises `NavigationError` for the wrong page, or one without content."""
    loader = _Loader(session, traffic, to, deadline, options := options or LoadOptions())
    settled = loader.load()
    if loader.held and not options.prepare and deadline.elapsed < deadline.seconds * _SHARE_FOR_A_FIRST_TRY:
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
    options: LoadOptions
    held: Sequence[HeldWrite] = ()

    def load(self, *, scroll_after: float = 0) -> Settled:
        unscrolled = Deadline(scroll_after)
        status, watch, settled = self._open()
        if not unscrolled.passed:
            time.sleep(unscrolled.left)
            settled = watch.wait()
        before_scrolling, to = settled, self.to
        if self.options.whole:
            settled = self._scroll(watch, settled, is_last_try=bool(scroll_after or self.options.prepare))
        check_page(settled.state, self.traffic, to, status)
        if to.needs_content and (to.status or 0) < 400:
            if self.held and before_scrolling.readiness is settled.readiness is Readiness.PLACEHOLDER:
                raise NavigationError(_CONTENT_BEHIND_A_WRITE)
            # A spinner that waits for a held write stands in for no content that the page had.
            check_content(before_scrolling if self.held else settled, self.traffic, self.options.expected)
        # The route's own word that it is ready outweighs every doubt.
        return evolve(settled, doubt=None) if to.ready else settled

    def _open(self) -> tuple[int | None, PageWatch, Settled]:
        """Opens the page and takes its steps. Gives its status, its watch, and its state once it is still."""
        session, traffic, deadline, options = self.session, self.traffic, self.deadline, self.options
        with explaining_certificate_errors():
            status = session.open(self.to.url, timeout=deadline.left).status
        _check_status(status, self.to, final=False)
        if options.prepare:
            # The content may come only when a step answers a banner, so this wait does not insist on it.
            early = PageWatch(session, traffic, deadline, Manner(is_fresh=True, limit=options.limit))
            check_page(_first_wait(early).state, traffic, self.to, status)
            options.prepare(deadline)
            self.to = evolve(self.to, may_be_login=True)  # a step may well lead to a password field
        to = self.to
        manner = Manner(
            to.needs_content,
            is_fresh=not options.prepare,
            whole=options.whole is not None,
            may_be_blank=to.may_be_blank,
            limit=options.limit,
            scope=options.whole or Scope(),
        )
        watch = PageWatch(session, traffic, deadline, manner)
        settled = _first_wait(
            watch, _QUIET_BEFORE_SCROLLING if options.whole else QUIET_SECONDS, options.like
        )
        check_page(settled.state, traffic, to, status)
        if to.ready:
            settled = _await_ready(session, Selector(to.ready), settled, watch, deadline)
        return status, watch, settled

    def _scroll(self, watch: PageWatch, settled: Settled, *, is_last_try: bool) -> Settled:
        """Scrolls through the page, waits for the baseline's parts, and records the writes that were held."""
        session, deadline = self.session, self.deadline
        errors = reading_or_gap(lambda: session.errors(timeout=deadline.left)) if is_last_try else None
        settled = scroll_through(session, watch, settled, deadline) if settled.state.content else watch.wait()
        if self.to.needs_content:
            settled = watch.wait_for_parts(settled, self.options.expected)
        self.held = awaited_writes(session, deadline) if settled.state.has_scripts else ()
        if not self.held:
            return settled
        unreached = (*settled.unreached, BEHIND_A_WRITE)
        return evolve(settled, unreached=unreached, errors=None if isinstance(errors, Gap) else errors)


def _first_wait(watch: PageWatch, quiet: float = QUIET_SECONDS, like: PageState | None = None) -> Settled:
    """Waits for a page that has just been opened. One that freezes then counts as unreachable."""
    try:
        return watch.wait(quiet, like)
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


def check_content(settled: Settled, traffic: Traffic, expected: VisitCoverage | None = None) -> None:
    """Raises `NavigationError`, with the cause in plain words, if a page's content is not there.

    A request that failed in the baseline's visit too is no cause.
    """
    state, content = settled.state, settled.state.content
    if content is None:
        return
    known = expected.conditions.obstacles if expected and expected.conditions else ()
    failed = traffic.failed_code(state.url, known) or traffic.failed_data(known, refusals=True)
    # With no script to replace it, a spinner beside other things is simply a part of the page.
    is_missing = settled.readiness is Readiness.ABSENT or (
        settled.readiness is Readiness.PLACEHOLDER and state.has_scripts
    )
    if is_missing and state.dialog:
        raise NavigationError(
            f'the page has no content behind the dialog "{state.dialog.name}", and uxgrill presses none '
            "of its buttons. Answer it in the route's steps, or in a persona's login"
        )
    if is_missing and not failed:
        request = traffic.still_loading()
        cause = describe_absence(content) + (f", and {request} was still open" if request else "")
        is_slow = request or content.placeholders or content.is_covered
        raise NavigationError(f"{cause}. {'Give a slow page a longer --timeout' if is_slow else _NAME_IT}")
    data_failed = traffic.failed_data(known, refusals=False) is not None
    if failed and (is_missing or lacks_its_content(content, data_failed=data_failed)):
        raise NavigationError(
            f"its content is missing after {failed} failed. Check that the app's server is sound"
        )
    loaded, lost = traffic.style_sheets()
    if lost and not loaded and not content.has_own_styles and (sheet := traffic.failed_code(state.url)):
        raise NavigationError(f"its only style sheet is missing, as {sheet} failed. {_CHECK_THE_PATH}")
    if is_all_canvas(content):
        raise NavigationError(f"all its content is drawn on a canvas, which no check can read. {_NAME_IT}")


def ready_in_place(
    context: PageContext[S], traffic: Traffic, expected: VisitCoverage | None, settled: Settled | None = None
) -> Settled:
    """Waits for the content of a page that must not be scrolled: a borrowed one, or a journey's state.

    `expected` is the baseline's visit, and `settled` is what an earlier, shorter wait found.
    """
    scope = context.scope
    watch = PageWatch(context.session, traffic, context.deadline, Manner(wait_for_content=True, scope=scope))
    if settled is None or settled.readiness is not Readiness.LOADED:
        settled = watch.wait()
    check_is_a_page(settled.state)
    settled = watch.wait_for_parts(settled, expected)
    if not scope.within:  # one element may well be a spinner, or an icon that nothing else would count
        check_content(settled, traffic, expected)
    if reading_or_gap(lambda: context.ask(_AWAITS_SCROLLING)) is True:
        return evolve(settled, unreached=("the sections that show only on scrolling",))
    return settled


def check_is_a_page(state: PageState) -> None:
    """A test whose navigation failed would otherwise pass on the blank or error page that is left."""
    is_blank = state.url == "about:blank" and state.element_count <= _ELEMENTS_OF_A_BLANK_PAGE
    if is_blank or state.is_error_page:
        raise NavigationError("the browser shows no page, or its own error page")
