"""Measures the current state of a page that belongs to the caller."""

import contextlib
from collections.abc import Callable

from attrs import evolve, frozen

from uxgrill.collect.failures import skip_for
from uxgrill.collect.full_profile import with_passive_readings
from uxgrill.collect.page.context import PageContext
from uxgrill.collect.page.load import check_is_a_page, wait_in_place
from uxgrill.collect.page.measure import conditions_of, measure
from uxgrill.collect.page.settle import Settled, WaitOptions, poll, settle
from uxgrill.collect.page.traffic import Traffic
from uxgrill.inputs.project import Project
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import Borrowed, DriverError, NavigationError, Probe, probes
from uxgrill_core.driver.probes import untyped_probe
from uxgrill_core.measures.page.readiness import Readiness, describe_absence
from uxgrill_core.measures.target_spacing import FLOOR_PX, TARGET_PX
from uxgrill_core.schema import Gap, Page, PageErrors, Settings, Visit, VisitKind, VisitObservation
from uxgrill_core.schema.coverage import VisitCoverage
from uxgrill_core.schema.outside_text import map_outside_text
from uxgrill_core.states import StateReading

_ATTACHED_LATE = Gap("uxgrill was attached after this page had loaded", unsupported=True)
_SCOPED = Gap("the snapshot is of one element", unsupported=True)
_VIEWPORTS_BY_WIDTH = ((600, "mobile"), (1024, "tablet"))
_ATTACH_SECONDS = 5.0
_QUIET_WITHOUT_TIMERS = 0.15


@frozen
class _Stillness:
    seconds: float  # since the page last changed or got any input
    has_timers: bool  # it has set a timer, which may be yet to fire
    has_handlers: bool  # it has attributes such as `onclick`, so it can change although it has no script


_DOCUMENT_ID = Probe("document-id", str)
_LOAD_AXE = untyped_probe("load-axe")
_STILLNESS = Probe("stillness", _Stillness)
_UNDER_POINTER = Probe("under-pointer", list[str])
_WATCHED_STATE = Probe("watched-state", StateReading, {"target_sizes": [FLOOR_PX, TARGET_PX]})


class BorrowedPage:
    """Takes snapshots of a caller's page, which is neither scrolled, resized nor acted on."""

    def __init__(self, page: Borrowed) -> None:
        self.page = page
        self._traffic = Traffic(page, including_earlier=True)
        self._first_document: str | None = None
        with contextlib.suppress(DriverError):
            self._first_document = page.eval(_DOCUMENT_ID, timeout=_ATTACH_SECONDS)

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
        """Measures the page as a route of this name, or only the element `within`. A failure gives a skip.

        A page that `is_watched` has been waited for already, and must not keep its test waiting.
        """
        deadline, traffic = Deadline(settings.timeout), self._traffic
        visit = Visit(VisitKind.ROUTE, name, viewport or "desktop")
        try:
            # A skip is filed under the viewport too, and the page may still be navigating.
            screen = poll(lambda: self.page.eval(probes.SCREEN, timeout=deadline.left), deadline)
            visit = evolve(visit, viewport=viewport or viewport_name(screen.width))
            context = PageContext(self.page, project, settings, self.page.engine, screen, project.redact)
            context.deadline, context.scope = deadline, evolve(context.scope, within=within)
            expected = project.expected.get((name, screen))
            settled = _as_it_is(context, traffic) if is_watched else _when_settled(context, traffic, expected)
            hovered = context.ask(_UNDER_POINTER) if is_watched else ()
            if save_screenshot:
                context.save_screenshot = lambda _, picture: save_screenshot(visit, picture)
            conditions = evolve(conditions_of(context, settled, traffic), scope=within)
            page = self._with_gaps(measure(context, settled, conditions), settled.state.document_id)
            page = with_passive_readings(context, page)
            # Only what shows: a browser resizes a page to draw all of it, and the page would notice.
            page = evolve(page, screenshot_fold=context.photograph("fold"), fold_at=settled.state.scrolled_to)
        except DriverError as error:
            return VisitObservation(visit, skip_for(error, project.redact))
        observation = VisitObservation(visit, page, tuple(context.notes), hovered=tuple(hovered))
        return map_outside_text(observation, context.redact)

    def read_state(self, project: Project, timeout: float) -> StateReading:
        """Takes the quick reading of `uxgrill watch`."""
        reading = self.page.eval(_WATCHED_STATE.given(mask=list(project.manifest.mask)), timeout=timeout)
        return reading if self._traffic.quiet_for() else evolve(reading, is_busy=True)

    def _with_gaps(self, page: Page, document_id: str) -> Page:
        """Puts gaps in place of the readings that prove nothing here.

        Those are "no errors" in a document that loaded before uxgrill listened, and one element's widths.
        """
        if page.errors == PageErrors(0, ()) and self._first_document in (None, document_id):
            page = evolve(page, errors=_ATTACHED_LATE)
        return evolve(page, widths=_SCOPED) if page.conditions.scope and page.widths else page


def _when_settled(
    context: PageContext[Borrowed], traffic: Traffic, expected: VisitCoverage | None
) -> Settled:
    """Waits for a snapshot's page. The time for which it has been still already counts towards that."""
    known = _Stillness(0, has_timers=True, has_handlers=True)
    with contextlib.suppress(DriverError):  # the wait will say what is wrong
        context.ask_unscoped(_STILLNESS)  # starts to observe, where the driver has not
        context.ask_unscoped(_LOAD_AXE)  # which takes a good part of the wait
        known = context.ask_unscoped(_STILLNESS)
    options = WaitOptions(wait_for_content=True, is_fresh=not known.has_handlers, still_for=known.seconds)
    if not known.has_timers and traffic.page_status():  # its requests are heard, so nothing comes unannounced
        options = evolve(options, quiet=_QUIET_WITHOUT_TIMERS)
    return wait_in_place(context, traffic, expected, options=options)


def _as_it_is(context: PageContext[Borrowed], traffic: Traffic) -> Settled:
    """Reads a watched page without waiting. An error notice is content here, as tests provoke those."""
    options = WaitOptions(limit=0, scope=context.scope, quiet=0)
    settled = settle(context.session, traffic, context.deadline, options)
    check_is_a_page(settled.state)
    if settled.state.content and settled.readiness is Readiness.ABSENT and not settled.state.dialog:
        raise NavigationError(describe_absence(settled.state.content))
    return settled


def viewport_name(width: int) -> str:
    """Names a screen by its kind, so that drivers whose windows differ a little give the same locators."""
    return next((name for below, name in _VIEWPORTS_BY_WIDTH if width < below), "desktop")
