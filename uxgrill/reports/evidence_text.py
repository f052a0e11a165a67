"""Summarises the bundles that `uxgrill evidence` wrote, for the terminal and as JSON."""

from pathlib import Path
from typing import Any

from uxgrill.reports.digest import group_pairs
from uxgrill.reports.terminal import Terminal
from uxgrill_core.evidence import Bundle, bundle_to_json


def gaps(bundle: Bundle) -> list[str]:
    """Describe what is missing from a bundle, in one line for each cause."""
    if bundle.navigation_error:
        return [f"the page did not load: {bundle.navigation_error}"]
    by_reason = group_pairs((omission.reason, omission.what) for omission in bundle.meta.missing)
    return [f"{reason}; missing or partial: {', '.join(fields)}" for reason, fields in by_reason.items()]


def summary(path: Path, bundle: Bundle) -> dict[str, Any]:
    return {
        "path": str(path),
        "url": bundle.url,
        "confidence": bundle_to_json(bundle.confidence),
        "gaps": gaps(bundle),
    }


def print_bundles(bundles: dict[Path, Bundle]) -> None:
    terminal = Terminal()
    for path, bundle in bundles.items():
        seconds = (bundle.meta.collection_time_ms or 0) / 1000
        remark = ", with gaps" if gaps(bundle) else ""
        terminal.line(f"{path}: {bundle.url} in {seconds:.1f} s{remark}", "bold")
        for omission in bundle.meta.capped:
            terminal.line(f"  {omission.what}: {omission.reason}", "dim")
    terminal.line(f"Next: uxgrill score {next(iter(bundles))} --html score.html")
