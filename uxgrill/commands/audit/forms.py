"""Prepares an audit of a CommCare app's forms, which needs no device."""

import contextlib
from pathlib import Path

from attrs import evolve

from uxgrill.collect.plan import make_plan
from uxgrill.collect.pool import FileObserver
from uxgrill.commands.audit.job import AuditJob
from uxgrill.commands.audit.options import AuditOptions
from uxgrill.inputs.ccz import read_app
from uxgrill.inputs.choices import parse_check_ids
from uxgrill.inputs.manifest import read_manifest
from uxgrill.inputs.project import Project
from uxgrill_core.measures.forms import ENGINE, pages_of
from uxgrill_core.schema import Build, Platform, Settings, Viewport, VisitObservation, to_json
from uxgrill_core.schema.choices import Choices
from uxgrill_core.schema.fingerprint import sha256
from uxgrill_core.schema.form import FORM_VIEWPORT
from uxgrill_core.schema.manifest import Manifest, Route


def forms_job(path: Path, options: AuditOptions) -> AuditJob:
    """Prepares an audit with one visit for each form of the app. Of a manifest it uses the ignores."""
    options.check_for_forms()
    settings = Settings(
        browser=ENGINE,
        viewports=(Viewport(FORM_VIEWPORT, None),),
        only=parse_check_ids(options.only, Platform.FORMS),
        screenshots=False,
        platform=Platform.FORMS,
        choices=Choices(off=parse_check_ids(options.off, Platform.FORMS)),
    )
    if options.manifest is None:
        project = Project(Path.cwd(), Manifest(None, options.build or Build.PROD), "")
    else:
        project = read_manifest(Path(options.manifest), build=options.build)
    app = read_app(path)
    pages = pages_of(app)
    manifest = evolve(project.manifest, routes=tuple(Route(xmlns, "") for xmlns in pages), journeys=())
    # Hashed by the app's name, so that its next version is compared with this one, whichever forms it gains.
    project = evolve(project, manifest=manifest, manifest_hash=sha256(f"{project.manifest_hash}\n{app.name}"))
    observer = FileObserver(lambda task: VisitObservation(task.planned.visit, pages[task.subject.name]))
    return AuditJob(
        project,
        settings,
        make_plan(manifest, settings),
        lambda _: contextlib.nullcontext(observer),
        input_digests={"forms": sha256(ascii([*map(to_json, pages.values())]))[:16]},
    )
