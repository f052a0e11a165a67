"""Takes snapshots, and judges each at once."""

import asyncio
from typing import Any

from attrs import field, frozen

from uxgrill.android.borrowed import DeviceLoan
from uxgrill.collect.borrowed import Loan
from uxgrill.drivers import borrow
from uxgrill.errors import InputError
from uxgrill.reports.digest import counted
from uxgrill.reports.explanation import explain
from uxgrill.snapshots.parts import Parts
from uxgrill.snapshots.series import Series
from uxgrill_core import Finding, Run, evaluate
from uxgrill_core.driver.native import BorrowedDevice
from uxgrill_core.gate import blocking
from uxgrill_core.measures import requested_checks
from uxgrill_core.schema import Platform, VisitKind
from uxgrill_core.triage.baseline import compare_with

_Loop = asyncio.AbstractEventLoop | None


@frozen
class Snapshot:
    """One state of a page. `blocking` are the findings that reach `fail_on` and that no baseline has."""

    name: str
    viewport: str
    run: Run = field(repr=False)
    blocking: tuple[Finding, ...] = field(repr=False)

    @property
    def findings(self) -> tuple[Finding, ...]:
        return self.run.findings

    @property
    def passed(self) -> bool:
        """Nothing blocks, and no measurement failed."""
        return not self.blocking and self.run.record.measured_everything

    def assert_passed(self) -> None:
        __tracebackhide__ = True
        if not self.passed:
            heading = f"{self.name} ({self.viewport}): {counted(len(self.blocking), 'blocking finding')}"
            raise AssertionError(explain(heading, self.blocking, self.run.record.skipped))


class Taker:
    """Without `parts` it stores nothing."""

    def __init__(self, series: Series, parts: Parts | None) -> None:
        self._series = series
        self._parts = parts
        self._loans: dict[int, tuple[object, Loan | DeviceLoan]] = {}

    def attach(self, page: Any) -> None:
        """Starts listening for errors and requests. Call it before the page loads."""
        self._loan(page, None)

    async def attach_async(self, page: Any) -> None:
        await asyncio.to_thread(self._loan, page, asyncio.get_running_loop())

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

    def detach(self) -> None:
        """Stops listening to every page."""
        while self._loans:
            _, (_, loan) = self._loans.popitem()
            loan.page.release()

    def _loan(self, page: object, loop: _Loop) -> Loan | DeviceLoan:
        if id(page) not in self._loans:
            borrowed = borrow(page, loop)
            # The page is kept too, so that no other object can come to have its id.
            loan = DeviceLoan(borrowed) if isinstance(borrowed, BorrowedDevice) else Loan(borrowed)
            self._loans[id(page)] = page, loan
        return self._loans[id(page)][1]

    def _take(
        self, page: object, loop: _Loop, name: str, within: str | None, viewport: str | None
    ) -> Snapshot:
        if not name.strip() or (viewport is not None and (not viewport.strip() or "|" in viewport)):
            raise InputError("a snapshot needs a name, and its viewport's name cannot be empty or hold |")
        series, parts = self._series, self._parts
        save = parts.add_screenshot if parts and series.settings.screenshots else None
        loan = self._loan(page, loop)
        platform = Platform.ANDROID if isinstance(loan, DeviceLoan) else Platform.WEB
        if not requested_checks(VisitKind.ROUTE, series.settings, platform):
            raise InputError("--only leaves nothing to measure: its checks are for Android screens")
        observation = loan.observe(name, viewport, within, series.project, series.settings, save)
        if parts:
            parts.add(observation)
        run = evaluate(series.observations([observation]))
        gated = compare_with(series.baseline, run).new if series.baseline else run.findings
        blockers = blocking(gated, series.fail_on, include_platform=series.include_platform)
        return Snapshot(name, observation.visit.viewport, run, blockers)
