"""Opens a run's routes again as its audit did, with or without rules of ours."""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from attrs import evolve, frozen

from uxgrill.collect.page.context import PageContext
from uxgrill.collect.plan import Task
from uxgrill.collect.pool import run_tasks
from uxgrill.collect.web.collector import Collector
from uxgrill.collect.web.route import visit_route
from uxgrill.collect.web.supervisor import Pace, RestartingBrowser, Supervisor
from uxgrill.errors import InputError
from uxgrill.inputs.project import Project
from uxgrill.reports.digest import label_of
from uxgrill.support.deadline import Deadline
from uxgrill.web import Devtools
from uxgrill.web.styles import ListedSheet, StyleInspector, load_with_every_page
from uxgrill_core.driver import DriverError, Probe, Session
from uxgrill_core.driver.probes import Scope
from uxgrill_core.fixes.overrides import Override, css_of
from uxgrill_core.fixes.proof import VisitResult
from uxgrill_core.measures import title
from uxgrill_core.schema import RunHeader, Visit
from uxgrill_core.schema.manifest import Route
from uxgrill_core.schema.outside_text import map_outside_text

T = TypeVar("T")

# For a visit that only needs the page open.
CHEAPEST_CHECK = (title.CHECK.id,)

# Asking about every rule of a large page takes longer than measuring it.
_TIMEOUTS_TO_INSPECT = 5

_SHEETS = Probe("sheets", list[ListedSheet])


@frozen
class OpenPage:
    """A route that has been measured again and is still open, with access to its style sheets."""

    context: PageContext[Session]
    devtools: Devtools
    outcome: VisitResult

    def sheets(self) -> list[ListedSheet]:
        return self.context.ask(_SHEETS)

    def inspector(self) -> StyleInspector:
        return StyleInspector(self.devtools, self.sheets(), self.context.deadline)


class Pages:
    """Opens the routes of a run. A visit that fails twice is noted in `missed`, and takes no further part."""

    def __init__(
        self,
        browser: RestartingBrowser,
        project: Project,
        header: RunHeader,
        tasks: Iterable[Task],
        workers: int,
        pace: Pace,
        on_progress: Callable[[int, int], None],
    ) -> None:
        self._header, self._workers = header, workers
        self._collector = Collector(browser, project, header.settings, lambda *_: None)
        self._supervisor = Supervisor(self._collector, browser, pace)
        self._tasks = {task.planned.visit: task for task in tasks}
        self._redact, self._on_progress = project.redact, on_progress
        self.missed: dict[Visit, str] = {}

    @property
    def visits(self) -> list[Visit]:
        return [visit for visit in self._tasks if visit not in self.missed]

    @property
    def shortfalls(self) -> list[str]:
        return [f"{label_of(visit)}: {cause}" for visit, cause in self.missed.items()]

    def each(self, visits: Iterable[Visit], work: Callable[[Visit], T]) -> dict[Visit, T]:
        """Does `work` for the visits side by side, and returns the results in the order of the visits."""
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
        ordered = [(task.planned.visit, results[task.planned.visit]) for task in tasks]
        self.missed |= {
            visit: self._redact(str(one)) for visit, one in ordered if isinstance(one, DriverError)
        }
        return {visit: one for visit, one in ordered if not isinstance(one, DriverError)}

    @contextlib.contextmanager
    def open(
        self, visit: Visit, rules: Sequence[Override] = (), only: Sequence[str] = ()
    ) -> Iterator[OpenPage]:
        """Measured by the run's checks, or by `only` these."""
        task, settings = self._tasks[visit], self._header.settings
        assert isinstance(task.subject, Route)
        settings = evolve(settings, only=tuple(only) or settings.only)
        with (
            self._supervisor.turn(),
            self._collector.context_for(task.subject.persona, task.viewport) as context,
        ):
            context.settings = settings
            if (devtools := context.devtools()) is None:
                raise InputError(f"fix needs Chromium's DevTools, which the {settings.driver} driver lacks")
            context.prepare_fence()
            if rules:
                load_with_every_page(devtools, css_of(rules), settings.timeout)
            page = visit_route(context, task.subject)
            page = map_outside_text(page, context.redact)
            outcome = VisitResult.of(task.planned, page, evolve(self._header, settings=settings))
            if outcome.gaps:
                raise DriverError(outcome.gaps[0])
            # A rule applies to the whole page, and needs selectors that no mask has changed.
            context.deadline, context.scope = Deadline(settings.timeout * _TIMEOUTS_TO_INSPECT), Scope()
            yield OpenPage(context, devtools, outcome)
