"""The `baseline` command."""

from pathlib import Path
from typing import Annotated

from uxgrill.cli import options
from uxgrill.cli.options import flag, option
from uxgrill.cli.output import print_json, wants_json, warn


def baseline(
    run: options.LatestRun = None,
    file: Annotated[
        Path | None, option("FILE", "Default: uxgrill-baseline.jsonl.", "--file", "--out")
    ] = None,
    fixed_only: Annotated[bool, flag("--fixed-only", "Drop what is fixed, and add nothing.")] = False,
    reset: Annotated[bool, flag("--reset", "Keep nothing of the old file.")] = False,
    redesigned: Annotated[
        list[str] | None,
        option("ROUTE", "Accept this route though it is no longer the page it was. Repeatable."),
    ] = None,
    output: options.Output = None,
) -> int:
    """Accept a run's findings in a file to commit. An entry stays until a run proves it fixed.

    Exit codes: 0 written, 2 bad input, 3 --reset was refused for a run with skips.
    """
    from uxgrill.commands.baseline import save_baseline
    from uxgrill.reports.terminal import Terminal
    from uxgrill.store.baseline_file import DEFAULT_BASELINE
    from uxgrill.store.ledger import named_or_latest_run
    from uxgrill_core.triage.plain_text import counted

    path, folder = file or DEFAULT_BASELINE, named_or_latest_run(run)
    update = save_baseline(folder, path, add_new=not fixed_only, reset=reset, redesigned=redesigned or ())
    total, added, removed = map(len, (update.baseline.findings, update.added, update.removed))
    for name in dict.fromkeys(visit.name for visit in update.changed_pages):
        warn(f"{name} is no longer the page it was, and stays as it was; --redesigned accepts it")
    if not update.is_from_whole_run:
        warn("the run could not measure everything, so the baseline lacks what it would have found there")
    if wants_json(output):
        counts = {"entries": total, "added": added, "removed": removed, "kept_unmeasured": len(update.kept)}
        counts["dropped"] = len(update.dropped)
        print_json({"file": str(path), "run": str(folder), **counts})
        return 0
    terminal = Terminal()
    gone = "dropped" if reset else "fixed"
    terminal.line(f"{path}: {counted(total, 'finding')} ({added:,} added, {removed:,} {gone})", "bold")
    terminal.line(f"From {folder}", "dim")
    if update.kept:
        terminal.line(f"{len(update.kept):,} kept, as this run does not prove them fixed", "magenta")
    if update.dropped:
        terminal.line(
            f"{len(update.dropped):,} dropped, as their page, their check or their fault has changed"
        )
    terminal.line(f"Commit it, and gate with: uxgrill audit --baseline {path}")
    return 0
