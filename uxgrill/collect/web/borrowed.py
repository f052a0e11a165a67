"""Measures the current state of a page that belongs to the caller."""

import contextlib
from collections.abc import Callable

from attrs import evolve

from uxgrill.collect.failures import skip_for
from uxgrill.collect.full_profile import with_passive_readings
from uxgrill.collect.page.context import PageContext
from uxgrill.collect.page.load import wait_in_place
from uxgrill.collect.page.measure import conditions_of, measure
from uxgrill.collect.page.settle import poll
from uxgrill.collect.page.traffic import Traffic
from uxgrill.inputs.project import Project
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import Borrowed, DriverError, probes
from uxgrill_core.schema import Gap, Page, PageErrors, Screen, Settings, Visit, VisitKind, VisitObservation
from uxgrill_core.schema.outside_text import map_outside_text

_ATTACHED_LATE = Gap("uxgrill was attached after this page had loaded", unsupported=True)
_SCOPED = Gap("the snapshot is of one element", unsupported=True)
_VIEWPORTS_BY_WIDTH = ((600, "mobile"), (1024, "tablet"))
_ATTACH_SECONDS = 5.0


class BorrowedPage:
    """Takes snapshots of a caller's page, which is neither scrolled, resized nor acted on."""

    def __init__(self, page: Borrowed) -> None:
        self.page = page
        self._first_document: str | None = None
        with contextlib.suppress(DriverError):
            self._first_document = page.eval(probes.STATE, timeout=_ATTACH_SECONDS).document_id

    def observe(
        self,
        name: str,
        viewport: str | None,
        within: str | None,
        project: Project,
        settings: Settings,
        save_screenshot: Callable[[Visit, bytes], str] | None,
    ) -> VisitObservation:
        """Measures the page as a route of this name, or only the element `within`. A failure gives a skip."""
        deadline, traffic = Deadline(settings.timeout), Traffic(self.page, including_earlier=True)
        visit = Visit(VisitKind.ROUTE, name, viewport or "desktop")
        try:
            # A skip is filed under the viewport too, and the page may still be navigating.
            screen = poll(lambda: self.page.eval(probes.SCREEN, timeout=deadline.left), deadline)
            visit = evolve(visit, viewport=viewport or _viewport_name(screen))
            context = PageContext(self.page, project, settings, self.page.engine, screen, project.redact)
            context.deadline, context.scope = deadline, evolve(context.scope, within=within)
            settled = wait_in_place(context, traffic, project.expected.get((name, screen)))
            if save_screenshot:
                context.save_screenshot = lambda _, picture: save_screenshot(visit, picture)
            conditions = evolve(conditions_of(context, settled, traffic), scope=within)
            page = self._with_gaps(measure(context, settled, conditions), settled.state.document_id)
            page = with_passive_readings(context, page)
            # Only what shows: a browser resizes a page to draw all of it, and the page would notice.
            page = evolve(page, screenshot_fold=context.photograph("fold"), fold_at=settled.state.scrolled_to)
        except DriverError as error:
            return VisitObservation(visit, skip_for(error, project.redact))
        return map_outside_text(VisitObservation(visit, page, tuple(context.notes)), context.redact)

    def _with_gaps(self, page: Page, document_id: str) -> Page:
        """Puts gaps in place of the readings that prove nothing here.

        Those are "no errors" in a document that loaded before uxgrill listened, and one element's widths.
        """
        if page.errors == PageErrors(0, ()) and self._first_document in (None, document_id):
            page = evolve(page, errors=_ATTACHED_LATE)
        return evolve(page, widths=_SCOPED) if page.conditions.scope and page.widths else page


def _viewport_name(screen: Screen) -> str:
    """Names a screen by its kind, so that drivers whose windows differ a little give the same locators."""
    return next((name for below, name in _VIEWPORTS_BY_WIDTH if screen.width < below), "desktop")
