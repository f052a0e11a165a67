"""Audits saved hierarchies, with no device."""

import functools
import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from attrs import Factory, evolve, frozen

from uxgrill.android.hierarchy import read_hierarchy
from uxgrill.android.screen_reading import ScreenReading, to_page
from uxgrill.collect.android.visits import privacy_of, screenshots_off
from uxgrill.collect.plan import Task
from uxgrill.errors import InputError
from uxgrill.inputs.project import Project
from uxgrill.support.paths import is_within, path_within
from uxgrill.support.text import MAX_LARGE_FILE_BYTES, read_bytes
from uxgrill_core.android.crashes import error_dialogs
from uxgrill_core.android.screen import title_of
from uxgrill_core.schema import Build, Gap, Hierarchy, PageErrors, Settings, VisitObservation
from uxgrill_core.schema.fingerprint import make_locator, sha256
from uxgrill_core.schema.manifest import AndroidApp, Manifest, Route
from uxgrill_core.schema.native import Crashes, Views
from uxgrill_core.schema.outside_text import map_outside_text

MAX_DUMPS = 5000

_SUFFIXES = (".xml", ".json", ".uix")
_MAX_LISTED_ERRORS = 100


@frozen
class Dump:
    path: Path
    hierarchy: Hierarchy


def read_dumps(sources: Sequence[Path]) -> dict[str, Dump]:
    """Reads the dumps in these files and folders, by route name. One `InputError` lists all that fail."""
    paths: dict[str, Path] = {}
    for source in sources:
        for name, path in _named_files(source):
            if not (first := paths.setdefault(name, path)).samefile(path):
                raise InputError(f"{first} and {path} would both be named {name}; rename one of them")
            if len(paths) > MAX_DUMPS:
                raise InputError(f"{source}: takes the run past the limit of {MAX_DUMPS:,} dumps")
    dumps, errors = {}, []
    for name, path in paths.items():
        try:
            dumps[name] = Dump(path, read_hierarchy(path))
        except InputError as error:
            errors.append(str(error))
    if errors:
        heading = [f"{len(errors)} of {len(paths)} dumps cannot be read:"] if len(errors) > 1 else []
        raise InputError("\n".join([*heading, *errors[:_MAX_LISTED_ERRORS]]))
    return dumps


def _named_files(source: Path) -> Iterator[tuple[str, Path]]:
    """Yields a file, or each dump in a folder, with its route name.

    A name keeps its subfolders, because two journeys' frames are often named alike.
    """

    def name(path: Path) -> str:
        return make_locator(os.fsencode(path.with_suffix("").as_posix()).decode(errors="replace"))

    try:
        if not source.is_dir():
            source.stat()
            yield name(Path(source.name)), source
            return
        files = [path.relative_to(source) for path in source.rglob("*") if path.suffix.lower() in _SUFFIXES]
        visible = [path for path in files if not any(part.startswith(".") for part in path.parts)]
        if not visible:
            raise InputError(f"{source}: holds no dumps ({', '.join(_SUFFIXES)})")
        for path in sorted(visible):
            path_within(source, path).stat()
            yield name(path), source / path
    except OSError as error:
        raise InputError(f"{error.filename or source}: cannot be read: {error.strerror}") from None


def project_of_dumps(dumps: dict[str, Dump], declared: Project | None, build: Build | None) -> Project:
    """A project with a route for each dump, and the mask, secrets and title patterns of any manifest."""
    project = declared or Project(Path.cwd(), Manifest(None, build or Build.PROD, android=AndroidApp()), "")
    patterns = {route.name: route.title_pattern for route in project.manifest.routes}
    routes = tuple(Route(name, "", title_pattern=patterns.get(name)) for name in dumps)
    manifest = evolve(project.manifest, routes=routes, journeys=())
    manifest_hash = sha256("\n".join([project.manifest_hash, *sorted(dumps)]))
    return evolve(project, manifest=manifest, manifest_hash=manifest_hash)


class PictureFinder:
    """Reads the screenshot that has a dump's name, and lists each folder only once."""

    def __init__(self) -> None:
        self._pictures_in = functools.cache(_pictures_in)

    def beside(self, dump: Path) -> bytes | Gap:
        try:
            if (path := self._pictures_in(dump.parent).get(dump.stem)) is None:
                return Gap("no PNG with the dump's name lies beside it", unsupported=True)
            if not is_within(dump.resolve().parent, path):
                return Gap(f"{path.name} is a link that leads outside the dump's folder")
            return read_bytes(path, MAX_LARGE_FILE_BYTES)
        except InputError as error:
            return Gap(f"the screenshot {str(error).removeprefix(f'{path}: ')}")
        except OSError as error:
            return Gap(f"the screenshot cannot be read: {error.strerror}")


@frozen
class DumpCollector:
    """Measures each planned screen from its saved hierarchy, and the screenshot beside that."""

    _dumps: dict[str, Dump]
    _density: int
    _project: Project
    _settings: Settings
    _save: Callable[[str, bytes], None]
    _pictures: PictureFinder = Factory(PictureFinder)

    def observe(self, task: Task) -> VisitObservation:
        assert isinstance(task.subject, Route)
        dump = self._dumps[task.subject.name]
        dialogs = tuple(error_dialogs(dump.hierarchy))
        reading = ScreenReading(
            views=Views(dump.hierarchy, self._density),
            png=screenshots_off(self._settings) or self._pictures.beside(dump.path),
            title=title_of(dump.hierarchy),
            crashes=Crashes(PageErrors(len(dialogs), dialogs), from_logcat=False),
        )
        save = functools.partial(task.save_screenshot, self._save, "full")
        page = to_page(reading, privacy_of(self._project), task.subject.title_pattern, save)
        return VisitObservation(task.planned.visit, map_outside_text(page, self._project.redact))


def _pictures_in(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in folder.iterdir() if path.suffix.lower() == ".png" and path.is_file()}
