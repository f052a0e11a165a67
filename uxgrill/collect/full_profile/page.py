"""What every trial has to hand."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from attrs import define, evolve, frozen

from uxgrill.collect.page.context import PageContext
from uxgrill.collect.page.fence import hold_writes, raise_fence, stopped_by_fence
from uxgrill.collect.page.focus_walk import TabWalk, tabbing
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import DriverError, Probe, RequestKind, Session, probes
from uxgrill_core.driver.probes import Scope, untyped_probe
from uxgrill_core.schema import Screen

T = TypeVar("T")

FRAMES_LEFT_OUT = Probe("frames-left-out", list[str])
SPOILT = "an earlier check changed this state, and it cannot be opened again"

_RESTORE_SECONDS = 5.0


@define
class Original:
    """The page before any trial. `reopen` loads it afresh, if that can be done.

    `is_used`: something on it has been activated, which may have changed more than its `shape` shows.
    `reloading` adds up the seconds that opening it again has taken.
    """

    reopen: Callable[[Deadline], None] | None
    shape: str = ""
    frames: tuple[str, ...] = ()
    is_used: bool = False
    reloading: float = 0


@frozen
class TrialPage:
    context: PageContext[Session]
    scope: Scope
    deadline: Deadline
    original: Original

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
        return self.original.frames

    def note_original(self) -> None:
        self.original.shape, self.original.is_used = self.ask(untyped_probe("note-shape")), False
        self.original.frames = tuple(self.ask(FRAMES_LEFT_OUT))

    def restore(self) -> bool:
        """Whether the page is as it first was, after loading it again if need be."""
        if self.original.is_used and self.open_afresh():
            return True
        return self.ask(untyped_probe("shape-now")) == self.original.shape or self.open_afresh()

    def open_afresh(self) -> bool:
        if self.original.reopen:
            began = self.deadline.elapsed
            self.original.reopen(self.deadline)
            self.original.reloading += self.deadline.elapsed - began
            self.note_original()
        return self.original.reopen is not None

    def resize(self, width: int, height: int) -> None:
        hold_writes(self.session, self.deadline)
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
