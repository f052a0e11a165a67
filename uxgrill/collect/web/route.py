"""Opens one route and measures it."""

from attrs import evolve

from uxgrill.collect.full_profile import with_trials
from uxgrill.collect.page.context import PageContext
from uxgrill.collect.page.load import Destination, load, was_redirected
from uxgrill.collect.page.measure import conditions_of, measure
from uxgrill.collect.page.sightings import subjects_of, with_sightings, with_sightings_of_trials
from uxgrill.collect.page.traffic import Traffic
from uxgrill.support import urls
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import Session
from uxgrill_core.schema import Page
from uxgrill_core.schema.manifest import Route


def visit_route(context: PageContext[Session], route: Route, deadline: Deadline) -> Page:
    destination, traffic = Destination.of(route, context.project), Traffic(context.session)
    url, settled = destination.url, load(context.session, traffic, destination, deadline)
    conditions = conditions_of(context, settled, traffic, route.persona)
    if was_redirected(url, settled.state.url):
        conditions = evolve(
            conditions, landed=settled.state.stable_path or urls.route_name(settled.state.url)
        )
    page = measure(context, settled, conditions, deadline, route.title_pattern)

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
        load(context.session, Traffic(context.session), destination, Deadline(limit.left))

    page = with_trials(context, page, photograph, reopen=reopen)
    return with_sightings_of_trials(context, page, sighted, reopen)
