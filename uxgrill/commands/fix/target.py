"""Works out, from a stored run, which project its audit measured."""

import contextlib
from pathlib import Path

from uxgrill.errors import InputError, named
from uxgrill.inputs.arguments import StrPath
from uxgrill.inputs.listed_routes import project_of_folder
from uxgrill.inputs.manifest import read_manifest
from uxgrill.inputs.manifest_file import find_manifest
from uxgrill.inputs.path_globs import EVERY_PATH
from uxgrill.inputs.project import Project, project_of_urls
from uxgrill.support import urls
from uxgrill.support.paths import repository_root
from uxgrill_core.schema import Platform, RunHeader, VisitKind


def project_of(folder: Path, header: RunHeader, manifest: StrPath | None, base_url: str | None) -> Project:
    """A run's project: its manifest, built site or URLs. Raises `InputError` if fix cannot use the run."""
    settings = header.settings
    if settings.platform is not Platform.WEB:
        raise InputError(f"{folder}: is a run of Android screens, and fix changes the CSS of web pages")
    if settings.browser != "chromium":
        raise InputError(f"{folder}: was measured in {settings.browser}, and fix needs a run in Chromium")
    if not settings.viewports:
        raise InputError(f"{folder}: holds snapshots of a test's own pages, which cannot be opened again")
    if manifest is None and header.manifest_path:
        recorded = repository_root(Path.cwd()) / header.manifest_path
        if not (manifest := recorded if recorded.is_file() else find_manifest()):
            raise InputError(f"{folder}: {header.manifest_path} is not here; give {named('manifest')}")
    if manifest is not None:
        return _of_manifest(Path(manifest), header, base_url)
    if header.site and not base_url:
        return project_of_folder(header.site.path, header.site.base_path, EVERY_PATH, header.build)
    if not (base_url or len(header.origins) == 1):
        raise InputError(f"{folder}: does not say at which origin its pages are; give {named('base_url')}")
    origin = urls.origin_of(base_url or header.origins[0])
    routes = (one.visit.name for one in header.planned if one.visit.kind is VisitKind.ROUTE)
    addresses = [origin + name for name in dict.fromkeys(routes) if name.startswith("/")]
    return project_of_urls(addresses, header.build)


def _of_manifest(path: Path, header: RunHeader, base_url: str | None) -> Project:
    """Reads the manifest, with the audit's own base URL if the audit was given another than the file's."""
    audited = header.settings.base_url
    with contextlib.suppress(InputError):  # the manifest may be invalid without that URL
        project = read_manifest(path, base_url=base_url, build=header.build)
        folder = project.manifest.folder
        if base_url or project.manifest.base_url == audited or (folder and folder.is_served):
            return project
    return read_manifest(path, base_url=base_url or audited, build=header.build)
