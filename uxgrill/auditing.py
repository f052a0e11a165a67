"""An audit from start to end: read the inputs, collect, judge, compare and store."""

import os
import secrets
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from enum import StrEnum
from importlib.metadata import version
from pathlib import Path
from typing import TypeVar

from attrs import evolve, frozen

from uxgrill.collect.plan import Plan, make_plan
from uxgrill.collect.pool import default_workers
from uxgrill.drivers import launch_driver
from uxgrill.errors import InputError
from uxgrill.inputs.checks import chosen_checks
from uxgrill.inputs.manifest import read_manifest
from uxgrill.inputs.manifest_file import find_manifest
from uxgrill.inputs.project import Project, project_of_urls
from uxgrill.inputs.viewports import choose_viewports
from uxgrill.recording import record_run
from uxgrill.reports.html import render_report
from uxgrill.store.ledger import Ledger
from uxgrill.store.run_reader import REPORT, load_run
from uxgrill.store.run_writer import check_free
from uxgrill_core import Comparison, Finding, Run, compare_runs, evaluate
from uxgrill_core.gate import audit_exit_code, blocking
from uxgrill_core.rubric import AXE_VERSION, LOCATOR_SCHEME
from uxgrill_core.schema import Build, FailOn, RunHeader, Settings

E = TypeVar("E", bound=StrEnum)
StrPath = str | os.PathLike[str]

_MAX_TIMEOUT = 3600
_MAX_WORKERS = 64


@frozen
class AuditResult:
    """`comparison` is with the baseline or, without one, with the ledger's previous run if there is one.

    `blocking` are the findings that reach `fail_on`. `exit_code` is the command's: 0, 1 or 3.
    """

    folder: Path
    run: Run
    comparison: Comparison | None
    blocking: tuple[Finding, ...]
    exit_code: int
    warnings: tuple[str, ...]

    @property
    def passed(self) -> bool:
        """Everything was measured, and nothing blocks."""
        return self.exit_code == 0

    @property
    def report(self) -> Path:
        return self.folder / REPORT


def audit(
    urls: str | Sequence[str] = (),
    *,
    manifest: StrPath | None = None,
    out: StrPath | None = None,
    driver: str = "playwright",
    browser: str = "chromium",
    remote: str | None = None,
    viewports: str | Sequence[str] = (),
    base_url: str | None = None,
    build: str | None = None,
    only: str | Sequence[str] = (),
    workers: int | None = None,
    timeout: float = 60,
    screenshots: bool = True,
    baseline: StrPath | None = None,
    fail_on: str = "high",
    on_progress: Callable[[int, int], None] | None = None,
) -> AuditResult:
    """What `uxgrill audit` does; the arguments are its options.

    `on_progress` is told how many visits are done, and of how many. Raises `InputError` before any browser
    starts, and `CannotMeasureError` when there is no browser or no app.
    """
    threshold = _member(FailOn, fail_on, "--fail-on")
    _check_range("--timeout", timeout, 1, _MAX_TIMEOUT)
    workers = default_workers() if workers is None else workers
    _check_range("--workers", workers, 1, _MAX_WORKERS)
    project = _read_project(
        _listed(urls), manifest, base_url, _member(Build, build, "--build") if build else None
    )
    try:
        chosen_viewports = choose_viewports(_listed(viewports), project.manifest.viewports)
    except ValueError as error:
        raise InputError(str(error)) from None
    settings = Settings(
        base_url=project.manifest.base_url,
        driver=driver.lower(),
        browser=browser.lower(),
        viewports=chosen_viewports,
        only=chosen_checks(_listed(only)),
        timeout=float(timeout),
        screenshots=screenshots,
        pencil_file=project.manifest.pencil_file,
    )
    plan = make_plan(project.manifest, settings)
    if not plan.tasks:
        raise InputError(
            "--only leaves nothing to measure: its checks are for none of these routes or journeys"
        )
    baseline_run = None if baseline is None else load_run(baseline)
    header = _header(project, settings, plan)
    ledger = Ledger(project.root)
    folder = ledger.folder_for(header.run_id) if out is None else Path(out)
    check_free(folder)

    launch = launch_driver(settings.driver, settings.browser, remote)
    progress = on_progress or (lambda *_: None)
    writer, observations = record_run(launch, project, plan, header, folder, workers, progress)

    run = evaluate(observations)
    earlier = baseline_run or ledger.previous_run(header)
    comparison = compare_runs(earlier, run) if earlier else None
    if comparison:
        run = evolve(run, record=evolve(run.record, compare=comparison.counts))
    writer.finish(run, render_report(run, observations, comparison))
    ledger.append(run.record, folder)

    gating = comparison if baseline_run else None
    return AuditResult(
        folder=folder,
        run=run,
        comparison=comparison,
        blocking=blocking(gating.new if gating else run.findings, threshold),
        exit_code=int(audit_exit_code(run, threshold, gating)),
        warnings=(*project.warnings, *ledger.warnings, *(comparison.warnings if comparison else ())),
    )


def _listed(value: str | Sequence[str]) -> list[str]:
    return [value] if isinstance(value, str) else list(value)


def _member(kind: type[E], value: str, option: str) -> E:
    try:
        return kind(value.lower())
    except ValueError:
        raise InputError(f"{option} must be one of {', '.join(kind)}, not {value}") from None


def _check_range(option: str, value: float, lowest: int, highest: int) -> None:
    if not lowest <= value <= highest:
        raise InputError(f"{option} must be from {lowest} to {highest}, not {value:g}")


def _read_project(
    urls: list[str], manifest: StrPath | None, base_url: str | None, build: Build | None
) -> Project:
    if urls:
        if manifest is not None or base_url is not None:
            raise InputError("give either whole URLs, or a manifest (--manifest, --base-url), not both")
        return project_of_urls(urls, build)
    path = find_manifest() if manifest is None else Path(manifest)
    if path is None:
        raise InputError("nothing to audit: give URLs or --manifest, or put a uxgrill.yaml in this folder")
    return read_manifest(path, base_url=base_url, build=build)


def _header(project: Project, settings: Settings, plan: Plan) -> RunHeader:
    now = datetime.now(UTC)
    return RunHeader(
        run_id=f"{int(now.timestamp() * 1000)}-{secrets.token_hex(3)}",
        timestamp=now.isoformat(timespec="milliseconds").replace("+00:00", "Z"),
        producer=f"uxgrill {version('uxgrill')}",
        manifest_hash=project.manifest_hash,
        build=project.manifest.build,
        axe_version=AXE_VERSION,
        locator_scheme=LOCATOR_SCHEME,
        planned=plan.planned,
        settings=settings,
    )
