"""Reads a manifest, and reports all of its defects at once."""

import functools
from collections import Counter
from pathlib import Path
from typing import Any

from attrs import evolve

from uxgrill.errors import InputError, named
from uxgrill.inputs import app_address
from uxgrill.inputs.choices import read_choices
from uxgrill.inputs.design import read_design
from uxgrill.inputs.environment import Environment
from uxgrill.inputs.ignores import read_ignores
from uxgrill.inputs.journeys import JourneyReader
from uxgrill.inputs.manifest_file import project_root, yaml_of
from uxgrill.inputs.path_globs import parse_glob
from uxgrill.inputs.personas import read_persona
from uxgrill.inputs.project import Project
from uxgrill.inputs.steps import selector
from uxgrill.inputs.storage_state import tokens_in
from uxgrill.inputs.viewports import read_viewport
from uxgrill.inputs.yaml_tree import YamlDocument, YamlValue, lower_key
from uxgrill.support import urls
from uxgrill.support.text import read_text
from uxgrill_core.schema import Build
from uxgrill_core.schema.fingerprint import sha256
from uxgrill_core.schema.manifest import Journey, PathGlobs, Persona, Route, RouteList, RouteListSource
from uxgrill_core.schema.viewport import DEFAULT_VIEWPORTS
from uxgrill_core.triage.records import PLACEHOLDER

_KEYS = (
    *app_address.KEYS,
    "build",
    "insecure",
    "env-file",
    "guarded-url-envs",
    "variables",
    "seed-command",
    "personas",
    "before-each",
    "routes",
    "journeys",
    "viewports",
    "mask",
    "pencil",
    "profile",
    "checks",
    "ignores",
)
_ROUTE_KEYS = ("path", "name", "title-pattern", "persona", "ready", "steps")
# The keys that only a route without `from` may have, and those that only one with it may have.
_PAGE_KEYS = ("status", "frame", "first-of")
_LIST_KEYS = ("include-paths", "exclude-paths")


def read_manifest(
    path: Path, *, base_url: str | None = None, build: Build | None = None, reads_states: bool = True
) -> Project:
    """Reads a web or Android manifest with all that it names. Raises `InputError` with all of its defects.

    `base_url` and `build` replace the manifest's own. Without `reads_states`, saved sign-ins need not exist.
    """
    text = read_text(path)
    document = YamlDocument(path, yaml_of(path, text))
    root = project_root(path)
    if document.root.is_mapping and "android" in document.root.pairs(lower_key):
        from uxgrill.inputs.android_manifest import read_android_manifest  # imports Pillow, which is slow

        if base_url is not None:
            raise InputError(f"{path}: is the manifest of an Android app, which has no {named('base_url')}")
        return read_android_manifest(document, root, sha256(text), build)
    keys = document.root.fields(*_KEYS)
    if keys is None:
        raise InputError(f"{path}:1: a manifest is a mapping with base-url, build, and routes or journeys")

    reader = _ManifestReader(root, keys, base_url, reads_states)
    declared_build = (keys["build"] if build else keys["build"].required()).choice(*Build)
    pencil = keys["pencil"].fields("file")
    choices, own_checks = read_choices(keys["profile"], keys["checks"], root)
    manifest = evolve(
        reader.address,
        build=build or Build(declared_build or Build.PROD),
        routes=keys["routes"].named_items("route", reader.route, "; give one of them a name"),
        journeys=keys["journeys"].named_items("journey", reader.journey),
        personas=tuple(reader.personas.values()),
        viewports=keys["viewports"].named_items("viewport", read_viewport) or DEFAULT_VIEWPORTS,
        mask=keys["mask"].texts("a mask entry"),
        pencil_file=pencil["file"].text() if pencil else None,
        choices=choices,
        ignores=read_ignores(keys["ignores"]),
        insecure=keys["insecure"].flag(),
    )
    manifest = evolve(manifest, design=read_design(root, manifest), route_lists=tuple(reader.route_lists))
    states = [point.name for journey in manifest.journeys for point in journey.audits]
    for name, count in Counter([*states, *{route.name for route in manifest.routes}]).items():
        if count > 1:
            keys["journeys"].defect(f"two states or routes are named {name}; rename one")
    if not keys["routes"].items("") and not keys["journeys"].items(""):
        keys["routes"].defect("there are no routes and no journeys, so nothing to measure")
    document.raise_defects()

    tokens = [token for state in reader.storage_states.values() for token in tokens_in(state)]
    return Project(
        root=root,
        manifest=manifest,
        manifest_hash=sha256(text),
        file=path,
        variables=reader.environment.variables,
        values=reader.environment.used,
        storage_states=reader.storage_states,
        redact=reader.environment.redactor(tokens, manifest.personas),
        warnings=tuple(dict.fromkeys(document.warnings)),
        own_checks=own_checks,
    ).with_visitor(reader.environment.get)


