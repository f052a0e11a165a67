"""Reads a CommCare app within size limits: a `.ccz`, an unpacked folder or one XForm. Nothing is written."""

import contextlib
import itertools
import lzma
import posixpath
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from xml.etree.ElementTree import Element

from attrs import evolve

from uxgrill.errors import InputError
from uxgrill.inputs.xform import parse_xml, read_xform
from uxgrill.support.paths import path_within
from uxgrill.support.text import MIB, check_file, decode_text, read_bytes
from uxgrill_core.android import xpath
from uxgrill_core.measures.forms.media import FILE_SCHEME
from uxgrill_core.schema.form import CommCareApp, XForm
from uxgrill_core.sequences import group_pairs

MAX_FORMS = 5000
MAX_QUESTIONS = 250_000
MAX_CCZ_BYTES = 2048 * MIB
MAX_ENTRIES = 50_000
MAX_UNPACKED_BYTES = 4096 * MIB
MAX_XML_BYTES = 16 * MIB
MAX_ALL_XML_BYTES = 256 * MIB

_SUITE, _PROFILE, _MEDIA_SUITE, _STRINGS = "suite.xml", "profile.ccpr", "media_suite.xml", "app_strings.txt"
_FORM_FILE = re.compile(r"modules-[0-9]+/forms-[0-9]+\.xml", re.IGNORECASE)
_NOT_MEDIA = (".xml", ".txt", ".ccpr", ".json", ".md", ".yaml")
_MAX_MENU_DEPTH = 20
_TESTER = re.compile(r"\?/session/user/data/(.*=(test|dev|debug)|(is_)?(test|dev|debug)(_user)?=(yes|true))")
_HIDDEN = re.compile(r"(^|/)(\.|__MACOSX)")
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError, RuntimeError)


class AppFiles:
    """The files of a CommCare app, found in any letter case. `names` start at the folder of `suite.xml`."""

    def __init__(self, path: Path, entries: Iterable[str], read: Callable[[str], bytes]) -> None:
        self.path = path
        self._read = read
        self._bytes_read = 0
        listed = list(itertools.islice(entries, MAX_ENTRIES + 1))
        if len(listed) > MAX_ENTRIES:
            raise InputError(f"{path}: has more than the limit of {MAX_ENTRIES:,} files")
        found = {posixpath.normpath(entry.replace("\\", "/")): entry for entry in listed}
        visible = [name for name in found if not _HIDDEN.search(name)]
        suites = sorted((name for name in visible if posixpath.basename(name).lower() == _SUITE), key=len)
        if suites[1:] and suites[0].count("/") == suites[1].count("/"):
            raise InputError(f"{path}: holds several apps ({suites[0]} and {suites[1]}); give one of them")
        root = suites[0][: -len(_SUITE)] if suites else ""
        self.names = [name.removeprefix(root) for name in visible if name.startswith(root)]
        self._entries = {name.lower(): found[root + name] for name in self.names}

    def has(self, name: str) -> bool:
        return name.lower() in self._entries

    def place(self, name: str) -> str:
        return f"{self.path}: {name}"

    def read(self, name: str) -> bytes:
        data = self._read(self._entries[name.lower()])
        self._bytes_read += len(data)
        if self._bytes_read > MAX_ALL_XML_BYTES:
            limit = MAX_ALL_XML_BYTES // MIB
            raise InputError(f"{self.path}: its forms come to more than the limit of {limit} MiB")
        return data


@contextlib.contextmanager
def _open_app(path: Path) -> Iterator[AppFiles]:
    """Opens an app's folder or zip file for reading."""
    if path.is_dir():
        names = (file.relative_to(path).as_posix() for file in path.rglob("*") if not file.is_dir())
        yield AppFiles(path, names, lambda name: read_bytes(path_within(path, name), MAX_XML_BYTES))
        return
    check_file(path, MAX_CCZ_BYTES)
    with _explain_zip_errors(str(path)):
        archive = zipfile.ZipFile(path)
    with archive:
        entries = [entry for entry in archive.infolist() if not entry.filename.endswith(("/", "\\"))]
        if sum(entry.file_size for entry in entries) > MAX_UNPACKED_BYTES:
            raise InputError(f"{path}: unpacks to more than the limit of {MAX_UNPACKED_BYTES // MIB} MiB")

        def read(name: str) -> bytes:
            if archive.getinfo(name).file_size > MAX_XML_BYTES:
                raise InputError(f"{path}: {name}: is larger than the limit of {MAX_XML_BYTES // MIB} MiB")
            # With a length, so that an entry which lies about its size is not unpacked whole.
            with _explain_zip_errors(f"{path}: {name}"), archive.open(name) as file:
                return file.read(MAX_XML_BYTES + 1)

        yield AppFiles(path, (entry.filename for entry in entries), read)


@contextlib.contextmanager
def _explain_zip_errors(place: str) -> Iterator[None]:
    """Turns the errors of reading a zip file into an `InputError` that names `place`."""
    try:
        yield
    except PermissionError as error:
        raise InputError(f"{place}: cannot be read: {error.strerror}") from None
    except _ZIP_ERRORS:
        raise InputError(
            f"{place}: is cut short, damaged, encrypted or not a zip; download the app again"
        ) from None


