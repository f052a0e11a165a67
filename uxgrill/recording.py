"""Fills a run folder with observations, whatever ends the run."""

import contextlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path

from attrs import evolve

from uxgrill.collect.collector import Collector
from uxgrill.collect.plan import Plan
from uxgrill.collect.pool import Observer, collect
from uxgrill.errors import AuditInterrupted, CannotMeasureError
from uxgrill.inputs.project import Project
from uxgrill.inputs.urls import origin_of
from uxgrill.log import log
from uxgrill.reports.html import render_report
from uxgrill.store.run_writer import RunWriter
from uxgrill_core import Observations, evaluate
from uxgrill_core.driver import Driver, DriverError
from uxgrill_core.schema import Missed, RunHeader, RunStatus, VisitObservation

Save = Callable[[str, bytes], None]
"""Stores a file under its path within the run."""


def record_run(
    browser: AbstractContextManager[Driver],
    project: Project,
    plan: Plan,
    header: RunHeader,
    folder: Path,
    workers: int,
    on_progress: Callable[[int, int], None],
) -> tuple[RunWriter, Observations]:
    @contextlib.contextmanager
    def in_a_browser(save: Save) -> Iterator[Observer]:
        with browser as driver:
            log.info("started", browser=driver.description, visits=len(plan.tasks), workers=workers)
            yield Collector(driver, project, header.settings, save)

    return record_visits(in_a_browser, plan, header, folder, workers, on_progress, _only_origin(project))


def record_visits(
    observer: Callable[[Save], AbstractContextManager[Observer]],
    plan: Plan,
    header: RunHeader,
    folder: Path,
    workers: int,
    on_progress: Callable[[int, int], None],
    origin: str | None = None,
) -> tuple[RunWriter, Observations]:
    """A run that is cut short keeps what it measured, or else leaves no folder behind.

    If nothing answers at `origin` on the first visit, the others are not tried.
    """
    writer = RunWriter(folder, header)
    tasks = plan.tasks
    seen: list[VisitObservation] = []

    def keep(observation: VisitObservation) -> None:
        outcome = observation.outcome
        is_first = observation.visit == tasks[0].planned.visit
        if origin and is_first and isinstance(outcome, Missed) and outcome.no_answer and not _measured(seen):
            raise CannotMeasureError(f"nothing answers at {origin} ({outcome.detail}); is the app running?")
        writer.write_observation(observation)
        seen.append(observation)
        on_progress(len(seen), len(tasks))

    try:
        on_progress(0, len(tasks))
        with observer(writer.write) as collector:
            collect(collector, plan, workers, keep)
    except BaseException as error:
        kept = _wind_up(writer, Observations(evolve(header, status=RunStatus.INTERRUPTED), tuple(seen)))
        if isinstance(error, KeyboardInterrupt):
            raise AuditInterrupted(kept) from None
        if isinstance(error, DriverError):
            raise CannotMeasureError(str(error)) from None
        raise
    return writer, Observations(header, tuple(seen))


def _only_origin(project: Project) -> str | None:
    """With several, one that is down says nothing about the others."""
    manifest = project.manifest
    addresses = [manifest.base_url] if manifest.base_url else [route.location for route in manifest.routes]
    origins = set(map(origin_of, addresses))
    return origins.pop() if len(origins) == 1 else None


def _measured(seen: Iterable[VisitObservation]) -> bool:
    return any(not isinstance(observation.outcome, Missed) for observation in seen)


def _wind_up(writer: RunWriter, observations: Observations) -> Path | None:
    if not _measured(observations.visits):
        writer.discard()
        return None
    # If the disk is what failed, the record stays `running`, and readers judge the stored visits.
    with contextlib.suppress(CannotMeasureError):
        run = evaluate(observations)
        writer.finish(run, render_report(run, observations))
    return writer.folder
