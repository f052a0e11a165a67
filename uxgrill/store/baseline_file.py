"""The baseline file: JSON Lines, so that a diff shows one line for each finding.

The first line is the heading. Each visit has a line with its outline and how it was measured, and under
it its findings.
"""

import os
import re
from pathlib import Path
from typing import Any

from attrs import evolve

from uxgrill.errors import InputError
from uxgrill.store.run_reader import load_run
from uxgrill.support.files import json_text, write_atomically
from uxgrill.support.json_text import check_version, parse_json
from uxgrill.support.text import MAX_LARGE_FILE_BYTES, read_lines
from uxgrill_core.compare.baseline import Baseline, Rubric
from uxgrill_core.compare.element import component_in
from uxgrill_core.compare.sorting import Section
from uxgrill_core.schema import (
    Build,
    CheckCoverage,
    Conditions,
    Finding,
    RecordError,
    Run,
    Severity,
    VisitCoverage,
    from_json,
    to_json,
)
from uxgrill_core.schema.fingerprint import SCOPE
from uxgrill_core.schema.outline import Component, Outline

DEFAULT_BASELINE = Path("uxgrill-baseline.jsonl")
FORMAT = "uxgrill-baseline"
VERSION = 1

_FINGERPRINT = re.compile("[0-9a-f]{16}")
_CONFLICT = re.compile("[<=>|]{7}")


def load_baseline(path: str | os.PathLike[str]) -> Run | Baseline:
    """What `--baseline` takes: a baseline file, or a run folder."""
    return read_baseline(Path(path)) if os.path.lexists(path) and not Path(path).is_dir() else load_run(path)


def read_baseline(path: Path) -> Baseline:
    lines = list(read_lines(path, MAX_LARGE_FILE_BYTES))
    if conflict := next((number for number, line in lines if _CONFLICT.match(line)), None):
        raise InputError(
            f"{path}:{conflict}: has a merge conflict; take either side, and update the baseline"
        )
    if not lines or FORMAT not in lines[0][1]:
        if any(FORMAT in line for _, line in lines[1:3]):
            raise InputError(f"{path}:{lines[0][0]}: remove this line; a baseline starts with its heading")
        raise InputError(f"{path}: is neither a run folder nor a file that `uxgrill baseline` wrote")
    sections: list[tuple[VisitCoverage, dict[str, str], list[Finding]]] = []
    number, line = lines[0]
    try:
        check_version(heading := parse_json(line, path, number), VERSION, path)
        rubric, build = from_json(heading["rubric"], Rubric), Build(heading["build"])
        for number, line in lines[1:]:
            data = parse_json(line, path, number)
            if isinstance(data, dict):
                sections.append((from_json(data, VisitCoverage), data["visit"], []))
            else:
                sections[-1][2].append(_finding(data, sections[-1][1]))
    except (RecordError, ValueError, LookupError, TypeError):
        raise InputError(f"{path}:{number}: is not a line of a baseline") from None
    read = tuple(Section(coverage, tuple(found)) for coverage, _, found in sections)
    return Baseline(rubric, build, read, "" if path == DEFAULT_BASELINE else path.as_posix())


def write_baseline(path: Path, baseline: Baseline) -> None:
    lines: list[Any] = [
        {
            "format": FORMAT,
            "schema_version": VERSION,
            "rubric": to_json(baseline.rubric),
            "build": baseline.build,
        }
    ]
    for section in baseline.sections:
        coverage = section.coverage
        checks = {check_id: _without_defaults(check) for check_id, check in coverage.checks.items()}
        conditions = coverage.conditions and _without_defaults(coverage.conditions)
        outline = {"outline": _without_defaults(coverage.outline)} if coverage.outline else {}
        lines.append(
            {"visit": to_json(coverage.visit), "conditions": conditions, "checks": checks, **outline}
        )
        lines.extend(map(_entry, section.findings))
    write_atomically(path, "".join(json_text(line) + "\n" for line in lines).encode())


def _without_defaults(record: CheckCoverage | Conditions | Outline) -> dict[str, Any]:
    if isinstance(record, Outline):
        bare = to_json(Outline())
    elif isinstance(record, Conditions):
        bare = to_json(Conditions(record.engine, record.screen)) | {"engine": None, "screen": None}
    else:
        bare = to_json(CheckCoverage(record.state)) | {"state": None}
    return {key: value for key, value in to_json(record).items() if value != bare[key]}


def _entry(finding: Finding) -> list[Any]:
    """Of the evidence, only what the matching, a proof of `fixed` or the gate looks at."""
    scrolling = ("scrollsIn", "selector", "others") if "scrollsIn" in finding.evidence else ()
    more = {key: finding.evidence[key] for key in ("owner", "advice", *scrolling) if key in finding.evidence}
    if component := component_in(finding):
        more["component"] = evolve(
            component, row=component.row and evolve(component.row, number=0)
        ).as_evidence()
    more |= {"provisional": True} if finding.provisional else {}
    return [finding.fingerprint, finding.severity, finding.check_id, finding.locator, *filter(None, [more])]


def _finding(entry: Any, visit: dict[str, str]) -> Finding:
    fingerprint, severity, check_id, locator, *more = entry
    if not (_FINGERPRINT.fullmatch(fingerprint) and isinstance(check_id, str) and isinstance(locator, str)):
        raise ValueError(entry)
    evidence = {**(more[0] if more else {}), "visit": visit}
    if "component" in evidence:
        evidence["component"] = from_json(evidence["component"], Component).as_evidence()
    provisional = evidence.pop("provisional", False) is True
    return Finding(SCOPE, check_id, locator, Severity(severity), provisional, fingerprint, "", evidence)
