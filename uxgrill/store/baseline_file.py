"""Reads and writes the baseline file: JSON Lines, so that a diff shows one line for each node or finding.

The first line is the heading. Each visit has an object that says how it was measured, and under it a string
for each node of its page tree. A finding is a list, under its node or, if it has none, under the visit.
Format 1 had no nodes. It opens as a baseline without trees.

A merge can double lines. A doubled visit or finding is read as one. Two nodes may rightly be alike, so
a visit says how many it has, and one with more is refused.
"""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from uxgrill.errors import InputError
from uxgrill.store.records import CONFLICT_MARKER, MAX_RUN_FILE_BYTES, write_json_lines
from uxgrill.store.run_reader import load_run
from uxgrill.support.json_reader import check_version, parse_json
from uxgrill.support.text import read_lines
from uxgrill_core.compare.baseline import Baseline, Rubric
from uxgrill_core.compare.visits import BaselineSection
from uxgrill_core.schema import Build, Finding, Run, Severity, from_json, to_json
from uxgrill_core.schema.coverage import CheckCoverage, Conditions, VisitCoverage
from uxgrill_core.schema.fingerprint import SCOPE
from uxgrill_core.schema.page_tree import PageTree
from uxgrill_core.sequences import group_by

DEFAULT_BASELINE = Path("uxgrill-baseline.jsonl")
FORMAT = "uxgrill-baseline"
VERSION = 2

# A page has about a thousand nodes.
_MAX_LINES = 10_000_000
_FINGERPRINT = re.compile("[0-9a-f]{16}")
_NUMBER = (int, float)
# The evidence that a baseline keeps, with its types: only what the comparison or the gate reads.
_EVIDENCE = {
    "owner": str,
    "advice": bool,
    "ratio": _NUMBER,
    "width": _NUMBER,
    "height": _NUMBER,
    "style": str,
    "test": str,
    "markup": str,
}
_SCROLL_VIEW_EVIDENCE = {"scrollsIn": str, "selector": str, "others": (list, tuple)}

# A line's number, its text and its parsed JSON.
_Line = tuple[int, str, Any]


def load_baseline(path: str | os.PathLike[str] | Run | Baseline) -> Run | Baseline:
    """Loads a baseline file or a run folder. One that is loaded already is returned as it is."""
    if isinstance(path, Run | Baseline):
        return path
    return read_baseline(Path(path)) if os.path.lexists(path) and not Path(path).is_dir() else load_run(path)


def _read_checked_lines(path: Path) -> list[tuple[int, str]]:
    """The numbered lines of a file that starts as a baseline does and has no merge conflict."""
    lines = [(number, line.rstrip()) for number, line in read_lines(path, MAX_RUN_FILE_BYTES, _MAX_LINES)]
    if marker := next((number for number, line in lines if CONFLICT_MARKER.match(line)), None):
        raise InputError(f"{path}:{marker}: has a merge conflict; take either side, and update the baseline")
    if not lines or FORMAT not in lines[0][1]:
        if any(FORMAT in line for _, line in lines[1:3]):
            raise InputError(f"{path}:{lines[0][0]}: remove this line; a baseline starts with its heading")
        raise InputError(f"{path}: is neither a run folder nor a file that `uxgrill baseline` wrote")
    return lines


def read_baseline(path: Path) -> Baseline:
    """Reads a baseline file. Raises `InputError` with the line if it is damaged or badly merged."""
    (number, text), *lines = _read_checked_lines(path)
    check_version(heading := parse_json(text, path, number), VERSION, path)
    try:
        rubric, build = from_json(heading["rubric"], Rubric), Build(heading["build"])
    except (ValueError, LookupError, TypeError):
        raise _damaged(path, number) from None
    sections = tuple(_read_section(path, group) for group in _group_by_visit(path, lines))
    file = "" if path == DEFAULT_BASELINE else path.as_posix()
    return Baseline(rubric, build, sections, file, heading.get("watched") is True)


def _group_by_visit(path: Path, lines: list[tuple[int, str]]) -> Iterable[list[_Line]]:
    """Parses the lines after the heading, and groups them by visit. Each group starts with its visit."""
    groups: dict[str, list[_Line]] = {}
    first_visit: dict[str, str] = {}
    visit = ""
    for number, text in lines:
        data = parse_json(text, path, number)
        if isinstance(data, dict):
            groups.setdefault(visit := text, [(number, text, data)])
        elif not visit:
            raise _damaged(path, number)
        # A finding belongs to the first visit that lists it: a merge can repeat it under another.
        elif isinstance(data, str) or first_visit.setdefault(text, visit) == visit:
            groups[visit].append((number, text, data))
    return groups.values()


