"""Gets a page ready to measure: opens it, waits for it, and checks that it is the right one, with content."""

import re
import time
from collections.abc import Callable, Sequence

from attrs import define, evolve, frozen

from uxgrill.collect.failures import reading_or_gap
from uxgrill.collect.page import elements, settle
from uxgrill.collect.page.context import PageContext, S
from uxgrill.collect.page.settle import PageWatch, Settled, WaitOptions
from uxgrill.collect.page.traffic import Traffic, awaited_writes
from uxgrill.inputs.project import Project
from uxgrill.support import urls
from uxgrill.support.access import describe_status, explaining_refusals
from uxgrill.support.deadline import Deadline
from uxgrill.support.variables import fill_variables
from uxgrill_core.driver import Acting, Probe, RequestKind, Session
from uxgrill_core.driver.errors import DriverTimeoutError, NavigationError, NoAnswerError, UnsupportedError
from uxgrill_core.driver.probes import HeldWrite, PageState, Scope
from uxgrill_core.measures.page.readiness import (
    BEHIND_A_WRITE,
    Readiness,
    describe_absence,
    is_all_canvas,
    lacks_its_content,
    notice_of,
)
from uxgrill_core.measures.page.wording import LOGIN_FLOW_PATH, LOGIN_PAGE_PATH
from uxgrill_core.schema import Gap
from uxgrill_core.schema.coverage import Notice, VisitCoverage
from uxgrill_core.schema.manifest import Route
from uxgrill_core.schema.steps import Selector

# Scrolling starts early, so that it overlaps the rest of the time for which the page has to be still.
_QUIET_BEFORE_SCROLLING = 0.2
_MAX_SHARE_FOR_A_FIRST_TRY = 0.3
_CONTENT_BEHIND_A_WRITE = (
    "its content waits for a request that may change data, which scrolling sets off. If that is safe, give "
    "the route a `scroll` step"
)
_ELEMENTS_OF_A_BLANK_PAGE = 3
_AWAITS_SCROLLING = Probe("awaits-scrolling", bool)

_NAME_IT = "If that is all there is to it, name one of its elements as the route's `ready`"
_CHECK_THE_PATH = "If it is a folder that was built for a path, give that as --base-path"


class SignedOutError(NavigationError):
    """The address led to a login page."""


class EmptyPageError(NavigationError):
    """The page shows nothing, and has no script that could change that. It is still open."""

    def __init__(self, message: str, settled: Settled) -> None:
        super().__init__(message)
        self.settled = settled


@frozen
class Destination:
    """An address to load, and what to accept as its page."""

    url: str
    status: int | None = None  # the error status that is expected, if any
    keep_origin: bool = True  # a redirect to another origin is a failure
    may_be_login: bool = False  # a redirect to a login page is none
    ready: str | None = None  # the selector of an element whose showing proves that the page is ready
    signed_in: bool = False  # a persona asks for it, so a sign-in form means that the login has run out
    may_be_blank: bool = False  # it is no whole page, such as a story, and may show a spinner or nothing

    @property
    def needs_content(self) -> bool:
        """Whether uxgrill must see content for itself. A route's `ready` element is proof enough."""
        return not (self.ready or self.may_be_blank)

    @classmethod
    def of(cls, route: Route, project: Project) -> "Destination":
        base_url = project.manifest.base_url
        return cls(
            urls.resolve(base_url, fill_variables(route.location, project.variables)),
            route.status,
            keep_origin=base_url is not None,
            ready=route.ready,
            signed_in=route.persona is not None and not route.is_story,
            may_be_blank=route.is_story,
        )


@frozen
class LoadOptions:
    """How a page is loaded."""

    limit: float = settle.LIMIT_SECONDS  # how long it gets to become still
    like: PageState | None = None  # its state after an earlier load; it is ready once it is like that
    route_scope: Scope | None = None  # set for an audit's route, which is also scrolled through
    prepare: Callable[[Deadline], None] | None = None  # takes its steps, before its content is waited for
    expected: VisitCoverage | None = None  # the baseline's visit, whose parts are waited for


def load(
    session: Session,
    traffic: Traffic,
    to: Destination,
    deadline: Deadline,
    options: LoadOptions | None = None,
) -> Settled:
    """Opens a page and waits for it. Raises `NavigationError` for the wrong page, or one without content."""
    options = options or LoadOptions()
    loader = _Loader(session, traffic, to, deadline, options)
    settled = loader.load()
    has_time = not settle.first_part_of(deadline, _MAX_SHARE_FOR_A_FIRST_TRY).passed
    if loader.held and not options.prepare and has_time:
        # A timer may have sent those writes, and not the scrolling. So this time the scrolling waits for it.
        session.open("about:blank", timeout=deadline.left)
        settled = loader.load(scroll_after=loader.held[-1].seconds + settle.QUIET_SECONDS)
    return settled


