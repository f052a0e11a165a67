"""A page that uxgrill has opened itself: loading it, fencing it and putting it back between probes."""

import contextlib
from collections.abc import Iterator, Sequence

from uxgrill.collect.page.fence import prepare_fence, raise_fence
from uxgrill.collect.page.load import Destination, load
from uxgrill.collect.page.traffic import Traffic
from uxgrill.collect.web.route_steps import RouteSteps
from uxgrill.collect.web.stories import Story
from uxgrill.commands.evidence.page import EvidencePage
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import (
    DriverError,
    DriverTimeoutError,
    Fencing,
    Keyboard,
    Pointer,
    RequestKind,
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
    """A loaded page may only read, and one that `is_touched` by a key or the pointer may send nothing.

    `is_spoilt`: a probe has changed it.
    """

    def __init__(
        self,
        page: EvidencePage[Session],
        destination: Destination,
        steps: RouteSteps | None = None,
        story: Story | None = None,
    ) -> None:
        self._steps, self._story = steps, story
        self.page = page
        self.is_spoilt = False
        self.is_touched = False
        self._session = page.session
        self._destination = destination
        self._screen = DESKTOP
        self._first: PageState | None = None

    @contextlib.contextmanager
    def opened(self) -> Iterator[None]:
        """Raises `DriverError` when the page does not load."""
        try:
            prepare_fence(self._session, Deadline(LOAD_SECONDS))
            self._load(Deadline(LOAD_SECONDS))
        finally:
            self.page.log.catch_up(None)
        yield
        if not self.page.given_up:
            with contextlib.suppress(DriverError):
                self._leave(_LEAVING_SECONDS)

    def _load(self, deadline: Deadline) -> None:
        traffic = Traffic(self._session)
        settled = load(
            self._session,
            traffic,
            self._destination,
            deadline,
            limit=NETWORK_SECONDS,
            like=self._first,
            prepare=self._prepare if self._story or self._steps else None,
        )
        self._first = self._first or settled.state
        if isinstance(self._session, Fencing):
            self._session.fence(LOAD_SECONDS, let_reads_through=True)

    def _prepare(self, deadline: Deadline) -> None:
        if self._story:
            self._story.wait(deadline)
        if self._steps:
            self._steps.take(deadline)

    def _leave(self, timeout: float) -> None:
        self.page.catch_up()
        self._session.open("about:blank", timeout=timeout)
        self.is_touched = False
        self.page.catch_up()

    def show(self, screen: Screen) -> None:
        """At this size, and loaded afresh if a probe has spoilt it or the fence has kept data from it."""
        if screen != self._screen and not self.is_spoilt:
            earlier_stops = len(self.page.stopped())
            self._resize(screen)
            self.page.read(probes.NEXT_FRAME)
            self.is_spoilt = self.is_touched and RequestKind.DATA in self.page.stopped()[earlier_stops:]
        if not self.is_spoilt:
            return
        limit = self.page.limit
        if self._steps:
            self._steps.note_traffic(limit)
        self._leave(limit.left)
        self._resize(screen)
        try:
            self._load(limit)
        except DriverError as error:
            if limit.passed:
                raise DriverTimeoutError("the page was not loaded again in time") from None
            raise type(error)(f"the page could not be loaded again: {error}") from None
        self.is_spoilt = False

    def _resize(self, screen: Screen) -> None:
        if screen != self._screen:
            self._session.set_viewport(screen, timeout=self.page.limit.left)
            self._screen = screen

    def point(self, at: tuple[int, int], clicks: int = 0) -> None:
        if not isinstance(self._session, Pointer):
            raise UnsupportedError("this driver has no pointer")
        if not self.is_touched:
            raise_fence(self._session, self.page.limit)
            self.is_touched = True
        self._session.point(at, clicks, self.page.limit.left)

    def let_go(self) -> None:
        """Closes what the last probe opened, and moves the pointer to a corner where little is."""
        self.point((self._screen.width - 1, self._screen.height - 1))
        if isinstance(self._session, Keyboard):
            self._session.press([["Escape"]], self.page.limit.left)

    def aim(self, selector: str, properties: Sequence[str] = ()) -> Aim:
        self.let_go()
        return self.page.read(probes.aim(selector, properties))
