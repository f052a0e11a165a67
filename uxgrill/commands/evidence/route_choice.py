"""Turns the options of `uxgrill evidence` into a project, the routes to visit, and a file for each."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from attrs import evolve

from uxgrill.errors import InputError
from uxgrill.inputs.arguments import StrPath
from uxgrill.inputs.manifest import read_manifest
from uxgrill.inputs.manifest_file import find_manifest
from uxgrill.inputs.project import Project, project_of_urls
from uxgrill.support import urls
from uxgrill.support.credentials import tokens_in_address
from uxgrill_core.schema.manifest import Route

_NAME_LENGTH = 80


def read_project(url: str | None, manifest: StrPath | None, base_url: str | None) -> Project:
    """The project of a lone URL, or else of the manifest that is given or found in this folder."""
    if url is not None and manifest is None and base_url is None:
        return project_of_urls([url], None)
    if (path := find_manifest() if manifest is None else Path(manifest)) is None:
        raise InputError("nothing to collect: give a URL or --manifest, or put a uxgrill.yaml in this folder")
    project = read_manifest(path, base_url=base_url, build=None)
    if project.manifest.android:
        raise InputError(f"{path}: is for an Android app; evidence is collected from web pages")
    return evolve(project, redact=project.redact.with_secrets(tokens_in_address(url or "")))


def choose_routes(
    project: Project, url: str | None, names: Sequence[str], persona: str | None
) -> list[Route]:
    """The route at `url`, or else the named routes, or else all. `persona` replaces each one's own."""
    if url is not None and names:
        raise InputError("give either a URL or --route, not both")
    if persona is not None:
        _check_known("--persona", persona, [known.name for known in project.manifest.personas])
    by_name = {route.name: route for route in project.manifest.routes}
    for name in names:
        _check_known("--route", name, [*by_name])
    named = [by_name[name] for name in dict.fromkeys(names or by_name)]
    routes = named if url is None else [_route_at(project, url)]
    if not routes:
        raise InputError("the manifest has no routes; give a URL")
    return [evolve(route, persona=persona or route.persona) for route in routes]


def _check_known(option: str, name: str, known: Sequence[str]) -> None:
    if name not in known:
        raise InputError(f"{option} {name} is not in the manifest, which has {', '.join(known) or 'none'}")


def _route_at(project: Project, url: str) -> Route:
    """The manifest's route at this address, with its persona and its `ready`, or else a new route."""
    base_url, routes = project.manifest.base_url, project.manifest.routes
    if base_url is None:
        return routes[0]
    try:
        address = urls.resolve(base_url, url)
    except ValueError as error:
        raise InputError(f"the URL {error}") from None
    known = (route for route in routes if urls.resolve(base_url, route.location) == address)
    return next(known, Route(urls.route_name(address), address))


def bundle_paths(folder: Path, routes: Sequence[Route]) -> dict[Path, Route]:
    """Names a file after each route. The names are distinct even where the file system ignores case."""
    uses: Counter[str] = Counter()
    paths = {}
    for route in routes:
        stem = re.sub(r"[\W_]+", "-", route.name.lower()).strip("-")[:_NAME_LENGTH] or "home"
        uses[stem] += 1
        paths[folder / (f"{stem}.json" if uses[stem] == 1 else f"{stem}_{uses[stem]}.json")] = route
    return paths
