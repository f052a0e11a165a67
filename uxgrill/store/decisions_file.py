"""The file of decisions on cases for review: JSON Lines, so that a diff shows one line for each."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from attrs import frozen

from uxgrill.errors import InputError
from uxgrill.store.records import read_record
from uxgrill.support.files import json_text, write_atomically
from uxgrill.support.json_text import parse_json
from uxgrill.support.text import MAX_LARGE_FILE_BYTES, read_lines
from uxgrill_core.schema import to_json
from uxgrill_core.schema.decision import Decision, doubt_digest

DECISIONS = "uxgrill-decisions.jsonl"
VERDICTS = ("pass", "fail")
VERSION = 1

_CONFLICT = re.compile("[<=>|]{7}")


@frozen
class DecisionLine:
    """One line of the file. `doubt` is why the check could not decide, and `reason` why the person did.

    `appearance` is a digest of how the element looked then.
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
    """By fingerprint. Of two lines for one case, the later holds."""
    path, found = root / DECISIONS, {}
    for number, text in read_lines(path, MAX_LARGE_FILE_BYTES) if os.path.lexists(path) else ():
        if _CONFLICT.match(text):
            raise InputError(f"{path}:{number}: has a merge conflict; keep the lines of both sides")
        line = read_record(DecisionLine, parse_json(text, path, number), VERSION, path, number)
        if line.decision.lower() not in VERDICTS:
            raise InputError(f"{path}:{number}: its decision must be pass or fail")
        found[line.fingerprint.lower()] = line
    return found


def read_decisions(root: Path) -> tuple[Decision, ...]:
    """As a run holds them, which needs a reason only to show it with a finding."""
    return tuple(
        Decision(
            key,
            passes := line.decision.lower() == "pass",
            doubt_digest(line.doubt),
            "" if passes else line.reason,
            line.appearance,
        )
        for key, line in read_decision_lines(root).items()
    )


def write_decisions(root: Path, lines: Iterable[DecisionLine]) -> None:
    ordered = sorted(lines, key=lambda line: (line.locator, line.check))
    write_atomically(root / DECISIONS, "".join(json_text(to_json(line)) + "\n" for line in ordered).encode())
