"""Works out, from a stored run, what its audit was pointed at."""

import contextlib
from pathlib import Path

from uxgrill.collect.plan import Task, make_plan
from uxgrill.errors import InputError
from uxgrill.inputs.arguments import StrPath
from uxgrill.inputs.listed_routes import project_of_folder
from uxgrill.inputs.manifest import read_manifest
from uxgrill.inputs.manifest_file import find_manifest
from uxgrill.inputs.path_globs import EVERY_PATH
from uxgrill.inputs.project import Project, project_of_urls
from uxgrill.support import urls
from uxgrill.support.paths import repository_root
from uxgrill_core.schema import Platform, RunHeader, RunRecord, Visit, VisitKind
from uxgrill_core.schema.manifest import Manifest, Route


def project_of(folder: Path, header: RunHeader, manifest: StrPath | None, base_url: str | None) -> Project:
    settings = header.settings
    if settings.platform is not Platform.WEB:
        raise InputError(f"{folder}: is a run of Android screens, and fix mends the CSS of web pages")
    if settings.browser != "chromium":
        raise InputError(f"{folder}: was measured in {settings.browser}, and fix needs a run in Chromium")
    if not settings.viewports:
        raise InputError(f"{folder}: holds snapshots of a test's own pages, which cannot be opened again")
    if manifest is None and header.manifest_path:
        recorded = repository_root(Path.cwd()) / header.manifest_path
        if not (manifest := recorded if recorded.is_file() else find_manifest()):
            raise InputError(f"{folder}: its manifest {header.manifest_path} is not here; give --manifest")
    if manifest is not None:
        return _of_manifest(Path(manifest), header, base_url)
    if header.site and not base_url:
        return project_of_folder(header.site.path, header.site.base_path, EVERY_PATH, header.build)
    if not (base_url or len(header.origins) == 1):
        raise InputError(f"{folder}: does not say at which one origin its pages are; give --base-url")
    origin = urls.origin_of(base_url or header.origins[0])
    routes = (one.visit.name for one in header.planned if one.visit.kind is VisitKind.ROUTE)
    return project_of_urls(
        [origin + name for name in dict.fromkeys(routes) if name.startswith("/")], header.build
    )


def _of_manifest(path: Path, header: RunHeader, base_url: str | None) -> Project:
    """An audit that was given another address than its manifest's is followed there."""
    audited = header.settings.base_url
    with contextlib.suppress(InputError):  # it may rely on that address
        project = read_manifest(path, base_url=base_url, build=header.build)
        folder = project.manifest.folder
        if base_url or project.manifest.base_url == audited or (folder and folder.is_served):
            return project
    return read_manifest(path, base_url=base_url or audited, build=header.build)


def tasks_of(
    record: RunRecord, manifest: Manifest, *, repeat_steps: bool
) -> tuple[list[Task], dict[Visit, str]]:
    """The run's visits of routes that can be made again and again, and why the others cannot."""
    known = {task.planned.visit: task for task in make_plan(manifest, record.header.settings).tasks}
    measured = {entry.visit for entry in record.coverage if entry.conditions}
    tasks, left_out = [], {}
    for visit in (one.visit for one in record.header.planned if one.visit.kind is VisitKind.ROUTE):
        task = known.get(visit)
        if visit not in measured:  # the audit may have held it back as unsafe
            left_out[visit] = "the audit did not measure it"
        elif task is None or not isinstance(task.subject, Route):
            left_out[visit] = "no manifest here has this route"
        elif task.subject.acts and not repeat_steps:
            left_out[visit] = "its steps may change data; give --repeat-steps if they can be taken many times"
        else:
            tasks.append(task)
    return tasks, left_out
