"""An audit from start to end: read the inputs, collect, judge, compare and store."""

import contextlib
import functools
import os
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from attrs import evolve

from uxgrill.capacity import default_workers
from uxgrill.collect.plan import Plan, make_plan
from uxgrill.collect.pool import Observer
from uxgrill.conclusion import AuditResult, conclude, new_header
from uxgrill.discovery import is_sitemap
from uxgrill.drivers import driver_launcher
from uxgrill.errors import InputError
from uxgrill.inputs.arguments import StrPath, check_range, listed, member, seconds
from uxgrill.inputs.checks import chosen_checks
from uxgrill.inputs.choices import with_options
from uxgrill.inputs.manifest import read_manifest
from uxgrill.inputs.manifest_file import find_manifest
from uxgrill.inputs.project import Project, project_of_urls
from uxgrill.inputs.shards import read_shard
from uxgrill.inputs.urls import origin_of
from uxgrill.inputs.viewports import choose_viewports
from uxgrill.own_check import OwnCheck
from uxgrill.recording import Save, in_a_browser, record_visits
from uxgrill.resuming import resume_run
from uxgrill.store.baseline_file import load_baseline
from uxgrill.store.ledger import Ledger
from uxgrill.store.run_writer import RunWriter
from uxgrill_core.schema import Build, FailOn, Platform, Regions, RunHeader, Settings, Shard
from uxgrill_core.schema.choices import Choices

_MAX_WORKERS = 64
_MIN_RATE, _MAX_RATE = 0.001, 1000
_DEFAULT_DRIVERS = {Platform.WEB: "playwright", Platform.ANDROID: "appium"}


def audit(
    urls: str | Sequence[str] = (),
    *,
    manifest: StrPath | None = None,
    sitemap: StrPath | None = None,
    out: StrPath | None = None,
    driver: str | None = None,
    browser: str = "chromium",
    remote: str | None = None,
    viewports: str | Sequence[str] = (),
    base_url: str | None = None,
    build: str | None = None,
    profile: str | None = None,
    only: str | Sequence[str] = (),
    off: str | Sequence[str] = (),
    axe_tags: str | Sequence[str] = (),
    include: str | Sequence[str] = (),
    exclude: str | Sequence[str] = (),
    checks: Sequence[OwnCheck | StrPath] = (),
    workers: int | None = None,
    rate: float | None = None,
    shard: str | None = None,
    resume: bool = False,
    timeout: float = 60,
    screenshots: bool = True,
    baseline: StrPath | None = None,
    fail_on: str = "high",
    dumps: StrPath | Sequence[StrPath] = (),
    density: float | None = None,
    include_platform: bool = False,
    on_progress: Callable[[int, int], None] | None = None,
) -> AuditResult:
    """What `uxgrill audit` does; the arguments are its options.

    `on_progress` is told how many visits are done, and of how many. Raises `InputError` before any browser
    starts, and `CannotMeasureError` when there is no browser or no app.
    """
    threshold = member(FailOn, fail_on, "--fail-on")
    workers = default_workers() if workers is None else workers
    own_shard = None if shard is None else read_shard(shard)
    chosen_build = member(Build, build, "--build") if build else None
    saved = [Path(dumps)] if isinstance(dumps, str | os.PathLike) else [*map(Path, dumps)]
    if saved and (urls or sitemap or base_url or remote):
        raise InputError("--dump reads saved screens, and goes with no URL, --base-url or --remote")
    if density is not None and not saved:
        raise InputError("--density goes with --dump; a device says its own")
    declared = (
        None
        if saved and manifest is None
        else _read_project(listed(urls), manifest, sitemap, base_url, chosen_build)
    )
    is_android = declared is None or bool(saved) or declared.manifest.android is not None
    platform = Platform.ANDROID if is_android else Platform.WEB
    _check_scale(platform, workers, rate, resume=resume, out=out)
    regions = Regions(tuple(listed(include)), tuple(listed(exclude)))
    if declared and not is_android:
        declared = with_options(declared, profile, listed(axe_tags), listed(off), regions, checks)
    elif off or axe_tags or include or exclude or checks or (profile or "rubric").lower() != "rubric":
        raise InputError(
            "--profile full, --off, --axe-tag, --include, --exclude and --check are for web pages"
        )
    choices = declared.manifest.choices if declared else Choices()
    settings = Settings(
        driver=_driver_for(platform, driver),
        browser=browser.lower(),
        only=chosen_checks(listed(only), platform, [entry.id for entry in choices.own]),
        timeout=seconds(timeout),
        screenshots=screenshots,
        platform=platform,
        choices=choices,
    )

    observer: Callable[[Save], AbstractContextManager[Observer]]
    if declared and not is_android:
        project, settings = declared, _for_the_web(declared, settings, listed(viewports))
        plan = make_plan(project.manifest, settings)
        launch = driver_launcher(settings.driver, settings.browser, remote)
        observer = functools.partial(in_a_browser, launch, project, settings, rate)
    else:
        from uxgrill.android import run  # a web audit need not wait for these imports

        if declared and not saved:
            android = run.on_devices(declared, settings, listed(viewports), remote)
        else:
            android = run.of_dumps(saved, density, declared, chosen_build, settings, listed(viewports))
        project, settings, plan, observer = android.project, android.settings, android.plan, android.observer
    if not plan.tasks:
        raise InputError(
            "--only leaves nothing to measure: its checks are for none of these routes or journeys"
            if only
            else "every check that these routes or journeys have is off, which leaves nothing to measure"
        )
    baseline_run = None if baseline is None else load_baseline(baseline)
    header = new_header(project, settings, plan.planned)
    header = evolve(header, origins=() if is_android else _origins(project))
    ledger = Ledger(project.root)
    folder = ledger.folder_for(header.run_id) if out is None else Path(out)
    writer, plan, remarks = _begin(folder, header, plan, own_shard, resume=resume)
    warnings = (*project.warnings, *remarks)

    with contextlib.closing(writer):
        observations = record_visits(observer, plan, writer, workers, on_progress or (lambda *_: None))
        return conclude(
            writer, observations, ledger, baseline_run, threshold, warnings, include_platform=include_platform
        )


