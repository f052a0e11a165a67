"""Reads and writes people's decisions on cases for review, as JSON Lines so that a diff shows each."""

import os
from collections.abc import Iterable
from pathlib import Path

from attrs import frozen

from uxgrill.errors import InputError
from uxgrill.store.records import CONFLICT_MARKER, read_record, write_json_lines
from uxgrill.support.json_reader import parse_json
from uxgrill.support.text import MAX_LARGE_FILE_BYTES, read_lines
from uxgrill_core.schema import to_json
from uxgrill_core.schema.decision import Decision, reason_digest

DECISIONS = "uxgrill-decisions.jsonl"
VERDICTS = ("pass", "fail")
VERSION = 1


@frozen
class DecisionLine:
    """A person's pass or fail for one case, as a line of the decisions file.

    `doubt` is why the check could not decide, and `reason` why the person did. `appearance` is a digest of
    how the element looked then.
    """

    fingerprint: str
    decision: str
    doubt: str
    check: str = ""
    locator: str = ""
    reason: str = ""
    date: str = ""
    appearance: int = 0
    schema_version: int = VERSION


def read_decision_lines(root: Path) -> dict[str, DecisionLine]:
    """Reads a project's decisions file into its lines by fingerprint. Of two for one case, the later wins."""
    path, found = root / DECISIONS, {}
    for number, text in read_lines(path, MAX_LARGE_FILE_BYTES) if os.path.lexists(path) else ():
        if CONFLICT_MARKER.match(text):
            raise InputError(f"{path}:{number}: has a merge conflict; keep the lines of both sides")
        line = read_record(DecisionLine, parse_json(text, path, number), VERSION, path, number)
        if line.decision.lower() not in VERDICTS:
            raise InputError(f"{path}:{number}: its decision must be pass or fail")
        found[line.fingerprint.lower()] = line
    return found


def read_decisions(root: Path) -> tuple[Decision, ...]:
    """Reads a project's decisions in the form that a run stores."""
    decisions = []
    for key, line in read_decision_lines(root).items():
        passes = line.decision.lower() == "pass"
        reason = "" if passes else line.reason  # a run shows it only with a finding
        decisions.append(Decision(key, passes, reason_digest(line.doubt), reason, line.appearance))
    return tuple(decisions)


def write_decisions(root: Path, lines: Iterable[DecisionLine]) -> None:
    ordered = sorted(lines, key=lambda line: (line.locator, line.check))
    write_json_lines(root / DECISIONS, map(to_json, ordered))
