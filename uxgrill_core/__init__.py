"""The pure half of uxgrill: it judges observations and compares runs, with no browser, file or clock."""

from uxgrill_core.compare import Comparison, compare_runs
from uxgrill_core.evaluation import evaluate
from uxgrill_core.rubric import describe_rubric, rubric_hash
from uxgrill_core.schema import (
    Finding,
    Observations,
    Run,
    Severity,
    fingerprint,
    from_json,
    make_finding,
    to_json,
)

__all__ = [
    "Comparison",
    "Finding",
    "Observations",
    "Run",
    "Severity",
    "compare_runs",
    "describe_rubric",
    "evaluate",
    "fingerprint",
    "from_json",
    "make_finding",
    "rubric_hash",
    "to_json",
]
