"""Loads a route for an audit, for evidence or for `fix`: its address, its story and its steps."""

import itertools
import re
from collections.abc import Callable

from attrs import evolve, frozen

from uxgrill.collect.failures import reading_or_gap
from uxgrill.collect.page.context import PageContext
from uxgrill.collect.page.elements import shown_text
from uxgrill.collect.page.load import Destination, LoadOptions, load
from uxgrill.collect.page.settle import Settled, poll, settle
from uxgrill.collect.page.traffic import Traffic
from uxgrill.collect.web.steps import StepRunner
from uxgrill.collect.web.stories import Story
from uxgrill.inputs.steps import STEP_SECONDS
from uxgrill.support.deadline import Deadline
from uxgrill_core.driver import Networked, RequestKind, Session, probes
from uxgrill_core.driver.errors import DriverError, NavigationError, SessionLostError, UnsupportedError
from uxgrill_core.schema import Gap
from uxgrill_core.schema.manifest import Route
from uxgrill_core.schema.steps import Step

# A GET can change data too, so only pictures, fonts and code are known to be harmless.
_MAY_WRITE = (RequestKind.PAGE, RequestKind.FRAME, RequestKind.DATA, RequestKind.STREAM)


@frozen
class _TakenStep:
    """A step, with what the page showed and how much it had sent before it."""

    step: Step
    shown_before: int
    sent_before: tuple[int, int] | None


class RouteLoader:
    """Loads a route as often as a visit needs. Each time it waits for its story and takes its steps.

    After a reload, only the steps from which on the page sent nothing are taken again.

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
        self._steps = route.steps if route else ()
        self._before_acting = before_acting if route and route.acts else lambda: None
        if route and route.steps:
            personas = {persona.name: persona for persona in context.project.manifest.personas}
            self._runner = StepRunner(context, personas.get(route.persona or ""))
        self._taken: list[_TakenStep] = []
        self._repeatable: list[_TakenStep] | None = None
        self._shown_after: int | None = None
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
        if self._steps and self._repeatable is None:
            sent = self._sent(self._context.deadline)
            self._repeatable = [taken for taken in self._taken if sent and taken.sent_before == sent]

    def _prepare(self, deadline: Deadline) -> None:
        if self.story:
            self.story.wait(deadline)
        if self._shown_after is not None:
            self._repeat_steps(deadline)
        elif self._steps:
            self._take_steps(deadline)

    def _take_steps(self, deadline: Deadline) -> None:
        context = self._context
        _ = context.acting  # raises if the driver cannot act
        self._before_acting()
        for number, step in enumerate(self._steps, 1):
            taken = _TakenStep(step, self._shown(deadline), self._sent(deadline))
            try:
                left_out = self._perform(step, deadline)
            except (SessionLostError, UnsupportedError):
                raise
            except DriverError as error:
                with context.using(Deadline(STEP_SECONDS)):
                    context.learn_private_text()
                cause = context.tidy(str(error))
                raise NavigationError(f"its step {number}, {step.word}, failed: {cause}") from None
            if left_out:
                context.notes.append(f"optional step {number} was left out: {context.tidy(left_out)}")
            else:
                self._taken.append(taken)
        self._shown_after = self._shown(deadline)

    def _repeat_steps(self, deadline: Deadline) -> None:
        """Takes the steps again from where the page is, since an app may remember one, such as a consent."""
        steps, shown = self._repeatable or [], self._shown(deadline)
        for taken in itertools.dropwhile(lambda one: one.shown_before != shown, steps):
            self._perform(taken.step, deadline)
        if self._shown(deadline) != self._shown_after:
            raise UnsupportedError("the route's steps may have changed data, and are not taken again")

    def _perform(self, step: Step, deadline: Deadline) -> str | None:
        traffic = Traffic(self._context.session)
        left_out = self._runner.perform(step, traffic, Deadline(min(STEP_SECONDS, deadline.left)))
        if not left_out:
            settle(self._context.session, traffic, Deadline(deadline.left))
        return left_out

    def _shown(self, deadline: Deadline) -> int:
        """A hash of the page's text, in which clocks and counts make no difference."""
        # In a list, since `poll` would take an empty text for no answer.
        [text] = poll(lambda: [shown_text(self._context.session, deadline)], deadline)
        return hash(re.sub(r"\d+", "0", text))

    def _sent(self, deadline: Deadline) -> tuple[int, int] | None:
        """How many requests that may write and how many messages the page has sent, if that can be told."""
        session = self._context.session
        messages = reading_or_gap(lambda: session.eval(probes.SENT, timeout=deadline.left))
        if isinstance(messages, Gap) or not isinstance(session, Networked):
            return None
        return sum(request.kind in _MAY_WRITE for request in session.requests()), messages
