"""Adds the screenshots and the full profile's trials to a page's readings."""

from collections.abc import Callable
from typing import Any

from attrs import evolve

from uxgrill.collect.failures import reading_or_gap
from uxgrill.collect.page.context import PageContext, S
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import Session
from uxgrill_core.measures import requested_checks
from uxgrill_core.measures.check import FullProfileReading
from uxgrill_core.measures.story import why_not_checked
from uxgrill_core.schema import Gap, Page, Platform, VisitKind

_BORROWED = Gap("it would touch a page that belongs to the caller", unsupported=True)


def _wanted(context: PageContext[S], page: Page) -> set[FullProfileReading[Any]]:
    checks = requested_checks(VisitKind.ROUTE, context.settings, Platform.WEB)
    made = (check for check in checks if not why_not_checked(check, page.story))
    return {check.source for check in made if isinstance(check.source, FullProfileReading)}


def with_surveys(context: PageContext[S], page: Page) -> Page:
    """With the trials that only look. The others are left unsupported."""
    wanted = sorted(_wanted(context, page), key=lambda trial: trial.key)
    if not wanted:
        return page
    from uxgrill.collect.full_profile.surveys import read_surveys  # it brings Pillow along

    with context.using(Deadline(context.settings.timeout), page.conditions):
        surveys = read_surveys(context, [one for one in wanted if one.is_passive])
    return evolve(page, trials={trial.key: _BORROWED for trial in wanted} | surveys)


def with_trials(
    context: PageContext[Session], page: Page, photograph: Callable[[Page], Page], *, may_disturb: bool = True
) -> Page:
    """The pictures show the page untouched. The trials have a `--timeout` of their own."""
    page = with_surveys(context, page)
    wanted = {trial for trial in _wanted(context, page) if not trial.is_passive}
    if not wanted:
        return photograph(page)
    from uxgrill.collect.full_profile.order import run_trials

    deadline = Deadline(context.settings.timeout)
    with context.using(deadline, page.conditions):
        failure = reading_or_gap(context.note_original)
    page = photograph(page)
    if failure:
        readings: dict[str, Any] = {trial.key: failure for trial in wanted}
    else:
        with context.using(deadline, page.conditions):
            readings = run_trials(context, wanted, page.axe, may_disturb=may_disturb)
    return evolve(page, trials=(page.trials or {}) | readings)
