"""Walks a journey, or a persona's login, until its success shows."""

import time
from collections.abc import Callable

from attrs import evolve

from uxgrill.collect.failures import skip_for
from uxgrill.collect.full_profile import with_trials
from uxgrill.collect.page.context import PageContext
from uxgrill.collect.page.elements import NoMatchError
from uxgrill.collect.page.load import Destination, load, ready_in_place
from uxgrill.collect.page.measure import conditions_of, measure
from uxgrill.collect.page.settle import POLL_SECONDS, Settled, parsed_page, settle
from uxgrill.collect.page.traffic import Traffic
from uxgrill.collect.web.steps import StepRunner
from uxgrill.collect.web.success import ANY_PAGE, Match, Success
from uxgrill.inputs.steps import STEP_SECONDS
from uxgrill.support import patterns, urls
from uxgrill.support.deadline import Deadline
from uxgrill.support.variables import LOGIN_EMAIL, LOGIN_PASSWORD, fill_variables, variable_names
from uxgrill_core.driver import (
    DriverError,
    NavigationError,
    NoAnswerError,
    Session,
    SessionLostError,
    UnsupportedError,
)
from uxgrill_core.measures import requested_checks
from uxgrill_core.measures.journey import step_cap
from uxgrill_core.schema import Missed, Page, SkipReason, VisitKind, Walk, WalkedStep
from uxgrill_core.schema.manifest import AuditPoint, Journey, Persona
from uxgrill_core.schema.observations import JourneyState
from uxgrill_core.schema.steps import Step, Verb

_GRACE_SECONDS = 2.0
_GATEWAY_ERRORS = (502, 503, 504)


