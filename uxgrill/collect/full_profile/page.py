"""What every trial has to hand."""

import contextlib
from collections.abc import Iterator
from typing import TypeVar

from attrs import evolve, frozen

from uxgrill.collect.page.context import PageContext
from uxgrill.collect.page.focus_walk import TabWalk, tabbing
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import DriverError, Fencing, Probe, Session, UnsupportedError, probes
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

    @contextlib.contextmanager
    def tabbing(self) -> Iterator[TabWalk]:
        if not isinstance(self.session, Fencing):
            raise UnsupportedError("this driver cannot keep a page from navigating while keys are pressed")
        with self.session.fence(self.deadline.left), tabbing(self.session, self.scope, self.deadline) as walk:
            yield walk
