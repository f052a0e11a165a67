"""The job of one audit, and how the job for web pages is prepared."""

import functools
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path

from attrs import Factory, evolve, frozen

from uxgrill.collect.plan import Plan, make_plan
from uxgrill.collect.pool import Observer
from uxgrill.commands.audit.options import AuditOptions
from uxgrill.errors import InputError
from uxgrill.inputs.project import Project
from uxgrill.inputs.viewports import choose_viewports
from uxgrill.runs.record import Save, browser_observer
from uxgrill.runs.serving import running_app
from uxgrill.store.run_writer import check_new_or_empty
from uxgrill.support.drivers import driver_launcher
from uxgrill.support.urls import origin_of
from uxgrill_core.schema import Settings


@frozen
class AuditJob:
    """Everything that one audit run needs: its project, settings, plan and observer.

    `last_warning` is called after the visits, and reports an app that has exited or a device that was left
    changed. `input_digests` are those of the files that are measured in place of an app.
    """

    project: Project
    settings: Settings
    plan: Plan
    observer: Callable[[Save], AbstractContextManager[Observer]]
    origins: tuple[str, ...] = ()
    last_warning: Callable[[], str | None] = lambda: None
    input_digests: dict[str, str] = Factory(dict)


def web_job(project: Project, settings: Settings, options: AuditOptions, cleanup: ExitStack) -> AuditJob:
    """Prepares an audit of web pages, and starts the app, which runs until `cleanup` is closed.

    An app can take minutes to start, so the options are checked first.
    """
    try:
        chosen = choose_viewports(options.viewports, project.manifest.viewports)
    except ValueError as error:
        raise InputError(str(error)) from None
    launch = driver_launcher(settings.driver, settings.browser, options.remote, project.manifest.insecure)
    if options.out is not None and not options.resume:
        check_new_or_empty(Path(options.out))
    settings = evolve(settings, viewports=chosen)
    app = cleanup.enter_context(
        running_app(project, reuse=options.reuse_server, launch=launch, settings=settings)
    )
    manifest = app.project.manifest
    settings = evolve(settings, base_url=manifest.base_url, pencil_file=manifest.pencil_file)
    addresses = [manifest.base_url] if manifest.base_url else [route.location for route in manifest.routes]
    return AuditJob(
        app.project,
        settings,
        make_plan(manifest, settings),
        functools.partial(browser_observer, launch, app.project, settings, options.rate),
        tuple(sorted(set(map(origin_of, addresses)))),
        app.exit_warning,
    )
