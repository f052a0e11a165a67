"""The job of one audit, and how the job for web pages is prepared."""

import functools
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path

from attrs import Factory, evolve, frozen

from uxgrill.collect.plan import Plan, make_plan
from uxgrill.collect.pool import Observer
from uxgrill.collect.web.supervisor import Pace
from uxgrill.commands.audit.options import AuditOptions
from uxgrill.inputs.arguments import as_input_error
from uxgrill.inputs.project import Project
from uxgrill.inputs.viewports import choose_viewports
from uxgrill.runs.record import Save, browser_observer
from uxgrill.runs.serving import running_app
from uxgrill.runs.since import CarryOver
from uxgrill.store.run_writer import check_new_or_empty
from uxgrill.support.drivers import driver_launcher, installed_browser
from uxgrill.support.urls import origin_of
from uxgrill_core.schema import Settings


@frozen
class AuditJob:
    """Everything that one audit run needs: its project, settings, plan and observer.

    `closing_warning` is called after the visits, and reports an app that has exited or a device that was
    left changed. `input_digests` are those of the files that are measured in place of an app.
    """

    project: Project
    settings: Settings
    plan: Plan
    observer: Callable[[Save], AbstractContextManager[Observer]]
    origins: tuple[str, ...] = ()
    closing_warning: Callable[[], str | None] = lambda: None
    input_digests: dict[str, str] = Factory(dict)
    carry_over: CarryOver | None = None


def web_job(project: Project, settings: Settings, options: AuditOptions, cleanup: ExitStack) -> AuditJob:
    """Prepares an audit of web pages, and starts the app, which runs until `cleanup` is closed.

    An app can take minutes to start, so the options are checked first.
    """
    with as_input_error():
        chosen = choose_viewports(options.viewports, project.manifest.viewports)
    launch = driver_launcher(settings.driver, settings.browser, options.remote, project.manifest.insecure)
    if options.out is not None and not options.resume:
        check_new_or_empty(Path(options.out))
    settings = evolve(settings, viewports=chosen)
    running = running_app(project, reuse=options.reuse_server, launch=launch, settings=settings)
    app = cleanup.enter_context(running)
    manifest = app.project.manifest
    settings = evolve(settings, base_url=manifest.base_url, pencil_file=manifest.pencil_file)
    plan, carry_over = make_plan(manifest, settings), CarryOver(app.project, settings, launch)
    if options.since is not None and not options.resume:
        browser = None if options.remote else installed_browser(settings.driver, settings.browser)
        tasks = (plan.part(options.shard) if options.shard else plan).tasks
        carry_over.choose(Path(options.since), tasks, browser, options.workers, Pace(options.rate))
    observer = functools.partial(browser_observer, launch, carry_over.project, settings, options.rate)
    addresses = [manifest.base_url] if manifest.base_url else [route.location for route in manifest.routes]
    origins = tuple(sorted(set(map(origin_of, addresses))))
    return AuditJob(app.project, settings, plan, observer, origins, app.exit_warning, carry_over=carry_over)
