"""`uxgrill audit`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Option

from uxgrill.cli.options import (
    BaselineOption,
    BasePathOption,
    BrowserOption,
    DriverOption,
    ExcludePathOption,
    FailOnOption,
    Format,
    FormatOption,
    IncludePathOption,
    IncludePlatformOption,
    InsecureOption,
    RemoteOption,
    ReuseServerOption,
    Threshold,
    chosen_driver,
)
from uxgrill.cli.output import log_to_stderr, print_json, progress_bar, wants_json, warn
from uxgrill.errors import AuditInterrupted

if TYPE_CHECKING:
    from uxgrill.reports.report_data import ReportData
    from uxgrill.runs.finish import AuditResult


class ProfileOption(StrEnum):
    RUBRIC = "rubric"
    FULL = "full"


def _repeatable(name: str, metavar: str, text: str) -> Any:
    return Option(name, metavar=metavar, help=f"{text} Repeatable.")


def audit(
    context: typer.Context,
    urls: Annotated[
        list[str] | None, typer.Argument(metavar="[URL...|DIR]", help="Pages, or a built site.")
    ] = None,
    manifest: Annotated[Path | None, Option(metavar="FILE", help="Default: uxgrill.yaml.")] = None,
    sitemap: Annotated[str | None, Option(metavar="URL|FILE", help="Audit the pages that it lists.")] = None,
    storybook: Annotated[
        str | None, Option(metavar="URL", help="Audit the stories of a running one.")
    ] = None,
    include_path: IncludePathOption = None,
    exclude_path: ExcludePathOption = None,
    base_path: BasePathOption = None,
    reuse_server: ReuseServerOption = False,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="A new or empty folder. Default: one under .uxgrill/runs.")
    ] = None,
    driver: DriverOption = None,
    browser: BrowserOption = "chromium",
    remote: RemoteOption = None,
    insecure: InsecureOption = False,
    viewport: Annotated[
        list[str] | None,
        Option(
            metavar="NAME",
            help="desktop, tablet, mobile, a device or WxH. Repeatable. Default: desktop, mobile.",
        ),
    ] = None,
    base_url: Annotated[str | None, Option(metavar="URL", help="Overrides the manifest.")] = None,
    build: Annotated[str | None, Option(metavar="dev|prod", help="Overrides the manifest.")] = None,
    profile: Annotated[
        ProfileOption | None,
        Option(case_sensitive=False, help="full adds keyboard, zoom and pixel checks. Default: rubric."),
    ] = None,
    only: Annotated[list[str] | None, _repeatable("--only", "CHECK", "Run only this check.")] = None,
    off: Annotated[list[str] | None, _repeatable("--off", "CHECK", "Do not run this check.")] = None,
    axe_tag: Annotated[
        list[str] | None, _repeatable("--axe-tag", "TAG", "More axe rules: wcag21, wcag22, best-practice.")
    ] = None,
    include: Annotated[list[str] | None, _repeatable("--include", "CSS", "Look only in this region.")] = None,
    exclude: Annotated[list[str] | None, _repeatable("--exclude", "CSS", "Leave this region out.")] = None,
    check: Annotated[
        list[str] | None, _repeatable("--check", "FILE", "Also run your own check: a .py file or a package.")
    ] = None,
    workers: Annotated[
        int | None, Option(metavar="N", help="Pages at once. Default: by the cores and memory at hand.")
    ] = None,
    rate: Annotated[
        float | None, Option(metavar="N", help="Start at most this many visits a second, such as 0.5.")
    ] = None,
    shard: Annotated[
        str | None, Option(metavar="I/N", help="Make only this slice of the visits, for `merge`.")
    ] = None,
    resume: Annotated[bool, Option("--resume", help="Finish the interrupted run in --out.")] = False,
    walk_again: Annotated[
        bool, Option("--walk-again", help="With --resume: repeat the journeys that were cut short.")
    ] = False,
    timeout: Annotated[float, Option(metavar="SECONDS", help="The limit for one page.")] = 60,
    no_screenshots: Annotated[bool, Option("--no-screenshots", help="Take no screenshots.")] = False,
    baseline: BaselineOption = None,
    fail_on: FailOnOption = Threshold.HIGH,
    dump: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="Android: a saved hierarchy, or a folder of them. Repeatable."),
    ] = None,
    density: Annotated[float | None, Option(metavar="DPI", help="Android: the density of the dumps.")] = None,
    app: Annotated[
        Path | None, Option(metavar="PATH", help="CommCare: check the forms of a .ccz, a folder or an XForm.")
    ] = None,
    include_platform: IncludePlatformOption = False,
    output: FormatOption = None,
    verbose: Annotated[bool, Option("--verbose", "-v", help="Log each visit to stderr.")] = False,
) -> int:
    """Measure routes and journeys, and write a run folder.

    Exit codes: 0 passed, 1 findings, 2 bad input, 3 something could not be measured.
    """
    from uxgrill.commands import audit

    if verbose:
        log_to_stderr()
    with progress_bar(hidden=verbose) as on_progress:
        result = audit.audit(
            urls or (),
            manifest=manifest,
            sitemap=sitemap,
            storybook=storybook,
            include_paths=include_path or (),
            exclude_paths=exclude_path or (),
            base_path=base_path,
            reuse_server=reuse_server,
            out=out,
            driver=chosen_driver(context, driver) if driver or context.obj else None,
            browser=browser,
            remote=remote,
            insecure=insecure,
            viewports=viewport or (),
            base_url=base_url,
            build=build,
            profile=profile,
            only=only or (),
            off=off or (),
            axe_tags=axe_tag or (),
            include=include or (),
            exclude=exclude or (),
            checks=check or (),
            workers=workers,
            rate=rate,
            shard=shard,
            resume=resume,
            walk_again=walk_again,
            timeout=timeout,
            screenshots=not no_screenshots,
            baseline=baseline,
            fail_on=fail_on,
            dumps=dump or (),
            density=density,
            app=app,
            include_platform=include_platform,
            on_progress=on_progress,
        )
    try:
        return show_result(result, output, fail_on, baseline, include_platform=include_platform)
    except KeyboardInterrupt:
        raise AuditInterrupted(result.folder) from None


def show_result(
    result: "AuditResult",
    output: Format | None,
    fail_on: Threshold,
    baseline: Path | None,
    *,
    include_platform: bool,
) -> int:
    """Gives the exit code."""
    from uxgrill.reports.json_output import run_summary
    from uxgrill.reports.report_data import ReportData
    from uxgrill_core.compare.gate import Gate
    from uxgrill_core.schema import FailOn

    for warning in result.warnings:
        warn(warning)
    data = ReportData(
        result.run, Gate(FailOn(fail_on), result.comparison, baseline is not None, include_platform)
    )
    if wants_json(output):
        print_json(
            run_summary(result.folder, result.run, result.comparison) | {"exit_code": result.exit_code}
        )
        if result.exit_code:
            warn(_reason(data), data.verdict.lower())
    else:
        _print_text(result, data, baseline)
    return result.exit_code


def _print_text(result: "AuditResult", data: "ReportData", baseline: Path | None) -> None:
    from uxgrill.reports.terminal import Terminal

    terminal = Terminal()
    terminal.run(result.run)
    if result.comparison:
        terminal.line()
        terminal.comparison(
            result.comparison, "Against the baseline" if baseline else "Since the last run", result.run
        )
    terminal.line()
    terminal.line(f"Report: {result.report}")
    verdict, style = data.verdict, "bold green" if result.passed else "bold red"
    if shard := result.run.record.header.shard:
        verdict += f" (shard {shard} only)"
    terminal.line(f"{verdict}: {_reason(data)}", style)


def _reason(data: "ReportData") -> str:
    """The report's own, and after it what a terminal has no other place for."""
    from uxgrill.reports import digest

    if not data.run.record.measured_everything:
        return f"{data.reason} ({next(iter(digest.skips_by_cause(data.run.record)))})"
    uncounted = any(finding.is_platforms for finding in data.run.findings) and not data.gate.include_platform
    return data.reason + "; the platform's count only with --include-platform" * uncounted