def read_app(path: Path) -> CommCareApp:
    """Reads a CommCare app's forms, menu names, media and translations."""
    if path.suffix.lower() in (".xml", ".xhtml") and not path.is_dir():
        form = read_xform(read_bytes(path, MAX_XML_BYTES), str(path), path.name)
        return CommCareApp(form.name, (form,))
    with _open_app(path) as files:
        suite = _read_xml(files, _SUITE)
        string_files = (name for name in files.names if name.lower().endswith(f"/{_STRINGS}"))
        strings = {posixpath.dirname(name).lower(): _read_strings(files, name) for name in string_files}
        entries, forms = group_pairs(_entries(suite, strings.get("default", {}))), []
        for form in _read_forms(files, suite):
            is_hidden, menu, name = min(entries.get(form.xmlns, [(False, "", "")]), key=lambda one: one[0])
            forms.append(evolve(form, menu=menu, name=name or form.name, is_hidden=is_hidden))
        app_name = _read_xml(files, _PROFILE).get("name") or path.stem
        return CommCareApp(app_name, tuple(forms), _media_urls(files), tuple(strings.values()))


def _read_xml(files: AppFiles, name: str) -> Element:
    """Parses one XML file of the app. A missing file gives an empty element."""
    return parse_xml(files.read(name), files.place(name)) if files.has(name) else Element("absent")


def _read_strings(files: AppFiles, name: str) -> dict[str, str]:
    lines = (line.partition("=") for line in decode_text(files.read(name), files.place(name)).split("\n"))
    return {key.strip(): text.replace("\\n", " ").replace("\\#", "#").strip() for key, _, text in lines}


def _local_files(resources: list[Element]) -> Iterator[str]:
    """The paths within the app that these `<resource>` elements point to."""
    locations = (resource.findtext("location[@authority='local']") for resource in resources)
    return (posixpath.normpath(location.strip()) for location in locations if location)


def _read_forms(files: AppFiles, suite: Element) -> Iterator[XForm]:
    """Reads each form once: those that the suite lists, or else those with a form's usual file name."""
    names = list(dict.fromkeys(_local_files(suite.findall("xform/resource"))))
    names = names or sorted(filter(_FORM_FILE.fullmatch, files.names))
    if not names:
        raise InputError(f"{files.path}: holds no forms; a CommCare app lists them in its {_SUITE}")
    if len(names) > MAX_FORMS:
        raise InputError(f"{files.path}: has more than the limit of {MAX_FORMS:,} forms")
    known: dict[str, XForm] = {}
    questions = 0
    for name in names:
        place = files.place(name)
        if not files.has(name):
            raise InputError(f"{place}: is listed in {_SUITE}, and missing")
        form = read_xform(files.read(name), place, name)
        if (questions := questions + len(form.questions)) > MAX_QUESTIONS:
            raise InputError(f"{files.path}: has more than the limit of {MAX_QUESTIONS:,} questions")
        if (first := known.setdefault(form.xmlns, form)) is form:
            yield form
        elif evolve(form, file=first.file) != first:
            raise InputError(f"{place}: has the same xmlns as {first.file}, which is another form")


def _entries(suite: Element, strings: Mapping[str, str]) -> Iterator[tuple[str, tuple[bool, str, str]]]:
    """Yields each entry's `xmlns`, with whether no worker can get to it, its menu's name and its own."""

    def title(element: Element) -> str:
        key = element.find("display/text//locale" if element.find("text") is None else "text//locale")
        return (element.findtext("text") or "").strip() if key is None else strings.get(key.get("id", ""), "")

    menus = suite.findall("menu")
    titles = {menu.get("id"): title(menu) for menu in menus}
    menu_of = {
        command.get("id"): " > ".join(filter(None, (titles.get(menu.get("root", "")), title(menu))))
        for menu in reversed(menus)
        for command in menu.iterfind("command")
    }
    reachable = _reachable_commands(suite)
    for entry in suite.iterfind("entry"):
        for command in entry.iterfind("command"):
            is_hidden = reachable is not None and command.get("id") not in reachable
            names = menu_of.get(command.get("id"), ""), title(command)
            yield (entry.findtext("form") or "").strip(), (is_hidden, *names)


def _shows_to_workers(element: Element) -> bool:
    """Whether the condition of a menu or a command can be true for a user who is not marked as a tester."""
    condition = xpath.parse(element.get("relevant", ""))
    tests = (part for part, truth in xpath.conjuncts(condition) if truth and isinstance(part, xpath.Call))
    for subject, value in (test.arguments for test in tests if test.name == "="):
        paths = (one.path for one in xpath.walk(subject) if isinstance(one, xpath.Reference))
        if isinstance(value, str) and any(_TESTER.fullmatch(f"{path}={value}") for path in paths):
            return False
    return not xpath.is_always(condition, False)


def _reachable_commands(suite: Element) -> set[str] | None:
    """The ids that a menu can show to a worker or that a stack pushes, or None if any may be."""
    pushes = (xpath.walk(xpath.parse(one.get("value", ""))) for one in suite.iterfind(".//stack/*/command"))
    pushed = [{one for one in push if isinstance(one, str)} for push in pushes]
    menus = [menu for menu in suite.iterfind("menu") if _shows_to_workers(menu)]
    reached = {"root", "training-root"}.union(*pushed)
    for _ in range(_MAX_MENU_DEPTH):
        reached |= {menu.get("id", "") for menu in menus if (menu.get("root") or "root") in reached}
    listed = (one for menu in menus if menu.get("id") in reached for one in menu.iterfind("command"))
    reached |= {command.get("id", "") for command in listed if _shows_to_workers(command)}
    return reached if all(pushed) and suite.find("menu") is not None else None


def _media_urls(files: AppFiles) -> frozenset[str] | None:
    """The URLs of the media files that the app has, or None if it was exported without media.

    A file that is marked `lazy` counts as present, because the phone fetches it later.
    """
    included = [name for name in files.names if "/" in name and not name.lower().endswith(_NOT_MEDIA)]
    if not included:
        return None
    lazy = _local_files(_read_xml(files, _MEDIA_SUITE).findall("media/resource[@lazy='true']"))
    return frozenset(FILE_SCHEME + name for name in (*files.names, *lazy))
