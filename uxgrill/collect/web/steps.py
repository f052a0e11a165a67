"""Carries out single steps of a journey, a login or a route."""

import secrets
from collections.abc import Callable
from urllib.parse import unquote, urlsplit

from attrs import evolve

from uxgrill.collect.page import elements
from uxgrill.collect.page.context import PageContext
from uxgrill.collect.page.settle import QUIET_SECONDS, poll
from uxgrill.collect.page.traffic import Traffic
from uxgrill.store.ledger import Ledger
from uxgrill.support import patterns, urls, variables
from uxgrill.support.deadline import Deadline
from uxgrill.support.one_time_codes import unused_code
from uxgrill.support.paths import file_within
from uxgrill.support.variables import fill_variables
from uxgrill_core.driver import DriverError, Session, SessionLostError, UnsupportedError, probes
from uxgrill_core.driver.probes import PageState
from uxgrill_core.schema.manifest import Persona
from uxgrill_core.schema.steps import Action, BuiltInStep, Query, Selector, Step, Verb

# The page has settled, so what is not there yet is unlikely to come.
_OPTIONAL_SECONDS, _EXPECT_SECONDS = 2.0, 5.0


class StepRunner:
    """Carries out the steps of one walk. `values` fill in their variables, with a `${UNIQUE}` of its own."""

    def __init__(self, context: PageContext[Session], persona: Persona | None) -> None:
        self._context = context
        self._persona = persona or Persona("")
        # A digit between letters makes element names mask it, whatever word it is joined to.
        unique = f"u{secrets.randbelow(10)}{secrets.token_hex(3)}x"
        self.values = context.project.variables | {variables.UNIQUE: unique}
        known = context.project.values
        if self._persona.email_variable in known:
            self.values[variables.LOGIN_EMAIL] = known[self._persona.email_variable]
        if self._persona.password_variable in known:
            self.values[variables.LOGIN_PASSWORD] = known[self._persona.password_variable]
        context.learn_secrets([unique], ordinary=True)

    def perform(self, step: Step, traffic: Traffic, deadline: Deadline) -> str | None:
        """Takes a step, and raises `DriverError` if it fails. An optional one returns the cause instead."""
        try:
            self._perform(step, traffic, deadline)
        except (SessionLostError, UnsupportedError):
            raise
        # A `ValueError` is for a location or a file name that a variable has made invalid.
        except (DriverError, ValueError) as error:
            if step.optional:
                return str(error)
            raise error if isinstance(error, DriverError) else DriverError(str(error)) from None
        return None

    def _perform(self, step: Step, traffic: Traffic, deadline: Deadline) -> None:
        targets = [self._filled(target) for target in step.targets]
        values = tuple(fill_variables(value, self.values) for value in step.values)
        if step.does is Verb.EXPECT:
            deadline = Deadline(min(deadline.left, _EXPECT_SECONDS))
        timeout = Deadline(min(deadline.left, _OPTIONAL_SECONDS)) if step.optional else deadline
        if isinstance(step.does, Verb):
            queries = tuple(self._find(step, target, timeout) for target in targets)
            self._act(step, step.does, queries, values, deadline)
        elif targets:
            self._wait_for_element(step.does, targets[0], timeout, exact=step.optional)
        elif values:
            self._run_built_in(step.does, values[0], traffic, timeout)

    def _filled(self, target: Selector | Query) -> Selector | Query:
        if isinstance(target, Selector):
            return evolve(target, source=fill_variables(target.source, self.values))
        name = target.name and fill_variables(target.name, self.values)
        return evolve(target, value=fill_variables(target.value, self.values), name=name)

    def _find(self, step: Step, target: Selector | Query, deadline: Deadline) -> Query:
        asks_if_checked = step.does is Verb.EXPECT and step.values == ("checked",)
        return elements.wait_for(
            self._context.acting,
            target,
            visible=step.does is not Verb.UPLOAD,
            or_hidden=step.does in (Verb.CHECK, Verb.UNCHECK) or asks_if_checked,
            # Where an optional step's element is absent, a guess would find another.
            exact=step.optional,
            deadline=deadline,
        )

    def _act(
        self, step: Step, verb: Verb, queries: tuple[Query, ...], values: tuple[str, ...], deadline: Deadline
    ) -> None:
        context, names = self._context, set(variables.variable_names(step.text))
        if verb is Verb.UPLOAD:
            values = (str(file_within(context.project.root, values[0])),)
        if variables.LOGIN_OTP in names:
            self._check_origins(queries, deadline)  # a refusal need not wait for a code
            left, code = deadline.left, {variables.LOGIN_OTP: self._one_time_code()}
            values = tuple(fill_variables(value, self.values | code) for value in step.values)
            deadline = Deadline(left)
        if names & ({*self.values, variables.LOGIN_OTP} - {variables.UNIQUE}):
            self._check_origins(queries, deadline)
        action = Action(verb, queries, values, confirm=verb is not Verb.EXPECT, mask=context.mask)
        context.acting.act(action, timeout=deadline.left)

    def _one_time_code(self) -> str:
        project, variable = self._context.project, self._persona.otp_variable or ""
        notes = Ledger(project.root).one_time_code_folder()
        code = unused_code(project.values[variable], variable, notes, self._context.stopped)
        self._context.learn_secrets([code])
        return code

    def _check_origins(self, queries: tuple[Query, ...], deadline: Deadline) -> None:
        """Refuses to enter a variable unless the page and the field's frame are the app's or a provider's."""
        state = self._state(deadline)
        origins = {urls.origin_of(state.url)}
        if selectors := {query.frame for query in queries if query.frame}:
            shown = {one.selector: one.origin for one in elements.frames_of(self._context.session, deadline)}
            origins |= {shown.get(selector, "a frame that is gone") for selector in selectors}
        if state.focus_in_foreign_frame and not queries:
            origins.add("a frame of another origin")
        if foreign := origins - {self._context.origin, *self._persona.providers}:
            raise DriverError(
                "refused: a variable's value is entered only on the origin of base-url and on the persona's "
                f"identity-providers, not on {min(foreign)}"
            )

    def _wait_for_element(
        self, kind: BuiltInStep, target: Selector | Query, deadline: Deadline, *, exact: bool
    ) -> None:
        page = self._context.acting
        visible = kind in (BuiltInStep.WAIT_VISIBLE, BuiltInStep.WAIT_HIDDEN)
        if kind in (BuiltInStep.WAIT_VISIBLE, BuiltInStep.WAIT_ATTACHED):
            elements.wait_for(page, target, visible=visible, deadline=deadline, exact=exact)
        elif query := elements.match_now(page, target, visible=False, deadline=deadline):

            def is_gone() -> bool:
                if query.frame and all(f.selector != query.frame for f in elements.frames_of(page, deadline)):
                    return True
                return not page.count(query, visible=visible, timeout=deadline.left)

            poll(is_gone, deadline, f"{query.value} is still there")

    def _run_built_in(self, kind: BuiltInStep, value: str, traffic: Traffic, deadline: Deadline) -> None:
        """Takes a step that has no element: opens an address, pauses, or waits for a text, URL or load."""
        session = self._context.session

        def shows_text() -> bool:
            return " ".join(value.split()) in " ".join(elements.shown_text(session, deadline).split())

        def has_loaded() -> bool:
            ready_state = self._state(deadline).ready_state
            if value == "domcontentloaded":
                return ready_state != "loading"
            is_idle = value != "networkidle" or traffic.quiet_for() >= QUIET_SECONDS
            return ready_state == "complete" and is_idle

        def has_url() -> bool:
            return patterns.search(patterns.from_glob(value), self._state(deadline).url)

        def has_path() -> bool:
            return unquote(urlsplit(self._state(deadline).url).path) == unquote(value)

        waits: dict[BuiltInStep, tuple[Callable[[], bool], str]] = {
            BuiltInStep.WAIT_TEXT: (shows_text, f"the text {value} did not show"),
            BuiltInStep.WAIT_URL: (has_url, f"the URL did not become {value}"),
            BuiltInStep.WAIT_OTHER_URL: (lambda: not has_url(), f"the URL stayed {value}"),
            BuiltInStep.WAIT_PATH: (has_path, f"the path did not become {value}"),
            BuiltInStep.WAIT_OTHER_PATH: (lambda: not has_path(), f"the path stayed {value}"),
            BuiltInStep.WAIT_LOAD: (has_loaded, f"the page did not reach {value}"),
        }
        if kind is BuiltInStep.OPEN:
            url = urls.resolve(self._context.project.manifest.base_url, value)
            status = session.open(url, timeout=deadline.left).status
            if status and status >= 400:
                raise DriverError(f"HTTP {status}")
        elif kind is BuiltInStep.PAUSE:
            self._context.stopped.wait(int(value) / 1000)
        else:
            is_done, failure = waits[kind]
            poll(is_done, deadline, failure)

    def _state(self, deadline: Deadline) -> PageState:
        return self._context.session.eval(probes.STATE, timeout=deadline.left)
