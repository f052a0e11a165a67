"""Runs the steps of collecting evidence on a page, and records a step that fails as missing evidence."""

import contextlib
from collections.abc import Callable, Iterator
from typing import Any, Generic, TypeVar

from uxgrill.collect.page.context import PageContext, S
from uxgrill.collect.page.load import LoadOptions
from uxgrill.collect.web.route_loader import RouteLoader
from uxgrill.commands.evidence.browser_log import BrowserLog
from uxgrill.commands.evidence.builder import BundleBuilder
from uxgrill.store.bundles import screenshot_path
from uxgrill.support.deadline import Deadline
from uxgrill_core import driver
from uxgrill_core.driver import DriverError, DriverTimeoutError, Probe, Session
from uxgrill_core.driver.probes import TITLE
from uxgrill_core.evidence.budgets import LOAD_SECONDS, NETWORK_SECONDS, Budget
from uxgrill_core.evidence.probes import NEXT_FRAME
from uxgrill_core.evidence.records.bundle import Bailout
from uxgrill_core.schema import Screen

T = TypeVar("T")

# A call that began within its pass's budget may end this much later.
_GRACE_SECONDS = 1.0
_LEAVING_SECONDS = 3.0
_OUT_OF_TIME = "the time for the whole run was used up"


class EvidencePage(Generic[S]):
    """A browser page on which evidence is collected in time-limited steps. A failed step is noted as missing.

    A step's `what` names the bundle's field that it fills. `abort_reason` says why no further step is tried.
    `is_narrowed_in_place`: the page has been made narrower, and cannot be reloaded at its new size.
    """

    def __init__(self, context: PageContext[S], builder: BundleBuilder) -> None:
        self.context = context
        self.builder = builder
        self.mode = builder.mode
        self.log = BrowserLog(context.session)
        self.abort_reason: str | None = None
        self.is_narrowed_in_place = False
        self._loader: RouteLoader | None = None
        context.deadline = builder.deadline

    def read(self, probe: Probe[T], **arguments: Any) -> T:
        """Runs a probe and redacts its answer."""
        return self.context.hide(self.context.ask(probe, **arguments))

    def screenshot(self, view: str) -> str:
        """Takes a screenshot, and returns the path at which it will be written."""
        path = screenshot_path(self.builder.out, view)
        self.builder.screenshots[path] = self.context.picture()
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
            self.log.update(None)
        yield
        if not self.abort_reason:
            with context.using(Deadline(_LEAVING_SECONDS)), contextlib.suppress(DriverError):
                self._leave()

    def set_size(self: "EvidencePage[Session]", size: Screen) -> None:
        """Resizes the page, and reloads it if an action changed it or a request for data was blocked."""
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
        """Closes any open menu or tooltip, by moving the pointer to a corner and pressing Escape."""
        self.context.park_pointer()
        if isinstance(self.context.session, driver.Keyboard):
            self.context.press("Escape")

    def _leave(self: "EvidencePage[Session]") -> None:
        """Navigates to a blank page, and updates the log before and after."""
        self._update_log()
        self.context.leave()
        self._update_log()

    def _update_log(self) -> None:
        """Adds new console messages and requests to the log, telling it which requests were blocked."""
        blocked = None
        if not self.abort_reason:
            with self.context.using(Deadline(self.mode.freeze_seconds)), contextlib.suppress(DriverError):
                blocked = self.context.blocked()
        self.log.update(blocked)

    def attempt(self, what: str, work: Callable[[], T]) -> T | None:
        """Runs `work` as one step and returns its result, or None if it fails or may not begin."""
        if self.may_begin(what):
            with self._step(what, self.mode.step_seconds):
                return work()
        return None

    def fill(self, path: str, measure: Callable[[], object]) -> None:
        """Runs `measure` as one step, and puts its result into the bundle's field at `path`."""
        self.builder.put(path, self.attempt(path, measure))

    def may_begin(self, what: str) -> bool:
        """Whether a step can start: the page works and time is left. If not, notes `what` as missing."""
        if reason := self.abort_reason or (self.builder.deadline.passed and _OUT_OF_TIME):
            self.builder.note_missing(what, reason)
        return not reason

    @contextlib.contextmanager
    def timed_pass(self, what: str, name: str, budget: Budget) -> Iterator[Deadline]:
        """Runs the block as one step, records its time under `name`, and yields the pass's deadline.

        Call `may_begin` first. A driver's error ends the block, and is noted and not raised.
        """
        clock = Deadline(min(budget.seconds, self.builder.deadline.left))
        with self._step(what, budget.seconds + _GRACE_SECONDS):
            try:
                yield clock
            except DriverTimeoutError:
                self.builder.bailouts.append(Bailout(name, "timeout", round(clock.elapsed * 1000)))
                raise DriverTimeoutError(f"the pass ran out of its {budget.seconds:g} s") from None
            finally:
                self.builder.timings[name] = round(clock.elapsed * 1000)

    @contextlib.contextmanager
    def _step(self, what: str, seconds: float) -> Iterator[None]:
        """Limits the block's time and notes its failure. A lost or frozen page aborts all later steps."""
        self.context.deadline = Deadline(min(seconds, self.builder.deadline.left))
        try:
            yield
        except DriverError as error:
            self.builder.note_missing(what, cause := self.context.hide(str(error)))
            if isinstance(error, driver.NavigationError | driver.SessionLostError):
                self.builder.outage = cause
            if isinstance(error, driver.SessionLostError):
                self.abort_reason = str(error)
            elif isinstance(error, DriverTimeoutError) and self._is_frozen():
                self.abort_reason = "the page froze"
        finally:
            self._update_log()

    def _is_frozen(self) -> bool:
        """Whether the page no longer answers. Finding that out once spares each later step its own wait."""
        try:
            self.context.session.eval(TITLE, timeout=self.mode.freeze_seconds)
        except DriverError as error:
            return isinstance(error, DriverTimeoutError)
        return False
