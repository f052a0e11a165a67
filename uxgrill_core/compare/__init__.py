"""Compares a run with a baseline or an earlier run, and decides whether it passes the gate."""

from uxgrill_core.compare.baseline import Baseline, compare_with
from uxgrill_core.compare.gate import ExitCode, Gate, GatePolicy
from uxgrill_core.compare.ignores import Ignored, apply_ignores
from uxgrill_core.compare.runs import Comparison, compare_runs
from uxgrill_core.compare.updating import BaselineUpdate, take_baseline, update_baseline

__all__ = [
    "Baseline",
    "BaselineUpdate",
    "Comparison",
    "ExitCode",
    "Gate",
    "GatePolicy",
    "Ignored",
    "apply_ignores",
    "compare_runs",
    "compare_with",
    "take_baseline",
    "update_baseline",
]
