"""Writes a baseline file from a run, or brings one up to date."""

from collections.abc import Sequence
from pathlib import Path

from attrs import evolve

from uxgrill.errors import CannotMeasureError, InputError, named
from uxgrill.inputs.arguments import StrPath, as_input_error, as_list
from uxgrill.store.baseline_file import DEFAULT_BASELINE, read_baseline, write_baseline
from uxgrill.store.ledger import named_or_latest_run
from uxgrill.store.run_reader import load_observations, load_run
from uxgrill_core import Run, evaluate
from uxgrill_core.compare.updating import BaselineUpdate, take_baseline, update_baseline


def save_baseline(
    run: StrPath | Run | None = None,
    file: StrPath = DEFAULT_BASELINE,
    *,
    add_new: bool = True,
    reset: bool = False,
    redesigned: str | Sequence[str] = (),
) -> BaselineUpdate:
    """Writes a baseline file from a run, or updates an existing one, as `uxgrill baseline` does.

    Fixed findings are removed, and with `add_new` new ones are accepted. `reset` starts again from this run.
    `redesigned` names routes whose pages are accepted as they are now.
    """
    path, measured = Path(file), run if isinstance(run, Run) else named_or_latest_run(run)
    if reset and not add_new:
        raise InputError(f"{named('reset=True')} accepts every finding, unlike {named('add_new=False')}")
    routes = as_list(redesigned)
    if routes and (reset or not add_new):
        raise InputError(
            f"{named('redesigned')} goes with neither {named('reset=True')} nor {named('add_new=False')}"
        )
    if isinstance(measured, Path):
        measured = _reevaluate_redesigned(measured, routes) if routes else load_run(measured)
    # Read even for a reset, so that no other kind of file is ever written over.
    old = read_baseline(path) if path.exists() or routes or not add_new else None
    if old is None:
        update = take_baseline(measured)
    elif reset:
        if measured.record.header.shard or not measured.record.measured_everything:
            raise CannotMeasureError(
                f"the run has skips or is a shard, and {named('reset=True')} would drop what it missed"
            )
        update = take_baseline(measured)
        before, after = ({f.fingerprint for f in baseline.findings} for baseline in (old, update.baseline))
        added = tuple(finding for finding in update.added if finding.fingerprint not in before)
        removed = tuple(finding for finding in old.findings if finding.fingerprint not in after)
        update = evolve(update, added=added, removed=removed)
    else:
        with as_input_error(f"{path}:"):
            update = update_baseline(old, measured, add_new=add_new, redesigned=routes)
    write_baseline(path, update.baseline)
    return update


def _reevaluate_redesigned(folder: Path, routes: Sequence[str]) -> Run:
    """Judges a run again from its observations, since the gate made skips of the redesigned `routes`."""
    run = evaluate(load_observations(folder))
    for route in routes:
        visits = [entry for entry in run.record.coverage if entry.visit.name == route]
        if not visits:
            known = ", ".join(run.record.routes[:20])
            raise InputError(f"{folder}: has no route {route}; its routes are {known}")
        if not all(entry.conditions for entry in visits):
            raise CannotMeasureError(
                f"{folder}: {route} could not be measured there, so there is no page to accept"
            )
    return run
