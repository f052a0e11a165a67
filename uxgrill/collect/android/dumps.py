"""Audits saved hierarchies, with no device."""

import functools
import os
import threading
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from attrs import evolve, frozen

from uxgrill.android.hierarchy import read_hierarchy
from uxgrill.android.screen_reading import ScreenReading, to_page
from uxgrill.collect.android.visits import picture_saver, privacy_of, screenshots_off
from uxgrill.collect.plan import Task
from uxgrill.errors import InputError
from uxgrill.inputs.project import Project
from uxgrill.support.paths import lies_within, path_within
from uxgrill.support.text import MAX_LARGE_FILE_BYTES, read_bytes
from uxgrill_core.android.crashes import error_dialogs
from uxgrill_core.android.screen import title_of
from uxgrill_core.schema import Build, Gap, Hierarchy, PageErrors, Settings, VisitObservation
from uxgrill_core.schema.android_app import AndroidApp
from uxgrill_core.schema.fingerprint import make_locator, sha256
from uxgrill_core.schema.manifest import Manifest, Route
from uxgrill_core.schema.native import Crashes, Views
from uxgrill_core.schema.outside_text import map_outside_text

MAX_DUMPS = 5000

_SUFFIXES = (".xml", ".json", ".uix")
_MAX_LISTED_DEFECTS = 100


@frozen
class Dump:
    path: Path
    hierarchy: Hierarchy


def read_dumps(places: Sequence[Path]) -> dict[str, Dump]:
    """By route name. Every file is read before anything is written, and all defects are told at once."""
    paths: dict[str, Path] = {}
    for place in places:
        for name, path in _named_files(place):
            if not (first := paths.setdefault(name, path)).samefile(path):
                raise InputError(f"{first} and {path} would both be named {name}; rename one of them")
            if len(paths) > MAX_DUMPS:
                raise InputError(f"{place}: takes the run past the limit of {MAX_DUMPS:,} dumps")
    dumps, defects = {}, []
    for name, path in paths.items():
        try:
            dumps[name] = Dump(path, read_hierarchy(path))
        except InputError as error:
            defects.append(str(error))
    if defects:
        heading = [f"{len(defects)} of {len(paths)} dumps cannot be read:"] if len(defects) > 1 else []
        raise InputError("\n".join([*heading, *defects[:_MAX_LISTED_DEFECTS]]))
    return dumps


def _named_files(place: Path) -> Iterator[tuple[str, Path]]:
    """Within a folder, a name keeps its subfolders: two journeys' frames are often named alike."""

    def name(path: Path) -> str:
        return make_locator(os.fsencode(path.with_suffix("").as_posix()).decode(errors="replace"))

    try:
        if not place.is_dir():
            place.stat()
            yield name(Path(place.name)), place
            return
        files = [path.relative_to(place) for path in place.rglob("*") if path.suffix.lower() in _SUFFIXES]
        visible = [path for path in files if not any(part.startswith(".") for part in path.parts)]
        if not visible:
            raise InputError(f"{place}: holds no dumps ({', '.join(_SUFFIXES)})")
        for path in sorted(visible):
            path_within(place, path).stat()
            yield name(path), place / path
    except OSError as error:
        raise InputError(f"{error.filename or place}: cannot be read: {error.strerror}") from None


def project_of_dumps(dumps: dict[str, Dump], declared: Project | None, build: Build | None) -> Project:
    """A manifest lends its mask, its secrets, and the title patterns of the screens with the same names."""
    project = declared or Project(Path.cwd(), Manifest(None, build or Build.PROD, android=AndroidApp()), "")
    patterns = {route.name: route.title_pattern for route in project.manifest.routes}
    routes = tuple(Route(name, "", title_pattern=patterns.get(name)) for name in dumps)
    return evolve(
        project,
        manifest=evolve(project.manifest, routes=routes, journeys=()),
        manifest_hash=sha256("\n".join([project.manifest_hash, *sorted(dumps)])),
    )


class DumpCollector:
    def __init__(
        self,
        dumps: dict[str, Dump],
        density: int,
        project: Project,
        settings: Settings,
        save: Callable[[str, bytes], None],
    ) -> None:
        self._dumps = dumps
        self._density = density
        self._project = project
        self._settings = settings
        self._save = save
        self._pictures = PictureFinder()
        self.stopped = threading.Event()

    def stop(self) -> None:
        self.stopped.set()

    def observe(self, task: Task) -> VisitObservation:
        assert isinstance(task.subject, Route)
        dump = self._dumps[task.subject.name]
        dialogs = tuple(error_dialogs(dump.hierarchy))
        seen = ScreenReading(
            views=Views(dump.hierarchy, self._density),
            png=screenshots_off(self._settings) or self._pictures.beside(dump.path),
            title=title_of(dump.hierarchy),
            crashes=Crashes(PageErrors(len(dialogs), dialogs), from_logcat=False),
        )
        save = picture_saver(task.planned, "full", self._save)
        page = to_page(seen, privacy_of(self._project), task.subject.title_pattern, save)
        return VisitObservation(task.planned.visit, map_outside_text(page, self._project.redact))


class PictureFinder:
    """Reads the screenshot that has a dump's name, and lists each folder only once."""

    def __init__(self) -> None:
        self._pictures_in = functools.cache(_pictures_in)

    def beside(self, dump: Path) -> bytes | Gap:
        try:
            if (path := self._pictures_in(dump.parent).get(dump.stem)) is None:
                return Gap("no PNG with the dump's name lies beside it", unsupported=True)
            if not lies_within(dump.resolve().parent, path):
                return Gap(f"{path.name} is a link that leads outside the dump's folder")
            return read_bytes(path, MAX_LARGE_FILE_BYTES)
        except InputError as error:
            return Gap(f"the screenshot {str(error).removeprefix(f'{path}: ')}")
        except OSError as error:
            return Gap(f"the screenshot cannot be read: {error.strerror}")


def _pictures_in(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in folder.iterdir() if path.suffix.lower() == ".png" and path.is_file()}
