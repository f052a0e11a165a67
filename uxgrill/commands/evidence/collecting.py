"""`uxgrill evidence` from start to end."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from uxgrill.collect.page.load import Destination
from uxgrill.collect.web.collector import Collector
from uxgrill.collect.web.route_loader import RouteLoader
from uxgrill.commands.evidence import subjects
from uxgrill.commands.evidence.builder import BundleBuilder
from uxgrill.commands.evidence.page import EvidencePage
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

_VIEWPORT = Viewport("desktop", Device(DESKTOP))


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
    """What `uxgrill evidence` does; the arguments are its options. Gives each bundle under its file.

    With a URL, `out` is the file. Without one it is a folder, which gets a bundle for each route of the
    manifest. A page that does not load gives a bundle with `navigation_error`. Raises `InputError` before
    any browser starts, and `CannotMeasureError` when there is no browser, or a failed visit would
    replace a good bundle.
    """
    project = subjects.read_project(url, None if manifest is None else Path(manifest), base_url)
    launch = driver_launcher(driver.lower(), browser.lower(), remote, insecure or project.manifest.insecure)
    source_root = checked_root(root)
    if url is None and Path(out).is_file():
        raise InputError(f"{out}: is a file; for the routes of a manifest --out needs a folder")
    with running_app(project, reuse=reuse_server, launch=launch) as app:
        for warning in app.project.warnings:
            on_warning(warning)
        chosen = subjects.choose_routes(app.project, url, as_list(routes), persona)
        paths = subjects.files_in(Path(out), chosen) if url is None else [Path(out)]
        if url is None:
            try:
                make_ignored_folder(Path(out))
            except CannotMeasureError as error:
                raise InputError(str(error)) from None
        for path in paths:
            check_writable(path)
        mode = DEEP if deep else STANDARD
        return _gather(
            launch(), app.project, mode, source_root, dict(zip(paths, chosen, strict=True)), on_progress
        )


def _gather(
    launch: AbstractContextManager[Driver],
    project: Project,
    mode: CollectionMode,
    source_root: Path | None,
    routes: dict[Path, Route],
    on_progress: Callable[[int, int], None],
) -> dict[Path, Bundle]:
    bundles: dict[Path, Bundle] = {}
    kept: list[str] = []
    try:
        with launch as running:
            gatherer = EvidenceCollector(running, project, mode, source_root)
            for path, route in routes.items():
                on_progress(len(bundles) + len(kept), len(routes))
                try:
                    bundles[path] = gatherer.gather(route, path)
                except EarlierBundleKeptError as error:  # the other routes are still visited
                    kept.append(str(error))
    except DriverError as error:
        raise CannotMeasureError(project.redact(str(error))) from None
    except KeyboardInterrupt:
        raise AuditInterrupted(next(iter(bundles)).parent if bundles else None) from None
    if kept:
        raise CannotMeasureError("\n".join(kept))
    return bundles


class EvidenceCollector:
    """Gives each route a clean session, and signs each persona in once."""

    def __init__(
        self, driver: Driver, project: Project, mode: CollectionMode, root: Path | None = None
    ) -> None:
        self._driver = driver
        self._project = project
        self._mode = mode
        self._root = root
        self._collector = Collector(driver, project, Settings(screenshots=False), lambda path, data: None)

    def gather(self, route: Route, out: Path) -> Bundle:
        project, destination = self._project, Destination.of(route, self._project)
        builder = BundleBuilder(destination.url, self._mode, out, self._root, project.redact)
        try:
            with self._collector.context_for(route.persona, _VIEWPORT) as context:
                builder.redact = context.redact
                page = EvidencePage(context, builder.notes, out)
                visit(page, RouteLoader(context, destination, route), builder)
        except DriverError as error:
            builder.add(navigation_error=str(error))
        return builder.finish(self._driver.description.partition(" (")[0])
