"""The call behind `uxgrill evidence`: starts the app and a browser, and writes a bundle for each page."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from uxgrill.collect.page.load import Destination
from uxgrill.collect.web.collector import Collector
from uxgrill.collect.web.route_loader import RouteLoader
from uxgrill.commands.evidence.builder import BundleBuilder
from uxgrill.commands.evidence.page import EvidencePage
from uxgrill.commands.evidence.route_choice import bundle_paths, choose_routes, read_project
from uxgrill.commands.evidence.sources import checked_root
from uxgrill.commands.evidence.visit import visit
from uxgrill.errors import AuditInterrupted, CannotMeasureError, InputError
from uxgrill.inputs.arguments import StrPath, as_list
from uxgrill.inputs.project import Project
from uxgrill.runs.serving import running_app
from uxgrill.store.bundles import EarlierBundleKeptError, check_writable
from uxgrill.support.drivers import driver_launcher
from uxgrill.support.gitignore import make_ignored_folder
from uxgrill_core.driver import Driver, DriverError
from uxgrill_core.evidence import Bundle
from uxgrill_core.evidence.budgets import DEEP, DESKTOP, STANDARD, CollectionMode
from uxgrill_core.schema import Device, Settings, Viewport
from uxgrill_core.schema.manifest import Route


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
    project = read_project(url, manifest, base_url)
    launch = driver_launcher(driver.lower(), browser.lower(), remote, insecure or project.manifest.insecure)
    source_root = checked_root(root)
    if url is None and Path(out).is_file():
        raise InputError(f"{out}: is a file; for the routes of a manifest --out needs a folder")
    with running_app(project, reuse=reuse_server, launch=launch) as app:
        for warning in app.project.warnings:
            on_warning(warning)
        chosen = choose_routes(app.project, url, as_list(routes), persona)
        by_path = bundle_paths(Path(out), chosen) if url is None else {Path(out): chosen[0]}
        if url is None:
            try:
                make_ignored_folder(Path(out))
            except CannotMeasureError as error:
                raise InputError(str(error)) from None
        for path in by_path:
            check_writable(path)
        return visit_routes(
            launch(), app.project, by_path, DEEP if deep else STANDARD, source_root, on_progress
        )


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
                destination = Destination.of(route, project)
                builder = BundleBuilder(destination.url, mode, path, root, project.redact)
                _visit_route(collector, route, destination, builder)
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


def _visit_route(
    collector: Collector, route: Route, destination: Destination, builder: BundleBuilder
) -> None:
    try:
        with collector.context_for(route.persona, Viewport("desktop", Device(DESKTOP))) as context:
            builder.redact = context.redact
            visit(EvidencePage(context, builder), RouteLoader(context, destination, route))
    except DriverError as error:
        builder.add(navigation_error=str(error))
