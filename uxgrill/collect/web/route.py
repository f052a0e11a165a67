"""Opens one route and measures it, and any modal dialog that it opens with."""

import contextlib
from collections.abc import Callable

from attrs import evolve

from uxgrill.collect.failures import skip_for
from uxgrill.collect.full_profile import changing_texts, with_full_profile, with_passive_readings
from uxgrill.collect.page import element_pictures
from uxgrill.collect.page.context import PageContext
from uxgrill.collect.page.focus_guards import with_focus_guards_tried
from uxgrill.collect.page.load import Destination, EmptyPageError, LoadOptions, was_redirected
from uxgrill.collect.page.measure import conditions_of, measure, take_readings, with_component_names
from uxgrill.collect.page.settle import Settled
from uxgrill.collect.page.traffic import Traffic
from uxgrill.collect.web.route_loader import RouteLoader
from uxgrill.collect.web.stories import within_story
from uxgrill.support import urls
from uxgrill.support.deadline import Deadline
from uxgrill.web.axe_run import joined_results
from uxgrill_core.driver import Session
from uxgrill_core.driver.probes import PageState
from uxgrill_core.schema import AxeResults, Box, Conditions, Gap, Missed, Page, Targets
from uxgrill_core.schema.choices import OwnResult
from uxgrill_core.schema.element_boxes import ElementBox
from uxgrill_core.schema.fingerprint import sha256
from uxgrill_core.schema.manifest import Route


def visit_route(
    context: PageContext[Session], route: Route, before_acting: Callable[[], None] = lambda: None
) -> Page | Missed:
    """Loads a route within one `--timeout`, and returns its readings and screenshots.

    A page with no script and nothing to show is missed, but what its markup tells is read all the same.
    """
    context.deadline = Deadline(context.settings.timeout)
    destination, traffic = Destination.of(route, context.project), Traffic(context.session)
    loader = RouteLoader(context, destination, route, before_acting)
    expected = context.project.expected.get((route.name, context.screen))
    options = LoadOptions(route_scope=context.scope, expected=expected)
    try:
        settled = loader.load(options, traffic)
    except EmptyPageError as error:
        context.deadline = Deadline(context.settings.timeout)
        empty = take_readings(context, conditions_of(context, error.settled, traffic, route.persona))
        return evolve(skip_for(error), has_acted=route.acts, empty_page=with_passive_readings(context, empty))
    state = settled.state
    changing_texts.begin_early(context)

    conditions = evolve(conditions_of(context, settled, traffic, route.persona), steps=route.steps_digest)
    if route.first_of:
        conditions = evolve(conditions, record=sha256(route.location)[:12])
    choices = loader.story.choices() if loader.story else None
    conditions = within_story(conditions, choices) if choices else conditions
    if was_redirected(destination.url, state.url):
        conditions = evolve(conditions, landed=state.stable_path or urls.route_name(state.url))
    located: set[str] = set()

    def photograph(page: Page) -> Page:
        fold, full = context.photograph("fold"), context.photograph("full", full_page=True)
        page = evolve(page, screenshot_fold=fold, screenshot_full=full)
        located.update(reported := element_pictures.reported_elements(context, page))
        return element_pictures.with_element_boxes(context, page, reported)

    def reopen() -> None:
        if "#" in destination.url:  # opening it again would only scroll
            context.session.open("about:blank", timeout=context.deadline.left)
        loader.load(options if settled.structure else evolve(options, expected=None))

    context.reopen = reopen
    page = evolve(_measure(context, route, settled, conditions, photograph), story=choices)
    located.update(box.selector for box in page.sightings)
    loader.note_traffic()
    is_pictured = state.dialog and not loader.story
    page = with_full_profile(context, page, (lambda page: page) if is_pictured else photograph)
    page = element_pictures.with_later_element_boxes(context, page, located)
    context.deadline = Deadline(context.settings.timeout)
    page = with_component_names(context, page) if page.trials or state.dialog else page
    return with_focus_guards_tried(context, page)


def _measure(
    context: PageContext[Session],
    route: Route,
    settled: Settled,
    conditions: Conditions,
    photograph: Callable[[Page], Page],
) -> Page:
    """Measures a route that is held still. The page behind a dialog is pictured with the dialog set aside."""
    state = settled.state
    with context.switched_on("hold-still") if state.content else contextlib.nullcontext():
        if route.is_story or state.dialog is None:
            return measure(context, settled, conditions, route.title_pattern, dialog_first=route.is_story)
        with context.switched_on("set-dialog-aside"):
            behind = measure(context, settled, conditions, route.title_pattern, dialog_first=False)
            behind = photograph(behind)
        return _with_dialog(context, behind, state) if state.dialog.in_scope else behind


def _with_dialog(context: PageContext[Session], page: Page, state: PageState) -> Page:
    """Adds the dialog's readings, and a picture of it, to those of the page behind it. It presses nothing."""
    assert state.dialog
    conditions = evolve(page.conditions, scope=state.dialog.selector)
    with context.using(within=conditions):
        dialog = take_readings(context, conditions)
    picture = context.photograph("dialog")
    left, top = state.scrolled_to or (0, 0)
    reported = element_pictures.reported_elements(context, evolve(dialog, screenshot_full=picture))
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
