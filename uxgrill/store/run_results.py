"""The files that let a later report repeat a run's results: its gate and trend, and its proven fixes."""

from pathlib import Path

from attrs import Factory, evolve, frozen

from uxgrill.store.records import read_record_file, write_record_file
from uxgrill.support.files import json_text
from uxgrill.support.paths import path_within
from uxgrill_core.compare.gate import Gate
from uxgrill_core.schema import Run, to_json
from uxgrill_core.schema.fingerprint import sha256
from uxgrill_core.schema.fixes import FIX_RESULT_VERSION, FixResult
from uxgrill_core.triage.trend import TrendPoint

CONCLUSION = "conclusion.json"
FIXES_FILE = "mending.json"
VERSION = 1


@frozen
class _Conclusion:
    """The content of `conclusion.json`. `new` has fingerprints, and the run's other findings persist."""

    findings_hash: str
    gate: Gate
    new: list[str] = Factory(list)
    trend: tuple[TrendPoint, ...] = ()
    schema_version: int = VERSION


def conclusion_bytes(run: Run, gate: Gate, trend: tuple[TrendPoint, ...]) -> bytes:
    """Serialises a run's gate and trend for `conclusion.json`, without repeating the run's findings."""
    new = [finding.fingerprint for finding in gate.comparison.new] if gate.comparison else []
    stripped = evolve(gate, comparison=gate.comparison and evolve(gate.comparison, new=(), persisting=()))
    return json_text(to_json(_Conclusion(_findings_hash(run), stripped, new, trend))).encode()


def read_conclusion(folder: Path, run: Run) -> tuple[Gate, tuple[TrendPoint, ...]]:
    """Reads a run's gate and trend. A run that has none stored, or has changed since, gets the defaults."""
    stored = read_record_file(_Conclusion, path_within(folder, CONCLUSION), VERSION)
    if stored is None or stored.findings_hash != _findings_hash(run):
        return Gate(), ()
    if (comparison := stored.gate.comparison) is None:
        return stored.gate, stored.trend
    new, findings = set(stored.new), sorted(run.findings, key=lambda finding: finding.fingerprint)
    added = tuple(finding for finding in findings if finding.fingerprint in new)
    persisting = tuple(finding for finding in findings if finding.fingerprint not in new)
    restored = evolve(comparison, new=added, persisting=persisting)
    return evolve(stored.gate, comparison=restored), stored.trend


def _findings_hash(run: Run) -> str:
    return sha256("".join(finding.fingerprint for finding in run.findings))


def write_fixes(folder: Path, fixes: FixResult) -> None:
    write_record_file(path_within(folder, FIXES_FILE), fixes)


def read_fixes(folder: Path) -> FixResult | None:
    """Reads the fixes that `uxgrill fix` proved for a run, or None if it was not run."""
    return read_record_file(FixResult, path_within(folder, FIXES_FILE), FIX_RESULT_VERSION)
