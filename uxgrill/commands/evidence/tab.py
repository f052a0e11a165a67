"""A page that uxgrill has opened itself: loading it, fencing it and putting it back between probes."""

import contextlib
from collections.abc import Iterator, Sequence

from uxgrill.collect.page.load import Destination, load
from uxgrill.collect.page.traffic import Traffic
from uxgrill.commands.evidence.page import EvidencePage
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import (
    DriverError,
    DriverTimeoutError,
    Fencing,
    Keyboard,
    Pointer,
    Session,
    UnsupportedError,
)
from uxgrill_core.driver.probes import PageState
from uxgrill_core.evidence import probes
from uxgrill_core.evidence.budgets import DESKTOP, LOAD_SECONDS, NETWORK_SECONDS
from uxgrill_core.evidence.facts import Aim
from uxgrill_core.schema import Screen

_LEAVING_SECONDS = 3.0


class Tab:
    """From the end of a load until the page is gone, the fence is up. `is_spoilt`: a probe has changed it."""

    def __init__(self, page: EvidencePage[Session], destination: Destination) -> None:
        self.page = page
        self.is_spoilt = False
        self._session = page.session
        self._destination = destination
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
        traffic = Traffic(self._session)
        settled = load(
            self._session, traffic, self._destination, deadline, limit=NETWORK_SECONDS, like=self._first
        )
        self._first = self._first or settled.state
        if isinstance(self._session, Fencing):
            self.page.stopped = self._fence.enter_context(self._session.fence(LOAD_SECONDS))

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
