"""Two runs side by side: what is new, what persists, what is fixed and what went unmeasured."""

from uxgrill_core.compare.runs import Comparison, compare_runs

__all__ = ["Comparison", "compare_runs"]
