"""Turns a route that stands for the pages of a folder, a sitemap or a Storybook into those routes."""

from collections.abc import Mapping
from pathlib import Path

from attrs import evolve

from uxgrill.errors import InputError
from uxgrill.inputs.app_address import served_folder
from uxgrill.inputs.path_globs import chosen_among
from uxgrill.inputs.project import Project
from uxgrill.inputs.site_folder import built_for, only_forwards, pages_of, read_base_path
from uxgrill.inputs.storybook import is_storybook, stories_at
from uxgrill.support import urls
from uxgrill.support.credentials import tokens_in_address
from uxgrill.support.variables import fill_in
from uxgrill_core.driver import Identity
from uxgrill_core.schema import Build
from uxgrill_core.schema.fingerprint import sha256
from uxgrill_core.schema.manifest import Manifest, PathGlobs, Route, RouteList, Source
from uxgrill_core.triage.plain_text import counted

_NAMED_IN_A_WARNING = 5


def project_of_folder(folder: str, base_path: str | None, globs: PathGlobs, build: Build | None) -> Project:
    try:
        address = served_folder(folder, read_base_path(base_path or built_for(Path(folder))))
    except ValueError as error:
        raise InputError(f"--base-path {error}") from None
    listing = RouteList(
        Source.STORYBOOK if is_storybook(Path(folder)) else Source.FOLDER, Route("", "/"), globs
    )
    manifest = Manifest(address.base_url, build or Build.PROD, folder=address.folder, route_lists=(listing,))
    return Project(Path.cwd(), manifest, sha256(repr((Path(folder).resolve().name, address.base_url, globs))))


def project_of_storybook(address: str, globs: PathGlobs, build: Build | None) -> Project:
    try:
        url = urls.web_url(address)
    except ValueError as error:
        raise InputError(f"--storybook {error}") from None
    listing = RouteList(Source.STORYBOOK, Route("", url.pathname), globs)
    manifest = Manifest(url.origin, build or Build.PROD, route_lists=(listing,))
    return Project(Path.cwd(), manifest, sha256(repr((listing.source, url.pathname, globs))))


def with_listed_routes(project: Project, identities: Mapping[str, Identity]) -> Project:
    """Reads each list from the running app, as the persona that its route names.

    A route that the manifest spells out wins over a listed one of its name.
    """
    manifest, warnings = project.manifest, list(project.warnings)
    routes = {route.name: route for route in manifest.routes}
    for listing in manifest.route_lists:
        like = listing.like
        kind = "Storybook" if listing.source is Source.STORYBOOK else listing.source
        listed_by = f"the {kind} {like.name}".strip() if listing.globs == PathGlobs() else ""
        for found in _READERS[listing.source](project, listing, identities.get(like.persona or ""), warnings):
            name = f"{like.name}: {found.name}" if like.name else found.name
            route = evolve(
                found,
                name=name,
                persona=like.persona,
                title_pattern=like.title_pattern,
                ready=like.ready,
                steps=like.steps,
                listed_by=listed_by,
            )
            routes.setdefault(name, route)
    whole = evolve(manifest, routes=tuple(routes.values()), route_lists=())
    tokens = (token for route in whole.routes for token in tokens_in_address(route.location))
    return evolve(project, manifest=whole, warnings=tuple(warnings), redact=project.redact.knowing(tokens))


def _of_folder(
    project: Project, listing: RouteList, identity: Identity | None, warnings: list[str]
) -> list[Route]:
    site = project.manifest.folder
    assert site
    pages = pages_of(project.root / site.path, site.base_path)
    chosen = chosen_among(listing.globs, pages, site.path)
    forwarding = dict.fromkeys(route for route in chosen if only_forwards(pages[route]))
    if len(forwarding) == len(chosen):
        raise InputError(f"{site.path}: its pages only redirect, which leaves nothing to measure")
    if forwarding:
        named = ", ".join(list(forwarding)[:_NAMED_IN_A_WARNING])
        warnings.append(f"left out {counted(len(forwarding), 'page')} with only a redirect in it: {named}")
    return [Route(route, route) for route in chosen if route not in forwarding]


def _of_sitemap(
    project: Project, listing: RouteList, identity: Identity | None, warnings: list[str]
) -> list[Route]:
    from uxgrill.inputs.sitemap import project_of_sitemap  # it brings an XML parser along

    manifest = project.manifest
    address = urls.resolve(manifest.base_url, fill_in(listing.like.location, project.variables))
    found = project_of_sitemap(
        address, (), None, None, insecure=manifest.insecure, globs=listing.globs, identity=identity
    )
    warnings += found.warnings
    return list(found.manifest.routes)


def _of_storybook(
    project: Project, listing: RouteList, identity: Identity | None, warnings: list[str]
) -> list[Route]:
    manifest, location = project.manifest, fill_in(listing.like.location, project.variables)
    home = manifest.folder.base_path if manifest.folder and location == "/" else location
    stories = {
        story.name: story
        for story in stories_at(urls.resolve(manifest.base_url, home), identity, insecure=manifest.insecure)
    }
    return [stories[name] for name in chosen_among(listing.globs, stories, "the Storybook")]


_READERS = {Source.STORYBOOK: _of_storybook, Source.FOLDER: _of_folder, Source.SITEMAP: _of_sitemap}
