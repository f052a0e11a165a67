"""Adds the screenshots and the full profile's trials to a page's readings."""

from collections.abc import Callable

from attrs import evolve

from uxgrill.collect.failures import reading_or_gap
from uxgrill.collect.full_profile.page import TrialPage
from uxgrill.collect.page.context import PageContext
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import Session, probes
from uxgrill_core.measures import requested_checks
from uxgrill_core.measures.check import Trial
from uxgrill_core.schema import Gap, Page, VisitKind


def with_trials(
    context: PageContext[Session],
    page: Page,
    photograph: Callable[[Page], Page],
    *,
    reopen: Callable[[Deadline], None] | None = None,
    may_disturb: bool = True,
) -> Page:
    """The pictures come first, to show the page untouched. The trials have a `--timeout` of their own."""
    checks = requested_checks(VisitKind.ROUTE, context.settings)
    wanted = {check.source for check in checks if isinstance(check.source, Trial)}
    if not wanted:
        return photograph(page)
    from uxgrill.collect.full_profile.order import TrialRunner  # it brings Pillow along

    scope = probes.Scope(context.mask, regions=page.conditions.regions)
    trial_page = TrialPage(context, scope, Deadline(context.settings.timeout))
    runner = reading_or_gap(lambda: TrialRunner(trial_page, wanted, reopen))
    if isinstance(runner, Gap):
        return evolve(photograph(page), trials={trial.key: runner for trial in wanted})
    page = photograph(page)
    return evolve(page, trials=runner.run(page.axe, may_disturb=may_disturb))
