"""Takes the readings of whatever a device shows now."""

import json

from uxgrill.android.screen_reading import ScreenReading
from uxgrill.android.watch import ScreenWatcher
from uxgrill.collect.android.visits import screenshots_off
from uxgrill.collect.failures import gap_for, reading_or_gap
from uxgrill.collect.page.measure import axe_request
from uxgrill.support.deadline import Deadline
from uxgrill_core.android.layout import lay_out, web_views
from uxgrill_core.android.privacy import Privacy
from uxgrill_core.driver import DriverError, SessionLostError, UnsupportedError, native, probes
from uxgrill_core.schema import Gap, Settings
from uxgrill_core.schema.native import Crashes, Views, WebContent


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
