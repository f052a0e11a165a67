"""Measures the states that a journey passes through, where its manifest asks for an audit."""

from attrs import evolve

from uxgrill.collect.failures import skip_for
from uxgrill.collect.full_profile import with_full_profile
from uxgrill.collect.page.context import PageContext
from uxgrill.collect.page.load import wait_in_place
from uxgrill.collect.page.measure import conditions_of, measure
from uxgrill.collect.page.settle import Settled
from uxgrill.collect.page.traffic import Traffic
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import DriverError, Session, SessionLostError
from uxgrill_core.measures import requested_checks
from uxgrill_core.schema import Missed, Page, SkipReason, VisitKind, WalkedStep
from uxgrill_core.schema.manifest import AuditPoint, Journey
from uxgrill_core.schema.observations import JourneyState


class StateAuditor:
    """Runs the route checks at a journey's audit points. `walked` is the walk's growing list of steps."""

    def __init__(
        self, context: PageContext[Session], journey: Journey, traffic: Traffic, walked: list[WalkedStep]
    ) -> None:
        self._context, self._journey, self._traffic, self._walked = context, journey, traffic, walked
        self._points = journey.audits if requested_checks(VisitKind.ROUTE, context.settings) else ()
        self._outcomes: dict[AuditPoint, Page | Missed] = {}

    def audit(self, settled: Settled, *, is_last: bool) -> None:
        """Measures the states that are due now. After a failed step the page is not in any of them."""
        if any(step.error for step in self._walked):
            return
        for number, point in enumerate(self._points, 1):
            if point.after == len(self._walked):
                self._outcomes[point] = self._measure(point.name, f"state-{number}", settled, is_last)

    def states(self, *, succeeded: bool) -> tuple[JourneyState, ...]:
        """The outcome of each audit point. One that was not reached is a skip, unless it was not needed."""
        failed = next((step.index for step in self._walked if step.error), None)
        ending = "succeeded" if succeeded else "ended"
        cause = f"step {failed} failed" if failed else f"it {ending} after step {len(self._walked)}"
        missed = Missed(SkipReason.ROUTE_UNREACHABLE, f"the journey did not get there: {cause}")
        is_done_early = succeeded and not failed
        skips = {point: missed for point in self._points if point.required or not is_done_early}
        outcomes = skips | self._outcomes
        return tuple(JourneyState(point.name, outcomes.get(point)) for point in self._points)

    def _measure(self, name: str, view: str, settled: Settled, is_last: bool) -> Page | Missed:
        context = self._context
        context.deadline = Deadline(context.settings.timeout)

        def photograph(page: Page) -> Page:
            """Pictures the viewport only, since a full-page screenshot resizes the page, and closes menus."""
            return evolve(page, screenshot_fold=context.photograph(view), fold_at=settled.state.scrolled_to)

        try:
            expected = context.project.expected.get((name, context.screen))
            settled = wait_in_place(context, self._traffic, expected, settled)
            conditions = conditions_of(context, settled, self._traffic, self._journey.persona)
            page = measure(context, settled, evolve(conditions, landed=settled.state.stable_path))
            return with_full_profile(context, page, photograph, may_disturb=is_last)
        except SessionLostError:
            raise
        except DriverError as error:
            return skip_for(error)
