"""Makes one visit on a device."""

import threading
from collections.abc import Callable

from attrs import evolve

from uxgrill.android.replay import Player, Script, ViewSelector, compile_recipe
from uxgrill.android.screen_reading import ScreenReading, to_page
from uxgrill.android.watch import Watch
from uxgrill.collect.android.connection import DeviceConnection
from uxgrill.collect.android.journey import walk
from uxgrill.collect.android.live_screen import sight
from uxgrill.collect.android.visits import app_of, picture_saver, privacy_of
from uxgrill.collect.begun import record_begun
from uxgrill.collect.failures import skip_for
from uxgrill.collect.plan import Task
from uxgrill.inputs.project import Project
from uxgrill.support.log import log
from uxgrill_core.android.screen import main_window
from uxgrill_core.driver import DriverError, NavigationError
from uxgrill_core.driver.native import APP_SCHEME, NativeDriver, Touching
from uxgrill_core.schema import (
    Gap,
    Hierarchy,
    Missed,
    NativePage,
    Settings,
    VisitObservation,
    Walk,
)
from uxgrill_core.schema.manifest import Route
from uxgrill_core.schema.outside_text import map_outside_text
from uxgrill_core.schema.recipe import Recipe

_LAUNCH_SECONDS = 15.0


class DeviceCollector:
    """Safe to use from one thread for each device."""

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
                outcome = self._visit(Watch(session, self._settings.timeout, self.stopped), task)
        except DriverError as error:
            outcome = skip_for(error)
        visit, outcome = task.planned.visit, map_outside_text(outcome, self._project.redact)
        missed = outcome.detail if isinstance(outcome, Missed) else None
        log.info("visited", name=visit.name, viewport=visit.viewport, missed=missed)
        return VisitObservation(visit, outcome)

    def _visit(self, watch: Watch, task: Task) -> NativePage | Walk:
        subject, privacy = task.subject, privacy_of(self._project)
        if isinstance(subject, Route):
            self._arrive(watch, subject)
            seen = sight(watch, privacy, self._settings)
            page = to_page(
                seen, privacy, subject.title_pattern, picture_saver(task.planned, "full", self._save)
            )
            return self._unless_another_app(page, seen, subject)

        def save_step(index: int, png: bytes) -> str:
            return picture_saver(task.planned, f"step-{index}", self._save)(png)

        assert subject.recipe
        record_begun(task.planned, self._save)
        watch.session.open(subject.start, timeout=watch.call_seconds)
        save = save_step if self._settings.screenshots else None
        return walk(watch, subject, self._script(subject.recipe), privacy, save)

    def _script(self, recipe: Recipe) -> Script:
        return compile_recipe(recipe, self._app, self._project.variables)

    def _arrive(self, watch: Watch, route: Route) -> None:
        session = watch.session
        # With no directions, the screen is the app's first. An app that is running would show its last.
        if route.location.startswith(APP_SCHEME) and not route.recipe and isinstance(session, Touching):
            session.stop_app(self._app.package, timeout=watch.call_seconds)
        session.open(route.location, timeout=watch.call_seconds)
        if not route.recipe:  # the launcher holds still while the app starts
            watch.until(self._shows_the_app, min(watch.patience, _LAUNCH_SECONDS))
        playing = Player(watch).play(self._script(route.recipe)) if route.recipe else ()
        if failures := [played for played in playing if played.error]:
            raise NavigationError(f"{failures[0].instruction.place}: {failures[0].error}")
        if route.ready:
            ways = (ViewSelector(id=route.ready), ViewSelector(text=route.ready))
            if not watch.until(lambda screen: any(way.find(screen) for way in ways), watch.patience):
                raise DriverError(f"ready never showed: no id or text matches {route.ready}")

    def _shows_the_app(self, screen: Hierarchy) -> bool:
        return any(window.package == self._app.package for window in screen.windows)

    def _unless_another_app(self, page: NativePage, seen: ScreenReading, route: Route) -> NativePage:
        """After a crash the launcher shows, and a clean launcher must not pass for a clean screen."""
        hierarchy = seen.views.hierarchy
        crashed = not isinstance(seen.crashes, Gap) and seen.crashes.errors.count > 0
        is_meant = route.recipe and not crashed  # a recipe may well lead to the camera
        if is_meant or self._shows_the_app(hierarchy):
            return page
        gap = Gap(f"{main_window(hierarchy).package or 'another app'} was on screen, not {self._app.package}")
        return evolve(page, views=gap, colours=gap, title=gap, web=None)
