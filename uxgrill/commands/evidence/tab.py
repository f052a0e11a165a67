"""A page that uxgrill has opened itself: loading it, fencing it and putting it back between probes."""

import contextlib
import time
from collections.abc import Iterator, Sequence

from uxgrill.collect.page import elements
from uxgrill.collect.page.load import Destination, check_page
from uxgrill.collect.page.settle import QUIET_SECONDS, parsed_page
from uxgrill.collect.page.traffic import Traffic
from uxgrill.commands.evidence.page import EvidencePage
from uxgrill.support.certificates import explaining_refusal
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import (
    Acting,
    DriverError,
    DriverTimeoutError,
    Fencing,
    Keyboard,
    Pointer,
    Session,
    SessionLostError,
    UnsupportedError,
)
from uxgrill_core.driver.probes import STATE, PageState
from uxgrill_core.evidence import probes
from uxgrill_core.evidence.budgets import DESKTOP, LOAD_SECONDS, NETWORK_SECONDS
from uxgrill_core.evidence.facts import Aim
from uxgrill_core.schema import Screen
from uxgrill_core.schema.steps import Selector

_POLL_SECONDS = 0.05
_LEAVING_SECONDS = 3.0


class Tab:
    """From the end of a load until the page is gone, the fence is up. `is_spoilt`: a probe has changed it."""

    def __init__(self, page: EvidencePage[Session], destination: Destination, ready: str | None) -> None:
        self.page = page
        self.is_spoilt = False
        self._session = page.session
        self._destination = destination
        self._ready = ready
        self._screen = DESKTOP
        self._first: PageState | None = None
        self._fence = contextlib.ExitStack()

    @contextlib.contextmanager
    def opened(self) -> Iterator[None]:
        """Raises `DriverError` when the page does not load."""
        with self._fence:
            try:
                self._load(Deadline(LOAD_SECONDS))
            finally:
                self.page.log.catch_up(())
            yield
            if not self.page.given_up:
                with contextlib.suppress(DriverError):
                    self._leave(_LEAVING_SECONDS)

    def _load(self, deadline: Deadline) -> None:
        traffic, url = Traffic(self._session), self._destination.url
        with explaining_refusal():
            status = self._session.open(url, timeout=deadline.left).status
        state = self._quiet(parsed_page(self._session, deadline), traffic)
        check_page(state, traffic, self._destination, status)
        if self._ready:
            if not isinstance(self._session, Acting):
                raise UnsupportedError("this driver cannot wait for the route's `ready`")
            elements.wait_for(self._session, Selector(self._ready), visible=True, deadline=deadline)
        self._first = self._first or state
        if isinstance(self._session, Fencing):
            self.page.stopped = self._fence.enter_context(self._session.fence(LOAD_SECONDS))

    def _quiet(self, state: PageState, traffic: Traffic) -> PageState:
        """Loaded again, a page is ready as soon as it is what it was the first time."""
        patience, stillness = Deadline(NETWORK_SECONDS), Deadline(QUIET_SECONDS)
        while not patience.passed:
            is_known = self._first is not None and state.element_count == self._first.element_count
            is_quiet = (
                traffic.quiet_for() > 0
                if is_known
                else stillness.passed and traffic.quiet_for() >= QUIET_SECONDS
            )
            if state.ready_state == "complete" and is_quiet:
                break
            time.sleep(_POLL_SECONDS)
            try:
                earlier, state = state, self._session.eval(STATE, timeout=patience.left)
            except SessionLostError:
                raise
            except DriverError:  # it is busy, or a script is sending it on
                continue
            if (state.document_id, state.element_count) != (earlier.document_id, earlier.element_count):
                stillness = Deadline(QUIET_SECONDS)
        return state

    def _leave(self, timeout: float) -> None:
        """The page goes before the fence does, so that no timer that a click set off can send anything."""
        self._session.open("about:blank", timeout=timeout)
        self.page.log.catch_up(self.page.stopped)
        self._fence.close()
        self.page.stopped = ()
        self.page.log.catch_up(())

    def show(self, screen: Screen) -> None:
        """At this size, and loaded afresh if a probe has spoilt it."""
        limit, is_resized = self.page.limit, screen != self._screen
        if self.is_spoilt:
            self._leave(limit.left)
        if is_resized:
            self._session.set_viewport(screen, timeout=limit.left)
            self._screen = screen
        if self.is_spoilt:
            try:
                self._load(limit)
            except DriverError as error:
                if limit.passed:
                    raise DriverTimeoutError("the page was not loaded again in time") from None
                raise type(error)(f"the page could not be loaded again: {error}") from None
            self.is_spoilt = False
        elif is_resized:
            self.page.read(probes.NEXT_FRAME)

    def point(self, at: tuple[int, int], clicks: int = 0) -> None:
        if not isinstance(self._session, Pointer) or not isinstance(self._session, Fencing):
            raise UnsupportedError("this driver has no pointer, or cannot keep a page from being left")
        self._session.point(at, clicks, self.page.limit.left)

    def let_go(self) -> None:
        """Closes what the last probe opened, and moves the pointer to a corner where little is."""
        self.point((self._screen.width - 1, self._screen.height - 1))
        if isinstance(self._session, Keyboard):
            self._session.press([["Escape"]], self.page.limit.left)

    def aim(self, selector: str, properties: Sequence[str] = ()) -> Aim:
        self.let_go()
        return self.page.read(probes.aim(selector, properties))
