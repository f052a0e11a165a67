"""An audit from start to end: read the inputs, collect, judge, compare and store."""

from collections.abc import Callable, Sequence
from pathlib import Path

from uxgrill.collect.plan import make_plan
from uxgrill.collect.pool import default_workers
from uxgrill.conclusion import AuditResult, conclude, new_header
from uxgrill.drivers import launch_driver
from uxgrill.errors import InputError
from uxgrill.inputs.arguments import StrPath, check_range, listed, member, seconds
from uxgrill.inputs.checks import chosen_checks
from uxgrill.inputs.manifest import read_manifest
from uxgrill.inputs.manifest_file import find_manifest
from uxgrill.inputs.project import Project, project_of_urls
from uxgrill.inputs.viewports import choose_viewports
from uxgrill.recording import record_run
from uxgrill.store.ledger import Ledger
from uxgrill.store.run_reader import load_run
from uxgrill.store.run_writer import check_free
from uxgrill_core.schema import Build, FailOn, Settings

_MAX_WORKERS = 64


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
    threshold = member(FailOn, fail_on, "--fail-on")
    workers = default_workers() if workers is None else workers
    check_range("--workers", workers, 1, _MAX_WORKERS)
    project = _read_project(
        listed(urls), manifest, base_url, member(Build, build, "--build") if build else None
    )
    try:
        chosen_viewports = choose_viewports(listed(viewports), project.manifest.viewports)
    except ValueError as error:
        raise InputError(str(error)) from None
    settings = Settings(
        base_url=project.manifest.base_url,
        driver=driver.lower(),
        browser=browser.lower(),
        viewports=chosen_viewports,
        only=chosen_checks(listed(only)),
        timeout=seconds(timeout),
        screenshots=screenshots,
        pencil_file=project.manifest.pencil_file,
    )
    plan = make_plan(project.manifest, settings)
    if not plan.tasks:
        raise InputError(
            "--only leaves nothing to measure: its checks are for none of these routes or journeys"
        )
    baseline_run = None if baseline is None else load_run(baseline)
    header = new_header(project, settings, plan.planned)
    ledger = Ledger(project.root)
    folder = ledger.folder_for(header.run_id) if out is None else Path(out)
    check_free(folder)

    launch = launch_driver(settings.driver, settings.browser, remote)
    progress = on_progress or (lambda *_: None)
    writer, observations = record_run(launch, project, plan, header, folder, workers, progress)

    return conclude(writer, observations, ledger, baseline_run, threshold, project.warnings)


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
