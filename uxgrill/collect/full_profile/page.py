"""What every trial has to hand."""

import contextlib
from collections.abc import Iterator, Sequence
from typing import TypeVar

from attrs import evolve, frozen

from uxgrill.collect.page.context import PageContext
from uxgrill.collect.page.fence import raise_fence, stopped_by_fence
from uxgrill.collect.page.focus_walk import TabWalk, tabbing
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import DriverError, Probe, RequestKind, Session, probes
from uxgrill_core.driver.probes import Scope
from uxgrill_core.schema import Screen

T = TypeVar("T")

_RESTORE_SECONDS = 5.0


@frozen
class TrialPage:
    context: PageContext[Session]
    scope: Scope
    deadline: Deadline

    @property
    def session(self) -> Session:
        return self.context.session

    @property
    def screen(self) -> Screen:
        return self.context.screen

    def ask(self, probe: Probe[T]) -> T:
        return self.session.eval(self.scope.of(probe), timeout=self.deadline.left)

    def share(self, of_what_is_left: float) -> Deadline:
        return Deadline(self.deadline.left * of_what_is_left)

    def frames(self) -> tuple[str, ...]:
        """The trials stay in the top document, so these are left out."""
        return tuple(self.ask(Probe("shown-frames", list[str])))

    def resize(self, width: int, height: int) -> None:
        self.session.set_viewport(evolve(self.screen, width=width, height=height), timeout=self.deadline.left)
        self.ask(probes.REST)

    @contextlib.contextmanager
    def resizing(self) -> Iterator[None]:
        try:
            yield
        finally:
            with contextlib.suppress(DriverError):  # the next trial finds that the page is not as it was
                self.session.set_viewport(self.screen, timeout=_RESTORE_SECONDS)

    def fence(self) -> None:
        """Comes before any key or click. The fence then stays up until the page is opened again."""
        raise_fence(self.session, self.deadline)

    def stopped(self) -> Sequence[RequestKind]:
        """What the fence has stopped so far. `PAGE` shows that an action would have left the page."""
        return stopped_by_fence(self.session, self.deadline)

    def unanswered(self) -> int:
        """How many requests and messages it has stopped. An action during which this grew is undecided."""
        return self.stopped().count(RequestKind.DATA)

    @contextlib.contextmanager
    def tabbing(self) -> Iterator[TabWalk]:
        self.fence()
        with tabbing(self.session, self.scope, self.deadline) as walk:
            yield walk
