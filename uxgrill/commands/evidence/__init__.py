"""The call behind `uxgrill evidence`: chooses the routes, starts a browser, and writes their bundles."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from attrs import evolve

from uxgrill.collect.page.load import Destination
from uxgrill.collect.web.collector import Collector
from uxgrill.collect.web.route_loader import RouteLoader
from uxgrill.commands.evidence.builder import BundleBuilder
from uxgrill.commands.evidence.page import EvidencePage
from uxgrill.commands.evidence.sources import checked_root
from uxgrill.commands.evidence.visit import visit_page
from uxgrill.errors import AuditInterrupted, CannotMeasureError, InputError, named
from uxgrill.inputs.arguments import StrPath, as_input_error, as_list
from uxgrill.inputs.manifest import read_manifest
from uxgrill.inputs.manifest_file import find_manifest
from uxgrill.inputs.project import Project, project_of_urls
from uxgrill.runs.serving import running_app
from uxgrill.store.bundles import EarlierBundleKeptError, check_writable
from uxgrill.support import urls
from uxgrill.support.credentials import tokens_in_address
from uxgrill.support.drivers import driver_launcher
from uxgrill.support.gitignore import make_ignored_folder
from uxgrill_core.driver import Driver, DriverError
from uxgrill_core.evidence import Bundle
from uxgrill_core.evidence.budgets import DEEP, DESKTOP, STANDARD, CollectionMode
from uxgrill_core.schema import Device, Settings, Viewport
from uxgrill_core.schema.manifest import Route

_FILE_NAME_LENGTH = 80


def collect_evidence(
    url: str | None = None,
    *,
    out: StrPath,
    deep: bool = False,
    root: StrPath | None = None,
    manifest: StrPath | None = None,
    routes: str | Sequence[str] = (),
    persona: str | None = None,
    base_url: str | None = None,
    driver: str = "playwright",
    browser: str = "chromium",
    remote: str | None = None,
    insecure: bool = False,
    reuse_server: bool = False,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
    on_warning: Callable[[str], None] = lambda warning: None,
) -> dict[Path, Bundle]:
    """Collects and writes evidence bundles, with the options of `uxgrill evidence`. Returns them by file.

    With a URL, `out` is the file. Without one it is a folder, which gets a bundle for each route of the
    manifest. A page that does not load gives a bundle with `navigation_error`. Raises `InputError` before
    any browser starts, and `CannotMeasureError` when there is no browser, or a failed visit would
    replace a good bundle.
    """
    project = _read_project(url, manifest, base_url)
    launch = driver_launcher(driver, browser, remote, insecure or project.manifest.insecure)
    mode, source_root = DEEP if deep else STANDARD, checked_root(root)
    if url is None and Path(out).is_file():
        raise InputError(f"{out}: is a file; for the routes of a manifest {named('out')} needs a folder")
    with running_app(project, reuse=reuse_server, launch=launch) as app:
        for warning in app.project.warnings:
            on_warning(warning)
        chosen = _choose_routes(app.project, url, as_list(routes), persona)
        by_path = _bundle_paths(Path(out), chosen) if url is None else {Path(out): chosen[0]}
        if url is None:
            try:
                make_ignored_folder(Path(out))
            except CannotMeasureError as error:
                raise InputError(str(error)) from None
        for path in by_path:
            check_writable(path)
        return visit_routes(launch(), app.project, by_path, mode, source_root, on_progress)


def visit_routes(
    launch: AbstractContextManager[Driver],
    project: Project,
    routes: dict[Path, Route],
    mode: CollectionMode,
    root: Path | None,
    on_progress: Callable[[int, int], None],
) -> dict[Path, Bundle]:
    """Writes each route's bundle to its path. Each gets a clean session, and each persona signs in once."""
    bundles: dict[Path, Bundle] = {}
    not_replaced: list[str] = []
    try:
        with launch as driver:
            collector = Collector(driver, project, Settings(screenshots=False), lambda path, data: None)
            for done, (path, route) in enumerate(routes.items()):
                on_progress(done, len(routes))
                builder = BundleBuilder(Destination.of(route, project).url, mode, path, root, project.redact)
                _visit_route(collector, route, builder)
                try:
                    bundles[path] = builder.finish(driver.description.partition(" (")[0])
                except EarlierBundleKeptError as error:  # the other routes are still visited
                    not_replaced.append(str(error))
    except DriverError as error:
        raise CannotMeasureError(project.redact(str(error))) from None
    except KeyboardInterrupt:
        raise AuditInterrupted(next(iter(bundles)).parent if bundles else None) from None
    if not_replaced:
        raise CannotMeasureError("\n".join(not_replaced))
    return bundles


