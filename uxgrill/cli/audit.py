"""The commands that write a run and gate it: `audit`, `watch` and `merge`."""

import shlex
import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from uxgrill.cli import options
from uxgrill.cli.options import Strings, Threshold, argument, choice, flag, option, repeatable
from uxgrill.cli.output import print_json, progress_bar, terminal, warn
from uxgrill.errors import AuditInterrupted

if TYPE_CHECKING:
    from uxgrill.reports.report_data import ReportData
    from uxgrill.runs.finish import AuditResult

_VIEWPORT_HELP = "desktop, tablet, mobile, a device or WxH. Repeatable. Default: desktop, mobile."
_MERGE_FAIL_ON_HELP = "The lowest severity that gives exit code 1. Default: high with --baseline, else never."
_OUT_HELP = "A new or empty folder. Default: one under .uxgrill/runs."

Only = Annotated[Strings, repeatable("--only", "CHECK", "Run only this check.")]
Off = Annotated[Strings, repeatable("--off", "CHECK", "Do not run this check.")]
NoScreenshots = Annotated[bool, flag("--no-screenshots", "Take no screenshots.")]


class ProfileOption(StrEnum):
    """The choices of `--profile`."""

    RUBRIC = "rubric"
    FULL = "full"


def audit(
    context: typer.Context,
    urls: Annotated[Strings, argument("[URL...|DIR]", "Pages, or a built site.")] = None,
    manifest: options.Manifest = None,
    sitemap: Annotated[str | None, option("URL|FILE", "Audit the pages that it lists.")] = None,
    storybook: Annotated[str | None, option("URL", "Audit the stories of a running one.")] = None,
    include_paths: options.IncludePaths = None,
    exclude_paths: options.ExcludePaths = None,
    base_path: options.BasePath = None,
    reuse_server: options.ReuseServer = False,
    out: Annotated[Path | None, option("DIR", _OUT_HELP)] = None,
    driver: options.Driver = None,
    browser: options.Browser = "chromium",
    remote: options.Remote = None,
    insecure: options.Insecure = False,
    viewports: Annotated[Strings, option("NAME", _VIEWPORT_HELP, "--viewport")] = None,
    base_url: options.BaseUrl = None,
    build: Annotated[str | None, option("dev|prod", "Overrides the manifest.")] = None,
    profile: Annotated[
        ProfileOption | None, choice("full adds keyboard, zoom and pixel checks. Default: rubric.")
    ] = None,
    only: Only = None,
    off: Off = None,
    axe_tags: Annotated[
        Strings, repeatable("--axe-tag", "TAG", "More axe rules: wcag21, wcag22, best-practice.")
    ] = None,
    include: Annotated[Strings, repeatable("--include", "CSS", "Look only in this region.")] = None,
    exclude: Annotated[Strings, repeatable("--exclude", "CSS", "Leave this region out.")] = None,
    checks: Annotated[
        Strings, repeatable("--check", "FILE", "Also run your own check: a .py file or a package.")
    ] = None,
    workers: Annotated[
        int | None, option("N", "Pages at once. Default: by the cores and memory at hand.")
    ] = None,
    rate: Annotated[
        float | None, option("N", "Start at most this many visits a second, such as 0.5.")
    ] = None,
    shard: Annotated[str | None, option("I/N", "Make only this slice of the visits, for `merge`.")] = None,
    since: Annotated[
        Path | None, option("RUN", "Carry over this run's visits whose inputs have not changed.")
    ] = None,
    resume: Annotated[bool, flag("--resume", "Finish the interrupted run in --out.")] = False,
    walk_again: Annotated[
        bool, flag("--walk-again", "With --resume: repeat the journeys that were cut short.")
    ] = False,
    timeout: Annotated[float, option("SECONDS", "The limit for one page.")] = 60,
    no_screenshots: NoScreenshots = False,
    baseline: options.Baseline = None,
    fail_on: options.FailOn = Threshold.HIGH,
    dumps: Annotated[
        list[Path] | None, repeatable("--dump", "FILE", "Android: a saved hierarchy, or a folder of them.")
    ] = None,
    density: Annotated[float | None, option("DPI", "Android: the density of the dumps.")] = None,
    app: Annotated[
        Path | None, option("PATH", "CommCare: check the forms of a .ccz, a folder or an XForm.")
    ] = None,
    include_platform: options.IncludePlatform = False,
    output: options.Output = options.Format.TEXT,
    verbose: Annotated[bool, Option("--verbose", "-v", help="Log each visit to stderr.")] = False,
) -> int:
    """Measure routes and journeys, and write a run folder.

    Exit codes: 0 passed, 1 findings, 2 bad input, 3 something could not be measured.
    """
    arguments = options.call_arguments(locals(), "context", "no_screenshots", "output", "verbose")
    from uxgrill.commands import audit

    if driver or context.obj:  # or else the platform decides
        arguments["driver"] = options.chosen_driver(context, driver)
    with progress_bar(verbose=verbose) as on_progress:
        result = audit.audit(**arguments, screenshots=not no_screenshots, on_progress=on_progress)
    try:
        return show_result(result, output, fail_on, baseline, include_platform=include_platform)
    except KeyboardInterrupt:
        raise AuditInterrupted(result.folder) from None


