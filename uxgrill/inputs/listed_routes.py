"""Expands a route that stands for all pages of a folder, a sitemap or a Storybook into one route for each."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from urllib.parse import quote

from attrs import evolve

from uxgrill.errors import CannotMeasureError, InputError, named
from uxgrill.inputs.app_address import folder_manifest
from uxgrill.inputs.arguments import as_input_error
from uxgrill.inputs.path_globs import filter_routes
from uxgrill.inputs.project import Project
from uxgrill.inputs.site_folder import guess_base_path, is_redirect_page, pages_by_route, parse_base_path
from uxgrill.support import urls
from uxgrill.support.credentials import tokens_in_address
from uxgrill.support.variables import fill_variables
from uxgrill_core.driver import Identity
from uxgrill_core.schema import Build
from uxgrill_core.schema.fingerprint import sha256
from uxgrill_core.schema.manifest import Manifest, PathGlobs, Route, RouteList, RouteListSource
from uxgrill_core.triage.plain_text import counted

_MAX_NAMED_IN_WARNING = 5
_MAX_INDEX_BYTES = 50 * 2**20
_MAX_STORIES = 50_000

# The location of each listed page by its route's name, and warnings.
_Listed = tuple[dict[str, str], Sequence[str]]


def project_of_folder(folder: str, base_path: str | None, globs: PathGlobs, build: Build | None) -> Project:
    """Makes a project, with no manifest file, for the pages or stories in a built site's folder."""
    path = Path(folder)
    with as_input_error(named("base_path")):
        site = folder_manifest(folder, parse_base_path(base_path or guess_base_path(path)))
    is_storybook = (path / "iframe.html").is_file() and (path / "index.json").is_file()
    source = RouteListSource.STORYBOOK if is_storybook else RouteListSource.FOLDER
    listing = RouteList(source, Route("", "/"), globs)
    manifest = evolve(site, build=build or Build.PROD, route_lists=(listing,))
    return Project(Path.cwd(), manifest, sha256(repr((path.resolve().name, site.base_url, globs))))


def project_of_storybook(address: str, globs: PathGlobs, build: Build | None) -> Project:
    """Makes a project, with no manifest file, for the stories of a running Storybook."""
    with as_input_error(named("storybook")):
        url = urls.web_url(address)
    listing = RouteList(RouteListSource.STORYBOOK, Route("", url.pathname), globs)
    manifest = Manifest(url.origin, build or Build.PROD, route_lists=(listing,))
    return Project(Path.cwd(), manifest, sha256(repr((listing.source, url.pathname, globs)))).with_visitor()


def with_listed_routes(project: Project, identities: Mapping[str, Identity]) -> Project:
    """Replaces the project's route lists with their routes, read from the running app as their personas.

    A route that the manifest spells out wins over a listed one of the same name.
    """
    manifest, warnings = project.manifest, list(project.warnings)
    routes = {route.name: route for route in manifest.routes}
    for listing in manifest.route_lists:
        is_story = listing.source is RouteListSource.STORYBOOK
        is_listed = listing.source is RouteListSource.SITEMAP
        template = evolve(listing.template, is_story=is_story, is_listed=is_listed)
        kind = "Storybook" if is_story else listing.source
        listed_by = f"the {kind} {template.name}".strip() if listing.globs == PathGlobs() else ""
        identity = identities.get(template.persona or "", project.visitor)
        pages, notices = _READERS[listing.source](project, listing, identity)
        warnings += notices
        for page, location in pages.items():
            name = f"{template.name}: {page}" if template.name else page
            routes.setdefault(name, evolve(template, name=name, location=location, listed_by=listed_by))
    expanded = evolve(manifest, routes=tuple(routes.values()), route_lists=())
    tokens = (token for route in expanded.routes for token in tokens_in_address(route.location))
    redact = project.redact.with_secrets(tokens)
    return evolve(project, manifest=expanded, warnings=tuple(warnings), redact=redact)


def _folder_routes(project: Project, listing: RouteList, identity: Identity | None) -> _Listed:
    """The routes of the folder's chosen pages. Pages that only redirect are left out, with a warning."""
    site = project.manifest.folder
    assert site
    pages = pages_by_route(project.root / site.path, site.base_path)
    chosen = filter_routes(listing.globs, pages, site.path)
    redirects = dict.fromkeys(route for route in chosen if is_redirect_page(pages[route]))
    if len(redirects) == len(chosen):
        raise InputError(f"{site.path}: its pages only redirect, which leaves nothing to measure")
    named = ", ".join(list(redirects)[:_MAX_NAMED_IN_WARNING])
    warning = f"left out {counted(len(redirects), 'page')} with only a redirect in it: {named}"
    return {route: route for route in chosen if route not in redirects}, [warning] if named else []


def _sitemap_routes(project: Project, listing: RouteList, identity: Identity | None) -> _Listed:
    from uxgrill.inputs.sitemap import project_of_sitemap  # imports an XML parser, which is slow

    manifest = project.manifest
    address = urls.resolve(manifest.base_url, fill_variables(listing.template.location, project.variables))
    found = project_of_sitemap(
        address, (), None, None, insecure=manifest.insecure, globs=listing.globs, identity=identity
    )
    return {route.name: route.location for route in found.manifest.routes}, found.warnings


def _storybook_routes(project: Project, listing: RouteList, identity: Identity | None) -> _Listed:
    """The chosen stories in a Storybook's index, as `/story/ID`. Its address may be that of a page in it."""
    from uxgrill.inputs.http_reader import HttpReader, UnreadableError  # imports an HTTP client

    manifest, location = project.manifest, fill_variables(listing.template.location, project.variables)
    if manifest.folder and location == "/":
        location = manifest.folder.base_path
    url = urls.web_url(urls.resolve(manifest.base_url, location))
    origin, path = url.origin, url.pathname
    home = path.rpartition("/")[0] + "/" if path.endswith((".html", ".json", "/")) else path + "/"
    reader = HttpReader(origin, identity, insecure=manifest.insecure)
    name = f"{origin}{home}index.json"
    try:
        _, reply = reader.get(f"{home}index.json", _MAX_INDEX_BYTES)
    except UnreadableError as error:
        raise CannotMeasureError(f"{name}: the index of the stories cannot be read: {error}") from None
    try:
        ids = [key for key, entry in json.loads(reply.body)["entries"].items() if entry["type"] == "story"]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise InputError(f"{name}: is not the index of a Storybook of version 7 or later") from None
    if not 0 < len(ids) <= _MAX_STORIES:
        raise InputError(f"{name}: lists {len(ids):,} stories, and an audit takes from 1 to {_MAX_STORIES:,}")
    # Storybook's own accessibility addon would run axe as well, and spend the time twice.
    query = "viewMode=story&globals=a11y.manual:!true"
    page = f"{origin}{home}iframe.html"
    stories = {f"/story/{key}": f"{page}?id={quote(key, errors='replace')}&{query}" for key in ids}
    return {route: stories[route] for route in filter_routes(listing.globs, stories, "the Storybook")}, ()


_READERS = {
    RouteListSource.STORYBOOK: _storybook_routes,
    RouteListSource.FOLDER: _folder_routes,
    RouteListSource.SITEMAP: _sitemap_routes,
}
