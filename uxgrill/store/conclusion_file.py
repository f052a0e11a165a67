"""`conclusion.json`: what an audit was held to, so that a later report gives the same verdict."""

import os
from pathlib import Path

from attrs import Factory, evolve, frozen

from uxgrill.store.records import read_record
from uxgrill.store.run_reader import MAX_RUN_FILE_BYTES
from uxgrill.support.files import json_text
from uxgrill.support.json_text import read_json
from uxgrill.support.paths import path_within
from uxgrill_core.compare.gate import Gate
from uxgrill_core.schema import Run, to_json
from uxgrill_core.schema.fingerprint import sha256
from uxgrill_core.triage.trend import TrendPoint

CONCLUSION = "conclusion.json"
VERSION = 1


@frozen
class _Conclusion:
    """The run's own findings are not stored twice: `new` names them, and the others persist."""

    findings_hash: str
    gate: Gate
    new: list[str] = Factory(list)
    trend: tuple[TrendPoint, ...] = ()
    schema_version: int = VERSION


def conclusion_bytes(run: Run, gate: Gate, trend: tuple[TrendPoint, ...]) -> bytes:
    new = [finding.fingerprint for finding in gate.comparison.new] if gate.comparison else []
    lean = evolve(gate, comparison=gate.comparison and evolve(gate.comparison, new=(), persisting=()))
    return json_text(to_json(_Conclusion(_hash_of(run), lean, new, trend))).encode()


def read_conclusion(folder: Path, run: Run) -> tuple[Gate, tuple[TrendPoint, ...]]:
    """A run that was only evaluated, or has changed since it ended, is held to the default gate."""
    path = path_within(folder, CONCLUSION)
    if not os.path.lexists(path):
        return Gate(), ()
    stored = read_record(_Conclusion, read_json(path, MAX_RUN_FILE_BYTES), VERSION, path)
    if stored.findings_hash != _hash_of(run):
        return Gate(), ()
    if (comparison := stored.gate.comparison) is None:
        return stored.gate, stored.trend
    new, findings = set(stored.new), sorted(run.findings, key=lambda finding: finding.fingerprint)
    whole = evolve(
        comparison,
        new=tuple(finding for finding in findings if finding.fingerprint in new),
        persisting=tuple(finding for finding in findings if finding.fingerprint not in new),
    )
    return evolve(stored.gate, comparison=whole), stored.trend


def _hash_of(run: Run) -> str:
    return sha256("".join(finding.fingerprint for finding in run.findings))
