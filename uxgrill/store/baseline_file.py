"""The baseline file: JSON Lines, so that a diff shows one line for each node or finding.

The first line is the heading. Each visit has an object that says how it was measured, and under it a string
for each node of its page tree. A finding is a list, under its node or, if it has none, under the visit.
Format 1 had no nodes. It opens as a baseline without trees.

A merge can double lines. A doubled visit or finding is read as one. Two nodes may rightly be alike, so
a visit says how many it has, and one with more is refused.
"""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from uxgrill.errors import InputError
from uxgrill.store.run_reader import MAX_RUN_FILE_BYTES, load_run
from uxgrill.support.files import json_text, write_atomically
from uxgrill.support.json_text import check_version, parse_json
from uxgrill.support.text import read_lines
from uxgrill_core.compare.baseline import Baseline, Rubric
from uxgrill_core.compare.visits import Section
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
from uxgrill_core.schema.page_tree import PageTree

DEFAULT_BASELINE = Path("uxgrill-baseline.jsonl")
FORMAT = "uxgrill-baseline"
VERSION = 2

# A page has about a thousand nodes.
_MOST_LINES = 10_000_000
_FINGERPRINT = re.compile("[0-9a-f]{16}")
_CONFLICT = re.compile("[<=>|]{7}")
# Of a finding's evidence, only what the comparison or the gate looks at is kept, and has to have these types.
_NUMBER = (int, float)
_EVIDENCE = {
    "owner": str,
    "advice": bool,
    "ratio": _NUMBER,
    "width": _NUMBER,
    "height": _NUMBER,
    "style": str,
}
_OF_A_SCROLLING_VIEW = {"scrollsIn": str, "selector": str, "others": (list, tuple)}


def load_baseline(path: str | os.PathLike[str]) -> Run | Baseline:
    """What `--baseline` takes: a baseline file, or a run folder."""
    return read_baseline(Path(path)) if os.path.lexists(path) and not Path(path).is_dir() else load_run(path)


def _lines_of_file(path: Path) -> list[tuple[int, str]]:
    """The numbered lines of a file that starts as a baseline does and has no merge conflict."""
    lines = [(number, line.rstrip()) for number, line in read_lines(path, MAX_RUN_FILE_BYTES, _MOST_LINES)]
    if conflict := next((number for number, line in lines if _CONFLICT.match(line)), None):
        raise InputError(
            f"{path}:{conflict}: has a merge conflict; take either side, and update the baseline"
        )
    if not lines or FORMAT not in lines[0][1]:
        if any(FORMAT in line for _, line in lines[1:3]):
            raise InputError(f"{path}:{lines[0][0]}: remove this line; a baseline starts with its heading")
        raise InputError(f"{path}: is neither a run folder nor a file that `uxgrill baseline` wrote")
    return lines


def read_baseline(path: Path) -> Baseline:
    lines = _lines_of_file(path)
    visits: dict[str, tuple[int, dict[str, Any], list[str], list[Finding]]] = {}
    visit_line, owners, seen = "", dict[str, str](), set[tuple[str, int]]()
    number, line = lines[0]
    try:
        check_version(heading := parse_json(line, path, number), VERSION, path)
        rubric, build = from_json(heading["rubric"], Rubric), Build(heading["build"])
        for number, line in lines[1:]:
            data = parse_json(line, path, number)
            if isinstance(data, dict):
                visits.setdefault(visit_line := line, (number, data, [], []))
                continue
            _, coverage, nodes, findings = visits[visit_line]
            if isinstance(data, str):
                if len(nodes) == coverage.get("nodes"):
                    raise InputError(
                        f"{path}:{visits[visit_line][0]}: this visit has more nodes than were written, as "
                        "after a merge; take the file of either side, and update the baseline"
                    )
                PageTree(f"{nodes[0]}\n{data}" if nodes else data)  # refuses a damaged line
                nodes.append(data)
            # A doubled block that spans two visits puts a finding under the wrong one.
            elif owners.setdefault(line, visit_line) == visit_line and (line, len(nodes)) not in seen:
                seen.add((line, len(nodes)))
                findings.append(_finding(data, coverage["visit"], len(nodes) - 1))
        sections = []
        for number, coverage, nodes, findings in visits.values():  # noqa: B007, since an error names the line
            tree = (
                {"tree": {**coverage["tree"], "nodes": "\n".join(nodes)}}
                if nodes or "tree" in coverage
                else {}
            )
            sections.append(Section(from_json(coverage | tree, VisitCoverage), tuple(findings)))
    except (RecordError, ValueError, LookupError, TypeError):
        raise InputError(f"{path}:{number}: is not a line of a baseline") from None
    return Baseline(rubric, build, tuple(sections), "" if path == DEFAULT_BASELINE else path.as_posix())


def write_baseline(path: Path, baseline: Baseline) -> None:
    heading = {
        "format": FORMAT,
        "schema_version": VERSION,
        "rubric": to_json(baseline.rubric),
        "build": baseline.build,
    }
    lines = [heading, *(line for section in baseline.sections for line in _lines(section))]
    write_atomically(path, "".join(json_text(line) + "\n" for line in lines).encode())


def _lines(section: Section) -> Iterator[Any]:
    coverage, conditions, tree = section.coverage, section.coverage.conditions, section.coverage.tree
    yield {
        "visit": to_json(coverage.visit),
        "conditions": conditions
        and _without_defaults(conditions, Conditions("", conditions.screen), "screen"),
        "checks": {
            key: _without_defaults(check, CheckCoverage(check.state), "state")
            for key, check in coverage.checks.items()
        },
        **(
            {"tree": _without_defaults(tree, PageTree(tree.nodes)), "nodes": tree.nodes.count("\n") + 1}
            if tree
            else {}
        ),
        **{key: value for key in ("notice", "listed_by") if (value := getattr(coverage, key))},
    }
    by_node: defaultdict[int, list[Finding]] = defaultdict(list)
    for finding in section.findings:
        by_node[finding.evidence.get("node", -1)].append(finding)
    yield from map(_entry, by_node[-1])
    for number, node in enumerate(tree.nodes.split("\n") if tree else ()):
        yield node
        yield from map(_entry, by_node[number])


def _without_defaults(record: object, bare: object, *kept: str) -> dict[str, Any]:
    defaults = to_json(bare)
    return {key: value for key, value in to_json(record).items() if value != defaults[key] or key in kept}


def _entry(finding: Finding) -> list[Any]:
    keys = _EVIDENCE | (_OF_A_SCROLLING_VIEW if "scrollsIn" in finding.evidence else {})
    more = {key: finding.evidence[key] for key in keys if key in finding.evidence}
    more |= {"provisional": True} if finding.provisional else {}
    return [finding.fingerprint, finding.severity, finding.check_id, finding.locator, *filter(None, [more])]


def _finding(entry: Any, visit: dict[str, str], node: int) -> Finding:
    fingerprint, severity, check_id, locator, *more = entry
    evidence = {**(more[0] if more else {}), "visit": visit, **({"node": node} if node >= 0 else {})}
    kinds: dict[str, Any] = {**_EVIDENCE, **_OF_A_SCROLLING_VIEW, "component": dict}
    is_sound = all(isinstance(value, kinds.get(key, object)) for key, value in evidence.items())
    if not (
        _FINGERPRINT.fullmatch(fingerprint)
        and isinstance(check_id, str)
        and isinstance(locator, str)
        and is_sound
    ):
        raise ValueError(entry)
    provisional = evidence.pop("provisional", False) is True
    return Finding(SCOPE, check_id, locator, Severity(severity), provisional, fingerprint, "", evidence)
