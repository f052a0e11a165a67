"""The commands that need no browser: `compare`, `evaluate`, `rubric`, `report` and `baseline`."""

import gc
import sys
from pathlib import Path
from typing import Annotated

from uxgrill.cli import options
from uxgrill.cli.options import Strings, Threshold, argument, choice, flag, option
from uxgrill.cli.output import print_json, terminal, warn
from uxgrill.errors import InputError

_FORMAT_BY_SUFFIX = {".xml": "junit", ".sarif": "sarif", ".json": "sarif", ".md": "markdown", ".csv": "csv"}
_FORMAT_BY_SUFFIX |= {".yaml": "openacr", ".yml": "openacr"}


def compare(
    old: Annotated[Path, argument("OLD", "The earlier run folder, baseline or verdict.")],
    new: Annotated[Path, argument("NEW", "The later run folder or verdict.")],
    fail_on: options.FailOn = Threshold.HIGH,
    include_platform: options.IncludePlatform = False,
    output: options.Output = options.Format.TEXT,
) -> int:
    """Sort two runs' findings into new, persisting, fixed and unmeasured, or compare two verdicts.

    Exit codes: 0 passed, 1 new findings or a lower grade, 2 bad input, 3 not comparable, or NEW has skips.
    """
    from attrs import asdict

    from uxgrill.commands import compare as graded
    from uxgrill.reports.report_data import ReportData
    from uxgrill.reports.verdict_text import print_changes
    from uxgrill.store.baseline_file import load_baseline
    from uxgrill.store.run_reader import load_run
    from uxgrill_core.compare.gate import GatePolicy, compare_exit_code
    from uxgrill_core.schema import FailOn

    if graded.are_verdicts(old, new):
        verdicts = graded.compare_graded(old, new)
        if output is options.Format.JSON:
            print_json(verdicts)
        else:
            print_changes(verdicts)
        return graded.exit_code_of(verdicts, FailOn(fail_on))

    gc.disable()  # all that is read stays in use, and searching it for garbage takes a sixth of the time
    new_run, gate = GatePolicy(load_baseline(old), FailOn(fail_on), include_platform).hold(load_run(new))
    comparison = gate.comparison
    assert comparison
    warn(*comparison.warnings)
    changes = graded.compare_if_graded(old, new)
    if output is options.Format.JSON:
        print_json(asdict(comparison, recurse=False) | ({"verdicts": changes} if changes else {}))
        if not new_run.record.measured_everything:
            warn(f"{new} could not measure everything: {new_run.record.skipped[0].detail}")
    else:
        terminal().comparison(
            ReportData(new_run, gate), "Compared" if comparison.comparable else "Not comparable"
        )
        terminal().gaps(new_run)
        if changes:
            print_changes(changes)
    return compare_exit_code(comparison, new_run, FailOn(fail_on), include_platform=include_platform)


def evaluate(
    run: Annotated[Path, argument("RUN", "A run folder.")],
    out: options.NewFolder,
    output: options.Output = options.Format.TEXT,
) -> int:
    """Judge a run's stored observations again, with no browser.

    Exit codes: 0 done, 2 bad input, 3 the run has skips.
    """
    from uxgrill.commands.evaluate import reevaluate
    from uxgrill.reports.digest import run_summary
    from uxgrill.reports.report_data import ReportData
    from uxgrill_core.compare.gate import Gate
    from uxgrill_core.schema import FailOn

    result = reevaluate(run, out)
    if output is options.Format.JSON:
        print_json(run_summary(out, result))
    else:
        terminal().audit(ReportData(result))
    return Gate(FailOn.NEVER).exit_code(result)


def rubric(
    check: Annotated[str | None, argument("[CHECK]", "Print only this check.")] = None,
    output: options.Output = options.Format.TEXT,
) -> int:
    """Print the checks, their thresholds and the rubric hash, or all about one check."""
    from uxgrill.inputs.choices import parse_check_ids
    from uxgrill.reports.catalogue import entry_of, rubric_with_axe_rules
    from uxgrill_core.measures import ANDROID_CHECKS
    from uxgrill_core.measures.forms import FORM_CHECKS

    other_platforms = ANDROID_CHECKS | FORM_CHECKS
    described = entry_of(*parse_check_ids([check], own=other_platforms)) if check else rubric_with_axe_rules()
    if output is options.Format.JSON:
        print_json(described)
    elif check:
        terminal().entry(described)
    else:
        terminal().rubric(described)
    return 0


def report(
    run: options.LatestRun = None,
    kind: Annotated[
        str | None,
        option("html|junit|sarif|markdown|csv|openacr", "Default: by the ending of --out.", "--format"),
    ] = None,
    out: Annotated[Path | None, option("FILE", "Default: stdout.")] = None,
    baseline: Annotated[
        Path | None, option("PATH", "A baseline file or a run folder. Default: the audit's.")
    ] = None,
    fail_on: Annotated[Threshold | None, choice("Default: the audit's.")] = None,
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


def baseline(
    run: options.LatestRun = None,
    file: Annotated[
        Path | None, option("FILE", "Default: uxgrill-baseline.jsonl.", "--file", "--out")
    ] = None,
    fixed_only: Annotated[bool, flag("--fixed-only", "Drop what is fixed, and add nothing.")] = False,
    reset: Annotated[bool, flag("--reset", "Keep nothing of the old file.")] = False,
    redesigned: Annotated[
        Strings,
        option("ROUTE", "Accept this route though it is no longer the page it was. Repeatable."),
    ] = None,
    output: options.Output = options.Format.TEXT,
) -> int:
    """Accept a run's findings in a file to commit. An entry stays until a run proves it fixed.

    Exit codes: 0 written, 2 bad input, 3 --reset was refused for a run with skips.
    """
    from uxgrill.commands.baseline import save_baseline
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
    if output is options.Format.JSON:
        counts = {"entries": total, "added": added, "removed": removed, "kept_unmeasured": len(update.kept)}
        print_json({"file": path, "run": folder, **counts, "dropped": len(update.dropped)})
        return 0
    gone = "dropped" if reset else "fixed"
    terminal().line(f"{path}: {counted(total, 'finding')} ({added:,} added, {removed:,} {gone})", "bold")
    terminal().line(f"From {folder}", "dim")
    if update.kept:
        terminal().line(f"{len(update.kept):,} kept, as this run does not prove them fixed", "magenta")
    if dropped := len(update.dropped):
        terminal().line(f"{dropped:,} dropped, as their page, their check or their fault has changed")
    gate = f"watch --baseline {path} -- COMMAND" if update.baseline.is_watched else f"audit --baseline {path}"
    terminal().line(f"Commit it, and gate with: uxgrill {gate}")
    return 0
