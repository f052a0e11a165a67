"""Takes the readings of whatever a device shows now, in uxgrill's own session or in the caller's."""

import json
from collections.abc import Callable
from functools import partial

from attrs import frozen

from uxgrill.android.screen_reading import ScreenReading, to_page
from uxgrill.android.watch import MIN_CALL_SECONDS, ScreenWatcher
from uxgrill.collect.android.visits import privacy_of, screenshots_off
from uxgrill.collect.failures import gap_for, reading_or_gap
from uxgrill.collect.page.measure import axe_request
from uxgrill.errors import InputError
from uxgrill.inputs.project import Project
from uxgrill.support.deadline import Deadline
from uxgrill_core.android.layout import lay_out, web_views
from uxgrill_core.android.privacy import BlankedHierarchy, Privacy
from uxgrill_core.driver import DriverError, SessionLostError, UnsupportedError, native, probes
from uxgrill_core.schema import Conditions, Gap, Screen, Settings, Visit, VisitKind, VisitObservation
from uxgrill_core.schema.manifest import DEFAULT_DEVICE
from uxgrill_core.schema.native import Crashes, NativePage, Views, WebContent
from uxgrill_core.schema.outside_text import map_outside_text
from uxgrill_core.states import StateReading, read_android_state


def read_screen(watch: ScreenWatcher, privacy: Privacy, settings: Settings) -> ScreenReading:
    """Waits for the screen to settle, and reads its hierarchy, screenshot, title, crashes and WebView."""
    session, seconds = watch.session, watch.call_timeout
    settled = watch.settle()
    views = Views(settled.hierarchy, session.eval(native.DENSITY, timeout=seconds))
    return ScreenReading(
        views=views,
        png=screenshots_off(settings) or watch.take_screenshot(),
        title=session.eval(probes.TITLE, timeout=seconds).text,
        activity=session.eval(native.ACTIVITY, timeout=seconds) or None,
        crashes=reading_or_gap(lambda: Crashes(session.errors(timeout=seconds), session.sees_logcat)),
        web=_web_content(watch, views, privacy, settings.only),
        unsettled=settled.unsettled,
    )


def _web_content(
    watch: ScreenWatcher, views: Views, privacy: Privacy, only: tuple[str, ...]
) -> WebContent | Gap | None:
    """Runs the web probes inside the screen's WebView. None if it has none; a gap if it cannot be entered."""
    hosts = web_views(lay_out(views))
    if not hosts:
        return None
    # A WebView reports an element's id as its resource id, so one mask serves both ways of looking.
    mask = tuple(f"[id={json.dumps(name, ensure_ascii=False)}]" for name in privacy.ids)
    if any(inner is hosts[0].node for node in views.hierarchy.find(*privacy.ids) for inner in node.walk()):
        mask = (":root",)
    request, deadline = axe_request(only, mask), Deadline(watch.call_timeout)
    try:
        if len(hosts) > 1 or not isinstance(watch.session, native.Hybrid):
            raise UnsupportedError("there are several" if len(hosts) > 1 else "this driver cannot enter one")
        with watch.session.web_document(timeout=deadline.left) as document:
            return WebContent(
                view=hosts[0].position,
                targets=document.eval(probes.targets(mask), timeout=deadline.left),
                widths=document.eval(probes.OVERFLOW, timeout=deadline.left),
                axe=document.a11y(request, timeout=deadline.left) if request.tags or request.rules else None,
            )
    except SessionLostError:
        raise
    except DriverError as error:
        return gap_for(error, "the WebView's views were measured natively: ")


@frozen
class BorrowedScreen:
    """Takes snapshots of whatever a test suite's own Appium session shows."""

    page: native.BorrowedDevice

    def observe(
        self,
        name: str,
        viewport: str | None,
        within: str | None,
        project: Project,
        settings: Settings,
        save_screenshot: Callable[[Visit, bytes], str] | None,
        *,
        is_watched: bool = False,
    ) -> VisitObservation:
        """Measures the screen as a route of this name. One that `is_watched` has been waited for already."""
        if within is not None:
            raise InputError("within is for web pages; an Android screen is measured whole")
        visit, privacy = Visit(VisitKind.ROUTE, name, viewport or DEFAULT_DEVICE), privacy_of(project)
        try:
            with self.page.native_views(timeout=settings.timeout) as session:
                watcher = ScreenWatcher(session, 0 if is_watched else settings.timeout)
                reading = read_screen(watcher, privacy, settings)
        except DriverError as error:
            if is_watched:
                raise
            # Not a `Missed`, which in a run of snapshots would stand for a web page.
            gap = Gap(str(error))
            page = NativePage(Conditions(native.ENGINE, Screen(0, 0)), gap, gap, gap, gap)
        else:
            save = partial(save_screenshot, visit) if save_screenshot else None
            page = to_page(reading, privacy, None, save)
        return VisitObservation(visit, map_outside_text(page, project.redact))

    def read_state(self, project: Project, timeout: float) -> StateReading:
        """Takes the quick reading of `uxgrill watch`. A device gets the time that any call of it needs."""
        with self.page.native_views(timeout=max(timeout, MIN_CALL_SECONDS)) as session:
            hierarchy = session.a11y(timeout=MIN_CALL_SECONDS)
            activity = session.eval(native.ACTIVITY, timeout=MIN_CALL_SECONDS)
        return read_android_state(BlankedHierarchy(hierarchy, privacy_of(project)).hierarchy, activity)