@define
class _Loader:
    """Makes the tries of one call of `load`. `held` are the writes that the fence held in the last try."""

    session: Session
    traffic: Traffic
    to: Destination
    deadline: Deadline
    options: LoadOptions
    held: Sequence[HeldWrite] = ()
    _status: int | None = None

    def load(self, *, scroll_after: float = 0) -> Settled:
        """Loads and checks the page once. It is not scrolled before `scroll_after` seconds have passed."""
        unscrolled = Deadline(scroll_after)
        self._open()
        to, options = self.to, self.options
        wait_options = WaitOptions(
            to.needs_content,
            is_fresh=not options.prepare,
            is_route=options.route_scope is not None,
            may_be_blank=to.may_be_blank,
            limit=options.limit,
            scope=options.route_scope or Scope(),
        )
        watch = PageWatch(self.session, self.traffic, self.deadline, wait_options)
        quiet = _QUIET_BEFORE_SCROLLING if options.route_scope else settle.QUIET_SECONDS
        settled = self._first_wait(watch, quiet, options.like)
        if to.ready and self._had_to_wait_for(Selector(to.ready)):
            settled = watch.wait()
        if not unscrolled.passed:
            time.sleep(unscrolled.left)
            settled = watch.wait()
        before_scrolling = settled
        if options.route_scope:
            settled = self._scroll(watch, settled, is_last_try=bool(scroll_after or options.prepare))
        self._check_page(settled.state)
        if to.needs_content and (to.status or 0) < 400:
            if self.held and before_scrolling.readiness is settled.readiness is Readiness.PLACEHOLDER:
                raise NavigationError(_CONTENT_BEHIND_A_WRITE)
            # A spinner that waits for a held write stands in for no content that the page had.
            _check_content(before_scrolling if self.held else settled, self.traffic, options.expected)
        return evolve(settled, caveat=None) if to.ready else settled

    def _open(self) -> None:
        """Opens the address, and takes the route's steps if it has any."""
        with explaining_refusals(self.to.url):
            self._status = self.session.open(self.to.url, timeout=self.deadline.left).status
        self._check_status(self._status, final=False)
        if self.options.prepare:
            # The content may come only when a step answers a banner, so this wait does not require it.
            early = WaitOptions(is_fresh=True, limit=self.options.limit)
            self._first_wait(PageWatch(self.session, self.traffic, self.deadline, early))
            self.options.prepare(self.deadline)
            self.to = evolve(self.to, may_be_login=True)  # a step may well lead to a password field

    def _first_wait(
        self, watch: PageWatch, quiet: float = settle.QUIET_SECONDS, like: PageState | None = None
    ) -> Settled:
        """Waits for a page that has just been opened, and checks it. One that freezes is unreachable."""
        try:
            settled = watch.wait(quiet, like)
        except DriverTimeoutError as error:
            raise NavigationError(str(error)) from None
        self._check_page(settled.state)
        return settled

    def _had_to_wait_for(self, ready: Selector) -> bool:
        """Waits until the route's `ready` element is visible. Returns False if it already was."""
        if not isinstance(self.session, Acting):
            raise UnsupportedError("this driver cannot wait for the route's `ready`")
        if elements.match_now(self.session, ready, visible=True, deadline=self.deadline):
            return False
        elements.wait_for(self.session, ready, visible=True, deadline=settle.first_part_of(self.deadline))
        return True

    def _scroll(self, watch: PageWatch, settled: Settled, *, is_last_try: bool) -> Settled:
        """Scrolls through the page, waits for the baseline's parts, and records the writes that were held."""
        session, deadline = self.session, self.deadline
        errors = reading_or_gap(lambda: session.errors(timeout=deadline.left)) if is_last_try else None
        settled = watch.scroll_through(settled) if settled.state.content else watch.wait()
        if self.to.needs_content:
            settled = watch.wait_for_parts(settled, self.options.expected)
        self.held = awaited_writes(session, deadline) if settled.state.has_scripts else ()
        if not self.held:
            return settled
        unreached = (*settled.unreached, BEHIND_A_WRITE)
        return evolve(settled, unreached=unreached, errors=None if isinstance(errors, Gap) else errors)

    def _check_page(self, state: PageState) -> None:
        """Raises `NavigationError` for an outage, an error status, a login page or another origin."""
        to, origin = self.to, urls.origin_of(self.to.url)
        if request := self.traffic.dropped(origin, (RequestKind.PAGE, RequestKind.CODE)):
            raise NoAnswerError(f"the app stopped answering at {request}")
        self._check_status(self.traffic.page_status() or self._status, final=True)
        if state.is_error_page or not state.url.startswith(("http:", "https:")):
            raise NavigationError("it led to no web page")
        if not to.may_be_login:
            _check_is_not_a_login(state, to)
        if to.keep_origin and urls.origin_of(state.url) != origin:
            raise NavigationError(f"it redirected to another origin, {urls.origin_of(state.url)}")

    def _check_status(self, status: int | None, *, final: bool) -> None:
        """Raises for an unexpected error status, or for a `final` status that is not the expected error."""
        expected = self.to.status
        if status is None or status == expected:
            return
        if status >= 400 or (final and (expected or 0) >= 400):
            unexpected = f"HTTP {status} where {expected} was expected"
            raise NavigationError(unexpected if expected else describe_status(status))


