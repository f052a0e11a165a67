"""Writes a baseline file from a run, or brings one up to date."""

from collections.abc import Sequence
from pathlib import Path

from attrs import evolve

from uxgrill.errors import CannotMeasureError, InputError
from uxgrill.inputs.arguments import StrPath
from uxgrill.store.baseline_file import DEFAULT_BASELINE, read_baseline, write_baseline
from uxgrill.store.ledger import named_or_latest
from uxgrill.store.run_reader import load_observations, load_run
from uxgrill_core import Run, evaluate
from uxgrill_core.compare.updating import BaselineUpdate, take_baseline, update_baseline


def save_baseline(
    run: StrPath | None = None,
    file: StrPath = DEFAULT_BASELINE,
    *,
    add_new: bool = True,
    reset: bool = False,
    redesigned: str | Sequence[str] = (),
) -> BaselineUpdate:
    """What `uxgrill baseline` does."""
    path, folder = Path(file), named_or_latest(run)
    if reset and not add_new:
        raise InputError("--reset accepts every finding, so it does not go with --fixed-only")
    routes = [redesigned] if isinstance(redesigned, str) else list(redesigned)
    if routes and (reset or not add_new):
        raise InputError("--redesigned goes with neither --reset nor --fixed-only")
    measured = _with_its_pages(folder, routes) if routes else load_run(folder)
    # Read even for a reset, so that no other kind of file is ever written over.
    old = read_baseline(path) if path.exists() or routes or not add_new else None
    if old is None:
        update = take_baseline(measured)
    elif reset:
        if measured.record.header.shard or not measured.record.measured_everything:
            raise CannotMeasureError(
                f"{folder} has skips or is a shard, and --reset would drop what it missed"
            )
        update = take_baseline(measured)
        before, after = ({f.fingerprint for f in baseline.findings} for baseline in (old, update.baseline))
        update = evolve(
            update,
            added=tuple(finding for finding in update.added if finding.fingerprint not in before),
            removed=tuple(finding for finding in old.findings if finding.fingerprint not in after),
        )
    else:
        try:
            update = update_baseline(old, measured, add_new=add_new, redesigned=routes)
        except ValueError as error:
            raise InputError(f"{path}: {error}") from None
    write_baseline(path, update.baseline)
    return update


def _with_its_pages(folder: Path, routes: Sequence[str]) -> Run:
    """The gate has made skips of the redesigned pages, and what it found on them is in the observations."""
    run = evaluate(load_observations(folder))
    for route in routes:
        visits = [entry for entry in run.record.coverage if entry.visit.name == route]
        if not visits:
            raise InputError(
                f"{folder}: has no route {route}; its routes are {', '.join(run.record.routes[:20])}"
            )
        if not all(entry.conditions for entry in visits):
            raise CannotMeasureError(
                f"{folder}: {route} could not be measured there, so there is no page to accept"
            )
    return run
