"""Takes the readings of one route."""

from collections.abc import Callable
from typing import TypeVar

from attrs import evolve

from uxgrill.collect import elements
from uxgrill.collect.arrival import Destination, arrive, check_page, was_redirected
from uxgrill.collect.settle import Settled, settle
from uxgrill.collect.stage import Stage
from uxgrill.collect.traffic import Traffic
from uxgrill.deadline import Deadline
from uxgrill.inputs import patterns, urls
from uxgrill.inputs.variables import fill_in
from uxgrill_core.driver import A11yRequest, DriverError, SessionLostError, UnsupportedError, probes
from uxgrill_core.measures import axe, requested_checks
from uxgrill_core.measures.check import Source
from uxgrill_core.schema import Conditions, Gap, Page, PageErrors, Title, VisitKind
from uxgrill_core.schema.finding import ALL_AXE_RULES, AXE_PREFIX
from uxgrill_core.schema.manifest import Route
from uxgrill_core.schema.steps import Selector

T = TypeVar("T")

# The rest of a page's time is kept for measuring it.
_SHARE_FOR_READY = 0.75


def visit_route(stage: Stage, route: Route, deadline: Deadline) -> Page:
    base_url = stage.project.manifest.base_url
    url = urls.resolve(base_url, fill_in(route.location, stage.project.variables))
    destination = Destination(url, route.status, keep_origin=base_url is not None)
    traffic = Traffic(stage.session)
    settled = arrive(stage.session, traffic, destination, deadline)
    if route.ready:
        settled = _await_ready(stage, route.ready, settled, traffic, deadline)
        check_page(settled.state, traffic, destination)

    stage.learn_masked_text(deadline)
    page = _measure(stage, route, _conditions(stage, route, url, settled, traffic), deadline)
    _check_still_there(stage, settled, deadline)
    return evolve(
        page,
        screenshot_fold=stage.photograph("fold", deadline),
        screenshot_full=stage.photograph("full", deadline, full_page=True),
    )


def _await_ready(stage: Stage, ready: str, settled: Settled, traffic: Traffic, deadline: Deadline) -> Settled:
    """The route's own word that it is ready outweighs every doubt."""
    if not elements.match_now(stage.acting, Selector(ready), visible=True, deadline=deadline):
        patience = Deadline(deadline.seconds * _SHARE_FOR_READY - deadline.elapsed)
        elements.wait_for(stage.acting, Selector(ready), visible=True, deadline=patience)
        settled = settle(stage.session, traffic, Deadline(deadline.left))
    return evolve(settled, doubt=None)


def _conditions(stage: Stage, route: Route, url: str, settled: Settled, traffic: Traffic) -> Conditions:
    state = settled.state
    obstacles = list(traffic.failures())
    if state.modal_dialog:
        obstacles.append("a modal dialog was open")
    if state.password_field and route.persona:
        obstacles.append("the page asked for a password")
    return evolve(
        stage.conditions(route.persona),
        mask=tuple(sorted(stage.mask)),
        landed=state.stable_path if was_redirected(url, state.url) else None,
        unsettled=settled.doubt,
        obstacles=tuple(obstacles),
    )


def _measure(stage: Stage, route: Route, conditions: Conditions, deadline: Deadline) -> Page:
    session, only = stage.session, stage.settings.only
    wanted = {check.source for check in requested_checks(VisitKind.ROUTE, only)}

    def take(source: Source, read: Callable[[], T]) -> T | Gap | None:
        if source not in wanted:
            return None
        try:
            return read()
        except SessionLostError:
            raise
        except DriverError as error:
            return Gap(str(error), unsupported=isinstance(error, UnsupportedError))

    # The quick readings go first, so that a slow axe cannot cost them. Errors go last, to include any
    # that the others set off.
    return Page(
        conditions,
        title=take(Source.TITLE, lambda: _title(stage, route.title_pattern, deadline)),
        widths=take(Source.WIDTHS, lambda: session.eval(probes.OVERFLOW, timeout=deadline.left)),
        targets=take(Source.TARGETS, lambda: session.eval(probes.targets(stage.mask), timeout=deadline.left)),
        axe=take(Source.AXE, lambda: session.a11y(axe_request(only, stage.mask), timeout=deadline.left)),
        errors=take(Source.ERRORS, lambda: _errors(stage, deadline)),
    )


def axe_request(only: tuple[str, ...], mask: tuple[str, ...]) -> A11yRequest:
    named = (check for check in only if check.startswith(AXE_PREFIX) and check != ALL_AXE_RULES)
    tags = axe.TAGS if not only or ALL_AXE_RULES in only else ()
    return A11yRequest(tags, tuple(check.removeprefix(AXE_PREFIX) for check in named), mask)


def _title(stage: Stage, pattern: str | None, deadline: Deadline) -> Title:
    text = stage.session.eval(probes.TITLE, timeout=deadline.left).text
    try:
        return Title(stage.tidy(text), pattern, pattern is None or patterns.search(pattern, text))
    except TimeoutError:
        raise DriverError(f"title-pattern took over {patterns.MATCH_SECONDS:.0f} s to match") from None


def _errors(stage: Stage, deadline: Deadline) -> PageErrors:
    seen = stage.session.errors(timeout=deadline.left)
    return evolve(seen, errors=tuple(evolve(error, text=stage.tidy(error.text)) for error in seen.errors))


def _check_still_there(stage: Stage, settled: Settled, deadline: Deadline) -> None:
    """Readings of a page that has moved on may be those of another, or of a half-built one."""
    if deadline.passed:
        return
    now = stage.session.eval(probes.STATE, timeout=deadline.left)
    if now.document_id != settled.state.document_id or was_redirected(settled.state.url, now.url):
        raise DriverError("the page navigated while it was being measured")
