"""Measures the current screen of a session that belongs to the caller."""

from collections.abc import Callable
from functools import partial

from attrs import frozen

from uxgrill.android.screen_reading import to_page
from uxgrill.android.watch import ScreenWatcher
from uxgrill.collect.android.live_screen import read_screen
from uxgrill.collect.android.visits import privacy_of
from uxgrill.errors import InputError
from uxgrill.inputs.project import Project
from uxgrill_core.android.screen import ENGINE
from uxgrill_core.driver import DriverError
from uxgrill_core.driver.native import BorrowedDevice
from uxgrill_core.schema import (
    Conditions,
    Gap,
    NativePage,
    Screen,
    Settings,
    Visit,
    VisitKind,
    VisitObservation,
)
from uxgrill_core.schema.manifest import DEFAULT_DEVICE
from uxgrill_core.schema.outside_text import map_outside_text


@frozen
class BorrowedScreen:
    """Takes snapshots of whatever a test suite's own Appium session shows."""

    page: BorrowedDevice

    def observe(
        self,
        name: str,
        viewport: str | None,
        within: str | None,
        project: Project,
        settings: Settings,
        save_screenshot: Callable[[Visit, bytes], str] | None,
    ) -> VisitObservation:
        if within is not None:
            raise InputError("within is for web pages; an Android screen is measured whole")
        visit, privacy = Visit(VisitKind.ROUTE, name, viewport or DEFAULT_DEVICE), privacy_of(project)
        try:
            with self.page.native_views(timeout=settings.timeout) as session:
                reading = read_screen(ScreenWatcher(session, settings.timeout), privacy, settings)
        except DriverError as error:
            # Not a `Missed`, which in a run of snapshots would stand for a web page.
            gap = Gap(str(error))
            page = NativePage(Conditions(ENGINE, Screen(0, 0)), gap, gap, gap, gap)
        else:
            save = partial(save_screenshot, visit) if save_screenshot else None
            page = to_page(reading, privacy, None, save)
        return VisitObservation(visit, map_outside_text(page, project.redact))
