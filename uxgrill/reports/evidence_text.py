"""What `uxgrill evidence` says about the bundles that it wrote."""

from collections import defaultdict
from pathlib import Path
from typing import Any

from uxgrill.reports.terminal import Terminal
from uxgrill_core.evidence import Bundle, bundle_to_json


def gaps(bundle: Bundle) -> list[str]:
    """One line for each cause."""
    if bundle.navigation_error:
        return [f"the page did not load: {bundle.navigation_error}"]
    by_reason: defaultdict[str, list[str]] = defaultdict(list)
    for omission in bundle.meta.missing:
        by_reason[omission.reason].append(omission.what)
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
        terminal.line(
            f"{path}: {bundle.url} in {seconds:.1f} s{', with gaps' if gaps(bundle) else ''}", "bold"
        )
        for omission in bundle.meta.capped:
            terminal.line(f"  {omission.what}: {omission.reason}", "dim")
    terminal.line(f"Next: uxgrill score {next(iter(bundles))} --html score.html")
