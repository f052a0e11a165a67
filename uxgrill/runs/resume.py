"""Takes up a run that was cut short."""

from pathlib import Path

from attrs import evolve, frozen

from uxgrill.collect.begun import record_begun
from uxgrill.errors import InputError
from uxgrill.store.run_reader import RECORD, load_header, read_visit
from uxgrill.store.run_writer import RunWriter
from uxgrill_core.compare.shards import differences, finished_visits
from uxgrill_core.schema import RunHeader, RunStatus, Visit, VisitKind


@frozen
class Resumed:
    writer: RunWriter
    finished: set[Visit]
    warnings: tuple[str, ...]


def resume_run(folder: Path, wanted: RunHeader, *, walk_again: bool) -> Resumed:
    """`wanted` is the header that a new run would get. A run that is refused is left as it was."""
    if not (folder / RECORD).is_file():
        raise InputError(f"{folder}: holds no run to resume; leave out --resume to start one")
    header = load_header(folder)
    if header.status is RunStatus.COMPLETE and not walk_again:
        raise InputError(f"{folder}: the run is complete, so there is nothing to resume")
    changed = differences(header, wanted) + ["shard"] * (header.shard != wanted.shard)
    if changed:
        raise InputError(
            f"{folder}: cannot be resumed, as these have changed: {', '.join(changed)}. "
            f"Its {RECORD} has the settings that it began with"
        )
    writer = RunWriter(folder, evolve(header, status=RunStatus.COMPLETE), resume=True)
    stored, warnings = [], []
    for planned in header.planned:
        try:
            stored.append(read_visit(folder, planned))
        except InputError as error:  # a power cut can leave a file empty
            if planned.visit.kind is VisitKind.JOURNEY:
                record_begun(planned, writer.write)
                stored.append(read_visit(folder, planned))
            warnings.append(f"{error}; that visit counts as cut short")
    finished = finished_visits([seen for seen in stored if seen], walk_again=walk_again)
    return Resumed(writer, finished, tuple(warnings))