def _read_section(path: Path, lines: list[_Line]) -> BaselineSection:
    """Rebuilds one visit's coverage, page tree and findings from its lines."""
    (visit_number, _, coverage), *rest = lines
    nodes: list[str] = []
    findings: dict[tuple[str, int], Finding] = {}  # by text and node, so that a doubled line counts once
    for number, text, data in rest:
        try:
            if not isinstance(data, str):
                findings[text, len(nodes)] = _finding_from_line(data, coverage["visit"], len(nodes) - 1)
            elif len(nodes) == coverage.get("nodes"):
                raise InputError(
                    f"{path}:{visit_number}: this visit has more nodes than were written, as "
                    "after a merge; take the file of either side, and update the baseline"
                )
            else:
                PageTree(f"{nodes[0]}\n{data}" if nodes else data)  # raises ValueError for a damaged line
                nodes.append(data)
        except (ValueError, LookupError, TypeError):
            raise _damaged(path, number) from None
    try:
        if nodes or "tree" in coverage:
            coverage["tree"] = {**coverage["tree"], "nodes": "\n".join(nodes)}
        return BaselineSection(from_json(coverage, VisitCoverage), tuple(findings.values()))
    except (ValueError, LookupError, TypeError):
        raise _damaged(path, visit_number) from None


def _damaged(path: Path, number: int) -> InputError:
    return InputError(f"{path}:{number}: is not a line of a baseline")


def write_baseline(path: Path, baseline: Baseline) -> None:
    heading = {
        "format": FORMAT,
        "schema_version": VERSION,
        "rubric": to_json(baseline.rubric),
        "build": baseline.build,
        **({"watched": True} if baseline.is_watched else {}),
    }
    lines = (line for section in baseline.sections for line in _section_lines(section))
    write_json_lines(path, [heading, *lines])


def _section_lines(section: BaselineSection) -> Iterator[Any]:
    """Yields the lines of one visit: how it was measured, then each node followed by its findings."""
    coverage, conditions, tree = section.coverage, section.coverage.conditions, section.coverage.tree
    checks = {k: _without_defaults(c, CheckCoverage(c.state), "state") for k, c in coverage.checks.items()}
    nodes = tree.nodes.split("\n") if tree else []
    line = {"visit": to_json(coverage.visit), "conditions": None, "checks": checks}
    if conditions:
        line["conditions"] = _without_defaults(conditions, Conditions("", conditions.screen), "screen")
    if tree:
        line |= {"tree": _without_defaults(tree, PageTree(tree.nodes)), "nodes": len(nodes)}
    yield line | {key: value for key in ("notice", "listed_by") if (value := getattr(coverage, key))}
    by_node = group_by(section.findings, lambda finding: finding.evidence.get("node", -1))
    yield from map(_finding_to_line, by_node.get(-1, ()))
    for number, node in enumerate(nodes):
        yield node
        yield from map(_finding_to_line, by_node.get(number, ()))


def _without_defaults(record: object, default_record: object, *kept: str) -> dict[str, Any]:
    """A record's JSON without the fields that equal those of `default_record`, unless they are `kept`."""
    defaults = to_json(default_record)
    return {key: value for key, value in to_json(record).items() if value != defaults[key] or key in kept}


def _finding_to_line(finding: Finding) -> list[Any]:
    keys = _EVIDENCE | (_SCROLL_VIEW_EVIDENCE if "scrollsIn" in finding.evidence else {})
    extra = {key: finding.evidence.get(key) for key in keys if key in finding.evidence}
    extra |= {"provisional": True} if finding.provisional else {}
    return [finding.fingerprint, finding.severity, finding.check_id, finding.locator, *filter(None, [extra])]


def _finding_from_line(entry: Any, visit: dict[str, str], node: int) -> Finding:
    """Rebuilds a finding from its line under `node`, which is -1 for none. Raises ValueError if damaged."""
    fingerprint, severity, check_id, locator, *extra = entry
    evidence = {**(extra[0] if extra else {}), "visit": visit, **({"node": node} if node >= 0 else {})}
    kinds: dict[str, Any] = {**_EVIDENCE, **_SCROLL_VIEW_EVIDENCE, "component": dict}
    has_right_types = all(isinstance(value, kinds.get(key, object)) for key, value in evidence.items())
    has_names = isinstance(check_id, str) and isinstance(locator, str)
    if not (_FINGERPRINT.fullmatch(fingerprint) and has_names and has_right_types):
        raise ValueError(entry)
    provisional = evidence.pop("provisional", False) is True
    return Finding(SCOPE, check_id, locator, Severity(severity), provisional, fingerprint, "", evidence)
