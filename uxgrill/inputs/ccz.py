"""Reads a CommCare app: a `.ccz`, a folder that holds one unpacked, or a single XForm."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from xml.etree.ElementTree import Element

from attrs import evolve

from uxgrill.errors import InputError
from uxgrill.inputs.app_files import MAX_XML_BYTES, SUITE, AppFiles, open_app
from uxgrill.inputs.xform import parse_xml, read_xform
from uxgrill.support.text import decoded, read_bytes
from uxgrill_core.measures.forms.media import FILE_SCHEME
from uxgrill_core.schema.form import App, Form

MAX_FORMS = 5000
MAX_QUESTIONS = 250_000

_PROFILE, _MEDIA_SUITE, _STRINGS = "profile.ccpr", "media_suite.xml", "app_strings.txt"
_FORM_FILE = re.compile(r"modules-[0-9]+/forms-[0-9]+\.xml", re.IGNORECASE)
_NOT_MEDIA = (".xml", ".txt", ".ccpr", ".json", ".md", ".yaml")


def read_app(path: Path) -> App:
    if path.suffix.lower() in (".xml", ".xhtml") and not path.is_dir():
        form = read_xform(read_bytes(path, MAX_XML_BYTES), str(path), path.name)
        return App(form.name, (form,))
    with open_app(path) as files:
        suite, profile = _xml(files, SUITE), _xml(files, _PROFILE)
        strings = {
            posixpath.dirname(name).lower(): _strings(files, name)
            for name in files.names
            if name.lower().endswith(f"/{_STRINGS}")
        }
        places = dict(_places(suite, strings.get("default", {})))
        forms = []
        for form in _forms(files, suite):
            menu, name = places.get(form.xmlns, ("", ""))
            forms.append(evolve(form, menu=menu, name=name or form.name))
        return App(
            profile.get("name") or path.stem,
            tuple(forms),
            _media(files),
            _gps_accuracy(profile),
            tuple(strings.values()),
        )


def _xml(files: AppFiles, name: str) -> Element:
    return parse_xml(files.read(name), files.place(name)) if files.has(name) else Element("absent")


def _strings(files: AppFiles, name: str) -> dict[str, str]:
    lines = (line.partition("=") for line in decoded(files.read(name), files.place(name)).split("\n"))
    return {key.strip(): text.replace("\\n", " ").replace("\\#", "#").strip() for key, _, text in lines}


def _local_files(resources: list[Element]) -> Iterator[str]:
    locations = (resource.findtext("location[@authority='local']") for resource in resources)
    return (posixpath.normpath(location.strip()) for location in locations if location)


def _forms(files: AppFiles, suite: Element) -> Iterator[Form]:
    names = list(dict.fromkeys(_local_files(suite.findall("xform/resource"))))
    names = names or sorted(filter(_FORM_FILE.fullmatch, files.names))
    if not names:
        raise InputError(f"{files.path}: holds no forms; a CommCare app lists them in its {SUITE}")
    if len(names) > MAX_FORMS:
        raise InputError(f"{files.path}: has more than the limit of {MAX_FORMS:,} forms")
    known: dict[str, Form] = {}
    questions = 0
    for name in names:
        if not files.has(name):
            raise InputError(f"{files.place(name)}: is listed in {SUITE}, and missing")
        form = read_xform(files.read(name), files.place(name), name)
        if (questions := questions + len(form.questions)) > MAX_QUESTIONS:
            raise InputError(f"{files.path}: has more than the limit of {MAX_QUESTIONS:,} questions")
        if (first := known.setdefault(form.xmlns, form)) is form:
            yield form
        elif evolve(form, file=first.file) != first:
            raise InputError(
                f"{files.place(name)}: has the same xmlns as {first.file}, which is another form"
            )


def _places(suite: Element, strings: Mapping[str, str]) -> Iterator[tuple[str, tuple[str, str]]]:
    """Each form's `xmlns`, with the names of its menu and of itself. Its first entry comes last."""

    def title(holder: Element) -> str:
        key = (
            holder.find("text//locale")
            if holder.find("text") is not None
            else holder.find("display/text//locale")
        )
        return (holder.findtext("text") or "").strip() if key is None else strings.get(key.get("id", ""), "")

    menus = suite.findall("menu")
    titles = {menu.get("id"): title(menu) for menu in menus}
    menu_of = {
        command.get("id"): " > ".join(filter(None, (titles.get(menu.get("root", "")), title(menu))))
        for menu in reversed(menus)
        for command in menu.iterfind("command")
    }
    for entry in reversed(suite.findall("entry")):
        if (command := entry.find("command")) is not None:
            yield (entry.findtext("form") or "").strip(), (menu_of.get(command.get("id"), ""), title(command))


def _media(files: AppFiles) -> frozenset[str] | None:
    """A file that is marked `lazy` is left out on purpose, and the phone fetches it later."""
    carried = [name for name in files.names if "/" in name and not name.lower().endswith(_NOT_MEDIA)]
    if not carried:
        return None
    lazy = _local_files(_xml(files, _MEDIA_SUITE).findall("media/resource[@lazy='true']"))
    return frozenset(FILE_SCHEME + name for name in (*files.names, *lazy))


def _gps_accuracy(profile: Element) -> float | None:
    for setting in profile.iterfind("property[@key='cc-gps-widget-acceptable-accuracy']"):
        if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", value := setting.get("value", "").strip()):
            return float(value)
    return None
