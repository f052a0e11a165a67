"""Takes the readings of a page that has settled."""

import contextlib
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from attrs import evolve

from uxgrill.collect.failures import reading_or_gap
from uxgrill.collect.page.context import PageContext, S
from uxgrill.collect.page.load import was_redirected
from uxgrill.collect.page.own_checks import run_own_check
from uxgrill.collect.page.settle import Settled
from uxgrill.collect.page.traffic import Traffic
from uxgrill.support import patterns
from uxgrill_core.driver import A11yRequest, DriverError, UnsupportedError, probes
from uxgrill_core.measures import axe, requested_checks
from uxgrill_core.measures.assess import defects_of
from uxgrill_core.measures.check import Check, ReadingSource
from uxgrill_core.measures.page.readiness import (
    CLOSED_ROOTS_UNREAD,
    MODAL_DIALOG,
    STILL_LOADING,
    VIRTUAL_ROWS,
    Readiness,
)
from uxgrill_core.measures.text_contrast import needs_pixels
from uxgrill_core.schema import AxeResults, Conditions, Gap, Page, PageErrors, Platform, Title, VisitKind
from uxgrill_core.schema.finding import ALL_AXE_RULES, AXE_PREFIX
from uxgrill_core.schema.readings import ComponentName

T = TypeVar("T")

_MAX_NAME_LENGTH = 80


def conditions_of(
    context: PageContext[S], settled: Settled, traffic: Traffic, persona: str | None = None
) -> Conditions:
    """Describes the circumstances of a visit: what failed, what was in the way, and what was not reached."""
    state, failed = settled.state, traffic.failed_requests()
    obstacles = failed + [f"{request} was still open" for request in traffic.unanswered()]
    if state.modal_dialog or state.dialog:
        obstacles.append(MODAL_DIALOG)
    is_loading = bool(state.content and (state.content.placeholders or state.content.is_working))
    if is_loading and settled.readiness is not Readiness.LOADED:
        obstacles.append(STILL_LOADING)
    if state.password_field and persona:
        obstacles.append("the page asked for a password")
    return evolve(
        context.conditions(persona),
        mask=tuple(sorted(context.mask)),
        regions=context.settings.choices.regions,
        unsettled=settled.caveat,
        obstacles=tuple(obstacles),
        failed_requests=tuple(failed),
        unreached=settled.unreached,
        failures=(*traffic.own_failures(state.url), *[STILL_LOADING] * is_loading),
        style_sheets=traffic.style_sheets(),
    )


def measure(
    context: PageContext[S],
    settled: Settled,
    conditions: Conditions,
    title_pattern: str | None = None,
    *,
    dialog_first: bool = True,
) -> Page:
    """Takes the default profile's readings of a settled page, inside `conditions.scope` if there is one.

    With `dialog_first`, an open modal dialog counts as the page's main area.
    """
    with context.using(within=conditions):
        structure = settled.structure or reading_or_gap(
            lambda: context.ask(probes.STRUCTURE, dialog_first=dialog_first)
        )
        page = take_readings(context, conditions, title_pattern)
    if any(check.source is ReadingSource.ERRORS for check in _route_checks(context)):
        # Last, to include any errors that the other readings set off.
        page = evolve(page, errors=reading_or_gap(lambda: _errors(context, settled.errors)))
    page = with_component_names(context, page)
    _check_still_there(context, settled)
    if isinstance(structure, Gap):
        if structure.unsupported:
            return page
        raise DriverError(f"its structure could not be read: {structure.gap}")
    unreached = (*conditions.unreached, *[VIRTUAL_ROWS] * structure.has_virtual_rows)
    obstacles = (*conditions.obstacles, *[CLOSED_ROOTS_UNREAD] * structure.lacks_closed_roots)
    conditions = evolve(conditions, unreached=unreached, obstacles=obstacles)
    return evolve(page, conditions=conditions, structure=context.hide(structure))


def _route_checks(context: PageContext[S]) -> Sequence[Check[Any]]:
    return requested_checks(VisitKind.ROUTE, context.settings, Platform.WEB)


