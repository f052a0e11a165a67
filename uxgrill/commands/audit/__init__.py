"""An audit from start to end: read the inputs, collect, judge, compare and store."""

import contextlib
import os
from collections.abc import Callable, Sequence
from pathlib import Path

from attrs import evolve

from uxgrill.collect.plan import Plan
from uxgrill.collect.workers import default_workers
from uxgrill.commands.audit.job import AuditJob, on_the_web
from uxgrill.commands.audit.target import read_target
from uxgrill.errors import InputError
from uxgrill.inputs.arguments import StrPath, check_range, listed, member, read_shard, seconds
from uxgrill.inputs.checks import chosen_checks
from uxgrill.inputs.choices import with_options
from uxgrill.inputs.own_checks import OwnCheck
from uxgrill.runs.finish import AuditResult, finish_run
from uxgrill.runs.record import record_visits
from uxgrill.runs.resume import resume_run
from uxgrill.runs.start import new_header, read_policy
from uxgrill.store.ledger import Ledger
from uxgrill.store.run_writer import RunWriter
from uxgrill_core.schema import Build, Platform, Regions, Settings, Shard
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
    insecure: bool = False,
    viewports: str | Sequence[str] = (),
    base_url: str | None = None,
    build: str | None = None,
    profile: str | None = None,
    only: str | Sequence[str] = (),
    off: str | Sequence[str] = (),
    axe_tags: str | Sequence[str] = (),
    include: str | Sequence[str] = (),
    exclude: str | Sequence[str] = (),
    checks: OwnCheck | StrPath | Sequence[OwnCheck | StrPath] = (),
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
        else read_target(listed(urls), manifest, sitemap, base_url, chosen_build, insecure=insecure)
    )
    is_android = declared is None or bool(saved) or declared.manifest.android is not None
    platform = Platform.ANDROID if is_android else Platform.WEB
    _check_scale(platform, workers, rate, resume=resume, out=out)
    regions = Regions(tuple(listed(include)), tuple(listed(exclude)))
    if declared and not is_android:
        own = [checks] if isinstance(checks, OwnCheck | str | os.PathLike) else checks
        declared = with_options(declared, profile, listed(axe_tags), listed(off), regions, own)
    elif off or axe_tags or include or exclude or checks or (profile or "rubric").lower() != "rubric":
        raise InputError(
            "--profile full, --off, --axe-tag, --include, --exclude and --check are for web pages"
        )
    elif insecure:
        raise InputError("--insecure is for web pages")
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

    if declared and not is_android:
        work = on_the_web(declared, settings, listed(viewports), remote, rate)
    else:
        from uxgrill.commands.audit import android  # a web audit need not wait for these imports

        if declared and not saved:
            work = android.on_devices(declared, settings, listed(viewports), remote)
        else:
            work = android.of_dumps(saved, density, declared, chosen_build, settings, listed(viewports))
    _check_has_work(work)
    policy = read_policy(baseline, fail_on, include_platform)
    ledger = Ledger(work.project.root)
    writer, plan, warnings = _begin(work, ledger, own_shard, out, resume=resume)
    with contextlib.closing(writer):
        observations = record_visits(work.observer, plan, writer, workers, on_progress or (lambda *_: None))
        return finish_run(writer, observations, policy, ledger, warnings)


def _begin(
    work: AuditJob, ledger: Ledger, shard: Shard | None, out: StrPath | None, *, resume: bool
) -> tuple[RunWriter, Plan, tuple[str, ...]]:
    """The run's folder, the visits that are still to be made in it, and the warnings so far."""
    plan, warnings = work.plan, work.project.warnings
    header = evolve(new_header(work.project, work.settings, plan.planned), origins=work.origins)
    if shard:
        plan = plan.part(shard)
        header = evolve(header, shard=shard, planned=plan.planned, whole_plan=header.planned)
        if not plan.tasks:
            warnings += (f"shard {shard} has no visits: there are more shards than the work divides into",)
    folder = ledger.folder_for(header.run_id) if out is None else Path(out)
    if not resume:
        return RunWriter(folder, header), plan, warnings
    resumed = resume_run(folder, header)
    return resumed.writer, plan.without(resumed.finished), warnings + resumed.warnings


def _check_has_work(work: AuditJob) -> None:
    if work.plan.tasks:
        return
    if work.settings.only:
        raise InputError(
            "--only leaves nothing to measure: its checks are for none of these routes or journeys"
        )
    raise InputError("every check that these routes or journeys have is off, which leaves nothing to measure")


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


def _driver_for(platform: Platform, asked: str | None) -> str:
    name = (asked or _DEFAULT_DRIVERS[platform]).lower()
    if platform is Platform.ANDROID and name in ("playwright", "selenium"):
        raise InputError(f"{name} drives browsers; Android screens need --driver appium")
    if platform is Platform.WEB and name == "appium":
        raise InputError("appium audits Android screens: give --dump, or a manifest with an android block")
    return name
