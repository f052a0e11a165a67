"""Drafts a manifest for a built site."""

import os
from pathlib import Path

from uxgrill.commands.init.draft import ManifestDraft
from uxgrill.errors import InputError
from uxgrill.inputs.listed_routes import project_of_folder
from uxgrill.runs.serving import running_app
from uxgrill.support.paths import lies_within
from uxgrill_core.schema.manifest import PathGlobs


def draft_for_folder(folder: str, root: Path, base_path: str | None, globs: PathGlobs) -> ManifestDraft:
    """It names no page, so that each audit measures the pages that the build has then."""
    if not lies_within(root, Path(folder)):
        raise InputError(f"{folder}: lies outside {root}, and a manifest reaches only into its own folder")
    project = project_of_folder(folder, base_path, globs, None)
    (listing,), site = project.manifest.route_lists, project.manifest.folder
    assert site
    with running_app(project) as app:
        found = [route.name for route in app.project.manifest.routes]
    entry = {
        "from": str(listing.source),
        "include-paths": list(globs.include) or None,
        "exclude-paths": list(globs.exclude) or None,
        "#": "all that it has at the time of the audit",
    }
    place = {
        "folder": Path(os.path.relpath(Path(folder).resolve(), root.resolve())).as_posix(),
        "base-path": None if site.base_path == "/" and not base_path else site.base_path,
    }
    return ManifestDraft("", [entry], app=place, listed=found, advice=list(app.project.warnings))