class _ManifestReader:
    """Reads the parts of a manifest that depend on its base URL, its variables or its personas."""

    def __init__(
        self, root: Path, keys: dict[str, YamlValue], base_url: str | None, reads_states: bool
    ) -> None:
        self.address = app_address.read_address(keys, root, base_url)
        self.route_lists: list[RouteList] = []
        self.environment = Environment(root, keys["env-file"])
        for entry in keys["guarded-url-envs"].items("a guarded name"):
            self._check_guarded_url(entry)
        self.environment.declare(keys["variables"])
        self._journeys = JourneyReader(root, self.address.base_url, self.environment)
        self.storage_states: dict[str, dict[str, Any]] = {}
        states = self.storage_states if reads_states else None
        read = functools.partial(read_persona, self._journeys, states)
        self.personas = {persona.name: persona for persona in keys["personas"].named_items("persona", read)}
        self._before_each = self._journeys.steps(keys["before-each"], None)

    def _check_guarded_url(self, entry: YamlValue) -> None:
        """Notes a defect unless the variable that `entry` names holds a loopback URL."""
        if (name := entry.text()) is None:
            return
        if (url := self.environment.get(name)) is None:
            entry.defect(f"guarded env {name} is not set")
        elif not urls.is_loopback(url):
            entry.defect(f"guarded env {name} must be loopback")

    def route(self, entry: YamlValue) -> Route | None:
        """Reads one route. An entry with `from` is added to `route_lists` instead, and gives None."""
        keys = entry.fields(*_ROUTE_KEYS, *_PAGE_KEYS, "from", *_LIST_KEYS)
        if keys is None:
            return None
        source = keys["from"].choice(*RouteListSource)
        path = keys["path"].text() or ("/sitemap.xml" if source == RouteListSource.SITEMAP else "/")
        self._check_path(path, keys["path"], is_pattern=bool(keys["first-of"]))
        persona = self._persona(keys["persona"])
        route = Route(
            name=keys["name"].text() or ("" if source else path),
            location=path,
            persona=persona.name if persona else None,
            title_pattern=keys["title-pattern"].pattern(),
            status=keys["status"].integer(100, 599),
            ready=keys["ready"].parsed(lambda source: selector(source).source),
            frame=keys["frame"].text(),
            steps=self._before_each + self._journeys.steps(keys["steps"], persona),
            first_of=self._first_of(keys["first-of"]),
        )
        if source:
            self._add_route_list(RouteListSource(source), route, keys)
        for key in _PAGE_KEYS if keys["from"] else _LIST_KEYS:
            if keys[key]:
                keys[key].defect(f"{key} {'does not go' if keys['from'] else 'goes only'} with from")
        return None if keys["from"] else route

    def _first_of(self, value: YamlValue) -> tuple[str, ...]:
        """Reads `first-of`: the path of a list, or that and the patterns of the records on the way."""
        entries = value.items("first-of") if value.is_list else [value]
        paths = [(path, entry) for entry in entries if (path := entry.text())]
        if value and not paths:
            value.defect("first-of must name the page that lists the records")
        for index, (path, entry) in enumerate(paths):
            self._check_path(path, entry, is_pattern=index > 0)
        return tuple(path for path, _ in paths)

    def _check_path(self, path: str, place: YamlValue, *, is_pattern: bool) -> None:
        """Notes a defect for a path that cannot be opened, or whose placeholders are missing or misplaced."""
        self._journeys.check_references(path, place, known=())
        self._journeys.check_location(path, place)
        if is_pattern and not PLACEHOLDER.search(path):
            place.defect(f"with first-of, {path} needs a placeholder, as in /orders/{{id}}")
        elif not is_pattern and "/{id}" in path:
            place.defect(f"{path} is a pattern, so first-of must begin with the page that lists its records")

    def _add_route_list(self, source: RouteListSource, template: Route, keys: dict[str, YamlValue]) -> None:
        if source is RouteListSource.FOLDER and self.address.folder is None:
            keys["from"].defect("from: folder needs the key folder in place of base-url")
        if source is RouteListSource.FOLDER and keys["path"]:
            keys["path"].defect("path does not go with from: folder; choose pages with include-paths")
        include = keys["include-paths"].parsed_items("a glob", parse_glob)
        exclude = keys["exclude-paths"].parsed_items("a glob", parse_glob)
        self.route_lists.append(RouteList(source, template, PathGlobs(include, exclude)))

    def journey(self, entry: YamlValue) -> Journey | None:
        keys = entry.fields("name", "persona", "start", "steps", "success", "max-steps", "parallel", "audit")
        if keys is None:
            return None
        read = self._journeys.journey(keys["name"].text() or "journey", keys, self._persona(keys["persona"]))
        return evolve(read, max_steps=keys["max-steps"].integer(1, 10_000), parallel=keys["parallel"].flag())

    def _persona(self, value: YamlValue) -> Persona | None:
        """The persona that `value` names. An unknown name is a defect."""
        name = value.text()
        if name is not None and name not in self.personas:
            value.defect(f"unknown persona {name}; defined: {', '.join(self.personas) or 'none'}")
        return self.personas.get(name or "")
