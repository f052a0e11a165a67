"""Waits for a page that must stay as it is: the caller's own, or the state that a journey has reached."""

from attrs import evolve

from uxgrill.collect.failures import reading_or_gap
from uxgrill.collect.page.presence import check_content
from uxgrill.collect.page.settle import Manner, PageWatch, Settled
from uxgrill.collect.page.traffic import Traffic
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import NavigationError, Observable, Probe
from uxgrill_core.driver.probes import PageState, Scope
from uxgrill_core.measures.page.readiness import Readiness
from uxgrill_core.schema.coverage import VisitCoverage

_ELEMENTS_OF_A_BLANK_PAGE = 3


def ready_in_place(
    session: Observable,
    traffic: Traffic,
    scope: Scope,
    deadline: Deadline,
    settled: Settled | None = None,
    expected: VisitCoverage | None = None,
) -> Settled:
    """It is not scrolled. `settled` is what a less patient wait found, `expected` the baseline's visit."""
    watch = PageWatch(session, traffic, deadline, Manner(patient=True, scope=scope))
    if settled is None or settled.readiness is not Readiness.THERE:
        settled = watch.wait()
    check_is_a_page(settled.state)
    settled = watch.wait_for_parts(settled, expected)
    if not scope.within:  # one element may well be a spinner, or an icon that nothing else would count
        check_content(settled, traffic, expected)
    probe = scope.of(Probe("awaits-scrolling", bool))
    if reading_or_gap(lambda: session.eval(probe, timeout=deadline.left)) is True:
        return evolve(settled, unreached=("the sections that show only on scrolling",))
    return settled


def check_is_a_page(state: PageState) -> None:
    """A test whose navigation failed would otherwise pass on the blank or error page that is left."""
    is_blank = state.url == "about:blank" and state.element_count <= _ELEMENTS_OF_A_BLANK_PAGE
    if is_blank or state.is_error_page:
        raise NavigationError("the browser shows no page, or its own error page")