def take_readings(context: PageContext[S], conditions: Conditions, title_pattern: str | None = None) -> Page:
    """Takes the readings that the run's checks need of the current scope, all but the page's errors."""
    context.learn_private_text()
    checks = _route_checks(context)
    wanted = {check.source for check in checks}
    own = [check for check in context.project.own_checks if any(check.id == asked.id for asked in checks)]

    def take(source: ReadingSource, read: Callable[[], T]) -> T | Gap | None:
        return reading_or_gap(read) if source in wanted else None

    # The quick readings go first, so that a slow axe cannot cost them.
    return Page(
        conditions,
        title=take(ReadingSource.TITLE, lambda: _title(context, title_pattern)),
        widths=take(ReadingSource.WIDTHS, lambda: context.ask(probes.OVERFLOW)),
        targets=take(ReadingSource.TARGETS, lambda: context.ask(probes.targets())),
        axe=take(ReadingSource.AXE, lambda: _axe(context)),
        own=tuple(run_own_check(context, check) for check in own),
    )


def axe_request(only: tuple[str, ...], mask: tuple[str, ...], within: str | None = None) -> A11yRequest:
    """The axe rules to run for the check ids of `--only`. With none, those are the rules of axe's tags."""
    tags = axe.TAGS if not only or ALL_AXE_RULES in only else ()
    return A11yRequest(tags, _axe_rules(only), mask, within)


def _axe(context: PageContext[S]) -> AxeResults:
    choices, scope = axe.with_rules_of_profile(context.settings.choices), context.scope
    request = axe_request(context.settings.only, scope.mask, scope.within)
    request = evolve(
        request,
        tags=request.tags and (*request.tags, *choices.axe_tags),
        off=_axe_rules(choices.off),
        regions=scope.regions,
    )
    results = evolve(
        context.session.a11y(request, timeout=context.deadline.left), extra_tags=choices.axe_tags
    )
    if not (in_doubt := [text for text in results.unjudged if needs_pixels(text)]):
        return results
    from uxgrill.collect.page.contrast import with_text_pixels  # it brings Pillow along

    # Without pictures these texts go to review, and axe's other results still stand.
    pictured = reading_or_gap(lambda: with_text_pixels(context, results, in_doubt))
    return results if isinstance(pictured, Gap) else pictured


def _axe_rules(check_ids: tuple[str, ...]) -> tuple[str, ...]:
    named = (check for check in check_ids if check.startswith(AXE_PREFIX) and check != ALL_AXE_RULES)
    return tuple(check.removeprefix(AXE_PREFIX) for check in named)


def _title(context: PageContext[S], pattern: str | None) -> Title:
    text = context.ask_unscoped(probes.TITLE).text
    matches = pattern is None or patterns.search(pattern, text, "title-pattern")
    return Title(context.tidy(text), pattern, matches)


def _errors(context: PageContext[S], before_held_write: PageErrors | None) -> PageErrors | Gap:
    """Reads the page's errors, without those of excluded frames and those that a held write may explain."""
    seen = None
    if excluded := context.settings.choices.regions.exclude:
        with contextlib.suppress(UnsupportedError):
            seen = context.ask_unscoped(probes.ERRORS_IN_SCOPE, exclude=list(excluded))
    now = _tidied(context, seen or context.session.errors(timeout=context.deadline.left))
    if before_held_write is None:
        return now
    earlier = _tidied(context, before_held_write)
    if own := tuple(error for error in now.errors if error in earlier.errors):
        return PageErrors(min(now.count, earlier.count), own[: earlier.count])
    return Gap("its errors came after a write was held, which may be their cause", True) if now.count else now


def _tidied(context: PageContext[S], seen: PageErrors) -> PageErrors:
    return evolve(seen, errors=tuple(evolve(error, text=context.tidy(error.text)) for error in seen.errors))


def _check_still_there(context: PageContext[S], settled: Settled) -> None:
    """Raises if the page has navigated, since the readings may then be of another, or a half-built one."""
    if context.deadline.passed:
        return
    now = context.ask_unscoped(probes.STATE)
    if now.document_id != settled.state.document_id or was_redirected(settled.state.url, now.url):
        raise DriverError("the page navigated while it was being measured")


def with_component_names(context: PageContext[S], page: Page) -> Page:
    """Adds the names of the React or Vue components behind the findings, if the page can tell them."""

    def read() -> tuple[ComponentName, ...]:
        if not context.ask_unscoped("component-names", selectors=None):  # whether any element has one
            return ()
        faulty = {defect.evidence.get("selector", "") for _, defect in defects_of(page, context.settings)}
        selectors = sorted(faulty - {one.selector for one in page.component_names} - {""})
        names = context.ask_unscoped("component-names", selectors=selectors)
        return tuple(
            ComponentName(selector, context.hide(name)[:_MAX_NAME_LENGTH])
            for selector, name in zip(selectors, names, strict=False)
            if name and isinstance(name, str)
        )

    found = reading_or_gap(read)
    return page if isinstance(found, Gap) else evolve(page, component_names=page.component_names + found)
