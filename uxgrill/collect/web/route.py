"""Opens one route and measures it."""

import contextlib
from collections.abc import Callable

from attrs import evolve

from uxgrill.collect.full_profile import with_trials
from uxgrill.collect.page.component_names import with_component_names
from uxgrill.collect.page.context import PageContext
from uxgrill.collect.page.dialog import switched_on, with_dialog
from uxgrill.collect.page.load import Destination, load, was_redirected
from uxgrill.collect.page.measure import conditions_of, measure
from uxgrill.collect.page.settle import Settled
from uxgrill.collect.page.sightings import subjects_of, with_sightings, with_sightings_of_trials
from uxgrill.collect.page.traffic import Traffic
from uxgrill.collect.web.route_steps import RouteSteps
from uxgrill.collect.web.stories import Story, within_story
from uxgrill.support import urls
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import Session
from uxgrill_core.driver.probes import Scope
from uxgrill_core.schema import Conditions, Page
from uxgrill_core.schema.coverage import VisitCoverage
from uxgrill_core.schema.manifest import Route


def visit_route(
    context: PageContext[Session],
    route: Route,
    deadline: Deadline,
    before_acting: Callable[[], None] = lambda: None,
) -> Page:
    destination, traffic = Destination.of(route, context.project), Traffic(context.session)
    scope = Scope(context.mask, regions=context.settings.choices.regions)
    steps = RouteSteps(context, route, before_acting) if route.steps else None
    story = Story(context, deadline) if route.is_story else None

    def prepare(limit: Deadline) -> None:
        if story:
            story.wait(limit)
        if steps:
            steps.take(limit)

    def open_route(traffic: Traffic, limit: Deadline, expected: VisitCoverage | None) -> Settled:
        prepared = prepare if story or steps else None
        return load(
            context.session, traffic, destination, limit, whole=scope, prepare=prepared, expected=expected
        )

    expected = context.project.expected.get((route.name, context.screen))
    url, settled = destination.url, open_route(traffic, deadline, expected)
    conditions = evolve(conditions_of(context, settled, traffic, route.persona), steps=route.steps_digest)
    choices = story.choices(deadline) if story else None
    conditions = within_story(conditions, choices) if choices else conditions
    if was_redirected(url, settled.state.url):
        conditions = evolve(
            conditions, landed=settled.state.stable_path or urls.route_name(settled.state.url)
        )
    sighted: set[str] = set()

    def photograph(page: Page) -> Page:
        page = evolve(
            page,
            screenshot_fold=context.photograph("fold", deadline),
            screenshot_full=context.photograph("full", deadline, full_page=True),
        )
        sighted.update(subjects := subjects_of(context, page))
        return with_sightings(context, page, subjects, deadline)

    def reopen(limit: Deadline) -> None:
        if "#" in url:  # opening it again would only scroll
            context.session.open("about:blank", timeout=limit.left)
        open_route(Traffic(context.session), Deadline(limit.left), expected if settled.structure else None)

    page = evolve(_measure(context, route, settled, conditions, deadline, photograph), story=choices)
    sighted.update(sighting.selector for sighting in page.sightings)
    if steps:
        steps.note_traffic(deadline)
    page = with_trials(
        context,
        page,
        (lambda page: page) if settled.state.dialog and not story else photograph,
        reopen=reopen,
    )
    page = with_sightings_of_trials(context, page, sighted, reopen)
    has_later_findings = page.trials or settled.state.dialog
    return (
        with_component_names(context, page, Deadline(context.settings.timeout))
        if has_later_findings
        else page
    )


def _measure(
    context: PageContext[Session],
    route: Route,
    settled: Settled,
    conditions: Conditions,
    deadline: Deadline,
    photograph: Callable[[Page], Page],
) -> Page:
    """The page behind a dialog is pictured here too, while the dialog is out of the way."""
    session, state = context.session, settled.state
    with switched_on(session, "hold-still", deadline) if state.content else contextlib.nullcontext():
        if route.is_story:
            return measure(context, settled, conditions, deadline, route.title_pattern)
        if state.dialog is None:
            return measure(context, settled, conditions, deadline, route.title_pattern, dialog_first=False)
        with switched_on(session, "set-dialog-aside", deadline):
            behind = measure(context, settled, conditions, deadline, route.title_pattern, dialog_first=False)
            behind = photograph(behind)
        return with_dialog(context, behind, state, deadline) if state.dialog.in_scope else behind