def watch(
    command: Annotated[list[str], argument("-- COMMAND...", "The command that runs the tests.")],
    out: Annotated[Path | None, option("DIR", _OUT_HELP)] = None,
    manifest: Annotated[
        Path | None, option("FILE", "Follow its ignores, masks and checks. Default: uxgrill.yaml.")
    ] = None,
    profile: Annotated[
        ProfileOption, choice("full adds the checks that only read the page.")
    ] = ProfileOption.RUBRIC,
    only: Only = None,
    off: Off = None,
    no_screenshots: NoScreenshots = False,
    baseline: options.Baseline = None,
    fail_on: options.FailOn = Threshold.HIGH,
    include_platform: options.IncludePlatform = False,
    output: Annotated[
        options.Format, choice("With json, the command's own output goes to stderr.", "--format")
    ] = options.Format.TEXT,
) -> int:
    """Run a test suite unchanged, and measure each screen that it reaches.

    Exit codes: the command's if it failed; else 0 passed, 1 findings, 2 bad input, 3 nothing was measured.
    """
    arguments = options.call_arguments(locals(), "no_screenshots", "output")
    from uxgrill.commands import watch

    stdout = sys.stderr if output is options.Format.JSON else None
    try:
        result = watch.watch(**arguments, screenshots=not no_screenshots, stdout=stdout)
    except watch.NothingWatchedError as error:
        warn(str(error), kind="error")
        return error.exit_code
    return show_result(result, output, fail_on, baseline, include_platform=include_platform)


def show_result(
    result: "AuditResult",
    output: options.Format,
    fail_on: Threshold,
    baseline: Path | None,
    *,
    include_platform: bool,
) -> int:
    """Prints an audit's result as text or JSON, and returns its exit code."""
    from uxgrill.reports.digest import run_summary
    from uxgrill.reports.report_data import ReportData
    from uxgrill_core.compare.gate import Gate
    from uxgrill_core.schema import FailOn

    warn(*result.warnings)
    gate = Gate(FailOn(fail_on), result.comparison, baseline is not None, include_platform)
    data = ReportData(result.run, gate)
    if output is options.Format.JSON:
        summary = run_summary(result.folder, result.run, result.comparison)
        print_json(summary | {"exit_code": result.exit_code})
        if result.exit_code:
            warn(_reason(data), kind=data.verdict.lower())
    else:
        _print_text(result, data, baseline)
    return result.exit_code


def _print_text(result: "AuditResult", data: "ReportData", baseline: Path | None) -> None:
    """Prints what is new, the run's summary, the path of the report and the verdict."""
    from uxgrill.store.baseline_file import DEFAULT_BASELINE

    terminal().audit(data)
    terminal().line()
    if baseline and baseline.is_file() and data.blockers and data.run.record.measured_everything:
        file = [] if baseline == DEFAULT_BASELINE else ["--file", str(baseline)]
        terminal().line(f"To accept them: {shlex.join(['uxgrill', 'baseline', str(result.folder), *file])}")
    terminal().line(f"Report: {result.report}")
    verdict, style = data.verdict, "bold green" if result.passed else "bold red"
    if shard := result.run.record.header.shard:
        verdict += f" (shard {shard} only)"
    terminal().line(f"{verdict}: {_reason(data)}", style)
    if result.exit_code != data.exit_code:
        terminal().line(f"Failed: the command exited with {result.exit_code}", style)


def _reason(data: "ReportData") -> str:
    """Returns the reason for the verdict, with the first skip's cause or a note on uncounted findings."""
    from uxgrill.reports import digest

    if not data.run.record.measured_everything:
        return f"{data.reason} ({next(iter(digest.skips_by_cause(data.run.record)))})"
    uncounted = any(finding.is_platforms for finding in data.run.findings) and not data.gate.include_platform
    return data.reason + "; the platform's count only with --include-platform" * uncounted


def merge(
    runs: Annotated[list[Path], argument("RUN...", "The folders of the shards.")],
    out: options.NewFolder,
    baseline: options.Baseline = None,
    fail_on: Annotated[Threshold | None, choice(_MERGE_FAIL_ON_HELP)] = None,
    include_platform: options.IncludePlatform = False,
    output: options.Output = options.Format.TEXT,
) -> int:
    """Join the shards of an audit into one run.

    Exit codes: 0 done, 1 findings reach --fail-on, 2 bad input, 3 a shard is missing or has skips.
    """
    from uxgrill.commands import merge

    fail_on = fail_on or Threshold(merge.default_fail_on(baseline))
    result = merge.merge(runs, out=out, baseline=baseline, fail_on=fail_on, include_platform=include_platform)
    return show_result(result, output, fail_on, baseline, include_platform=include_platform)
