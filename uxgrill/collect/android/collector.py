"""Visits the screens and journeys of a manifest on live devices."""

import threading
from collections.abc import Callable
from functools import partial

from attrs import evolve

from uxgrill.android.replay import Player, ViewSelector, compile_recipe
from uxgrill.android.screen_reading import to_page
from uxgrill.android.watch import ScreenWatcher
from uxgrill.collect.android.connection import DeviceConnection
from uxgrill.collect.android.journey import walk_journey
from uxgrill.collect.android.live_screen import read_screen
from uxgrill.collect.android.visits import app_of, privacy_of
from uxgrill.collect.failures import record_begun, skip_for
from uxgrill.collect.plan import Task
from uxgrill.inputs.project import Project
from uxgrill.support import log
from uxgrill_core.android.screen import main_window
from uxgrill_core.driver import DriverError, NavigationError
from uxgrill_core.driver.native import APP_SCHEME, NativeDriver, Touching
from uxgrill_core.schema import Gap, Hierarchy, Missed, NativePage, Settings, VisitObservation, Walk
from uxgrill_core.schema.manifest import Route
from uxgrill_core.schema.outside_text import map_outside_text

_LAUNCH_SECONDS = 15.0


class DeviceCollector:
    """Opens each planned screen or journey on a device, and returns what was measured there.

    Safe to use from one thread for each device.
    """

    def __init__(
        self,
        driver: NativeDriver,
        project: Project,
        settings: Settings,
        save: Callable[[str, bytes], None],
        warn: Callable[[str], None],
    ) -> None:
        self._driver = driver
        self._project = project
        self._settings = settings
        self._save = save
        self._app = app_of(project)
        self._connections = {
            device.name: DeviceConnection(driver, self._app, device, warn) for device in self._app.devices
        }
        self.stopped = threading.Event()

    def stop(self) -> None:
        self.stopped.set()
        self._driver.abort()

    def close(self) -> None:
        for connection in self._connections.values():
            connection.close()

    def observe(self, task: Task) -> VisitObservation:
        outcome: NativePage | Walk | Missed
        try:
            with self._connections[task.viewport.name].session() as session:
                outcome = self._visit(ScreenWatcher(session, self._settings.timeout, self.stopped), task)
        except DriverError as error:
            outcome = skip_for(error)
        visit, outcome = task.planned.visit, map_outside_text(outcome, self._project.redact)
        missed = outcome.detail if isinstance(outcome, Missed) else None
        log.info("visited", name=visit.name, viewport=visit.viewport, missed=missed)
        return VisitObservation(visit, outcome)

    def _visit(self, watch: ScreenWatcher, task: Task) -> NativePage | Walk:
        """Measures the task's screen, or plays its journey."""
        subject, privacy = task.subject, privacy_of(self._project)
        save = partial(task.save_screenshot, self._save)
        if isinstance(subject, Route):
            self._open_screen(watch, subject)
            reading = read_screen(watch, privacy, self._settings)
            page = to_page(reading, privacy, subject.title_pattern, partial(save, "full"))
            return self._gap_if_another_app(page, reading.views.hierarchy, subject)
        assert subject.recipe
        record_begun(task.planned, self._save)
        watch.session.open(subject.start, timeout=watch.call_timeout)
        script = compile_recipe(subject.recipe, self._app, self._project.variables)
        return walk_journey(watch, subject, script, privacy, save if self._settings.screenshots else None)

    def _open_screen(self, watch: ScreenWatcher, route: Route) -> None:
        """Brings up a route's screen by its link or recipe, and waits for its `ready` view."""
        session = watch.session
        # With no link or recipe the app's first screen is meant, and a running app would show its last.
        if route.location.startswith(APP_SCHEME) and not route.recipe and isinstance(session, Touching):
            session.stop_app(self._app.package, timeout=watch.call_timeout)
        session.open(route.location, timeout=watch.call_timeout)
        if route.recipe:
            script = compile_recipe(route.recipe, self._app, self._project.variables)
            if failures := [played for played in Player(watch).play(script) if played.error]:
                raise NavigationError(f"{failures[0].instruction.place}: {failures[0].error}")
        else:  # the launcher would count as settled while the app starts
            watch.wait_until(self._shows_the_app, min(watch.timeout, _LAUNCH_SECONDS))
        if route.ready:
            selectors = (ViewSelector(id=route.ready), ViewSelector(text=route.ready))
            if not watch.wait_until(lambda screen: any(one.find(screen) for one in selectors), watch.timeout):
                raise DriverError(f"ready never showed: no id or text matches {route.ready}")

    def _shows_the_app(self, screen: Hierarchy) -> bool:
        return any(window.package == self._app.package for window in screen.windows)

    def _gap_if_another_app(self, page: NativePage, screen: Hierarchy, route: Route) -> NativePage:
        """Replaces a page's readings with gaps if another app showed, as the launcher does after a crash."""
        crashed = not isinstance(page.crashes, Gap) and page.crashes.errors.count > 0
        is_intended = route.recipe and not crashed  # a recipe may well lead to the camera
        if is_intended or self._shows_the_app(screen):
            return page
        gap = Gap(f"{main_window(screen).package or 'another app'} was on screen, not {self._app.package}")
        return evolve(page, views=gap, colours=gap, title=gap, web=None)
