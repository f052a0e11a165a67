"""Audits web pages and Android screens, and grades journeys. The judging is `uxgrill_core`'s."""

import importlib
from typing import TYPE_CHECKING, Any

from uxgrill.errors import CannotMeasureError, InputError, UxgrillError

if TYPE_CHECKING:
    from uxgrill.android.capture import CaptureResult, capture
    from uxgrill.auditing import audit
    from uxgrill.baselining import save_baseline
    from uxgrill.conclusion import AuditResult
    from uxgrill.evidence import collect_evidence, evidence_of, evidence_of_async, load_bundle
    from uxgrill.grading import GradeResult, Judge, gate, grade
    from uxgrill.merging import merge
    from uxgrill.own_check import OwnCheck, Problem
    from uxgrill.reporting import report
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
    **dict.fromkeys(("GradeResult", "Judge", "gate", "grade"), "uxgrill.grading"),
    **dict.fromkeys(("Recorder", "Snapshot", "snapshot", "snapshot_async"), "uxgrill.snapshots"),
    **dict.fromkeys(
        ("collect_evidence", "evidence_of", "evidence_of_async", "load_bundle"), "uxgrill.evidence"
    ),
    **dict.fromkeys(("OwnCheck", "Problem"), "uxgrill.own_check"),
    "AuditResult": "uxgrill.conclusion",
    "CaptureResult": "uxgrill.android.capture",
    "audit": "uxgrill.auditing",
    "capture": "uxgrill.android.capture",
    "load_observations": "uxgrill.store.run_reader",
    "load_run": "uxgrill.store.run_reader",
    "merge": "uxgrill.merging",
    "report": "uxgrill.reporting",
    "save_baseline": "uxgrill.baselining",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'uxgrill' has no attribute {name!r}")
    return getattr(importlib.import_module(_HOMES[name]), name)
