"""Audits web pages and Android screens, and grades journeys. The rules that decide are in `uxgrill_core`."""

import importlib
from typing import TYPE_CHECKING

from uxgrill.errors import explaining_missing_pillow

# The exports of each module. They are imported on first use, so that `uxgrill --help` does not wait for them.
_EXPORTS = {
    "uxgrill.commands.audit": ("audit",),
    "uxgrill.commands.baseline": ("save_baseline",),
    "uxgrill.commands.capture": ("CaptureResult", "capture"),
    "uxgrill.commands.evidence": ("collect_evidence",),
    "uxgrill.commands.evidence.borrowed": ("evidence_of", "evidence_of_async"),
    "uxgrill.commands.fix": ("fix",),
    "uxgrill.commands.gate": ("gate",),
    "uxgrill.commands.grade": ("GradeResult", "Judge", "grade"),
    "uxgrill.commands.merge": ("merge",),
    "uxgrill.commands.report": ("report",),
    "uxgrill.commands.watch": ("watch",),
    "uxgrill.errors": ("CannotMeasureError", "InputError", "UxgrillError"),
    "uxgrill.inputs.own_checks": ("OwnCheck", "Problem"),
    "uxgrill.runs.finish": ("AuditResult", "save_run"),
    "uxgrill.snapshots": ("Recorder", "Snapshot", "snapshot", "snapshot_async"),
    "uxgrill.snapshots.snapshotter": ("Checker",),
    "uxgrill.store.bundles": ("load_bundle",),
    "uxgrill.store.capture_writer": ("CaptureOutcome",),
    "uxgrill.store.run_reader": ("load_observations", "load_run"),
    "uxgrill_core.schema.fixes": ("FixResult",),
}

if TYPE_CHECKING:  # type checkers cannot read the table, and take `name as name` for an export
    from uxgrill.commands.audit import audit as audit
    from uxgrill.commands.baseline import save_baseline as save_baseline
    from uxgrill.commands.capture import CaptureResult as CaptureResult
    from uxgrill.commands.capture import capture as capture
    from uxgrill.commands.evidence import collect_evidence as collect_evidence
    from uxgrill.commands.evidence.borrowed import evidence_of as evidence_of
    from uxgrill.commands.evidence.borrowed import evidence_of_async as evidence_of_async
    from uxgrill.commands.fix import fix as fix
    from uxgrill.commands.gate import gate as gate
    from uxgrill.commands.grade import GradeResult as GradeResult
    from uxgrill.commands.grade import Judge as Judge
    from uxgrill.commands.grade import grade as grade
    from uxgrill.commands.merge import merge as merge
    from uxgrill.commands.report import report as report
    from uxgrill.commands.watch import watch as watch
    from uxgrill.errors import CannotMeasureError as CannotMeasureError
    from uxgrill.errors import InputError as InputError
    from uxgrill.errors import UxgrillError as UxgrillError
    from uxgrill.inputs.own_checks import OwnCheck as OwnCheck
    from uxgrill.inputs.own_checks import Problem as Problem
    from uxgrill.runs.finish import AuditResult as AuditResult
    from uxgrill.runs.finish import save_run as save_run
    from uxgrill.snapshots import Recorder as Recorder
    from uxgrill.snapshots import Snapshot as Snapshot
    from uxgrill.snapshots import snapshot as snapshot
    from uxgrill.snapshots import snapshot_async as snapshot_async
    from uxgrill.snapshots.snapshotter import Checker as Checker
    from uxgrill.store.bundles import load_bundle as load_bundle
    from uxgrill.store.capture_writer import CaptureOutcome as CaptureOutcome
    from uxgrill.store.run_reader import load_observations as load_observations
    from uxgrill.store.run_reader import load_run as load_run
    from uxgrill_core.schema.fixes import FixResult as FixResult
else:
    __all__ = sorted(name for names in _EXPORTS.values() for name in names)

    def __getattr__(name: str) -> object:
        for module, names in _EXPORTS.items():
            if name in names:
                with explaining_missing_pillow():
                    return getattr(importlib.import_module(module), name)
        raise AttributeError(f"module 'uxgrill' has no attribute {name!r}")
