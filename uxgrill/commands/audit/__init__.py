"""An audit from start to end: read the inputs, collect, judge, compare and store."""

import contextlib
from pathlib import Path

from attrs import evolve

from uxgrill.collect.plan import Plan
from uxgrill.commands.audit.job import AuditJob, web_job
from uxgrill.commands.audit.options import AuditOptions
from uxgrill.commands.audit.target import read_target
from uxgrill.errors import InputError, named
from uxgrill.inputs.arguments import checked_timeout
from uxgrill.inputs.choices import parse_check_ids, with_options
from uxgrill.inputs.project import Project
from uxgrill.runs.finish import AuditResult, finish_run
from uxgrill.runs.input_digests import project_digests
from uxgrill.runs.record import record_visits
from uxgrill.runs.start import new_header, read_policy, resume_run, with_expected_pages
from uxgrill.store.ledger import Ledger
from uxgrill.store.run_writer import RunWriter
from uxgrill.support.signatures import function_taking
from uxgrill_core.compare.gate import GatePolicy
from uxgrill_core.schema import Platform, Regions, Settings
from uxgrill_core.schema.choices import Choices

_DEFAULT_DRIVERS = {Platform.WEB: "playwright", Platform.ANDROID: "appium"}


@function_taking(AuditOptions)
def audit(options: AuditOptions) -> AuditResult:
    """Measures web pages, Android screens or a CommCare app's forms, stores the run and returns its result.

    The arguments are the options of `uxgrill audit`. `on_progress` is called with the number of visits that
    are done and their total. Raises `InputError` before any browser starts, and `CannotMeasureError` when
    there is no browser or no app.
    """
    policy = read_policy(options.baseline, options.fail_on, options.include_platform)
    with contextlib.ExitStack() as cleanup:
        job = _job_for(options, policy, cleanup)
        _check_has_work(job)
        ledger = Ledger(job.project.root)
        writer, plan, warnings = _open_run(job, ledger, options)
        with contextlib.closing(writer):
            ledger.note_start(writer.folder)
            observations = record_visits(job.observer, plan, writer, options.workers, options.on_progress)
            warnings += tuple(filter(None, [job.closing_warning()]))
            return finish_run(writer, observations, policy, ledger, warnings)


def _job_for(options: AuditOptions, policy: GatePolicy, cleanup: contextlib.ExitStack) -> AuditJob:
    """Prepares the job for forms, Android or the web. A web app runs until `cleanup` is closed."""
    if options.app is not None:
        from uxgrill.commands.audit.forms import forms_job  # a web audit need not wait for its imports

        return forms_job(Path(options.app), options)
    if options.dumps and options.manifest is None:
        return _android_job(options, None)
    project = read_target(options)
    if options.dumps or project.manifest.android is not None:
        return _android_job(options, project)
    regions = Regions(tuple(options.include), tuple(options.exclude))
    project = with_options(project, options.profile, options.axe_tags, options.off, regions, options.checks)
    settings = _settings(options, Platform.WEB, project.manifest.choices)
    return web_job(with_expected_pages(project, policy), settings, options, cleanup)


def _android_job(options: AuditOptions, project: Project | None) -> AuditJob:
    """Prepares the job for saved Android dumps, or else for the devices of the manifest."""
    from uxgrill.commands.audit import android  # a web audit need not wait for these imports

    options.check_for_android()
    settings = _settings(options, Platform.ANDROID, project.manifest.choices if project else Choices())
    if project and not options.dumps:
        return android.device_job(project, settings, options)
    return android.dumps_job(project, settings, options)


def _settings(options: AuditOptions, platform: Platform, choices: Choices) -> Settings:
    """Checks the options that web pages and Android screens share, and returns them as the run's settings."""
    return Settings(
        driver=_driver_name(platform, options.driver),
        browser=options.browser.lower(),
        only=parse_check_ids(options.only, platform, [entry.id for entry in choices.own]),
        timeout=checked_timeout(options.timeout),
        screenshots=options.screenshots,
        platform=platform,
        choices=choices,
    )


def _open_run(
    job: AuditJob, ledger: Ledger, options: AuditOptions
) -> tuple[RunWriter, Plan, tuple[str, ...]]:
    """Creates or resumes the run folder. Returns its writer, the visits still to make, and any warnings."""
    plan, warnings = job.plan, job.project.warnings
    digests = project_digests(job.project) | job.input_digests
    header = new_header(job.project, job.settings, plan.planned)
    header = evolve(header, origins=job.origins, input_digests=digests)
    if shard := options.shard:
        plan = plan.part(shard)
        header = evolve(header, shard=shard, planned=plan.planned, whole_plan=header.planned)
        if not plan.tasks:
            warnings += (f"shard {shard} has no visits: there are more shards than the work divides into",)
    folder = ledger.folder_for(header.run_id) if options.out is None else Path(options.out)
    if options.resume:
        writer, finished, resume_warnings = resume_run(folder, header, options.walk_again)
        return writer, plan.without(finished), (*warnings, *resume_warnings)
    if (carry_over := job.carry_over) is None:
        return RunWriter(folder, header), plan, warnings
    rest = plan.without({planned.visit for planned in carry_over.visits})
    return carry_over.start_run(folder, header), rest, (*warnings, *carry_over.warnings)


def _check_has_work(job: AuditJob) -> None:
    """Raises `InputError` if the chosen checks leave no visit to make."""
    if job.plan.tasks:
        return
    if job.settings.only:
        raise InputError(
            f"{named('only')} leaves nothing to measure: its checks are for none of these routes or journeys"
        )
    raise InputError("every check that these routes or journeys have is off, which leaves nothing to measure")


def _driver_name(platform: Platform, asked: str | None) -> str:
    """Returns the driver that was asked for, or the platform's default. Refuses one of another platform."""
    name = (asked or _DEFAULT_DRIVERS[platform]).lower()
    if platform is Platform.ANDROID and name in ("playwright", "selenium"):
        raise InputError(f"{name} drives browsers; Android screens need {named('driver')} appium")
    if platform is Platform.WEB and name == "appium":
        raise InputError(f"appium audits Android screens: give {named('dumps')}, or an Android manifest")
    return name
