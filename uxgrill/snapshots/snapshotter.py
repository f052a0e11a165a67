"""Takes snapshots, and evaluates each at once."""

import asyncio
from typing import Any

from attrs import evolve, field, frozen

from uxgrill.collect.android.live_screen import BorrowedScreen
from uxgrill.collect.web.borrowed import BorrowedPage
from uxgrill.errors import InputError, named
from uxgrill.reports.explanation import explain
from uxgrill.runs.start import with_expected_pages
from uxgrill.snapshots.folder import SnapshotFolder
from uxgrill.snapshots.options import SnapshotOptions
from uxgrill.support.drivers import borrow
from uxgrill_core import Comparison, Finding, Run, evaluate
from uxgrill_core.driver.native import BorrowedDevice
from uxgrill_core.measures import requested_checks
from uxgrill_core.schema import Platform, VisitKind
from uxgrill_core.triage.plain_text import counted

_Loop = asyncio.AbstractEventLoop | None


@frozen
class Snapshot:
    """The result of measuring a page once, as a test had left it.

    `blocking` are the findings that reach `fail_on` and that the baseline does not have.
    """

    name: str
    viewport: str
    run: Run = field(repr=False)
    blocking: tuple[Finding, ...] = field(repr=False)
    comparison: Comparison | None = field(default=None, repr=False)

    @property
    def findings(self) -> tuple[Finding, ...]:
        return self.run.findings

    @property
    def passed(self) -> bool:
        """Whether no finding blocks and no measurement failed."""
        return not self.blocking and self.run.record.measured_everything

    def assert_passed(self) -> None:
        """Raises an `AssertionError` that lists the blocking findings, unless the snapshot passed."""
        __tracebackhide__ = True
        if not self.passed:
            heading = f"{self.name} ({self.viewport}): {counted(len(self.blocking), 'blocking finding')}"
            raise AssertionError(explain(heading, self.blocking, self.run, self.comparison))


def borrow_page(page: object, loop: _Loop) -> BorrowedPage | BorrowedScreen:
    """Wraps a caller's page or session so that it can be measured, and starts to listen to it."""
    held = borrow(page, loop)
    return BorrowedScreen(held) if isinstance(held, BorrowedDevice) else BorrowedPage(held)


class Snapshotter:
    """Measures pages that belong to the caller, and stores the snapshots in `folder` if there is one."""

    def __init__(self, options: SnapshotOptions, folder: SnapshotFolder | None) -> None:
        self._options = evolve(options, project=with_expected_pages(options.project, options.policy))
        self._folder = folder
        self._borrowed: dict[int, tuple[object, BorrowedPage | BorrowedScreen]] = {}

    def attach(self, page: Any) -> None:
        """Starts listening for errors and requests. Call it before the page loads."""
        self._borrow(page, None)

    async def attach_async(self, page: Any) -> None:
        await asyncio.to_thread(self._borrow, page, asyncio.get_running_loop())

    def snapshot(
        self, page: Any, name: str, *, within: str | None = None, viewport: str | None = None
    ) -> Snapshot:
        """Measures a Playwright `Page` or a Selenium or Appium `WebDriver` as it is now.

        `name` takes the place of the route in locators. `within` is a CSS selector for the one element to
        look inside. `viewport` is the name in locators: by default mobile, tablet or desktop, by width.
        """
        return self._take(page, None, name, within, viewport)

    async def snapshot_async(
        self, page: Any, name: str, *, within: str | None = None, viewport: str | None = None
    ) -> Snapshot:
        return await asyncio.to_thread(self._take, page, asyncio.get_running_loop(), name, within, viewport)

    def check(
        self, page: Any, name: str, *, within: str | None = None, viewport: str | None = None
    ) -> Snapshot:
        """Takes a snapshot, and fails the test unless it passes."""
        __tracebackhide__ = True
        snapshot = self.snapshot(page, name, within=within, viewport=viewport)
        snapshot.assert_passed()
        return snapshot

    async def check_async(
        self, page: Any, name: str, *, within: str | None = None, viewport: str | None = None
    ) -> Snapshot:
        """Takes a snapshot of an async Playwright page, and fails the test unless it passes."""
        __tracebackhide__ = True
        snapshot = await self.snapshot_async(page, name, within=within, viewport=viewport)
        snapshot.assert_passed()
        return snapshot

    def detach(self) -> None:
        """Stops listening to every page."""
        while self._borrowed:
            _, (_, borrowed) = self._borrowed.popitem()
            borrowed.page.release()

    def _borrow(self, page: object, loop: _Loop) -> BorrowedPage | BorrowedScreen:
        """Returns the wrapper through which a page is read. The first call starts to listen to the page."""
        if id(page) not in self._borrowed:
            # The page is kept too, so that no other object can come to have its id.
            self._borrowed[id(page)] = page, borrow_page(page, loop)
        return self._borrowed[id(page)][1]

    def _take(
        self, page: object, loop: _Loop, name: str, within: str | None, viewport: str | None
    ) -> Snapshot:
        """Measures the page, stores the observation, and evaluates and gates it."""
        if not name.strip() or (viewport is not None and (not viewport.strip() or "|" in viewport)):
            raise InputError("a snapshot needs a name, and its viewport's name cannot be empty or hold |")
        options, folder = self._options, self._folder
        save = folder.add_screenshot if folder and options.settings.screenshots else None
        borrowed = self._borrow(page, loop)
        platform = Platform.ANDROID if isinstance(borrowed, BorrowedScreen) else Platform.WEB
        if not requested_checks(VisitKind.ROUTE, options.settings, platform):
            raise InputError(f"{named('only')} leaves nothing to measure: its checks are for Android screens")
        observation = borrowed.observe(name, viewport, within, options.project, options.settings, save)
        if folder:
            folder.add(observation)
        run, gate = options.policy.hold(evaluate(options.observations([observation])))
        return Snapshot(name, observation.visit.viewport, run, gate.blockers(run), gate.comparison)


class Checker(Snapshotter):
    """The `ux` fixture, which takes snapshots for the run of the whole test session."""

    def _take_over(self, other: Snapshotter) -> None:
        """Goes on listening to the pages of `other`, and keeps the errors and requests seen so far."""
        self._borrowed, other._borrowed = other._borrowed | self._borrowed, {}
