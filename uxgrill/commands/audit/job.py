"""The visits that an audit is to make, and who makes them."""

import functools
from collections.abc import Callable
from contextlib import AbstractContextManager

from attrs import evolve, frozen

from uxgrill.collect.plan import Plan, make_plan
from uxgrill.collect.pool import Observer
from uxgrill.errors import InputError
from uxgrill.inputs.project import Project
from uxgrill.inputs.viewports import choose_viewports
from uxgrill.runs.record import Save, in_a_browser
from uxgrill.support.drivers import driver_launcher
from uxgrill.support.urls import origin_of
from uxgrill_core.schema import Settings


@frozen
class AuditJob:
    project: Project
    settings: Settings
    plan: Plan
    observer: Callable[[Save], AbstractContextManager[Observer]]
    origins: tuple[str, ...] = ()


def on_the_web(
    project: Project, settings: Settings, viewports: list[str], remote: str | None, rate: float | None
) -> AuditJob:
    manifest = project.manifest
    try:
        chosen = choose_viewports(viewports, manifest.viewports)
    except ValueError as error:
        raise InputError(str(error)) from None
    settings = evolve(
        settings, base_url=manifest.base_url, viewports=chosen, pencil_file=manifest.pencil_file
    )
    launch = driver_launcher(settings.driver, settings.browser, remote, manifest.insecure)
    addresses = [manifest.base_url] if manifest.base_url else [route.location for route in manifest.routes]
    return AuditJob(
        project,
        settings,
        make_plan(manifest, settings),
        functools.partial(in_a_browser, launch, project, settings, rate),
        tuple(sorted(set(map(origin_of, addresses)))),
    )
