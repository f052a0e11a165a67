"""Opens a run's routes again as its audit did, with or without the proposed rules."""

import contextlib
import functools
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from attrs import evolve, frozen

from uxgrill.collect.page.context import PageContext
from uxgrill.collect.plan import Task, make_plan
from uxgrill.collect.pool import run_tasks
from uxgrill.collect.web.collector import Collector
from uxgrill.collect.web.route import visit_route
from uxgrill.collect.web.supervisor import Pace, RestartingBrowser, Supervisor
from uxgrill.collect.workers import default_workers
from uxgrill.errors import InputError
from uxgrill.inputs.project import Project
from uxgrill.reports.digest import label_of
from uxgrill.support.deadline import Deadline
from uxgrill.web import Devtools
from uxgrill.web.styles import ListedSheet, StyleInspector, added_to_every_page
from uxgrill_core.driver import DriverError, Probe, Session
from uxgrill_core.driver.probes import Scope
from uxgrill_core.fixes.overrides import Override, css_of
from uxgrill_core.fixes.proof import VisitResult
from uxgrill_core.measures import title
from uxgrill_core.schema import Missed, RunRecord, Visit, VisitKind
from uxgrill_core.schema.manifest import Route
from uxgrill_core.schema.outside_text import map_outside_text

T = TypeVar("T")

# For a visit that only needs the page open.
CHEAPEST_CHECK = (title.CHECK.id,)

# Asking about every rule of a large page takes longer than measuring it.
_TIMEOUTS_TO_INSPECT = 5

_STEPS_MAY_WRITE = "its steps may change data; give --repeat-steps if they can be taken many times"
_SHEETS = Probe("sheets", list[ListedSheet])


@frozen
class OpenPage:
    """A route that has been measured again and is still open, with access to its style sheets."""

    context: PageContext[Session]
    devtools: Devtools
    result: VisitResult
    _cleanup: contextlib.ExitStack

    def sheets(self) -> list[ListedSheet]:
        return self.context.ask(_SHEETS)

    @functools.cached_property
    def inspector(self) -> StyleInspector:
        inspector = StyleInspector(self.devtools, self.sheets(), self.context.deadline)
        return self._cleanup.enter_context(contextlib.closing(inspector))


class Pages:
    """Opens the routes of a run again, several at a time.

    `missed` says why a visit takes no further part: it may not be repeated, or it has failed twice. The
    causes of the latter are also in `failures`.
    """

    def __init__(
        self,
        browser: RestartingBrowser,
        project: Project,
        record: RunRecord,
        workers: int | None,
        rate: float | None,
        on_progress: Callable[[int, int], None] | None,
        *,
        repeat_steps: bool,
    ) -> None:
        self.project, self.header = project, record.header
        self.missed: dict[Visit, str] = {}
        self.failures: list[str] = []
        self._tasks = {task.planned.visit: task for task in self._repeatable(record, repeat_steps)}
        self._workers, self._on_progress = workers or default_workers(), on_progress or (lambda *_: None)
        self._collector = Collector(browser, project, self.header.settings, lambda *_: None)
        self._supervisor = Supervisor(self._collector, browser, Pace(rate))

    def _repeatable(self, record: RunRecord, repeat_steps: bool) -> Iterator[Task]:
        """The tasks of the run's routes that are safe to open many times. Notes the others in `missed`."""
        plan = make_plan(self.project.manifest, self.header.settings)
        tasks = {task.planned.visit: task for task in plan.tasks}
        measured = {entry.visit for entry in record.coverage if entry.conditions}
        for visit in (one.visit for one in self.header.planned if one.visit.kind is VisitKind.ROUTE):
            task = tasks.get(visit)
            if visit not in measured:  # the audit may have held it back as unsafe
                self.missed[visit] = "the audit did not measure it"
            elif task is None or not isinstance(task.subject, Route):
                self.missed[visit] = "no manifest here has this route"
            elif task.subject.acts and not repeat_steps:
                self.missed[visit] = _STEPS_MAY_WRITE
            else:
                yield task

    @property
    def visits(self) -> list[Visit]:
        return [visit for visit in self._tasks if visit not in self.missed]

    @property
    def missed_lines(self) -> tuple[str, ...]:
        return tuple(f"{label_of(visit)}: {cause}" for visit, cause in self.missed.items())

    def each(self, visits: Iterable[Visit], work: Callable[[Visit], T]) -> dict[Visit, T]:
        """Does `work` for the visits in parallel. Returns, in their order, the results that are no error."""
        tasks = [self._tasks[visit] for visit in visits if visit not in self.missed]
        results: dict[Visit, T | DriverError] = {}

        def attempt(task: Task) -> tuple[T | DriverError, bool]:
            try:
                return work(task.planned.visit), False
            except DriverError as error:
                return error, True

        def run(task: Task) -> T | DriverError:
            return self._supervisor.with_second_try(task, lambda: attempt(task))

        def keep(task: Task, result: T | DriverError) -> None:
            results[task.planned.visit] = result
            self._on_progress(len(results), len(tasks))

        self._on_progress(0, len(tasks))
        run_tasks(self._supervisor, [[[task] for task in tasks]], self._workers, run, keep)
        done: dict[Visit, T] = {}
        for visit in (task.planned.visit for task in tasks):
            if isinstance(result := results[visit], DriverError):
                self.missed[visit] = self.project.redact(str(result))
                self.failures.append(self.missed[visit])
            else:
                done[visit] = result
        return done

    @contextlib.contextmanager
    def open(
        self, visit: Visit, rules: Sequence[Override] = (), only: Sequence[str] = ()
    ) -> Iterator[OpenPage]:
        """Opens a route with `rules` loaded, and measures it by the run's checks or by `only` these."""
        task, settings = self._tasks[visit], self.header.settings
        assert isinstance(task.subject, Route)
        settings = evolve(settings, only=tuple(only) or settings.only)
        with self._supervisor.turn():
            route = self._collector.locate(task.subject)
        with (
            self._supervisor.turn(),
            self._collector.context_for(task.subject.persona, task.viewport) as context,
            contextlib.ExitStack() as cleanup,
        ):
            context.settings = settings
            if (devtools := context.devtools()) is None:
                raise InputError(f"fix needs Chromium's DevTools, which the {settings.driver} driver lacks")
            context.prepare_fence()
            if rules:
                cleanup.enter_context(added_to_every_page(devtools, css_of(rules), settings.timeout))
            page = visit_route(context, route)
            if isinstance(page, Missed):
                raise DriverError(page.detail)
            page = map_outside_text(page, context.redact)  # the visit may have learnt secrets
            result = VisitResult.of(task.planned, page, evolve(self.header, settings=settings))
            if result.gaps:
                raise DriverError(result.gaps[0])
            # A rule applies to the whole page, and needs selectors that no mask has changed.
            context.deadline, context.scope = Deadline(settings.timeout * _TIMEOUTS_TO_INSPECT), Scope()
            yield OpenPage(context, devtools, result, cleanup)
