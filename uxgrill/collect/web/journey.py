"""Walks a journey, or a persona's login, until its success shows."""

import time
from collections.abc import Callable

from uxgrill.collect.page.context import PageContext
from uxgrill.collect.page.elements import NoMatchError
from uxgrill.collect.page.load import Destination, load
from uxgrill.collect.page.settle import POLL_SECONDS, Settled, settle
from uxgrill.collect.page.traffic import Traffic
from uxgrill.collect.web.states import StateAuditor
from uxgrill.collect.web.steps import StepRunner
from uxgrill.collect.web.success import Success
from uxgrill.inputs.steps import STEP_SECONDS
from uxgrill.support import patterns, urls
from uxgrill.support.deadline import Deadline
from uxgrill.support.variables import LOGIN_EMAIL, LOGIN_PASSWORD, fill_in, references
from uxgrill_core.driver import (
    DriverError,
    NavigationError,
    NoAnswerError,
    Session,
    SessionLostError,
    UnsupportedError,
)
from uxgrill_core.measures.journey import step_cap
from uxgrill_core.schema import Walk, WalkedStep
from uxgrill_core.schema.manifest import Journey, Persona
from uxgrill_core.schema.steps import Step

# Once a step has failed, those after it usually look for a page that never came.
_SECONDS_AFTER_A_FAILURE = 5.0

_GRACE_SECONDS = 2.0
_GATEWAY_ERRORS = (502, 503, 504)


class Walker:
    """One walk, with its own `${UNIQUE}`."""

    def __init__(self, context: PageContext[Session], journey: Journey, persona: Persona | None) -> None:
        self._context = context
        self._journey = journey
        self._is_login = persona is not None and journey is persona.login
        self._providers = persona.providers if persona else ()
        self._steps = StepRunner(context, persona)
        pattern = fill_in(journey.success, self._steps.values, patterns.literal)
        # A provider's address holds the app's, and its pages may greet the user too.
        self._success = Success(
            context.session, pattern, context.settings.timeout, self._providers if self._is_login else ()
        )
        self._at_the_start: frozenset[str] = frozenset()
        self._step_seconds = min(STEP_SECONDS, context.settings.timeout)
        self._walked: list[WalkedStep] = []

    def walk(self, deadline: Deadline, before_acting: Callable[[], None] = lambda: None) -> Walk:
        """`deadline` is for the start page. An outage raises, so that it is not blamed on the product."""
        context, journey = self._context, self._journey
        _ = context.acting
        traffic = Traffic(context.session)
        start = urls.resolve(context.project.manifest.base_url, fill_in(journey.start, self._steps.values))
        signs_in = any({LOGIN_EMAIL, LOGIN_PASSWORD} & set(references(step.text)) for step in journey.steps)
        auditor = StateAuditor(context, journey, traffic)
        auditor.audit(
            self._walked,
            self._open(start, traffic, deadline, signs_in=self._is_login or signs_in),
            is_last=False,
        )

        steps = journey.steps[: step_cap(journey.max_steps)]
        # A footer may say "Thank you", and `/login?next=/account` holds the usual success of a login.
        self._at_the_start = self._success.matches()
        reached, server_error = False, None
        before_acting()
        for index, step in enumerate(steps, 1):
            reached, settled = self._take(index, step, is_decisive=index in (journey.max_steps, len(steps)))
            if not reached and (request := traffic.dropped(context.origin)):
                raise NoAnswerError(f"the app stopped answering at step {index}, at {request}")
            if not any(earlier.error for earlier in self._walked[:-1]):
                server_error = traffic.server_error(context.origin)
            if index == len(steps) and not reached and (status := traffic.page_status()) in _GATEWAY_ERRORS:
                raise NoAnswerError(f"the app went down during the journey: HTTP {status}")
            auditor.audit(self._walked, settled, is_last=reached or index == len(steps))
            if reached:
                break
        return Walk(
            context.conditions(journey.persona),
            journey.start,
            journey.success,
            journey.max_steps,
            reached,
            tuple(self._walked),
            auditor.states(self._walked, succeeded=reached),
            server_error,
        )

    def _open(self, start: str, traffic: Traffic, deadline: Deadline, *, signs_in: bool) -> Settled:
        context = self._context
        destination = Destination(start, keep_origin=not signs_in, may_be_login=signs_in)
        settled = load(context.session, traffic, destination, deadline)
        if (origin := urls.origin_of(settled.state.url)) not in (context.origin, *self._providers):
            raise NavigationError(
                f"it redirected to another origin, {origin}. If that is where people sign in, "
                "name it in the persona's identity-providers"
            )
        return settled

    def _take(self, index: int, step: Step, *, is_decisive: bool) -> tuple[bool, Settled]:
        context = self._context
        traffic = Traffic(context.session)
        has_failed = self._steps.has_failed
        seconds = min(self._step_seconds, _SECONDS_AFTER_A_FAILURE) if has_failed else self._step_seconds
        error, matched_nothing = None, False
        try:
            if left_out := self._steps.perform(step, traffic, Deadline(seconds)):
                context.notes.append(f"optional step {index} was left out: {context.tidy(left_out)}")
        except (SessionLostError, UnsupportedError):
            raise
        except DriverError as failure:
            error, matched_nothing = context.tidy(str(failure)), isinstance(failure, NoMatchError)

        settled = settle(context.session, traffic, Deadline(context.settings.timeout))
        reached = self._shows_success(index)
        if not reached and is_decisive and (reached := self._shows_success_late(index, traffic)):
            settled = settle(context.session, traffic, Deadline(context.settings.timeout))
        screenshot = context.photograph(f"step-{index}", Deadline(self._step_seconds))
        texts = context.transcribe(Deadline(self._step_seconds))
        self._walked.append(
            WalkedStep(index, step.word, step.text, error, screenshot, texts, matched_nothing=matched_nothing)
        )
        return reached, settled

    def _shows_success_late(self, index: int, traffic: Traffic) -> bool:
        """A slow answer, or a short timer, must not make a journey late or fail it."""
        limit, grace = Deadline(self._step_seconds), Deadline(_GRACE_SECONDS)
        while not limit.passed and not grace.passed:
            if traffic.still_loading():
                grace = Deadline(_GRACE_SECONDS)
            time.sleep(POLL_SECONDS)
            if self._shows_success(index):
                return True
        return False

    def _shows_success(self, index: int) -> bool:
        """A new match ends the walk at once, so before any step all that matches is from the start."""
        matches = self._success.matches()
        went_as_written = index == len(self._journey.steps) and not self._steps.has_failed
        return bool(matches if went_as_written else matches - self._at_the_start)
