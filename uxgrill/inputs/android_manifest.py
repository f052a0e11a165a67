"""Reads a manifest that has an `android` block in place of a base URL."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from uxgrill.android.replay import compile_recipe
from uxgrill.errors import InputError
from uxgrill.inputs.environment import Environment
from uxgrill.inputs.ignores import read_ignores
from uxgrill.inputs.project import Project
from uxgrill.inputs.recipe import read_recipe
from uxgrill.inputs.yaml_tree import YamlDocument, YamlValue, read_document
from uxgrill.support.paths import file_within, folder_within
from uxgrill.support.variables import fill_variables, variable_names
from uxgrill_core.driver.native import ACTIVITY_SCHEME, APP_SCHEME
from uxgrill_core.schema import Build, Viewport, manifest
from uxgrill_core.schema.recipe import Recipe

_KEYS = ("android", "base-url", "build", "env-file", "variables", "journeys", "mask", "ignores")
_ANDROID_KEYS = (
    "package",
    "activity",
    "devices",
    "capabilities",
    "screens",
    "journeys",
    "variables",
    "selectors",
    "flows",
    "build-ids",
    "keep-personal-data",
)
_MAX_WIDTH_DP = 10_000
_WIPING_CAPABILITIES = (("noReset", False), ("fullReset", True))


def _text_matching(pattern: str, expected: str) -> Callable[[str], str]:
    """Makes a parser that accepts only text which matches `pattern`. `expected` describes it in errors."""

    def parse(text: str) -> str:
        if not re.fullmatch(pattern, text.strip()):
            raise ValueError(f"must be {expected}")
        return text.strip()

    return parse


_package = _text_matching(r"[A-Za-z]\w*(\.[A-Za-z]\w*)+", "an app's id, such as org.commcare.dalvik")
_activity = _text_matching(r"[\w.$]+", "an activity's class, such as .LoginActivity")
_deep_link = _text_matching(r"[A-Za-z][\w+.-]*:\S+", "a whole URL without spaces, such as myapp://orders")
_name = _text_matching(r"[^|]+", "a name without |")
# CSS or a path would match nothing, and so would hide nothing.
_resource_id = _text_matching(r"#?\w[^#>]*", "one resource id, such as patient_name")


def read_android_manifest(document: YamlDocument, root: Path, text_hash: str, build: Build | None) -> Project:
    """Builds the project of an Android manifest. Raises `InputError` with all of its defects."""
    keys = document.root.fields(*_KEYS) or {}
    block = keys["android"].required().fields(*_ANDROID_KEYS)
    if keys["base-url"]:
        keys["base-url"].defect("a manifest has either base-url or android, not both")
    if block is None:
        document.raise_defects()
    assert block

    reader = _AndroidReader(root, keys, block)
    journeys = keys["journeys"] or block["journeys"]
    if keys["journeys"] and block["journeys"]:
        block["journeys"].defect(f"journeys are already listed on line {keys['journeys'].line}")
    declared_build = keys["build"].choice(*Build)
    parsed = manifest.Manifest(
        base_url=None,
        build=build or Build(declared_build or Build.PROD),
        routes=block["screens"].named_items("screen", reader.screen),
        journeys=journeys.named_items("journey", reader.journey),
        viewports=tuple(Viewport(device.name, None, device.expected_width) for device in reader.app.devices),
        mask=keys["mask"].parsed_items("a mask entry", _resource_id),
        android=reader.app,
        ignores=read_ignores(keys["ignores"]),
    )
    document.raise_defects()
    return Project(
        root=root,
        manifest=parsed,
        manifest_hash=text_hash,
        file=document.path,
        variables=reader.variables,
        values=reader.environment.used,
        redact=reader.environment.redactor(),
        warnings=tuple(dict.fromkeys(document.warnings)),
        flows=reader.flows,
    )


class _AndroidReader:
    """Reads the `android` block into `app`, and then the screens and journeys that depend on it."""

    def __init__(self, root: Path, keys: dict[str, YamlValue], block: dict[str, YamlValue]) -> None:
        self._root = root
        self.environment = Environment(root, keys["env-file"])
        self.variables = self.environment.variables
        for declared in (keys["variables"], block["variables"]):
            if declared.is_mapping:  # plain values, whereas a list names secrets in the environment
                self.variables |= {name: v.required().text() or "" for name, v in declared.pairs().items()}
            else:
                self.environment.declare(declared)
        self.flows = block["flows"].parsed(lambda name: root / folder_within(root, name))
        self._has_one_device = len(block["devices"].items("")) == 1
        self._udids: set[str | None] = set()
        build_ids = block["build-ids"].pairs(str.lower).items()
        self.app = manifest.AndroidApp(
            package=block["package"].required().parsed(_package) or "",
            activity=block["activity"].parsed(_activity),
            devices=block["devices"].named_items("device", self._device) or (manifest.AndroidDevice(),),
            capabilities=self._capabilities(block["capabilities"]),
            selectors=self._selectors(block["selectors"]),
            build_ids={app: found for app, value in build_ids if (found := value.required().pattern())},
            keep_personal_data=block["keep-personal-data"].flag(),
        )

    def screen(self, entry: YamlValue) -> manifest.Route | None:
        keys = entry.fields("name", "deep-link", "activity", "recipe", "title-pattern", "ready")
        if keys is None or (name := keys["name"].required().text()) is None:
            return None
        if keys["deep-link"] and keys["activity"]:
            keys["activity"].defect("a screen has either a deep-link or an activity, not both")
        location = APP_SCHEME + self.app.package
        if activity := keys["activity"].parsed(_activity):
            location = f"{ACTIVITY_SCHEME}{self.app.package}/{activity}"
        return manifest.Route(
            name=name,
            location=self._expand(keys["deep-link"].parsed(_deep_link), keys["deep-link"]) or location,
            title_pattern=keys["title-pattern"].pattern(),
            ready=keys["ready"].text(),
            recipe=self._recipe(keys["recipe"]),
        )

    def journey(self, entry: YamlValue) -> manifest.Journey | None:
        keys = entry.fields("name", "recipe", "success", "max-steps")
        if keys is None:
            return None
        return manifest.Journey(
            name=keys["name"].text() or "journey",
            start=APP_SCHEME + self.app.package,
            steps=(),
            success=keys["success"].pattern() or "",
            max_steps=keys["max-steps"].integer(1, 10_000),
            recipe=self._recipe(keys["recipe"].required()),
        )

    def _recipe(self, value: YamlValue) -> Recipe | None:
        """Reads the recipe file that `value` names, and checks that it can be replayed on this app."""
        if (path := value.parsed(lambda name: file_within(self._root, name))) is None:
            return None
        try:
            recipe = read_recipe(path, flows=self.flows, root=self._root).recipe
            compile_recipe(recipe, self.app, self.variables)
        except InputError as error:
            value.defect(f"the recipe cannot be replayed:\n{error}")
            return None
        if not recipe.commands:
            value.defect(f"the recipe {path.name} has no commands")
        return recipe

    def _expand(self, plain: Any, place: YamlValue) -> Any:
        """Fills in `${NAME}` in a text or a mapping. An undeclared name is a defect at `place`."""
        if isinstance(plain, dict):
            return {key: self._expand(item, place) for key, item in plain.items()}
        if not isinstance(plain, str):
            return plain
        for name in variable_names(plain):
            if name not in self.variables:
                place.defect(f"${{{name}}} is not listed under variables")
        return fill_variables(plain, self.variables)

    def _capabilities(self, value: YamlValue) -> dict[str, Any]:
        """Reads Appium capabilities, and warns of those that wipe the app's data."""
        capabilities = {}
        for name, entry in value.pairs().items():
            capabilities[name] = self._expand(entry.plain(typed=True), entry)
            if (name.removeprefix("appium:"), capabilities[name]) in _WIPING_CAPABILITIES:
                entry.warn(f"{name} makes Appium wipe the app's data, unsent forms included")
        return capabilities

    def _device(self, entry: YamlValue) -> manifest.AndroidDevice | None:
        """Reads one device: a bare udid or a mapping. The only device needs neither udid nor name."""
        if entry.is_text:
            name = manifest.DEFAULT_DEVICE if self._has_one_device else str(entry.parsed(_name))
            return manifest.AndroidDevice(name, self._unique_udid(entry.text(), entry))
        keys = entry.fields("name", "udid", "expected-width", "orientation", "capabilities")
        if keys is None:
            return None
        udid, orientation = keys["udid"].text(), keys["orientation"].choice("portrait", "landscape")
        if not (self._has_one_device or udid or keys["capabilities"]):
            entry.defect("with several devices, each needs its udid")
        default_name = udid if udid and not self._has_one_device else manifest.DEFAULT_DEVICE
        return manifest.AndroidDevice(
            name=keys["name"].parsed(_name) or default_name,
            udid=self._unique_udid(self._expand(udid, keys["udid"]), entry),
            expected_width=keys["expected-width"].integer(1, _MAX_WIDTH_DP),
            landscape=None if orientation is None else orientation == "landscape",
            capabilities=self._capabilities(keys["capabilities"]),
        )

    def _unique_udid(self, udid: str | None, entry: YamlValue) -> str | None:
        if udid and udid in self._udids:
            entry.defect(f"the device {udid} is listed twice, and can show only one screen at a time")
        self._udids.add(udid)
        return udid

    def _selectors(self, value: YamlValue) -> dict[str, manifest.NamedSelector]:
        """Reads the named selectors, given inline or in a file (one for each version of CommCare)."""
        if not value.is_text:
            return _selector_map(value)
        if (path := value.parsed(lambda name: file_within(self._root, name))) is None:
            return {}
        document = read_document(path)
        selectors = _selector_map(document.root.pairs().get("selectors", document.root))
        document.raise_defects()
        return selectors


def _selector_map(value: YamlValue) -> dict[str, manifest.NamedSelector]:
    """Reads named selectors, each written as a bare id, as `{type, value}` or as `{KIND: value}`."""
    selectors = {}
    for name, entry in value.pairs().items():
        keys = entry.pairs(str.lower) if entry.is_mapping else {}
        kind = next((kind for kind in manifest.SELECTOR_KINDS if kind in keys), None)
        declared = (keys["type"].text() or "").strip().lower() if "type" in keys else ""
        if entry.is_text:
            selectors[name] = manifest.NamedSelector(entry.text() or "")
        elif declared and declared not in manifest.SELECTOR_KINDS:
            # Such as a note. It is a defect only if a recipe uses it.
            selectors[name] = manifest.NamedSelector("", declared)
        elif declared and "value" in keys:
            selectors[name] = manifest.NamedSelector(keys["value"].text() or "", declared)
        elif kind:
            selectors[name] = manifest.NamedSelector(keys[kind].text() or "", kind)
        else:
            entry.defect(f"the selector {name} needs an id, a text or a point")
    return selectors
