"""For `audit --since`: finds the visits of an earlier run whose inputs are unchanged, and copies them."""

import contextlib
import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from attrs import Factory, define, evolve, field

from uxgrill.collect.page.load import Destination
from uxgrill.collect.page.own_checks import judge_answer
from uxgrill.collect.plan import Task
from uxgrill.collect.web.personas import declared_identity
from uxgrill.collect.web.refetch import Refetcher
from uxgrill.collect.web.supervisor import Launch, Pace
from uxgrill.collect.web.visit_inputs import setup_digest
from uxgrill.errors import CannotMeasureError, InputError, named
from uxgrill.inputs.project import Project
from uxgrill.reports.templating import compile_ahead
from uxgrill.runs.serving import signed_in
from uxgrill.store.earlier_run import EarlierRun
from uxgrill.store.run_writer import RunWriter
from uxgrill.support import log, urls
from uxgrill.support.clock import epoch_seconds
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
    _earlier: EarlierRun = field(init=False)
    _causes: Counter[str] = Factory(Counter)

    def choose(self, run: Path, tasks: Sequence[Task], browser: str | None, workers: int, pace: Pace) -> None:
        """Checks each task's inputs. `browser` describes the one to be used, if that is known already."""
        try:
            self._earlier = EarlierRun(run)
        except InputError as error:
            self.warnings.append(f"{error}; so {named('since')} carries nothing over")
            return
        candidates = []
        for task in tasks:
            with self._noting_cause():
                candidates += [(task, inputs)] if (inputs := self._usable_inputs(task)) else []
        if candidates:
            personas = {task.subject.persona for task, _ in candidates}
            self.project = signed_in(self.project, personas, self.launch, self.settings)
            self._check(candidates, browser or self._start_browser_to_describe_it(), workers, pace)
        # A login that the browser crashed under gets its second try when the persona is next needed.
        kept = (item for item in self.project.signed_in.items() if not isinstance(item[1], SessionLostError))
        self.project = evolve(self.project, signed_in=dict(kept))
        for cause, count in self._causes.most_common():
            self.warnings.append(f"{counted(count, 'visit')} could not be carried over: {cause}")

    def start_run(self, folder: Path, header: RunHeader) -> RunWriter:
        """Creates the new run's folder, with the files of the visits that are carried over."""
        times = {planned.stem: inputs.measured_at for planned, inputs in self.visits.items()}
        writer = RunWriter(folder, evolve(header, carried_over=times))
        try:
            for planned, inputs in self.visits.items():
                for name in self._earlier.files(planned, inputs):
                    writer.write(name, self._earlier.read(name))
        except BaseException:
            writer.discard()
            raise
        return writer

    @contextlib.contextmanager
    def _noting_cause(self) -> Iterator[None]:
        """Counts the error that rules out the block's visit, which is then measured."""
        try:
            yield
        except UnsupportedError as error:
            self._causes[one_line(str(error), 200)] += 1
        except (InputError, ValueError):
            self._causes[_DAMAGED] += 1

    def _usable_inputs(self, task: Task) -> VisitInputs | None:
        """Returns a visit's recorded inputs, or None for a new visit and for one that is always made."""
        route, device = task.subject, task.viewport.device
        earlier = self._earlier.coverage.get(task.planned.visit)
        if not isinstance(route, Route) or not route.is_only_loaded or device is None or earlier is None:
            return None
        if cause := why_incomplete(earlier):
            raise UnsupportedError(cause)
        inputs = self._earlier.inputs(task.planned)
        age = time.time() - epoch_seconds(inputs.measured_at)
        if cause := why_outdated(
            inputs, age, earlier, self.project.expected.get((route.name, device.screen))
        ):
            raise UnsupportedError(cause)
        return inputs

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
        stopped, fetching = threading.Event(), []

        def first_change(
            origin: str, identity: Identity | None, planned: PlannedVisit, inputs: VisitInputs
        ) -> str | None:
            for name in self._earlier.files(planned, inputs):
                self._earlier.read(name)  # raises for a damaged file
            pace.wait_for_turn(stopped)
            return refetcher.first_change(origin, identity, inputs.resources)

        with contextlib.ExitStack() as cleanup:
            refetcher = Refetcher(self.project, self.settings.timeout, cleanup)
            pool = ThreadPoolExecutor(workers, "uxgrill-since")
            cleanup.callback(pool.shutdown, wait=False, cancel_futures=True)
            cleanup.callback(stopped.set)
            for task, inputs in candidates:
                with self._noting_cause():
                    origin, identity = self._check_setup(task, inputs, browser)
                    answer = pool.submit(first_change, origin, identity, task.planned, inputs)
                    fetching.append((task.planned, inputs, answer))
            compile_ahead()
            for planned, inputs, answer in fetching:
                with self._noting_cause():
                    if path := answer.result():
                        log.info("changed", name=planned.visit.name, path=path)
                    else:
                        self.visits[planned] = inputs

    def _check_setup(self, task: Task, inputs: VisitInputs, browser: str) -> tuple[str, Identity | None]:
        """Raises if an input other than a resource differs. Returns where to fetch those, and as whom."""
        project, route = self.project, task.subject
        assert isinstance(route, Route)
        persona = next((one for one in project.manifest.personas if one.name == route.persona), None)
        declared = declared_identity(project, persona) if persona else project.visitor
        identity = project.signed_in.get(route.persona or "", declared)
        if isinstance(identity, DriverError):
            raise UnsupportedError("its persona could not sign in")
        if inputs.setup != setup_digest(project, self.settings, task, identity, browser):
            raise UnsupportedError("uxgrill, the browser, the machine, a setting or its persona differs")
        checks = {check.id: check for check in project.own_checks}
        for own in inputs.own_answers:  # a judge may read any file, so only running it can tell
            check = checks.get(own.result.check_id)
            if not check or judge_answer(check, own.answer, project.redact) != own.result:
                raise UnsupportedError("one of your own checks judges it differently now")
        url = urls.web_url(Destination.of(route, project).url)
        if not inputs.resources or inputs.resources[0].path != url.pathname + url.search:
            raise UnsupportedError(_DAMAGED)
        return url.origin, identity
