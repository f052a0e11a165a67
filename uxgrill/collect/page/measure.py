"""Takes the readings of a page that has settled."""

import contextlib
from collections.abc import Callable
from typing import TypeVar

from attrs import evolve

from uxgrill.collect.failures import reading_or_gap
from uxgrill.collect.page.component_names import with_component_names
from uxgrill.collect.page.context import PageContext, S
from uxgrill.collect.page.load import was_redirected
from uxgrill.collect.page.own_checks import run_own_check
from uxgrill.collect.page.settle import Settled
from uxgrill.collect.page.traffic import Traffic
from uxgrill.support import patterns
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import A11yRequest, DriverError, UnsupportedError, probes
from uxgrill_core.measures import axe, requested_checks
from uxgrill_core.measures.check import Source
from uxgrill_core.measures.page.readiness import MODAL_DIALOG, STILL_LOADING, VIRTUAL_ROWS, Readiness
from uxgrill_core.schema import AxeResults, Conditions, Gap, Page, PageErrors, Platform, Title, VisitKind
from uxgrill_core.schema.finding import ALL_AXE_RULES, AXE_PREFIX

T = TypeVar("T")


def conditions_of(
    context: PageContext[S], settled: Settled, traffic: Traffic, persona: str | None = None
) -> Conditions:
    state = settled.state
    obstacles = [*traffic.failures(), *(f"{request} was still open" for request in traffic.unanswered())]
    if state.modal_dialog or state.dialog:
        obstacles.append(MODAL_DIALOG)
    is_loading = bool(state.content and (state.content.placeholders or state.content.is_working))
    if is_loading and settled.readiness is not Readiness.THERE:
        obstacles.append(STILL_LOADING)
    if state.password_field and persona:
        obstacles.append("the page asked for a password")
    return evolve(
        context.conditions(persona),
        mask=tuple(sorted(context.mask)),
        regions=context.settings.choices.regions,
        unsettled=settled.doubt,
        obstacles=tuple(obstacles),
        unreached=settled.unreached,
        failures=(*traffic.own_failures(state.url), *[STILL_LOADING] * is_loading),
        style_sheets=traffic.style_sheets(),
    )


def measure(
    context: PageContext[S],
    settled: Settled,
    conditions: Conditions,
    deadline: Deadline,
    title_pattern: str | None = None,
    *,
    dialog_first: bool = True,
) -> Page:
    """Looks inside `conditions.scope` only, if there is one. `dialog_first`: an open dialog is the page."""
    structure = settled.structure or reading_or_gap(
        lambda: context.session.eval(
            _scope(context, conditions).of(probes.STRUCTURE).given(dialog_first=dialog_first),
            timeout=deadline.left,
        )
    )
    page = take_readings(context, conditions, deadline, title_pattern)
    if settled.errors and isinstance(page.errors, PageErrors):
        page = evolve(page, errors=_raised_before(page.errors, _tidied(context, settled.errors)))
    page = with_component_names(context, page, deadline)
    _check_still_there(context, settled, deadline)
    if isinstance(structure, Gap) and not structure.unsupported:
        raise DriverError(f"its structure could not be read: {structure.gap}")
    if isinstance(structure, Gap):
        return page
    unreached = (*conditions.unreached, *[VIRTUAL_ROWS] * structure.has_virtual_rows)
    return evolve(page, conditions=evolve(conditions, unreached=unreached), structure=context.hide(structure))


def _scope(context: PageContext[S], conditions: Conditions) -> probes.Scope:
    return probes.Scope(context.mask, conditions.scope, conditions.regions)


def take_readings(
    context: PageContext[S], conditions: Conditions, deadline: Deadline, title_pattern: str | None = None
) -> Page:
    session, settings = context.session, context.settings
    scope = _scope(context, conditions)
    context.learn_private_text(deadline)
    checks = requested_checks(VisitKind.ROUTE, settings, Platform.WEB)
    wanted = {check.source for check in checks}
    own = [check for check in context.project.own_checks if any(check.id == asked.id for asked in checks)]

    def take(source: Source, read: Callable[[], T]) -> T | Gap | None:
        return reading_or_gap(read) if source in wanted else None

    # The quick readings go first, so that a slow axe cannot cost them. Errors go last, to include any
    # that the others set off.
    return Page(
        conditions,
        title=take(Source.TITLE, lambda: _title(context, title_pattern, deadline)),
        widths=take(Source.WIDTHS, lambda: session.eval(scope.of(probes.OVERFLOW), timeout=deadline.left)),
        targets=take(Source.TARGETS, lambda: session.eval(scope.of(probes.targets()), timeout=deadline.left)),
        axe=take(Source.AXE, lambda: _axe(context, scope, deadline)),
        own=tuple(run_own_check(context, check, scope, deadline) for check in own),
        errors=take(Source.ERRORS, lambda: _errors(context, deadline)),
    )


def axe_request(only: tuple[str, ...], mask: tuple[str, ...], within: str | None = None) -> A11yRequest:
    tags = axe.TAGS if not only or ALL_AXE_RULES in only else ()
    return A11yRequest(tags, _axe_rules(only), mask, within)


def _axe(context: PageContext[S], scope: probes.Scope, deadline: Deadline) -> AxeResults:
    choices = axe.with_rules_of_profile(context.settings.choices)
    request = axe_request(context.settings.only, scope.mask, scope.within)
    request = evolve(
        request,
        tags=request.tags and (*request.tags, *choices.axe_tags),
        off=_axe_rules(choices.off),
        regions=scope.regions,
    )
    return evolve(context.session.a11y(request, timeout=deadline.left), extra_tags=choices.axe_tags)


def _axe_rules(check_ids: tuple[str, ...]) -> tuple[str, ...]:
    named = (check for check in check_ids if check.startswith(AXE_PREFIX) and check != ALL_AXE_RULES)
    return tuple(check.removeprefix(AXE_PREFIX) for check in named)


def _title(context: PageContext[S], pattern: str | None, deadline: Deadline) -> Title:
    text = context.session.eval(probes.TITLE, timeout=deadline.left).text
    matches = pattern is None or patterns.search(pattern, text, "title-pattern")
    return Title(context.tidy(text), pattern, matches)


def _errors(context: PageContext[S], deadline: Deadline) -> PageErrors:
    seen = context.session.errors(timeout=deadline.left)
    if seen.count and (excluded := context.settings.choices.regions.exclude):
        with contextlib.suppress(UnsupportedError):
            probe = probes.ERRORS_IN_SCOPE.given(exclude=list(excluded))
            seen = context.session.eval(probe, timeout=deadline.left)
    return _tidied(context, seen)


def _raised_before(now: PageErrors, earlier: PageErrors) -> PageErrors | Gap:
    """Keeps the errors that the page had `earlier` too. If all came later, the result is a gap."""
    if own := tuple(error for error in now.errors if error in earlier.errors):
        return PageErrors(min(now.count, earlier.count), own[: earlier.count])
    return Gap("its errors came after a write was held, which may be their cause", True) if now.count else now


def _tidied(context: PageContext[S], seen: PageErrors) -> PageErrors:
    return evolve(seen, errors=tuple(evolve(error, text=context.tidy(error.text)) for error in seen.errors))


def _check_still_there(context: PageContext[S], settled: Settled, deadline: Deadline) -> None:
    """Readings of a page that has moved on may be those of another, or of a half-built one."""
    if deadline.passed:
        return
    now = context.session.eval(probes.STATE, timeout=deadline.left)
    if now.document_id != settled.state.document_id or was_redirected(settled.state.url, now.url):
        raise DriverError("the page navigated while it was being measured")