def _visit_route(collector: Collector, route: Route, builder: BundleBuilder) -> None:
    """Collects a route's evidence as its persona. A session that fails is noted as a `navigation_error`."""
    try:
        route = collector.locate(route)
        with collector.context_for(route.persona, Viewport("desktop", Device(DESKTOP))) as context:
            destination = Destination.of(route, context.project)
            builder.redact = context.redact
            visit_page(EvidencePage(context, builder), RouteLoader(context, destination, route))
    except DriverError as error:
        builder.put("navigationError", str(error))


def _read_project(url: str | None, manifest: StrPath | None, base_url: str | None) -> Project:
    """Loads the project from the given manifest or the one in this folder. A URL alone needs none."""
    if url is not None and manifest is None and base_url is None:
        return project_of_urls([url], None)
    if (path := find_manifest() if manifest is None else Path(manifest)) is None:
        raise InputError(f"nothing to collect: give a URL or {named('manifest')}, or add a uxgrill.yaml")
    project = read_manifest(path, base_url=base_url, build=None)
    if project.manifest.android:
        raise InputError(f"{path}: is for an Android app; evidence is collected from web pages")
    return evolve(project, redact=project.redact.with_secrets(tokens_in_address(url or "")))


def _choose_routes(
    project: Project, url: str | None, names: Sequence[str], persona: str | None
) -> list[Route]:
    """Picks the routes to visit: the one at `url`, the named ones, or all. `persona` overrides their own."""
    if url is not None and names:
        raise InputError(f"give either a URL or {named('routes')}, not both")
    if persona is not None:
        _check_known(named("persona"), persona, [known.name for known in project.manifest.personas])
    by_name = {route.name: route for route in project.manifest.routes}
    for name in names:
        _check_known(named("routes"), name, [*by_name])
    chosen = [by_name[name] for name in dict.fromkeys(names or by_name)]
    routes = chosen if url is None else [_route_at(project, url)]
    if not routes:
        raise InputError("the manifest has no routes; give a URL")
    return [evolve(route, persona=persona or route.persona) for route in routes]


def _check_known(option: str, name: str, known: Sequence[str]) -> None:
    if name not in known:
        raise InputError(f"{option} {name} is not in the manifest, which has {', '.join(known) or 'none'}")


def _route_at(project: Project, url: str) -> Route:
    """Finds the manifest's route for a URL, so that its login and `ready` apply, or else makes a new one."""
    base_url, routes = project.manifest.base_url, project.manifest.routes
    if base_url is None:
        return routes[0]
    with as_input_error("the URL"):
        address = urls.resolve(base_url, url)
    known = (route for route in routes if urls.resolve(base_url, route.location) == address)
    return next(known, Route(urls.route_name(address), address))


def _bundle_paths(folder: Path, routes: Sequence[Route]) -> dict[Path, Route]:
    """Maps a JSON file in `folder` to each route. The names differ even where case is ignored."""
    uses: Counter[str] = Counter()
    paths = {}
    for route in routes:
        stem = re.sub(r"[\W_]+", "-", route.name.lower()).strip("-")[:_FILE_NAME_LENGTH] or "home"
        uses[stem] += 1
        paths[folder / (f"{stem}.json" if uses[stem] == 1 else f"{stem}_{uses[stem]}.json")] = route
    return paths
