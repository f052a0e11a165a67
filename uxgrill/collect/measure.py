"""Takes the readings of a page that has settled."""

from collections.abc import Callable
from typing import TypeVar

from attrs import evolve

from uxgrill.collect.arrival import was_redirected
from uxgrill.collect.own_checks import run_own_check
from uxgrill.collect.settle import Settled
from uxgrill.collect.stage import S, Stage
from uxgrill.collect.traffic import Traffic
from uxgrill.deadline import Deadline
from uxgrill.inputs import patterns
from uxgrill_core.driver import A11yRequest, DriverError, SessionLostError, UnsupportedError, probes
from uxgrill_core.measures import axe, requested_checks
from uxgrill_core.measures.check import Source
from uxgrill_core.schema import AxeResults, Conditions, Gap, Page, PageErrors, Platform, Title, VisitKind
from uxgrill_core.schema.finding import ALL_AXE_RULES, AXE_PREFIX

T = TypeVar("T")


def conditions_of(
    stage: Stage[S], settled: Settled, traffic: Traffic, persona: str | None = None
) -> Conditions:
    state = settled.state
    obstacles = list(traffic.failures())
    if state.modal_dialog:
        obstacles.append("a modal dialog was open")
    if state.password_field and persona:
        obstacles.append("the page asked for a password")
    return evolve(
        stage.conditions(persona),
        mask=tuple(sorted(stage.mask)),
        regions=stage.settings.choices.regions,
        unsettled=settled.doubt,
        obstacles=tuple(obstacles),
    )


def measure(
    stage: Stage[S],
    settled: Settled,
    conditions: Conditions,
    deadline: Deadline,
    title_pattern: str | None = None,
) -> Page:
    """Looks inside `conditions.scope` only, if there is one."""
    session, settings = stage.session, stage.settings
    scope = probes.Scope(stage.mask, conditions.scope, conditions.regions)
    stage.learn_masked_text(deadline)
    checks = requested_checks(VisitKind.ROUTE, settings, Platform.WEB)
    wanted = {check.source for check in checks}
    own = [check for check in stage.project.own_checks if any(check.id == asked.id for asked in checks)]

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
    page = Page(
        conditions,
        title=take(Source.TITLE, lambda: _title(stage, title_pattern, deadline)),
        widths=take(Source.WIDTHS, lambda: session.eval(scope.of(probes.OVERFLOW), timeout=deadline.left)),
        targets=take(Source.TARGETS, lambda: session.eval(scope.of(probes.targets()), timeout=deadline.left)),
        axe=take(Source.AXE, lambda: _axe(stage, scope, deadline)),
        own=tuple(run_own_check(stage, check, scope, deadline) for check in own),
        errors=take(Source.ERRORS, lambda: _errors(stage, deadline)),
    )
    _check_still_there(stage, settled, deadline)
    return page


def axe_request(only: tuple[str, ...], mask: tuple[str, ...], within: str | None = None) -> A11yRequest:
    tags = axe.TAGS if not only or ALL_AXE_RULES in only else ()
    return A11yRequest(tags, _axe_rules(only), mask, within)


def _axe(stage: Stage[S], scope: probes.Scope, deadline: Deadline) -> AxeResults:
    choices = stage.settings.choices
    request = axe_request(stage.settings.only, scope.mask, scope.within)
    request = evolve(
        request,
        tags=request.tags and (*request.tags, *choices.axe_tags),
        off=_axe_rules(choices.off),
        regions=scope.regions,
    )
    return evolve(stage.session.a11y(request, timeout=deadline.left), extra_tags=choices.axe_tags)


def _axe_rules(check_ids: tuple[str, ...]) -> tuple[str, ...]:
    named = (check for check in check_ids if check.startswith(AXE_PREFIX) and check != ALL_AXE_RULES)
    return tuple(check.removeprefix(AXE_PREFIX) for check in named)


def _title(stage: Stage[S], pattern: str | None, deadline: Deadline) -> Title:
    text = stage.session.eval(probes.TITLE, timeout=deadline.left).text
    matches = pattern is None or patterns.search(pattern, text, "title-pattern")
    return Title(stage.tidy(text), pattern, matches)


def _errors(stage: Stage[S], deadline: Deadline) -> PageErrors:
    seen = stage.session.errors(timeout=deadline.left)
    return evolve(seen, errors=tuple(evolve(error, text=stage.tidy(error.text)) for error in seen.errors))


def _check_still_there(stage: Stage[S], settled: Settled, deadline: Deadline) -> None:
    """Readings of a page that has moved on may be those of another, or of a half-built one."""
    if deadline.passed:
        return
    now = stage.session.eval(probes.STATE, timeout=deadline.left)
    if now.document_id != settled.state.document_id or was_redirected(settled.state.url, now.url):
        raise DriverError("the page navigated while it was being measured")
