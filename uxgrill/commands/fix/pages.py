"""Opens a run's routes again as its audit did, with or without rules of ours."""

import concurrent.futures
import contextlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from attrs import evolve, frozen

from uxgrill.collect.page.context import PageContext
from uxgrill.collect.plan import Task
from uxgrill.collect.web.browser_restart import RestartingBrowser
from uxgrill.collect.web.collector import Collector
from uxgrill.collect.web.route import visit_route
from uxgrill.collect.web.supervisor import Pace
from uxgrill.errors import InputError
from uxgrill.inputs.project import Project
from uxgrill.reports.digest import label_of
from uxgrill.support.deadline import Deadline
from uxgrill.web import Devtools
from uxgrill.web.styles import ListedSheet, StyleInspector, load_with_every_page
from uxgrill_core.driver import DriverError, Probe, Session
from uxgrill_core.driver.probes import Scope
from uxgrill_core.measures import title
from uxgrill_core.mending.overrides import Override, css_of
from uxgrill_core.mending.proof import Outcome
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
    outcome: Outcome

    def sheets(self) -> list[ListedSheet]:
        return self.context.ask(_SHEETS)

    def inspector(self) -> StyleInspector:
        return StyleInspector(self.devtools, self.sheets(), self.context.deadline)


class Pages:
    """A visit that fails twice is noted in `missed`, and takes no further part."""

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
        self._browser, self._header, self._workers, self._pace = browser, header, workers, pace
        self._collector = Collector(browser, project, header.settings, lambda *_: None)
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
        def attempt(visit: Visit) -> T:
            try:
                return work(visit)
            except DriverError:
                return work(visit)

        results: dict[Visit, T] = {}
        with concurrent.futures.ThreadPoolExecutor(self._workers, "uxgrill-worker") as pool:
            try:
                futures = {visit: pool.submit(attempt, visit) for visit in visits if visit not in self.missed}
                for done, (visit, future) in enumerate(futures.items()):
                    self._on_progress(done, len(futures))
                    try:
                        results[visit] = future.result()
                    except DriverError as error:
                        self.missed[visit] = self._redact(str(error))
            except BaseException:
                self._collector.stop()
                pool.shutdown(cancel_futures=True)
                raise
        return results

    @contextlib.contextmanager
    def open(
        self, visit: Visit, rules: Sequence[Override] = (), only: Sequence[str] = ()
    ) -> Iterator[OpenPage]:
        """Measured by the run's checks, or by `only` these."""
        task, settings = self._tasks[visit], self._header.settings
        assert isinstance(task.subject, Route)
        settings = evolve(settings, only=tuple(only) or settings.only)
        with self._browser.turn():
            self._pace.wait_for_turn(self._collector.stopped)
            with self._collector.context_for(task.subject.persona, task.viewport) as context:
                context.settings = settings
                if (devtools := context.devtools()) is None:
                    raise InputError(
                        f"fix needs Chromium's DevTools, which the {settings.driver} driver lacks"
                    )
                context.prepare_fence()
                if rules:
                    load_with_every_page(devtools, css_of(rules), settings.timeout)
                page = visit_route(context, task.subject)
                page = map_outside_text(page, context.redact)
                outcome = Outcome.of(task.planned, page, evolve(self._header, settings=settings))
                if outcome.gaps:
                    raise DriverError(outcome.gaps[0])
                # A rule applies to the whole page, and needs selectors that no mask has changed.
                context.deadline, context.scope = Deadline(settings.timeout * _TIMEOUTS_TO_INSPECT), Scope()
                yield OpenPage(context, devtools, outcome)
