"""Opens one route and measures it."""

from attrs import evolve

from uxgrill.collect import elements
from uxgrill.collect.arrival import Destination, arrive, check_page, was_redirected
from uxgrill.collect.examination import with_trials
from uxgrill.collect.measure import conditions_of, measure
from uxgrill.collect.settle import Settled, settle
from uxgrill.collect.stage import Stage
from uxgrill.collect.traffic import Traffic
from uxgrill.deadline import Deadline
from uxgrill.inputs import urls
from uxgrill.inputs.variables import fill_in
from uxgrill_core.driver import Session
from uxgrill_core.schema import Page
from uxgrill_core.schema.manifest import Route
from uxgrill_core.schema.steps import Selector

# The rest of a page's time is kept for measuring it.
_SHARE_FOR_READY = 0.75


def visit_route(stage: Stage[Session], route: Route, deadline: Deadline) -> Page:
    base_url = stage.project.manifest.base_url
    url = urls.resolve(base_url, fill_in(route.location, stage.project.variables))
    destination = Destination(url, route.status, keep_origin=base_url is not None)
    settled, traffic = _open(stage, route, destination, deadline)
    conditions = conditions_of(stage, settled, traffic, route.persona)
    if was_redirected(url, settled.state.url):
        conditions = evolve(
            conditions, landed=settled.state.stable_path or urls.route_name(settled.state.url)
        )
    page = measure(stage, settled, conditions, deadline, route.title_pattern)

    def photograph(page: Page) -> Page:
        return evolve(
            page,
            screenshot_fold=stage.photograph("fold", deadline),
            screenshot_full=stage.photograph("full", deadline, full_page=True),
        )

    def reopen(limit: Deadline) -> None:
        if "#" in url:  # opening it again would only scroll
            stage.session.open("about:blank", timeout=limit.left)
        _open(stage, route, destination, Deadline(limit.left))

    return with_trials(stage, page, photograph, reopen=reopen)


def _open(
    stage: Stage[Session], route: Route, to: Destination, deadline: Deadline
) -> tuple[Settled, Traffic]:
    traffic = Traffic(stage.session)
    settled = arrive(stage.session, traffic, to, deadline)
    if route.ready:
        settled = _await_ready(stage, route.ready, settled, traffic, deadline)
        check_page(settled.state, traffic, to)
    return settled, traffic


def _await_ready(
    stage: Stage[Session], ready: str, settled: Settled, traffic: Traffic, deadline: Deadline
) -> Settled:
    """The route's own word that it is ready outweighs every doubt."""
    if not elements.match_now(stage.acting, Selector(ready), visible=True, deadline=deadline):
        patience = Deadline(deadline.seconds * _SHARE_FOR_READY - deadline.elapsed)
        elements.wait_for(stage.acting, Selector(ready), visible=True, deadline=patience)
        settled = settle(stage.session, traffic, Deadline(deadline.left))
    return evolve(settled, doubt=None)
