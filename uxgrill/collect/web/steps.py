"""Carries out single steps."""

from collections.abc import Callable, Mapping
from urllib.parse import unquote, urlsplit

from attrs import evolve

from uxgrill.collect.page import elements
from uxgrill.collect.page.context import PageContext
from uxgrill.collect.page.settle import QUIET_SECONDS, poll
from uxgrill.collect.page.traffic import Traffic
from uxgrill.support import patterns, urls
from uxgrill.support.deadline import Deadline
from uxgrill.support.paths import file_within
from uxgrill.support.variables import UNIQUE, fill_in, references
from uxgrill_core.driver import DriverError, Session, probes
from uxgrill_core.driver.probes import PageState
from uxgrill_core.schema.steps import Action, BuiltInStep, Query, Selector, Step, Verb


class StepRunner:
    """After a failed step the page may be any page, so later steps take no guess and confirm nothing."""

    def __init__(self, context: PageContext[Session], values: Mapping[str, str]) -> None:
        self._context = context
        self._values = values
        self.has_failed = False

    def perform(self, step: Step, traffic: Traffic, deadline: Deadline) -> None:
        """Raises `DriverError` when the step fails."""
        targets = [self._filled(target) for target in step.targets]
        values = tuple(fill_in(value, self._values) for value in step.values)
        try:
            if isinstance(step.does, Verb):
                self._act(step, step.does, targets, values, deadline)
            elif targets:
                self._wait_for_element(step.does, targets[0], deadline)
            elif values:
                self._run_built_in(step.does, values[0], traffic, deadline)
        except ValueError as error:  # a location or a file that a variable has spoilt
            self.has_failed = True
            raise DriverError(str(error)) from None
        except DriverError:
            self.has_failed = True
            raise

    def _filled(self, target: Selector | Query) -> Selector | Query:
        if isinstance(target, Selector):
            return evolve(target, source=fill_in(target.source, self._values))
        name = target.name and fill_in(target.name, self._values)
        return evolve(target, value=fill_in(target.value, self._values), name=name)

    def _act(
        self,
        step: Step,
        verb: Verb,
        targets: list[Selector | Query],
        values: tuple[str, ...],
        deadline: Deadline,
    ) -> None:
        page, is_sure = self._context.acting, not self.has_failed
        queries = tuple(
            elements.wait_for(
                page,
                target,
                visible=verb is not Verb.UPLOAD,
                or_hidden=verb in (Verb.CHECK, Verb.UNCHECK),
                exact=not is_sure,
                deadline=deadline,
            )
            for target in targets
        )
        if verb is Verb.UPLOAD:
            values = (str(file_within(self._context.project.root, values[0])),)
        if any(name in self._values and name != UNIQUE for name in references(step.text)):
            self._check_origins(queries, deadline)
        page.act(Action(verb, queries, values, is_sure, self._context.mask), timeout=deadline.left)

    def _check_origins(self, queries: tuple[Query, ...], deadline: Deadline) -> None:
        """Both the page and the frame that holds the field must be the app's."""
        state = self._state(deadline)
        origins = {urls.origin_of(state.url)}
        if selectors := {query.frame for query in queries if query.frame}:
            shown = {
                frame.selector: frame.origin for frame in elements.frames_of(self._context.session, deadline)
            }
            origins |= {shown.get(selector, "") for selector in selectors}
        if origins != {self._context.origin} or (state.focus_in_foreign_frame and not queries):
            raise DriverError("refused: a variable's value is entered on the origin of base-url only")

    def _wait_for_element(self, kind: BuiltInStep, target: Selector | Query, deadline: Deadline) -> None:
        page = self._context.acting
        visible = kind in (BuiltInStep.WAIT_VISIBLE, BuiltInStep.WAIT_HIDDEN)
        if kind in (BuiltInStep.WAIT_VISIBLE, BuiltInStep.WAIT_ATTACHED):
            elements.wait_for(page, target, visible=visible, deadline=deadline, exact=self.has_failed)
        elif query := elements.match_now(page, target, visible=False, deadline=deadline):

            def is_gone() -> bool:
                if query.frame and all(f.selector != query.frame for f in elements.frames_of(page, deadline)):
                    return True
                return not page.count(query, visible=visible, timeout=deadline.left)

            poll(is_gone, deadline, f"{query.value} is still there")

    def _run_built_in(self, kind: BuiltInStep, value: str, traffic: Traffic, deadline: Deadline) -> None:
        session = self._context.session

        def shows_text() -> bool:
            return " ".join(value.split()) in " ".join(elements.shown_text(session, deadline).split())

        def has_loaded() -> bool:
            ready_state = self._state(deadline).ready_state
            is_idle = value != "networkidle" or traffic.quiet_for() >= QUIET_SECONDS
            return (
                ready_state != "loading"
                if value == "domcontentloaded"
                else ready_state == "complete" and is_idle
            )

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
            status = session.open(
                urls.resolve(self._context.project.manifest.base_url, value), timeout=deadline.left
            ).status
            if status and status >= 400:
                raise DriverError(f"HTTP {status}")
        elif kind is BuiltInStep.PAUSE:
            self._context.stopped.wait(int(value) / 1000)
        else:
            look, failure = waits[kind]
            poll(look, deadline, failure)

    def _state(self, deadline: Deadline) -> PageState:
        return self._context.session.eval(probes.STATE, timeout=deadline.left)
