"""Runs the route checks at a journey's audit points."""

from attrs import evolve

from uxgrill.collect.failures import skip_for
from uxgrill.collect.full_profile import with_trials
from uxgrill.collect.page.context import PageContext
from uxgrill.collect.page.in_place import ready_in_place
from uxgrill.collect.page.measure import conditions_of, measure
from uxgrill.collect.page.settle import Settled
from uxgrill.collect.page.traffic import Traffic
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import DriverError, Session, SessionLostError
from uxgrill_core.driver.probes import Scope
from uxgrill_core.measures import requested_checks
from uxgrill_core.schema import Missed, Page, SkipReason, VisitKind, WalkedStep
from uxgrill_core.schema.manifest import AuditPoint, Journey
from uxgrill_core.schema.observations import State


class StateAuditor:
    def __init__(self, context: PageContext[Session], journey: Journey, traffic: Traffic) -> None:
        self._context = context
        self._journey = journey
        self._traffic = traffic
        self._points = journey.audits if requested_checks(VisitKind.ROUTE, context.settings) else ()
        self._outcomes: dict[AuditPoint, Page | Missed] = {}

    def audit(self, walked: list[WalkedStep], settled: Settled, *, is_last: bool) -> None:
        """After a failed step the page is not the state that its name promises."""
        if any(step.error for step in walked):
            return
        for number, point in enumerate(self._points, 1):
            if point.after == len(walked):
                self._outcomes[point] = self._measure(
                    point.name, f"state-{number}", settled, may_disturb=is_last
                )

    def states(self, walked: list[WalkedStep], *, succeeded: bool) -> tuple[State, ...]:
        failed = next((step.index for step in walked if step.error), None)
        ending = "succeeded" if succeeded else "ended"
        cause = f"step {failed} failed" if failed else f"it {ending} after step {len(walked)}"
        missed = Missed(SkipReason.ROUTE_UNREACHABLE, f"the journey did not get there: {cause}")
        is_done_early = succeeded and not failed
        return tuple(
            State(
                point.name,
                self._outcomes.get(point, None if is_done_early and not point.required else missed),
            )
            for point in self._points
        )

    def _measure(self, name: str, view: str, settled: Settled, *, may_disturb: bool) -> Page | Missed:
        context, deadline = self._context, Deadline(self._context.settings.timeout)
        scope = Scope(context.mask, regions=context.settings.choices.regions)

        def photograph(page: Page) -> Page:
            """Only what shows: a browser resizes a page to draw all of it, which can close a menu."""
            return evolve(
                page, screenshot_fold=context.photograph(view, deadline), fold_at=settled.state.scrolled_to
            )

        try:
            expected = context.project.expected.get((name, context.screen))
            settled = ready_in_place(context.session, self._traffic, scope, deadline, settled, expected)
            conditions = conditions_of(context, settled, self._traffic, self._journey.persona)
            page = measure(context, settled, evolve(conditions, landed=settled.state.stable_path), deadline)
            return with_trials(context, page, photograph, may_disturb=may_disturb)
        except SessionLostError:
            raise
        except DriverError as error:
            return skip_for(error)