def _check_is_not_a_login(state: PageState, to: Destination) -> None:
    """Raises `SignedOutError` if a login page or a sign-in form came in place of another page."""
    asked, landed = _path(to.url), _path(state.url)
    is_a_login = state.password_field or LOGIN_FLOW_PATH.search(landed)
    if is_a_login and landed != asked and not LOGIN_PAGE_PATH.search(asked):
        raise SignedOutError(f"it redirected to the login page {state.stable_path}")
    is_only_a_form = state.content and notice_of(state.content) is Notice.SIGN_IN
    if is_only_a_form and to.signed_in and not LOGIN_FLOW_PATH.search(asked):
        raise SignedOutError(
            "a sign-in form stands in its place. Check the persona's login, which may have run out"
        )


def was_redirected(asked: str, landed: str) -> bool:
    """Whether two URLs differ in their paths, apart from the endings that servers add or drop."""
    return _path(asked) != _path(landed)


def _path(url: str) -> str:
    """A URL's path, without what servers add or drop: a last slash, `index`, `.html`, an empty `#/`."""
    path = re.sub(r"\?[^#]*", "", urls.route_name(url)).lower()
    return re.sub(r"(/index)?(\.html?|\.php)?[/#!]*$", "", path)


def wait_in_place(
    context: PageContext[S],
    traffic: Traffic,
    expected: VisitCoverage | None,
    settled: Settled | None = None,
    options: WaitOptions | None = None,
) -> Settled:
    """Waits for the content of a page that must not be scrolled: a borrowed one, or a journey's state.

    `expected` is the baseline's visit, and `settled` is what an earlier, shorter wait found.
    """
    options = evolve(options or WaitOptions(wait_for_content=True), scope=context.scope)
    watch = PageWatch(context.session, traffic, context.deadline, options)
    if settled is None or settled.readiness is not Readiness.LOADED:
        settled = watch.wait()
    check_is_a_page(settled.state)
    settled = watch.wait_for_parts(settled, expected)
    if not context.scope.within:  # one element may be a spinner, or an icon that nothing else would count
        _check_content(settled, traffic, expected)
    if reading_or_gap(lambda: context.ask(_AWAITS_SCROLLING)) is True:
        return evolve(settled, unreached=("the sections that show only on scrolling",))
    return settled


def check_is_a_page(state: PageState) -> None:
    """Raises for a blank page or the browser's error page, where a test's failed navigation leaves it."""
    is_blank = state.url == "about:blank" and state.element_count <= _ELEMENTS_OF_A_BLANK_PAGE
    if is_blank or state.is_error_page:
        raise NavigationError("the browser shows no page, or its own error page")


def _check_content(settled: Settled, traffic: Traffic, expected: VisitCoverage | None) -> None:
    """Raises `NavigationError`, with the cause in plain words, if a page's content is not there.

    A request that failed in the baseline's visit too is no cause.
    """
    state, content = settled.state, settled.state.content
    if content is None:
        return
    known = expected.conditions.obstacles if expected and expected.conditions else ()
    failed = traffic.failed_code(state.url, known) or traffic.failed_data(known, refusals=True)
    # With no script to replace it, a spinner beside other things is simply a part of the page.
    awaits_a_script = settled.readiness is Readiness.PLACEHOLDER and state.has_scripts
    is_missing = settled.readiness is Readiness.ABSENT or awaits_a_script
    if is_missing and state.dialog:
        raise NavigationError(
            f'the page has no content behind the dialog "{state.dialog.name}", and uxgrill presses none '
            "of its buttons. Answer it in the route's steps, or in a persona's login"
        )
    if is_missing and not failed:
        request = traffic.still_loading()
        cause = describe_absence(content) + (f", and {request} was still open" if request else "")
        is_slow = request or content.placeholders or content.is_covered
        message = f"{cause}. {'Give a slow page a longer --timeout' if is_slow else _NAME_IT}"
        raise NavigationError(message) if is_slow or state.has_scripts else EmptyPageError(message, settled)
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
