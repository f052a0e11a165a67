"""Opens one route and measures it."""

import contextlib
from collections.abc import Callable

from attrs import evolve

from uxgrill.collect.full_profile import with_full_profile
from uxgrill.collect.page import element_pictures
from uxgrill.collect.page.context import PageContext
from uxgrill.collect.page.dialog import with_dialog
from uxgrill.collect.page.load import Destination, LoadOptions, was_redirected
from uxgrill.collect.page.measure import conditions_of, measure, with_component_names
from uxgrill.collect.page.settle import Settled
from uxgrill.collect.page.traffic import Traffic
from uxgrill.collect.web.route_loader import RouteLoader
from uxgrill.collect.web.stories import within_story
from uxgrill.support import urls
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import Session
from uxgrill_core.schema import Conditions, Page
from uxgrill_core.schema.manifest import Route


def visit_route(
    context: PageContext[Session], route: Route, before_acting: Callable[[], None] = lambda: None
) -> Page:
    """Loads a route within one `--timeout`, and returns its readings and screenshots."""
    context.deadline = Deadline(context.settings.timeout)
    destination, traffic = Destination.of(route, context.project), Traffic(context.session)
    loader = RouteLoader(context, destination, route, before_acting)
    expected = context.project.expected.get((route.name, context.screen))
    options = LoadOptions(route_scope=context.scope, expected=expected)
    settled = loader.load(options, traffic)
    state = settled.state

    conditions = evolve(conditions_of(context, settled, traffic, route.persona), steps=route.steps_digest)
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
    return with_component_names(context, page) if page.trials or state.dialog else page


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
        return with_dialog(context, behind, state) if state.dialog.in_scope else behind
