"""One page while its evidence is taken: the one place where a driver's errors become omissions."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Generic, TypeVar

from uxgrill.collect.page.context import PageContext, S
from uxgrill.collect.page.load import LoadOptions
from uxgrill.collect.web.route_loader import RouteLoader
from uxgrill.commands.evidence.browser_log import BrowserLog
from uxgrill.store.bundles import screenshot_path
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import (
    DriverError,
    DriverTimeoutError,
    Keyboard,
    NavigationError,
    Probe,
    Session,
    SessionLostError,
    probes,
)
from uxgrill_core.evidence.budgets import LOAD_SECONDS, NETWORK_SECONDS, Budget, CollectionMode
from uxgrill_core.evidence.probes import NEXT_FRAME
from uxgrill_core.evidence.records.bundle import Bailout, Omission
from uxgrill_core.schema import Screen

T = TypeVar("T")

# What is left of the whole run's time for ending the browser and writing the bundle.
_CLOSING_SECONDS = 15.0
# A call that began within its pass's budget may end this much later.
_GRACE_SECONDS = 1.0
_LEAVING_SECONDS = 3.0
_OUT_OF_TIME = "the time for the whole run was used up"


class BundleNotes:
    """What a bundle's `meta` will say, and its unwritten screenshots. It begins before the browser does.

    `outage` says how the app or the browser went down during the visit, if one did.
    """

    def __init__(self, mode: CollectionMode) -> None:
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
    """Takes a bundle's evidence from a page in timed steps, and notes each step that fails as an omission.

    `given_up` says why no further step is tried. `keeps_its_first_layout`: the page has been resized, and
    cannot be reloaded at its new size.
    """

    def __init__(self, context: PageContext[S], notes: BundleNotes, out: Path) -> None:
        self.context = context
        self.notes = notes
        self.mode = notes.mode
        self.log = BrowserLog(context.session)
        self.given_up: str | None = None
        self.keeps_its_first_layout = False
        self._out = out
        self._loader: RouteLoader | None = None
        context.deadline = notes.deadline

    def read(self, probe: Probe[T]) -> T:
        """Runs a probe and redacts its answer."""
        return self.context.hide(self.context.ask(probe))

    def photograph(self, view: str) -> str:
        """Takes a screenshot, and returns the path at which it will be written."""
        self.notes.screenshots[path := screenshot_path(self._out, view)] = self.context.picture()
        return str(path)

    @contextlib.contextmanager
    def opened(self: "EvidencePage[Session]", loader: RouteLoader) -> Iterator[None]:
        """Loads the page read-only, and leaves it when the block ends. Raises if it does not load."""
        context, first = self.context, None

        def load() -> None:
            nonlocal first
            settled = loader.load(LoadOptions(NETWORK_SECONDS, like=first))
            first = first or settled.state
            with context.using(Deadline(LOAD_SECONDS)):
                context.make_read_only()

        self._loader, context.reopen = loader, load
        try:
            with context.using(Deadline(LOAD_SECONDS)):
                context.prepare_fence()
                load()
        finally:
            self.log.catch_up(None)
        yield
        if not self.given_up:
            with context.using(Deadline(_LEAVING_SECONDS)), contextlib.suppress(DriverError):
                self._leave()

    def show(self: "EvidencePage[Session]", size: Screen) -> None:
        """Gives an `opened` page this size. Reloads it if it was changed, or the fence kept data from it."""
        context = self.context
        if size != context.size and not context.needs_reload:
            earlier = context.blocked_data()
            context.resize(size, wait=NEXT_FRAME)
            context.needs_reload = context.is_fenced and context.blocked_data() > earlier
        if not (context.needs_reload and self._loader):
            return
        self._loader.note_traffic()
        self._leave()
        if size != context.size:
            context.resize(size, wait=None)
        try:
            context.reload()
        except DriverError as error:
            if context.deadline.passed:
                raise DriverTimeoutError("the page was not loaded again in time") from None
            raise type(error)(f"the page could not be loaded again: {error}") from None

    def dismiss(self) -> None:
        """Closes what the last action opened: parks the pointer and presses Escape."""
        self.context.park_pointer()
        if isinstance(self.context.session, Keyboard):
            self.context.press("Escape")

    def _leave(self: "EvidencePage[Session]") -> None:
        self._update_log()
        self.context.leave()
        self._update_log()

    def _update_log(self) -> None:
        blocked = None
        if not self.given_up:
            with self.context.using(Deadline(self.mode.freeze_seconds)), contextlib.suppress(DriverError):
                blocked = self.context.blocked()
        self.log.catch_up(blocked)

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
        self.context.deadline = Deadline(min(seconds, self.notes.deadline.left))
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
            self._update_log()

    def _is_frozen(self) -> bool:
        """Asked once, so that each later step need not wait out its own time."""
        try:
            self.context.session.eval(probes.TITLE, timeout=self.mode.freeze_seconds)
        except DriverError as error:
            return isinstance(error, DriverTimeoutError)
        return False
