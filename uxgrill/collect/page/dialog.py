"""Measures both a modal dialog that greets a route and the page behind it, with no button pressed."""

from attrs import evolve

from uxgrill.collect.page.context import PageContext, S
from uxgrill.collect.page.element_pictures import subjects_of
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
    sightings = (
        ElementBox(selector, Box(x - left, y - top, width, height), picture)
        for selector, ((x, y, width, height), _) in subjects_of(
            context, evolve(dialog, screenshot_full=picture)
        ).items()
    )
    return evolve(_both(page, dialog), sightings=(*page.sightings, *sightings))


def _both(page: Page, dialog: Page) -> Page:
    """A reading that failed for either of them has failed."""
    axe, targets = page.axe, page.targets
    if isinstance(axe, AxeResults) and isinstance(dialog.axe, AxeResults):
        axe = joined_results(axe, dialog.axe)
    if isinstance(targets, Targets) and isinstance(dialog.targets, Targets):
        # It lies over the page, so that their targets do not crowd each other.
        over = (evolve(target, layer=-1 - target.layer) for target in dialog.targets.targets)
        targets = Targets((*targets.targets, *over), targets.frames_left_out + dialog.targets.frames_left_out)
    return evolve(
        page,
        axe=dialog.axe if isinstance(dialog.axe, Gap) else axe,
        targets=dialog.targets if isinstance(dialog.targets, Gap) else targets,
        own=tuple(map(_joined, page.own, dialog.own)),
    )


def _joined(behind: OwnResult, dialog: OwnResult) -> OwnResult:
    """What a check says of the whole page it says twice."""
    known = {problem.element and problem.element.name for problem in behind.problems}
    more = (problem for problem in dialog.problems if problem.element and problem.element.name not in known)
    return OwnResult(behind.check_id, (*behind.problems, *more), behind.failure or dialog.failure)
