"""Carries out single steps."""

from collections.abc import Callable, Mapping

from attrs import evolve

from uxgrill.collect import elements
from uxgrill.collect.settle import QUIET_SECONDS, poll
from uxgrill.collect.stage import Stage
from uxgrill.collect.traffic import Traffic
from uxgrill.deadline import Deadline
from uxgrill.inputs import patterns, urls
from uxgrill.inputs.paths import file_within
from uxgrill.inputs.variables import UNIQUE, fill_in, references
from uxgrill_core.driver import DriverError, Session, probes
from uxgrill_core.driver.probes import PageState
from uxgrill_core.schema.steps import Action, Errand, Query, Selector, Step, Verb


class Performer:
    def __init__(self, stage: Stage[Session], values: Mapping[str, str]) -> None:
        self._stage = stage
        self._values = values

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
                self._run_errand(step.does, values[0], traffic, deadline)
        except ValueError as error:  # a location or a file that a variable has spoilt
            raise DriverError(str(error)) from None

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
        page = self._stage.acting
        visible = verb is not Verb.UPLOAD
        queries = tuple(
            elements.wait_for(page, target, visible=visible, deadline=deadline) for target in targets
        )
        if verb is Verb.UPLOAD:
            values = (str(file_within(self._stage.project.root, values[0])),)
        if any(name in self._values and name != UNIQUE for name in references(step.text)):
            state = self._state(deadline)
            if urls.origin_of(state.url) != self._stage.origin or (
                state.focus_in_foreign_frame and not targets
            ):
                raise DriverError("refused: a variable's value is entered on the origin of base-url only")
        page.act(Action(verb, queries, values), timeout=deadline.left)

    def _wait_for_element(self, errand: Errand, target: Selector | Query, deadline: Deadline) -> None:
        page = self._stage.acting
        visible = errand in (Errand.WAIT_VISIBLE, Errand.WAIT_HIDDEN)
        if errand in (Errand.WAIT_VISIBLE, Errand.WAIT_ATTACHED):
            elements.wait_for(page, target, visible=visible, deadline=deadline)
        elif query := elements.match_now(page, target, visible=False, deadline=deadline):
            failure = f"{query.value} is still there"
            poll(lambda: not page.count(query, visible=visible, timeout=deadline.left), deadline, failure)

    def _run_errand(self, errand: Errand, value: str, traffic: Traffic, deadline: Deadline) -> None:
        session = self._stage.session

        def shows_text() -> bool:
            return " ".join(value.split()) in " ".join(self.visible_text(deadline).split())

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

        waits: dict[Errand, tuple[Callable[[], bool], str]] = {
            Errand.WAIT_TEXT: (shows_text, f"the text {value} did not show"),
            Errand.WAIT_URL: (has_url, f"the URL did not become {value}"),
            Errand.WAIT_LOAD: (has_loaded, f"the page did not reach {value}"),
        }
        if errand is Errand.OPEN:
            status = session.open(
                urls.resolve(self._stage.project.manifest.base_url, value), timeout=deadline.left
            ).status
            if status and status >= 400:
                raise DriverError(f"HTTP {status}")
        elif errand is Errand.PAUSE:
            self._stage.stopped.wait(int(value) / 1000)
        else:
            look, failure = waits[errand]
            poll(look, deadline, failure)

    def _state(self, deadline: Deadline) -> PageState:
        return self._stage.session.eval(probes.STATE, timeout=deadline.left)

    def visible_text(self, deadline: Deadline) -> str:
        return self._stage.session.eval(probes.VISIBLE_TEXT, timeout=deadline.left)
