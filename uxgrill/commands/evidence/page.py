"""One page while its evidence is taken: the one place where a driver's errors become omissions."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Generic, TypeVar

from uxgrill.collect.page.context import PageContext, S
from uxgrill.collect.page.fence import stopped_by_fence
from uxgrill.commands.evidence.browser_log import BrowserLog
from uxgrill.store.bundles import screenshot_path
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import (
    DriverError,
    DriverTimeoutError,
    NavigationError,
    Probe,
    RequestKind,
    SessionLostError,
    probes,
)
from uxgrill_core.evidence.budgets import Budget, Mode
from uxgrill_core.evidence.records.bundle import Bailout, Omission

T = TypeVar("T")

# What is left of the whole run's time for ending the browser and writing the bundle.
_CLOSING_SECONDS = 15.0
# A call that began within its pass's budget may end this much later.
_GRACE_SECONDS = 1.0
_OUT_OF_TIME = "the time for the whole run was used up"


class BundleNotes:
    """What a bundle's `meta` will say, and its unwritten screenshots. It begins before the browser does.

    `outage` says how the app or the browser went down during the visit, if one did.
    """

    def __init__(self, mode: Mode) -> None:
        self.mode = mode
        self.deadline = Deadline(mode.seconds - _CLOSING_SECONDS)
        self.timings: dict[str, float] = {}
        self.bailouts: list[Bailout] = []
        self.missing: list[Omission] = []
        self.capped: list[Omission] = []
        self.outage: str | None = None
        self.screenshots: dict[Path, bytes] = {}

    def miss(self, what: str, reason: str) -> None:
        self.missing.append(Omission(what, reason))

    def cap(self, what: str, taken: int, found: int, things: str) -> None:
        if found > taken:
            self.capped.append(Omission(what, f"the first {taken} of {found} {things}"))

    def lacks(self, what: str) -> bool:
        return any(omission.what == what for omission in self.missing)


class EvidencePage(Generic[S]):
    """Reads a page for a bundle. `limit` is the last moment for a call of the current step.

    `keeps_its_first_layout`: it has been resized, and cannot be loaded afresh at its new size.
    """

    def __init__(self, context: PageContext[S], notes: BundleNotes, out: Path) -> None:
        self.context = context
        self.session = context.session
        self.notes = notes
        self.mode = notes.mode
        self.scope = probes.Scope(context.mask)
        self.log = BrowserLog(self.session)
        self.limit = notes.deadline
        self.given_up: str | None = None
        self.keeps_its_first_layout = False
        self._out = out

    def read(self, probe: Probe[T]) -> T:
        return self.context.hide(self.session.eval(self.scope.of(probe), timeout=self.limit.left))

    def stopped(self) -> Sequence[RequestKind]:
        """What the fence has stopped so far."""
        return stopped_by_fence(self.session, self.limit)

    def catch_up(self) -> None:
        """Brings the log up to date."""
        stopped = None
        if not self.given_up:
            with contextlib.suppress(DriverError):
                stopped = stopped_by_fence(self.session, Deadline(self.mode.patience_seconds))
        self.log.catch_up(stopped)

    def photograph(self, view: str) -> str:
        self.notes.screenshots[path := screenshot_path(self._out, view)] = self.context.picture(self.limit)
        return str(path)

    def take(self, what: str, work: Callable[[], T]) -> T | None:
        """None when the step fails. `what` is the path of the field that then stays null."""
        if self._may_begin(what):
            with self._step(what, self.mode.step_seconds):
                return work()
        return None

    def run_pass(self, what: str, name: str, budget: Budget, work: Callable[[Deadline], None]) -> None:
        """`work` keeps what it has found so far, and raises `DriverTimeoutError` when its time is up."""
        if not self._may_begin(what):
            return
        clock = Deadline(min(budget.seconds, self.notes.deadline.left))
        with self._step(what, budget.seconds + _GRACE_SECONDS):
            try:
                work(clock)
            except DriverTimeoutError:
                self.notes.bailouts.append(Bailout(name, "timeout", round(clock.elapsed * 1000)))
                raise DriverTimeoutError(f"the pass ran out of its {budget.seconds:g} s") from None
            finally:
                self.notes.timings[name] = round(clock.elapsed * 1000)

    def _may_begin(self, what: str) -> bool:
        if reason := self.given_up or (self.notes.deadline.passed and _OUT_OF_TIME):
            self.notes.miss(what, reason)
        return not reason

    @contextlib.contextmanager
    def _step(self, what: str, seconds: float) -> Iterator[None]:
        self.limit = Deadline(min(seconds, self.notes.deadline.left))
        try:
            yield
        except DriverError as error:
            self.notes.miss(what, cause := self.context.hide(str(error)))
            if isinstance(error, NavigationError | SessionLostError):
                self.notes.outage = cause
            if isinstance(error, SessionLostError):
                self.given_up = str(error)
            elif isinstance(error, DriverTimeoutError) and self._is_frozen():
                self.given_up = "the page froze"
        finally:
            self.catch_up()

    def _is_frozen(self) -> bool:
        """Asked once, so that each later step need not wait out its own time."""
        try:
            self.session.eval(probes.TITLE, timeout=self.mode.patience_seconds)
        except DriverError as error:
            return isinstance(error, DriverTimeoutError)
        return False


def within(clock: Deadline, items: Sequence[T]) -> Iterator[T]:
    """The items of a pass, for as long as it has time."""
    for item in items:
        if clock.passed:
            raise DriverTimeoutError("out of time")
        yield item
