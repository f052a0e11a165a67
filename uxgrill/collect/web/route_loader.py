"""Loads a route for an audit, for evidence or for `fix`: its address, its story and its steps."""

import re
from collections.abc import Callable

from attrs import evolve, frozen

from uxgrill.collect.failures import reading_or_gap
from uxgrill.collect.page import elements
from uxgrill.collect.page.context import PageContext
from uxgrill.collect.page.load import Destination, LoadOptions, load
from uxgrill.collect.page.settle import Settled, poll, settle
from uxgrill.collect.page.traffic import Traffic
from uxgrill.collect.web.steps import StepRunner
from uxgrill.collect.web.stories import Story
from uxgrill.inputs.steps import STEP_SECONDS
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import (
    DriverError,
    NavigationError,
    Networked,
    RequestKind,
    Session,
    SessionLostError,
    UnsupportedError,
    probes,
)
from uxgrill_core.schema import Gap
from uxgrill_core.schema.manifest import Route
from uxgrill_core.schema.steps import Step

# A GET can change data too, so only pictures, fonts and code are known to be harmless.
_MAY_WRITE = (RequestKind.PAGE, RequestKind.FRAME, RequestKind.DATA, RequestKind.STREAM)
_NOT_AGAIN = "the route's steps may have changed data, and are not taken again"

_Sent = tuple[int, int] | None
"""The requests and the messages so far. None where they cannot be counted."""


@frozen
class _Taken:
    step: Step
    shown_before: int
    sent_before: _Sent


class RouteLoader:
    """Loads a route as often as a visit needs. Each time it waits for its story and takes its steps.

    Make it before the page is opened. With no `route` it only loads the address. `before_acting` is called
    before the first step that could change anything.
    """

    def __init__(
        self,
        context: PageContext[Session],
        destination: Destination,
        route: Route | None = None,
        before_acting: Callable[[], None] = lambda: None,
    ) -> None:
        self._context, self._destination = context, destination
        self._steps = _RouteSteps(context, route, before_acting) if route and route.steps else None
        self.story = Story(context) if route and route.is_story else None

    def load(self, options: LoadOptions, traffic: Traffic | None = None) -> Settled:
        """Loads the route within what is left of the context's deadline."""
        session, deadline = self._context.session, Deadline(self._context.deadline.left)
        options = evolve(options, prepare=self._prepare if self.story or self._steps else None)
        return load(session, traffic or Traffic(session), self._destination, deadline, options)

    def note_traffic(self) -> None:
        """Notes which steps sent nothing, and so may be taken again after a reload.

        Call it as late as possible, as a page may save with a delay, but before uxgrill's own clicks.
        """
        if self._steps:
            self._steps.note_traffic(self._context.deadline)

    def _prepare(self, deadline: Deadline) -> None:
        if self.story:
            self.story.wait(deadline)
        if self._steps:
            self._steps.take(deadline)


class _RouteSteps:
    """Takes a route's steps before it is measured, and again after a reload only if they sent nothing."""

    def __init__(
        self, context: PageContext[Session], route: Route, before_acting: Callable[[], None]
    ) -> None:
        self._context = context
        self._route = route
        self._before_acting = before_acting
        persona = next((one for one in context.project.manifest.personas if one.name == route.persona), None)
        self._runner = StepRunner(context, persona)
        self._taken: list[_Taken] = []
        self._shown_after: int | None = None
        self._repeatable: list[_Taken] | None = None

    def take(self, deadline: Deadline) -> None:
        """On a page that has just been opened."""
        if self._shown_after is None:
            self._take_first(deadline)
        else:
            self._take_again(deadline)

    def note_traffic(self, deadline: Deadline) -> None:
        if self._repeatable is None:
            sent = self._sent(deadline)
            self._repeatable = [taken for taken in self._taken if sent and taken.sent_before == sent]

    def _take_first(self, deadline: Deadline) -> None:
        _ = self._context.acting
        if self._route.acts:
            self._before_acting()
        for number, step in enumerate(self._route.steps, 1):
            taken = _Taken(step, self._shown(deadline), self._sent(deadline))
            try:
                left_out = self._perform(step, deadline)
            except (SessionLostError, UnsupportedError):
                raise
            except DriverError as error:
                with self._context.using(Deadline(STEP_SECONDS)):
                    self._context.learn_private_text()
                cause = self._context.tidy(str(error))
                raise NavigationError(f"its step {number}, {step.word}, failed: {cause}") from None
            if left_out:
                self._context.notes.append(
                    f"optional step {number} was left out: {self._context.tidy(left_out)}"
                )
            else:
                self._taken.append(taken)
        self._shown_after = self._shown(deadline)

    def _take_again(self, deadline: Deadline) -> None:
        """The app may remember a step, as it does a banner's answer. They go on from where the page is."""
        steps, shown = self._repeatable or [], self._shown(deadline)
        start = next((index for index, taken in enumerate(steps) if taken.shown_before == shown), len(steps))
        for taken in steps[start:]:
            self._perform(taken.step, deadline)
        if self._shown(deadline) != self._shown_after:
            raise UnsupportedError(_NOT_AGAIN)

    def _perform(self, step: Step, deadline: Deadline) -> str | None:
        traffic = Traffic(self._context.session)
        left_out = self._runner.perform(step, traffic, Deadline(min(STEP_SECONDS, deadline.left)))
        if not left_out:
            settle(self._context.session, traffic, Deadline(deadline.left))
        return left_out

    def _shown(self, deadline: Deadline) -> int:
        """What the page shows, whatever its clocks and counts say."""

        def read() -> tuple[str]:
            return (elements.shown_text(self._context.session, deadline),)

        return hash(re.sub(r"\d+", "0", poll(read, deadline, "the page froze")[0]))

    def _sent(self, deadline: Deadline) -> _Sent:
        session = self._context.session
        messages = reading_or_gap(lambda: session.eval(probes.SENT, timeout=deadline.left))
        if isinstance(messages, Gap) or not isinstance(session, Networked):
            return None
        return sum(request.kind in _MAY_WRITE for request in session.requests()), messages
