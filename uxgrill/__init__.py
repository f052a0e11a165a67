"""Audits web pages and Android screens, and grades journeys. The judging is `uxgrill_core`'s."""

import importlib
from typing import TYPE_CHECKING, Any

from uxgrill.errors import CannotMeasureError, InputError, UxgrillError

if TYPE_CHECKING:
    from uxgrill.commands.audit import audit
    from uxgrill.commands.baseline import save_baseline
    from uxgrill.commands.capture import CaptureResult, capture
    from uxgrill.commands.evidence import collect_evidence, evidence_of, evidence_of_async, load_bundle
    from uxgrill.commands.fix import fix
    from uxgrill.commands.gate import gate
    from uxgrill.commands.grade import GradeResult, Judge, grade
    from uxgrill.commands.merge import merge
    from uxgrill.commands.report import report
    from uxgrill.inputs.own_checks import OwnCheck, Problem
    from uxgrill.runs.finish import AuditResult
    from uxgrill.snapshots import Recorder, Snapshot, snapshot, snapshot_async
    from uxgrill.store.run_reader import load_observations, load_run

__all__ = [
    "AuditResult",
    "CannotMeasureError",
    "CaptureResult",
    "GradeResult",
    "InputError",
    "Judge",
    "OwnCheck",
    "Problem",
    "Recorder",
    "Snapshot",
    "UxgrillError",
    "audit",
    "capture",
    "collect_evidence",
    "evidence_of",
    "evidence_of_async",
    "fix",
    "gate",
    "grade",
    "load_bundle",
    "load_observations",
    "load_run",
    "merge",
    "report",
    "save_baseline",
    "snapshot",
    "snapshot_async",
]

# Imported on first use, so that `uxgrill --help` does not wait for them.
_HOMES = {
    **dict.fromkeys(("GradeResult", "Judge", "grade"), "uxgrill.commands.grade"),
    "fix": "uxgrill.commands.fix",
    "gate": "uxgrill.commands.gate",
    **dict.fromkeys(("Recorder", "Snapshot", "snapshot", "snapshot_async"), "uxgrill.snapshots"),
    **dict.fromkeys(
        ("collect_evidence", "evidence_of", "evidence_of_async", "load_bundle"), "uxgrill.commands.evidence"
    ),
    **dict.fromkeys(("OwnCheck", "Problem"), "uxgrill.inputs.own_checks"),
    "AuditResult": "uxgrill.runs.finish",
    "CaptureResult": "uxgrill.commands.capture",
    "audit": "uxgrill.commands.audit",
    "capture": "uxgrill.commands.capture",
    "load_observations": "uxgrill.store.run_reader",
    "load_run": "uxgrill.store.run_reader",
    "merge": "uxgrill.commands.merge",
    "report": "uxgrill.commands.report",
    "save_baseline": "uxgrill.commands.baseline",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'uxgrill' has no attribute {name!r}")
    return getattr(importlib.import_module(_HOMES[name]), name)
