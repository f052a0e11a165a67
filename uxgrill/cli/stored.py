"""The commands that need no browser: `compare`, `evaluate` and `rubric`."""

from pathlib import Path
from typing import Annotated

import typer

from uxgrill.cli.options import FailOnOption, FormatOption, IncludePlatformOption, Threshold
from uxgrill.cli.output import print_json, wants_json, warn


def compare(
    old: Annotated[Path, typer.Argument(metavar="OLD", help="The earlier run folder.")],
    new: Annotated[Path, typer.Argument(metavar="NEW", help="The later run folder.")],
    fail_on: FailOnOption = Threshold.HIGH,
    include_platform: IncludePlatformOption = False,
    output: FormatOption = None,
) -> int:
    """Sort two runs' findings into new, persisting, fixed and unmeasured.

    Exit codes: 0 passed, 1 new findings, 2 bad input, 3 the runs are not comparable or NEW has skips.
    """
    from attrs import asdict

    from uxgrill.reports.terminal import Terminal
    from uxgrill.store.run_reader import load_run
    from uxgrill_core import compare_runs
    from uxgrill_core.gate import compare_exit_code
    from uxgrill_core.schema import FailOn

    old_run, new_run = load_run(old), load_run(new)
    comparison = compare_runs(old_run, new_run)
    for warning in comparison.warnings:
        warn(warning)
    if wants_json(output):
        print_json(asdict(comparison, recurse=False))
        if not new_run.record.measured_everything:
            warn(f"{new} could not measure everything; its run.json lists the skips")
    else:
        terminal = Terminal()
        terminal.comparison(comparison, "Compared" if comparison.comparable else "Not comparable")
        terminal.gaps(new_run)
    return compare_exit_code(comparison, new_run, FailOn(fail_on), include_platform=include_platform)


def evaluate(
    run: Annotated[Path, typer.Argument(metavar="RUN", help="A run folder.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="A new or empty folder.")],
    output: FormatOption = None,
) -> int:
    """Judge a run's stored observations again, with no browser.

    Exit codes: 0 done, 2 bad input, 3 the run has skips.
    """
    from uxgrill.reevaluation import reevaluate
    from uxgrill.reports.data import run_summary
    from uxgrill.reports.terminal import Terminal
    from uxgrill_core.gate import audit_exit_code
    from uxgrill_core.schema import FailOn

    result = reevaluate(run, out)
    if wants_json(output):
        print_json(run_summary(out, result))
    else:
        Terminal().run(result)
    return audit_exit_code(result, FailOn.NEVER)


def rubric(output: FormatOption = None) -> int:
    """Print the checks, their thresholds and the rubric hash."""
    from uxgrill.reports.terminal import Terminal
    from uxgrill_core import describe_rubric

    if wants_json(output):
        print_json(describe_rubric())
    else:
        Terminal().rubric(describe_rubric())
    return 0
