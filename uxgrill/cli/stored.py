"""The commands that need no browser: `compare`, `evaluate`, `rubric` and `report`."""

import gc
import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from uxgrill.cli import options
from uxgrill.cli.options import Threshold, argument, option
from uxgrill.cli.output import print_json, wants_json, warn
from uxgrill.errors import InputError

_FORMAT_BY_SUFFIX = {".xml": "junit", ".sarif": "sarif", ".json": "sarif", ".md": "markdown", ".csv": "csv"}


def compare(
    old: Annotated[Path, argument("OLD", "The earlier run folder, baseline or verdict.")],
    new: Annotated[Path, argument("NEW", "The later run folder or verdict.")],
    fail_on: options.FailOn = Threshold.HIGH,
    include_platform: options.IncludePlatform = False,
    output: options.Output = None,
) -> int:
    """Sort two runs' findings into new, persisting, fixed and unmeasured, or compare two verdicts.

    Exit codes: 0 passed, 1 new findings or a lower grade, 2 bad input, 3 not comparable, or NEW has skips.
    """
    from attrs import asdict

    from uxgrill.commands import compare as graded
    from uxgrill.reports.terminal import Terminal
    from uxgrill.reports.verdict_text import print_changes
    from uxgrill.store.baseline_file import load_baseline
    from uxgrill.store.run_reader import load_run
    from uxgrill_core.compare.gate import GatePolicy, compare_exit_code
    from uxgrill_core.schema import FailOn

    if graded.are_verdicts(old, new):
        verdicts = graded.compare_graded(old, new)
        if wants_json(output):
            print_json(verdicts)
        else:
            print_changes(verdicts)
        return graded.exit_code_of(verdicts, FailOn(fail_on))

    gc.disable()  # all that is read stays in use, and searching it for garbage takes a sixth of the time
    new_run, gate = GatePolicy(load_baseline(old)).hold(load_run(new))
    comparison = gate.comparison
    assert comparison
    for warning in comparison.warnings:
        warn(warning)
    changes = graded.compare_if_graded(old, new)
    if wants_json(output):
        print_json(asdict(comparison, recurse=False) | ({"verdicts": changes} if changes else {}))
        if not new_run.record.measured_everything:
            warn(f"{new} could not measure everything: {new_run.record.skipped[0].detail}")
    else:
        terminal = Terminal()
        terminal.comparison(comparison, "Compared" if comparison.comparable else "Not comparable", new_run)
        terminal.gaps(new_run)
        if changes:
            print_changes(changes)
    return compare_exit_code(comparison, new_run, FailOn(fail_on), include_platform=include_platform)


def evaluate(
    run: Annotated[Path, argument("RUN", "A run folder.")],
    out: options.NewFolder,
    output: options.Output = None,
) -> int:
    """Judge a run's stored observations again, with no browser.

    Exit codes: 0 done, 2 bad input, 3 the run has skips.
    """
    from uxgrill.commands.evaluate import reevaluate
    from uxgrill.reports.digest import run_summary
    from uxgrill.reports.terminal import Terminal
    from uxgrill_core.compare.gate import Gate
    from uxgrill_core.schema import FailOn

    result = reevaluate(run, out)
    if wants_json(output):
        print_json(run_summary(out, result))
    else:
        Terminal().run(result)
    return Gate(FailOn.NEVER).exit_code(result)


def rubric(
    check: Annotated[str | None, argument("[CHECK]", "Print only this check.")] = None,
    output: options.Output = None,
) -> int:
    """Print the checks, their thresholds and the rubric hash, or all about one check."""
    from uxgrill.inputs.choices import parse_check_ids
    from uxgrill.reports.catalogue import entry_of
    from uxgrill.reports.terminal import Terminal
    from uxgrill_core import describe_rubric
    from uxgrill_core.measures import ANDROID_CHECKS
    from uxgrill_core.measures.forms import FORM_CHECKS

    described = (
        entry_of(*parse_check_ids([check], own=ANDROID_CHECKS | FORM_CHECKS)) if check else describe_rubric()
    )
    if wants_json(output):
        print_json(described)
    elif check:
        Terminal().entry(described)
    else:
        Terminal().rubric(described)
    return 0


def report(
    run: options.LatestRun = None,
    kind: Annotated[
        str | None, option("html|junit|sarif|markdown|csv", "Default: by the ending of --out.", "--format")
    ] = None,
    out: Annotated[Path | None, option("FILE", "Default: stdout.")] = None,
    baseline: Annotated[
        Path | None, option("PATH", "A baseline file or a run folder. Default: the audit's.")
    ] = None,
    fail_on: Annotated[Threshold | None, Option(case_sensitive=False, help="Default: the audit's.")] = None,
    include_platform: options.IncludePlatform = False,
    source: Annotated[
        str | None, option("FILE", "SARIF: the file that results point at. Default: the manifest.")
    ] = None,
) -> int:
    """Render a run, with the verdict that its audit gave.

    Exit codes: 0 written, whatever the verdict; 2 bad input.
    """
    from uxgrill.commands import report
    from uxgrill.store.run_reader import FINDINGS, RECORD
    from uxgrill.support.files import write_atomically

    if kind is None and out is None:
        raise InputError("give --format, or --out with the ending of a format")
    if out and (out.is_dir() or out.name in (RECORD, FINDINGS)):
        raise InputError(f"{out}: is a folder or a part of a run; --out needs a file for the report")
    kind = kind or _FORMAT_BY_SUFFIX.get(out.suffix.lower() if out else "", "html")
    text = report.report(
        run, kind, baseline=baseline, fail_on=fail_on, include_platform=include_platform, source=source
    )
    data = text.encode(errors="replace")
    if out is None:
        sys.stdout.buffer.write(data)
    else:
        write_atomically(out, data)
    return 0
