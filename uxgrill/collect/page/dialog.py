"""Measures a modal dialog that a route opens with, besides the page behind it. No button is pressed."""

from attrs import evolve

from uxgrill.collect.page.context import PageContext, S
from uxgrill.collect.page.element_pictures import reported_elements
from uxgrill.collect.page.measure import take_readings
from uxgrill.web.axe_run import joined_results
from uxgrill_core.driver.probes import PageState
from uxgrill_core.schema import AxeResults, Box, Gap, Page, Targets
from uxgrill_core.schema.choices import OwnResult
from uxgrill_core.schema.element_boxes import ElementBox


def with_dialog(context: PageContext[S], page: Page, state: PageState) -> Page:
    """Adds the dialog's readings, and a picture of it, to those of the page behind it."""
    assert state.dialog
    conditions = evolve(page.conditions, scope=state.dialog.selector)
    with context.using(within=conditions):
        dialog = take_readings(context, conditions)
    picture = context.photograph("dialog")
    left, top = state.scrolled_to or (0, 0)
    reported = reported_elements(context, evolve(dialog, screenshot_full=picture))
    boxes = (
        ElementBox(selector, Box(x - left, y - top, width, height), picture)
        for selector, ((x, y, width, height), _) in reported.items()
    )
    return evolve(_joined_pages(page, dialog), sightings=(*page.sightings, *boxes))


def _joined_pages(page: Page, dialog: Page) -> Page:
    """Joins the readings of a page and its dialog. One that failed for either of them has failed."""
    axe, targets = page.axe, page.targets
    if isinstance(axe, AxeResults) and isinstance(dialog.axe, AxeResults):
        axe = joined_results(axe, dialog.axe)
    if isinstance(targets, Targets) and isinstance(dialog.targets, Targets):
        # The dialog's targets get layers of their own, so that they do not crowd those of the page.
        over = (evolve(target, layer=-1 - target.layer) for target in dialog.targets.targets)
        targets = Targets((*targets.targets, *over), targets.frames_left_out + dialog.targets.frames_left_out)
    return evolve(
        page,
        axe=dialog.axe if isinstance(dialog.axe, Gap) else axe,
        targets=dialog.targets if isinstance(dialog.targets, Gap) else targets,
        own=tuple(map(_joined_own_results, page.own, dialog.own)),
    )


def _joined_own_results(behind: OwnResult, dialog: OwnResult) -> OwnResult:
    """Joins two results of a user's check. Problems of the whole page are in both, and are kept once."""
    known = {problem.element and problem.element.name for problem in behind.problems}
    more = (problem for problem in dialog.problems if problem.element and problem.element.name not in known)
    return OwnResult(behind.check_id, (*behind.problems, *more), behind.failure or dialog.failure)
