"""Starts a browser and fills a run folder with observations, whatever ends the run."""

import contextlib
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from pathlib import Path

from attrs import evolve

from uxgrill.collect.collector import Collector
from uxgrill.collect.plan import Plan
from uxgrill.collect.pool import collect
from uxgrill.errors import AuditInterrupted, CannotMeasureError
from uxgrill.inputs.project import Project
from uxgrill.inputs.urls import origin_of
from uxgrill.log import log
from uxgrill.reports.html import render_report
from uxgrill.store.run_writer import RunWriter
from uxgrill_core import Observations, evaluate
from uxgrill_core.driver import Driver, DriverError
from uxgrill_core.schema import Missed, RunHeader, RunStatus, VisitObservation


def record_run(
    browser: AbstractContextManager[Driver],
    project: Project,
    plan: Plan,
    header: RunHeader,
    folder: Path,
    workers: int,
    on_progress: Callable[[int, int], None],
) -> tuple[RunWriter, Observations]:
    """A run that is cut short keeps what it measured, or else leaves no folder behind."""
    settings = header.settings
    writer = RunWriter(folder, header)
    tasks, origin = plan.tasks, _only_origin(project)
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
        with browser as driver:
            log.info("started", browser=driver.description, visits=len(tasks), workers=workers)
            collect(Collector(driver, project, settings, writer.write), plan, workers, keep)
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
