"""For `audit --since`: finds the visits of an earlier run whose inputs are unchanged, and copies them."""

import contextlib
import functools
import threading
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from attrs import Factory, define, evolve

from uxgrill.collect.page.load import Destination
from uxgrill.collect.page.own_checks import judge_answer
from uxgrill.collect.plan import Task
from uxgrill.collect.web.personas import declared_identity
from uxgrill.collect.web.refetch import Refetcher
from uxgrill.collect.web.supervisor import Launch, Pace
from uxgrill.collect.web.visit_inputs import setup_digest
from uxgrill.errors import CannotMeasureError, InputError, named
from uxgrill.inputs.project import Project
from uxgrill.runs.serving import signed_in
from uxgrill.store.earlier_run import EarlierRun
from uxgrill.store.run_writer import RunWriter
from uxgrill.support import urls
from uxgrill.support.clock import epoch_seconds
from uxgrill.support.log import log
from uxgrill_core.compare.carry_over import why_incomplete, why_outdated
from uxgrill_core.driver import DriverError, Identity, SessionLostError, UnsupportedError
from uxgrill_core.schema import PlannedVisit, RunHeader, Settings
from uxgrill_core.schema.manifest import Route
from uxgrill_core.schema.visit_inputs import VisitInputs
from uxgrill_core.triage.plain_text import counted, one_line

_DAMAGED = "its files in the earlier run are missing or damaged"


@define
class CarryOver:
    """Chooses the visits to carry over from an earlier run, and copies their files into the new one.

    After `choose`, `project` has the personas that have signed in, and `visits` are those to carry over.
    """

    project: Project
    settings: Settings
    launch: Launch
    visits: dict[PlannedVisit, VisitInputs] = Factory(dict)
    warnings: list[str] = Factory(list)
    _earlier: EarlierRun | None = None
    _causes: list[str] = Factory(list)

    def choose(self, run: Path, tasks: Sequence[Task], browser: str | None, workers: int, pace: Pace) -> None:
        """Checks each task's inputs. `browser` describes the one to be used, if that is known already."""
        try:
            self._earlier = EarlierRun(run)
        except InputError as error:
            self.warnings.append(f"{error}; so {named('since')} carries nothing over")
            return
        candidates = [(task, inputs) for task in tasks if (inputs := self._usable_inputs(task))]
        personas = {task.subject.persona for task, _ in candidates}
        self.project = signed_in(self.project, personas, self.launch, self.settings)
        if candidates:
            self._check(candidates, browser or self._start_browser_to_describe_it(), workers, pace)
        # A login that the browser crashed under gets its second try when the persona is next needed.
        kept = (item for item in self.project.signed_in.items() if not isinstance(item[1], SessionLostError))
        self.project = evolve(self.project, signed_in=dict(kept))
        for cause, count in Counter(self._causes).most_common():
            self.warnings.append(
                f"{counted(count, 'visit')} could not be carried over: {one_line(cause, 200)}"
            )

    def start_run(self, folder: Path, header: RunHeader) -> RunWriter:
        """Creates the new run's folder, with the files of the visits that are carried over."""
        times = {planned.stem: inputs.measured_at for planned, inputs in self.visits.items()}
        writer = RunWriter(folder, evolve(header, carried_over=times))
        try:
            for planned, inputs in self.visits.items():
                assert self._earlier
                for name in self._earlier.files(planned, inputs):
                    writer.write(name, self._earlier.read(name))
        except BaseException:
            writer.discard()
            raise
        return writer

    def _usable_inputs(self, task: Task) -> VisitInputs | None:
        """Returns the recorded inputs of a visit, unless the earlier run itself rules it out."""
        assert self._earlier
        route, device, earlier = (
            task.subject,
            task.viewport.device,
            self._earlier.coverage.get(task.planned.visit),
        )
        if not isinstance(route, Route) or route.steps or device is None or earlier is None:
            return None
        try:
            if not (cause := why_incomplete(earlier)):
                inputs = self._earlier.inputs(task.planned)
                expected = self.project.expected.get((route.name, device.screen))
                age = time.time() - epoch_seconds(inputs.measured_at)
                if not (cause := why_outdated(inputs, age, earlier, expected)):
                    for name in self._earlier.files(task.planned, inputs):
                        self._earlier.read(name)
                    return inputs
        except (InputError, ValueError):
            cause = _DAMAGED
        self._causes.append(cause)
        return None

    def _start_browser_to_describe_it(self) -> str:
        try:
            with self.launch() as driver:
                return driver.description
        except DriverError as error:
            raise CannotMeasureError(self.project.redact(str(error))) from None

    def _check(
        self, candidates: list[tuple[Task, VisitInputs]], browser: str, workers: int, pace: Pace
    ) -> None:
        """Adds to `visits` the candidates whose setup and resources are as they were."""
        project, stopped = self.project, threading.Event()
        identities = {one.name: declared_identity(project, one) for one in project.manifest.personas}
        identities_or_errors = identities | project.signed_in

        @functools.cache
        def refetcher(origin: str, persona: str | None) -> Refetcher:
            identity = identities_or_errors.get(persona or "")
            identity = identity if isinstance(identity, Identity) else Identity(origin)
            return Refetcher(project, origin, identity, self.settings.timeout, cleanup)

        def is_unchanged(task: Task, inputs: VisitInputs) -> bool:
            route, identity = task.subject, identities_or_errors.get(task.subject.persona or "")
            assert isinstance(route, Route)
            if isinstance(identity, DriverError):
                raise UnsupportedError("its persona could not sign in")
            if inputs.setup != setup_digest(project, self.settings, task, identity, browser):
                raise UnsupportedError("uxgrill, the browser, the machine, a setting or its persona differs")
            url = urls.web_url(Destination.of(route, project).url)
            if not inputs.resources or inputs.resources[0].path != url.pathname + url.search:
                raise UnsupportedError(_DAMAGED)
            pace.wait_for_turn(stopped)
            if changed := refetcher(url.origin, route.persona).first_change(inputs.resources):
                log.info("changed", name=route.name, viewport=task.viewport.name, path=one_line(changed, 200))
            return not changed

        with contextlib.ExitStack() as cleanup:
            pool = ThreadPoolExecutor(workers, "uxgrill-since")
            cleanup.callback(pool.shutdown, wait=False, cancel_futures=True)
            cleanup.callback(stopped.set)
            answers = [pool.submit(is_unchanged, *candidate) for candidate in candidates]
            for (task, inputs), answer in zip(candidates, answers, strict=True):
                try:
                    if answer.result() and self._is_judged_alike(inputs):
                        self.visits[task.planned] = inputs
                except UnsupportedError as error:
                    self._causes.append(str(error))

    def _is_judged_alike(self, inputs: VisitInputs) -> bool:
        """Whether the user's own checks make the same of the stored answers. A judge may read any file."""
        checks = {check.id: check for check in self.project.own_checks}
        return all(
            (check := checks.get(own.result.check_id))
            and judge_answer(check, own.answer, self.project.redact) == own.result
            for own in inputs.own_answers
        )
