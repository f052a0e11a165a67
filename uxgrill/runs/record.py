"""Makes a plan's visits and stores their observations in the run folder, however the run ends."""

import contextlib
import re
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from pathlib import Path

from attrs import evolve

from uxgrill.collect.plan import Plan
from uxgrill.collect.pool import Observer, run_tasks
from uxgrill.collect.web.supervisor import Launch, Pace, RestartingBrowser, Supervisor
from uxgrill.errors import AuditInterrupted, CannotMeasureError, UxgrillError, named
from uxgrill.inputs.project import Project
from uxgrill.reports.templating import compile_ahead
from uxgrill.runs.finish import finish_run
from uxgrill.store.run_writer import RunWriter
from uxgrill.support import log
from uxgrill_core import Observations
from uxgrill_core.driver import DriverError
from uxgrill_core.schema import Missed, RunStatus, Settings, VisitObservation

Save = Callable[[str, bytes], None]
"""Stores a file under its path within the run."""

# Other work in this time would only delay the start of the browser.
_DRIVER_IMPORT_SECONDS = 0.1
_NO_SERVER = re.compile("CONNECTION_REFUSED|NAME_NOT_RESOLVED|UNKNOWN_HOST|Could not connect")


@contextlib.contextmanager
def browser_observer(
    launch: Launch, project: Project, settings: Settings, rate: float | None, save: Save
) -> Iterator[Observer]:
    """Starts a browser, which is restarted if it dies, and yields the observer that visits pages in it."""
    from uxgrill.collect.web.collector import Collector  # a run that carries all visits over need not wait

    compile_ahead(after=_DRIVER_IMPORT_SECONDS)
    with RestartingBrowser(launch) as browser:
        log.info("started", browser=browser.description)
        yield Supervisor(Collector(browser, project, settings, save), browser, Pace(rate))


def record_visits(
    observer: Callable[[Save], AbstractContextManager[Observer]],
    plan: Plan,
    writer: RunWriter,
    workers: int,
    on_progress: Callable[[int, int], None],
) -> Observations:
    """Makes the plan's visits, stores each observation, and returns all that the run folder then holds.

    No observation stays in memory while the browser runs. A run that is cut short can be resumed. One that
    fails before it has done anything leaves no folder.
    """
    tasks, origins = plan.tasks, writer.header.origins
    done, has_measured = 0, False

    def keep(observation: VisitObservation) -> None:
        """Stores an observation. Raises `CannotMeasureError` if it shows that the app is not running."""
        nonlocal done, has_measured
        outcome = observation.outcome
        # With several origins, one that is down says nothing about the others.
        if len(origins) == 1 and not has_measured and isinstance(outcome, Missed) and outcome.no_answer:
            is_first = observation.visit == tasks[0].planned.visit
            # A part of a run can begin with any page, also with one that always hangs up.
            is_whole = not (writer.is_resumed or writer.header.shard or writer.header.carried_over)
            if (is_first and is_whole) or _NO_SERVER.search(outcome.detail):
                problem = f"nothing answers at {origins[0]} ({outcome.detail}); is the app running?"
                raise CannotMeasureError(problem)
        writer.write_observation(observation)
        done, has_measured = done + 1, has_measured or not isinstance(outcome, Missed)
        on_progress(done, len(tasks))

    try:
        log.info("planned", visits=len(tasks), workers=workers)
        on_progress(0, len(tasks))
        if not tasks:
            return writer.observations()
        with ThreadPoolExecutor(1) as background, observer(writer.write) as collector:
            run_tasks(collector, plan.phases, workers, collector.observe, lambda _, result: keep(result))
            stored = background.submit(writer.observations)  # while the browser closes
        return stored.result()
    except BaseException as error:
        kept = _close_unfinished(writer, has_measured or isinstance(error, KeyboardInterrupt))
        if isinstance(error, KeyboardInterrupt):
            raise AuditInterrupted(kept) from None
        if isinstance(error, DriverError | CannotMeasureError):
            rest = f"\nWhat was measured is in {kept}; {named('resume=True')} finishes it" if kept else ""
            raise CannotMeasureError(f"{error}{rest}") from None
        raise


def _close_unfinished(writer: RunWriter, is_worth_keeping: bool) -> Path | None:
    """Stores a run that was cut short and returns its folder, or removes one that has done nothing."""
    if not is_worth_keeping and not writer.is_resumed and not writer.has_started_journey():
        writer.discard()
        return None
    # If the disk is what failed, the record stays `running`, and readers judge the stored visits.
    with contextlib.closing(writer), contextlib.suppress(UxgrillError):
        stored = writer.observations()
        observations = evolve(stored, header=evolve(stored.header, status=RunStatus.INTERRUPTED))
        finish_run(writer, observations)
    return writer.folder
