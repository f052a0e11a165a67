"""What the commands print as JSON."""

from pathlib import Path
from typing import Any

from uxgrill.reports.digest import caveats
from uxgrill_core import Comparison, Run, to_json
from uxgrill_core.compare.ignores import apply_ignores

_FROM_THE_RECORD = (
    "run_id",
    "status",
    "rubric_hash",
    "counts_by_severity",
    "provisional_count",
    "compare",
    "skipped",
)


def run_summary(folder: Path, run: Run, comparison: Comparison | None = None) -> dict[str, Any]:
    record = to_json(run.record)
    return {
        "folder": str(folder),
        **{key: record[key] for key in _FROM_THE_RECORD},
        "platform_count": sum(finding.is_platforms for finding in run.findings),
        "advice_count": sum(finding.is_advice for finding in run.findings),
        "ignored": {key: ignore.reason for key, ignore in apply_ignores(run).by_fingerprint.items()},
        "review_count": len(run.review),
        "caveats": caveats(run.record),
        "findings": [to_json(finding) for finding in run.findings],
        "comparison": comparison and to_json(comparison),
    }
