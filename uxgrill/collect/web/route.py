"""Opens one route and measures it."""

from attrs import evolve

from uxgrill.collect.full_profile import with_trials
from uxgrill.collect.page import elements
from uxgrill.collect.page.context import PageContext
from uxgrill.collect.page.load import Destination, arrive, check_page, was_redirected
from uxgrill.collect.page.measure import conditions_of, measure
from uxgrill.collect.page.settle import Settled, settle
from uxgrill.collect.page.traffic import Traffic
from uxgrill.support import urls
from uxgrill.support.deadline import Deadline
from uxgrill.support.variables import fill_in
from uxgrill_core.driver import Session
from uxgrill_core.schema import Page
from uxgrill_core.schema.manifest import Route
from uxgrill_core.schema.steps import Selector

# The rest of a page's time is kept for measuring it.
_SHARE_FOR_READY = 0.75


def visit_route(context: PageContext[Session], route: Route, deadline: Deadline) -> Page:
    base_url = context.project.manifest.base_url
    url = urls.resolve(base_url, fill_in(route.location, context.project.variables))
    destination = Destination(url, route.status, keep_origin=base_url is not None)
    settled, traffic = _open(context, route, destination, deadline)
    conditions = conditions_of(context, settled, traffic, route.persona)
    if was_redirected(url, settled.state.url):
        conditions = evolve(
            conditions, landed=settled.state.stable_path or urls.route_name(settled.state.url)
        )
    page = measure(context, settled, conditions, deadline, route.title_pattern)

    def photograph(page: Page) -> Page:
        return evolve(
            page,
            screenshot_fold=context.photograph("fold", deadline),
            screenshot_full=context.photograph("full", deadline, full_page=True),
        )

    def reopen(limit: Deadline) -> None:
        if "#" in url:  # opening it again would only scroll
            context.session.open("about:blank", timeout=limit.left)
        _open(context, route, destination, Deadline(limit.left))

    return with_trials(context, page, photograph, reopen=reopen)


def _open(
    context: PageContext[Session], route: Route, to: Destination, deadline: Deadline
) -> tuple[Settled, Traffic]:
    traffic = Traffic(context.session)
    settled = arrive(context.session, traffic, to, deadline)
    if route.ready:
        settled = _await_ready(context, route.ready, settled, traffic, deadline)
        check_page(settled.state, traffic, to)
    return settled, traffic


def _await_ready(
    context: PageContext[Session], ready: str, settled: Settled, traffic: Traffic, deadline: Deadline
) -> Settled:
    """The route's own word that it is ready outweighs every doubt."""
    if not elements.match_now(context.acting, Selector(ready), visible=True, deadline=deadline):
        patience = Deadline(deadline.seconds * _SHARE_FOR_READY - deadline.elapsed)
        elements.wait_for(context.acting, Selector(ready), visible=True, deadline=patience)
        settled = settle(context.session, traffic, Deadline(deadline.left))
    return evolve(settled, doubt=None)
