"""Adds the screenshots and the full profile's trials to a page's readings."""

from collections.abc import Callable

from attrs import evolve

from uxgrill.collect.stage import Stage
from uxgrill.deadline import Deadline
from uxgrill_core.driver import DriverError, Session, SessionLostError, UnsupportedError, probes
from uxgrill_core.measures import requested_checks
from uxgrill_core.measures.check import TRIAL_FIELDS
from uxgrill_core.schema import Gap, Page, VisitKind
from uxgrill_core.schema.trials import Trials


def with_trials(
    stage: Stage[Session],
    page: Page,
    photograph: Callable[[Page], Page],
    *,
    reopen: Callable[[Deadline], None] | None = None,
    may_disturb: bool = True,
) -> Page:
    """The pictures come first, to show the page untouched. The trials have a `--timeout` of their own."""
    wanted = {
        check.source for check in requested_checks(VisitKind.ROUTE, stage.settings)
    } & TRIAL_FIELDS.keys()
    if not wanted:
        return photograph(page)
    from uxgrill.collect.trials import Bench, TrialRunner  # they bring Pillow along

    scope = probes.Scope(stage.mask, regions=page.conditions.regions)
    bench = Bench(stage.session, scope, stage.screen, Deadline(stage.settings.timeout))
    try:
        runner = TrialRunner(bench, wanted, reopen)
    except SessionLostError:
        raise
    except DriverError as error:
        gap = Gap(str(error), unsupported=isinstance(error, UnsupportedError))
        return evolve(photograph(page), trials=Trials(**{TRIAL_FIELDS[source]: gap for source in wanted}))
    page = photograph(page)
    return evolve(page, trials=runner.run(page.axe, may_disturb=may_disturb))
