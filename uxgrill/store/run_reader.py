"""Reads run folders."""

import itertools
import os
import re
from collections.abc import Iterator
from pathlib import Path

from uxgrill.errors import InputError
from uxgrill.store.records import MAX_RUN_FILE_BYTES, read_record, read_record_file
from uxgrill.support.json_reader import parse_json
from uxgrill.support.paths import path_within
from uxgrill.support.text import read_lines
from uxgrill_core import evaluate, schema
from uxgrill_core.schema.codec import findings_from_json
from uxgrill_core.schema.observations import SCHEMA_VERSION

RECORD = "run.json"
FINDINGS = "findings.jsonl"
REPORT = "report.html"

# Lines that are parsed together share their keys, which halves the time and the memory.
_BATCH_LINES = 500


def load_run(folder: str | os.PathLike[str]) -> schema.Run:
    """Loads the run in a folder. A run that was killed is judged from the visits that it had finished."""
    folder = Path(folder)
    record = read_run_record(folder)
    if record.header.status is schema.RunStatus.RUNNING:
        return evaluate(load_observations(folder))
    path = path_within(folder, FINDINGS)
    findings = tuple(_read_findings(path))
    # A finding that has gone missing from the file would otherwise read as fixed.
    if len(findings) != (expected := sum(record.counts_by_severity.values())):
        raise InputError(
            f"{path}: holds {len(findings)} findings where {RECORD} counts {expected}; "
            "`uxgrill evaluate` can rebuild the run from its observations"
        )
    return schema.Run(record, findings)


def load_observations(folder: str | os.PathLike[str]) -> schema.Observations:
    """Loads what a stored run measured, which `uxgrill_core.evaluate` can judge again."""
    header = load_header(Path(folder))
    return schema.Observations(header, read_visits(Path(folder), header))


def load_header(folder: Path) -> schema.RunHeader:
    header = read_run_record(folder).header
    if not all(re.fullmatch(r"[\w.-]{1,200}", visit.stem) for visit in (*header.planned, *header.whole_plan)):
        raise InputError(f"{folder / RECORD}: a planned visit's stem is not a plain file name")
    return header


def read_visits(folder: Path, header: schema.RunHeader) -> tuple[schema.VisitObservation, ...]:
    return tuple(seen for planned in header.planned if (seen := read_visit(folder, planned)))


def read_visit(folder: Path, planned: schema.PlannedVisit) -> schema.VisitObservation | None:
    """Reads the stored observation of one planned visit, or None if the visit was never finished."""
    path = path_within(folder, planned.measures_path)
    seen = read_record_file(schema.VisitObservation, path, SCHEMA_VERSION)
    if seen and seen.visit != planned.visit:
        raise InputError(f"{path}: holds another visit than the one that {RECORD} plans for it")
    return seen


def read_run_record(folder: Path) -> schema.RunRecord:
    if not folder.is_dir():
        raise InputError(f"{folder}: is not a run folder" if folder.exists() else f"{folder}: does not exist")
    if (record := read_record_file(schema.RunRecord, path_within(folder, RECORD), SCHEMA_VERSION)) is None:
        raise InputError(f"{folder}: is not a run folder, as it has no {RECORD}")
    return record


def _read_findings(path: Path) -> Iterator[schema.Finding]:
    texts: dict[str, str] = {}
    lines = read_lines(path, MAX_RUN_FILE_BYTES)
    while batch := list(itertools.islice(lines, _BATCH_LINES)):
        try:
            parsed = parse_json(f"[{','.join(line for _, line in batch)}]", path)
            findings = list(findings_from_json(parsed, texts))
        except (InputError, schema.RecordError):  # parse line by line, so that the error names the line
            findings = [
                read_record(schema.Finding, parse_json(line, path, number), SCHEMA_VERSION, path, number)
                for number, line in batch
            ]
        for (number, _), finding in zip(batch, findings, strict=False):
            if not isinstance(finding.evidence.get("visit") or {}, dict):
                raise InputError(f"{path}:{number}: is not what uxgrill wrote: its visit is not an object")
        yield from findings
