"""Walks a journey, or a persona's login, until its success shows, and measures its audit points."""

import contextlib
import time
from collections.abc import Callable

from attrs import evolve

from uxgrill.collect.failures import skip_for
from uxgrill.collect.full_profile import with_full_profile
from uxgrill.collect.page.context import PageContext
from uxgrill.collect.page.elements import NoMatchError
from uxgrill.collect.page.load import Destination, load, wait_in_place
from uxgrill.collect.page.measure import conditions_of, measure
from uxgrill.collect.page.settle import POLL_SECONDS, Settled, parsed_page, settle
from uxgrill.collect.page.traffic import Traffic
from uxgrill.collect.web.status import read_status, with_late_announcements
from uxgrill.collect.web.steps import StepRunner
from uxgrill.collect.web.success import ANY_PAGE, Match, Success
from uxgrill.inputs.steps import STEP_SECONDS
from uxgrill.support import patterns, urls
from uxgrill.support.deadline import Deadline
from uxgrill.support.variables import LOGIN_EMAIL, LOGIN_PASSWORD, fill_variables, variable_names
from uxgrill_core.driver import NavigationError, NoAnswerError, Session, probes
from uxgrill_core.driver.errors import DriverError, SessionLostError, UnsupportedError
from uxgrill_core.measures import requested_checks
from uxgrill_core.measures.full import status_messages
from uxgrill_core.measures.journey import step_cap
from uxgrill_core.schema import Gap, Missed, Page, SkipReason, VisitKind, Walk, WalkedStep
from uxgrill_core.schema.manifest import AuditPoint, Journey, Persona
from uxgrill_core.schema.observations import JourneyState
from uxgrill_core.schema.status import StepStatus
from uxgrill_core.schema.steps import Step, Verb

_GRACE_SECONDS = 2.0
_GATEWAY_ERRORS = (502, 503, 504)


class JourneyWalker:
    """Takes the steps of one journey, up to its success or its first failed step."""

    def __init__(self, context: PageContext[Session], journey: Journey, persona: Persona | None) -> None:
        self._context = context
        self._journey = journey
        self._is_login = persona is not None and journey is persona.login
        self._providers = persona.providers if persona else ()
        self._steps = StepRunner(context, persona)
        pattern = fill_variables(journey.success, self._steps.values, patterns.literal)
        # A provider's address holds the app's, and its pages may greet the user too.
        ignored_origins = self._providers if self._is_login else ()
        self._success = Success(context.session, pattern, context.settings.timeout, ignored_origins)
        self._match = Match.NONE
        self._asked_for_a_password = False
        self._step_seconds = min(STEP_SECONDS, context.settings.timeout)
        self._walked: list[WalkedStep] = []
        checks = requested_checks(VisitKind.JOURNEY, context.settings)
        self._reads_status = not self._is_login and any(
            check.id == status_messages.CHECK.id for check in checks
        )

    def walk(self, before_acting: Callable[[], None] = lambda: None) -> Walk:
        """Walks the journey. An outage raises, so that it is not blamed on the product."""
        context, journey = self._context, self._journey
        _ = context.acting  # raises if the driver cannot act
        traffic = Traffic(context.session)
        auditor = _StateAuditor(context, journey, traffic, self._walked)
        auditor.audit(self._open(traffic), is_last=False)

        steps = journey.steps[: step_cap(journey.max_steps)]
        self._success.note_the_start()
        self._read_status()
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
            auditor.audit(settled, is_last=is_last)
            if is_last:
                break
        reached = self._has_succeeded()
        walk = Walk(
            context.conditions(journey.persona),
            journey.start,
            journey.success,
            journey.max_steps,
            reached,
            tuple(self._walked),
            auditor.states(succeeded=reached),
            traffic.server_error(context.origin) or next(iter(traffic.failed_requests()), None),
            is_unproven=not reached and self._took_every_step() and self._match is Match.SINCE_THE_START,
        )
        return walk if reached or self._is_login else self._with_last_page(walk)

    def _with_last_page(self, walk: Walk) -> Walk:
        """Adds where a failed walk ended and which controls were there, as far as the page still answers."""
        context = self._context
        with context.using(Deadline(self._step_seconds)), contextlib.suppress(DriverError):
            walk = evolve(walk, ended_at=parsed_page(context.session, context.deadline).stable_path)
            targets = context.ask(probes.targets()).targets
            walk = evolve(walk, controls=tuple(dict.fromkeys(one.element.name for one in targets)))
        return walk

    def _open(self, traffic: Traffic) -> Settled:
        """Loads the start page. A journey that types credentials may be sent on to a provider's login."""
        context, location = self._context, fill_variables(self._journey.start, self._steps.values)
        start = urls.resolve(context.project.manifest.base_url, location)
        variables = {name for step in self._journey.steps for name in variable_names(step.text)}
        signs_in = self._is_login or LOGIN_EMAIL in variables or LOGIN_PASSWORD in variables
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
        is_late = is_decisive and not (walked.error or self._has_succeeded()) and self._succeeds_late(traffic)
        status = self._read_status()  # at once, since a message may soon be gone
        if is_late:
            settled = settle(context.session, traffic, Deadline(context.settings.timeout))
        with context.using(Deadline(self._step_seconds)):
            screenshot = context.photograph(f"step-{index}")
        with context.using(Deadline(self._step_seconds)):
            texts = context.read_texts()
            if isinstance(status, StepStatus):
                status = with_late_announcements(context, status)
        self._walked[-1] = evolve(walked, screenshot=screenshot, texts=texts, status=status)
        return settled

    def _read_status(self) -> StepStatus | Gap | None:
        """Reads the messages that have appeared since the last call, if a check needs them."""
        with self._context.using(Deadline(self._step_seconds)):
            return read_status(self._context, self._success.new_lines) if self._reads_status else None

    def _perform(self, index: int, step: Step, traffic: Traffic) -> WalkedStep:
        """Takes one step, and returns its record, which holds the error if it failed."""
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
        if any(step.does is not Verb.EXPECT for step in rest):
            return
        for index, step in enumerate(rest, done + 1):
            if (walked := self._perform(index, step, Traffic(self._context.session))).error:
                self._walked.append(evolve(walked, counts=False))
                return

    def _succeeds_late(self, traffic: Traffic) -> bool:
        """Waits a little for success, so that a slow answer or a short timer does not fail the journey."""
        limit, grace = Deadline(self._step_seconds), Deadline(_GRACE_SECONDS)
        while not (limit.passed or grace.passed or self._has_succeeded()):
            if traffic.still_loading():
                grace = Deadline(_GRACE_SECONDS)
            time.sleep(POLL_SECONDS)
            self._match = self._success.look()
        return self._has_succeeded()

    def _took_every_step(self) -> bool:
        return len(self._walked) == len(self._journey.steps) and not self._walked[-1].error

    def _has_succeeded(self) -> bool:
        """Whether the walk can end as a success. An old match does not count: "Saved" may follow any step."""
        if self._journey.success == ANY_PAGE:
            return self._took_every_step()
        if self._match is Match.SINCE_THE_START and self._is_login and self._took_every_step():
            # A login has other proof: its form has gone.
            return self._asked_for_a_password and not self._asks_for_a_password()
        if self._match is Match.CAME_BACK:
            return self._took_every_step()
        return self._match is Match.NEW and not self._walked[-1].error

    def _asks_for_a_password(self) -> bool:
        return parsed_page(self._context.session, Deadline(self._step_seconds)).password_field


class _StateAuditor:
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