def _begin(
    folder: Path, header: RunHeader, plan: Plan, shard: Shard | None, *, resume: bool
) -> tuple[RunWriter, Plan, tuple[str, ...]]:
    """The claimed folder, the visits that are left to make in it, and warnings."""
    warnings: tuple[str, ...] = ()
    if shard:
        plan = plan.part(shard)
        header = evolve(header, shard=shard, planned=plan.planned, whole_plan=header.planned)
        if not plan.tasks:
            warnings = (f"shard {shard} has no visits: there are more shards than the work divides into",)
    if not resume:
        return RunWriter(folder, header), plan, warnings
    resumed = resume_run(folder, header)
    return resumed.writer, plan.without(resumed.finished), warnings + resumed.warnings


def _check_scale(
    platform: Platform, workers: int, rate: float | None, *, resume: bool, out: StrPath | None
) -> None:
    check_range("--workers", workers, 1, _MAX_WORKERS)
    if rate is not None:
        check_range("--rate", rate, _MIN_RATE, _MAX_RATE)
        if platform is not Platform.WEB:
            raise InputError("--rate limits visits to web pages, and does not go with Android screens")
    if resume and out is None:
        raise InputError("--resume needs --out, the folder of the run to finish")


def _origins(project: Project) -> tuple[str, ...]:
    manifest = project.manifest
    addresses = [manifest.base_url] if manifest.base_url else [route.location for route in manifest.routes]
    return tuple(sorted(set(map(origin_of, addresses))))


def _driver_for(platform: Platform, asked: str | None) -> str:
    name = (asked or _DEFAULT_DRIVERS[platform]).lower()
    if platform is Platform.ANDROID and name in ("playwright", "selenium"):
        raise InputError(f"{name} drives browsers; Android screens need --driver appium")
    if platform is Platform.WEB and name == "appium":
        raise InputError("appium audits Android screens: give --dump, or a manifest with an android block")
    return name


def _for_the_web(project: Project, settings: Settings, viewports: list[str]) -> Settings:
    manifest = project.manifest
    try:
        chosen = choose_viewports(viewports, manifest.viewports)
    except ValueError as error:
        raise InputError(str(error)) from None
    return evolve(settings, base_url=manifest.base_url, viewports=chosen, pencil_file=manifest.pencil_file)


def _read_project(
    urls: list[str],
    manifest: StrPath | None,
    sitemap: StrPath | None,
    base_url: str | None,
    build: Build | None,
) -> Project:
    if source := sitemap or next(filter(is_sitemap, urls), None):
        from uxgrill.discovery.sitemap import project_of_sitemap  # it brings an HTTP client along

        if manifest is not None:
            raise InputError("give either a sitemap or a manifest, not both")
        return project_of_sitemap(os.fspath(source), urls, base_url, build)
    if urls:
        if manifest is not None or base_url is not None:
            raise InputError("give either whole URLs, or a manifest (--manifest, --base-url), not both")
        return project_of_urls(urls, build)
    path = find_manifest() if manifest is None else Path(manifest)
    if path is None:
        raise InputError(
            "nothing to audit: give URLs, --dump or --manifest, or put a uxgrill.yaml in this folder"
        )
    return read_manifest(path, base_url=base_url, build=build)
