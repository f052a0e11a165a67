"""Which pages a call of `evidence` means, and the file of each."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from attrs import evolve

from uxgrill.errors import InputError
from uxgrill.inputs.manifest import read_manifest
from uxgrill.inputs.manifest_file import find_manifest
from uxgrill.inputs.project import Project, project_of_urls
from uxgrill.support import urls
from uxgrill.support.credentials import tokens_in_address
from uxgrill_core.schema.manifest import Route

_NAME_LENGTH = 80


def read_project(url: str | None, manifest: Path | None, base_url: str | None) -> Project:
    if url is not None and manifest is None and base_url is None:
        return project_of_urls([url], None)
    if (path := manifest or find_manifest()) is None:
        raise InputError("nothing to collect: give a URL or --manifest, or put a uxgrill.yaml in this folder")
    project = read_manifest(path, base_url=base_url, build=None)
    if project.manifest.android:
        raise InputError(f"{path}: is for an Android app; evidence is collected from web pages")
    return evolve(project, redact=project.redact.with_secrets(tokens_in_address(url or "")))


def choose_routes(
    project: Project, url: str | None, names: Sequence[str], persona: str | None
) -> list[Route]:
    manifest = project.manifest
    by_name = {route.name: route for route in manifest.routes}
    personas = [known.name for known in manifest.personas]
    if url is not None and names:
        raise InputError("give either a URL or --route, not both")
    if persona is not None and persona not in personas:
        raise InputError(
            f"--persona {persona} is not in the manifest, which has {', '.join(personas) or 'none'}"
        )
    if unknown := [name for name in names if name not in by_name]:
        raise InputError(
            f"--route {unknown[0]} is not in the manifest, which has {', '.join(by_name) or 'none'}"
        )
    routes = (
        [by_name[name] for name in dict.fromkeys(names or by_name)]
        if url is None
        else [_route_at(project, url)]
    )
    if not routes:
        raise InputError("the manifest has no routes; give a URL")
    return [evolve(route, persona=persona or route.persona) for route in routes]


def _route_at(project: Project, url: str) -> Route:
    """A route that the manifest has at this address brings its persona and its `ready` along."""
    base_url, routes = project.manifest.base_url, project.manifest.routes
    if base_url is None:
        return routes[0]
    try:
        address = urls.resolve(base_url, url)
    except ValueError as error:
        raise InputError(f"the URL {error}") from None
    known = (route for route in routes if urls.resolve(base_url, route.location) == address)
    return next(known, Route(urls.route_name(address), address))


def files_in(folder: Path, routes: Sequence[Route]) -> list[Path]:
    """Named after the routes, and distinct even where file names ignore case."""
    uses: Counter[str] = Counter()
    paths = []
    for route in routes:
        stem = re.sub(r"[\W_]+", "-", route.name.lower()).strip("-")[:_NAME_LENGTH] or "home"
        uses[stem] += 1
        paths.append(folder / (f"{stem}.json" if uses[stem] == 1 else f"{stem}_{uses[stem]}.json"))
    return paths
