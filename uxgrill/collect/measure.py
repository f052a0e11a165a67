"""Takes the readings of a page that has settled."""

from collections.abc import Callable
from typing import TypeVar

from attrs import evolve

from uxgrill.collect.arrival import was_redirected
from uxgrill.collect.settle import Settled
from uxgrill.collect.stage import S, Stage
from uxgrill.collect.traffic import Traffic
from uxgrill.deadline import Deadline
from uxgrill.inputs import patterns
from uxgrill_core.driver import A11yRequest, DriverError, SessionLostError, UnsupportedError, probes
from uxgrill_core.measures import axe, requested_checks
from uxgrill_core.measures.check import Source
from uxgrill_core.schema import Conditions, Gap, Page, PageErrors, Title, VisitKind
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
    session, only, within = stage.session, stage.settings.only, conditions.scope
    stage.learn_masked_text(deadline)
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
    page = Page(
        conditions,
        title=take(Source.TITLE, lambda: _title(stage, title_pattern, deadline)),
        widths=take(Source.WIDTHS, lambda: session.eval(probes.OVERFLOW, timeout=deadline.left)),
        targets=take(
            Source.TARGETS, lambda: session.eval(probes.targets(stage.mask, within), timeout=deadline.left)
        ),
        axe=take(
            Source.AXE,
            lambda: session.a11y(axe_request(stage.settings.only, stage.mask, within), timeout=deadline.left),
        ),
        errors=take(Source.ERRORS, lambda: _errors(stage, deadline)),
    )
    _check_still_there(stage, settled, deadline)
    return page


def axe_request(only: tuple[str, ...], mask: tuple[str, ...], within: str | None = None) -> A11yRequest:
    named = (check for check in only if check.startswith(AXE_PREFIX) and check != ALL_AXE_RULES)
    tags = axe.TAGS if not only or ALL_AXE_RULES in only else ()
    return A11yRequest(tags, tuple(check.removeprefix(AXE_PREFIX) for check in named), mask, within)


def _title(stage: Stage[S], pattern: str | None, deadline: Deadline) -> Title:
    text = stage.session.eval(probes.TITLE, timeout=deadline.left).text
    try:
        return Title(stage.tidy(text), pattern, pattern is None or patterns.search(pattern, text))
    except TimeoutError:
        raise DriverError(f"title-pattern took over {patterns.MATCH_SECONDS:.0f} s to match") from None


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