class Walker:
    """Takes the steps of one journey, up to its success or its first failed step."""

    def __init__(self, context: PageContext[Session], journey: Journey, persona: Persona | None) -> None:
        self._context = context
        self._journey = journey
        self._is_login = persona is not None and journey is persona.login
        self._providers = persona.providers if persona else ()
        self._steps = StepRunner(context, persona)
        pattern = fill_variables(journey.success, self._steps.values, patterns.literal)
        # A provider's address holds the app's, and its pages may greet the user too.
        self._success = Success(
            context.session, pattern, context.settings.timeout, self._providers if self._is_login else ()
        )
        self._match = Match.NONE
        self._asked_for_a_password = False
        self._step_seconds = min(STEP_SECONDS, context.settings.timeout)
        self._walked: list[WalkedStep] = []

    def walk(self, before_acting: Callable[[], None] = lambda: None) -> Walk:
        """Walks the journey. An outage raises, so that it is not blamed on the product."""
        context, journey = self._context, self._journey
        _ = context.acting
        traffic = Traffic(context.session)
        start = urls.resolve(
            context.project.manifest.base_url, fill_variables(journey.start, self._steps.values)
        )
        signs_in = any(
            {LOGIN_EMAIL, LOGIN_PASSWORD} & set(variable_names(step.text)) for step in journey.steps
        )
        auditor = StateAuditor(context, journey, traffic)
        settled = self._open(start, traffic, signs_in=self._is_login or signs_in)
        auditor.audit(self._walked, settled, is_last=False)

        steps = journey.steps[: step_cap(journey.max_steps)]
        self._success.note_the_start()
        before_acting()
        for index, step in enumerate(steps, 1):
            settled = self._take(index, step, is_decisive=index in (journey.max_steps, len(steps)))
            reached, has_failed = self._has_succeeded(), self._walked[-1].error is not None
            is_last = reached or has_failed or index == len(steps)
            if not reached and (request := traffic.dropped(context.origin)):
                raise NoAnswerError(f"the app stopped answering at step {index}, at {request}")
            if is_last and not reached and (status := traffic.page_status()) in _GATEWAY_ERRORS:
                raise NoAnswerError(f"the app went down during the journey: HTTP {status}")
            if reached:
                self._check_closing_assertions(index)
            auditor.audit(self._walked, settled, is_last=is_last)
            if is_last:
                break
        reached = self._has_succeeded()
        return Walk(
            context.conditions(journey.persona),
            journey.start,
            journey.success,
            journey.max_steps,
            reached,
            tuple(self._walked),
            auditor.states(self._walked, succeeded=reached),
            traffic.server_error(context.origin),
            is_unproven=not reached and self._went_as_written() and self._match is Match.SINCE_THE_START,
        )

    def _open(self, start: str, traffic: Traffic, *, signs_in: bool) -> Settled:
        context = self._context
        destination = Destination(start, keep_origin=not signs_in, may_be_login=signs_in)
        settled = load(context.session, traffic, destination, Deadline(context.settings.timeout))
        if (origin := urls.origin_of(settled.state.url)) not in (context.origin, *self._providers):
            raise NavigationError(
                f"it redirected to another origin, {origin}. If that is where people sign in, "
                "name it in the persona's identity-providers"
            )
        return settled

    def _take(self, index: int, step: Step, *, is_decisive: bool) -> Settled:
        """Performs one step, waits for the page to settle and checks for success.

        After a decisive step it also waits for a late success, since the journey fails without one.
        """
        context, traffic = self._context, Traffic(self._context.session)
        if self._is_login and not self._asked_for_a_password:
            self._asked_for_a_password = self._asks_for_a_password()
        self._walked.append(walked := self._perform(index, step, traffic))
        settled = settle(context.session, traffic, Deadline(context.settings.timeout))
        self._match = self._success.look()
        if is_decisive and not (walked.error or self._has_succeeded()) and self._succeeds_late(traffic):
            settled = settle(context.session, traffic, Deadline(context.settings.timeout))
        with context.using(Deadline(self._step_seconds)):
            screenshot = context.photograph(f"step-{index}")
        with context.using(Deadline(self._step_seconds)):
            texts = context.transcribe()
        self._walked[-1] = evolve(walked, screenshot=screenshot, texts=texts)
        return settled

    def _perform(self, index: int, step: Step, traffic: Traffic) -> WalkedStep:
        context, walked = self._context, WalkedStep(index, step.word, step.text)
        try:
            if left_out := self._steps.perform(step, traffic, Deadline(self._step_seconds)):
                context.notes.append(f"optional step {index} was left out: {context.tidy(left_out)}")
        except (SessionLostError, UnsupportedError):
            raise
        except DriverError as error:
            matched_nothing = isinstance(error, NoMatchError)
            return evolve(walked, error=context.tidy(str(error)), matched_nothing=matched_nothing)
        return walked

    def _check_closing_assertions(self, done: int) -> None:
        """Takes the `is` steps that end a journey, although its success has shown before them."""
        rest = self._journey.steps[done:]
        for index, step in enumerate(rest if all(one.does is Verb.EXPECT for one in rest) else (), done + 1):
            if (walked := self._perform(index, step, Traffic(self._context.session))).error:
                self._walked.append(evolve(walked, counts=False))
                return

    def _succeeds_late(self, traffic: Traffic) -> bool:
        """A slow answer, or a short timer, must not make a journey late or fail it."""
        limit, grace = Deadline(self._step_seconds), Deadline(_GRACE_SECONDS)
        while not (limit.passed or grace.passed or self._has_succeeded()):
            if traffic.still_loading():
                grace = Deadline(_GRACE_SECONDS)
            time.sleep(POLL_SECONDS)
            self._match = self._success.look()
        return self._has_succeeded()

    def _went_as_written(self) -> bool:
        return len(self._walked) == len(self._journey.steps) and not self._walked[-1].error

    def _has_succeeded(self) -> bool:
        """Whether the walk can end as a success. An old match does not count: "Saved" may follow any step."""
        if self._journey.success == ANY_PAGE:
            return self._went_as_written()
        if self._match is Match.SINCE_THE_START and self._is_login and self._went_as_written():
            # A login has other proof: its form has gone.
            return self._asked_for_a_password and not self._asks_for_a_password()
        if self._match is Match.CAME_BACK:
            return self._went_as_written()
        return self._match is Match.NEW and not self._walked[-1].error

    def _asks_for_a_password(self) -> bool:
        return parsed_page(self._context.session, Deadline(self._step_seconds)).password_field


class StateAuditor:
    """Runs the route checks at a journey's audit points."""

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

    def states(self, walked: list[WalkedStep], *, succeeded: bool) -> tuple[JourneyState, ...]:
        failed = next((step.index for step in walked if step.error), None)
        ending = "succeeded" if succeeded else "ended"
        cause = f"step {failed} failed" if failed else f"it {ending} after step {len(walked)}"
        missed = Missed(SkipReason.ROUTE_UNREACHABLE, f"the journey did not get there: {cause}")
        is_done_early = succeeded and not failed
        return tuple(
            JourneyState(
                point.name,
                self._outcomes.get(point, None if is_done_early and not point.required else missed),
            )
            for point in self._points
        )

    def _measure(self, name: str, view: str, settled: Settled, *, may_disturb: bool) -> Page | Missed:
        context = self._context
        context.deadline = Deadline(context.settings.timeout)

        def photograph(page: Page) -> Page:
            """Only what shows: a browser resizes a page to draw all of it, which can close a menu."""
            return evolve(page, screenshot_fold=context.photograph(view), fold_at=settled.state.scrolled_to)

        try:
            expected = context.project.expected.get((name, context.screen))
            settled = ready_in_place(context, self._traffic, expected, settled)
            conditions = conditions_of(context, settled, self._traffic, self._journey.persona)
            page = measure(context, settled, evolve(conditions, landed=settled.state.stable_path))
            return with_trials(context, page, photograph, may_disturb=may_disturb)
        except SessionLostError:
            raise
        except DriverError as error:
            return skip_for(error)
