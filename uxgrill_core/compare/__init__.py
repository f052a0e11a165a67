"""Compares a run with a baseline or an earlier run, and decides whether it passes the gate."""

from uxgrill_core.compare.baseline import Baseline as Baseline, compare_with as compare_with
from uxgrill_core.compare.gate import ExitCode as ExitCode, Gate as Gate, GatePolicy as GatePolicy
from uxgrill_core.compare.ignores import Ignored as Ignored, apply_ignores as apply_ignores
from uxgrill_core.compare.runs import Comparison as Comparison, compare_runs as compare_runs
from uxgrill_core.compare.updating import (
    BaselineUpdate as BaselineUpdate,
    take_baseline as take_baseline,
    update_baseline as update_baseline,
)
