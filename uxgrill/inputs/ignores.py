"""Reads a manifest's `ignores`, alone or with the other settings that snapshots share with audits."""

import contextlib
import re
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from uxgrill.inputs.choices import read_choices
from uxgrill.inputs.manifest_file import project_root, yaml_of
from uxgrill.inputs.yaml_tree import YamlDocument, YamlValue, lower_key
from uxgrill.support.patterns import check_length
from uxgrill.support.text import read_text
from uxgrill_core.schema.choices import Choices
from uxgrill_core.schema.decision import Ignore
from uxgrill_core.schema.finding import Build
from uxgrill_core.schema.manifest import Manifest

MAX_IGNORES = 1000

_PATTERN_KEYS = ("check", "route", "viewport", "element")


def read_ignores(entries: YamlValue) -> tuple[Ignore, ...]:
    items = entries.items("an ignore")
    if len(items) > MAX_IGNORES:
        entries.defect(f"there are more than the limit of {MAX_IGNORES} ignores; use a baseline")
        return ()
    return tuple(filter(None, map(_read_ignore, items)))


def _read_ignore(entry: YamlValue) -> Ignore | None:
    keys = entry.fields(*_PATTERN_KEYS, "reason", "expires")
    if keys is None:
        return None
    # An unknown or empty key is a defect here: without it, the ignore would hide more, or for longer.
    for key, value in entry.pairs(lower_key).items():
        if key not in keys:
            value.defect(f"an ignore has no key {key}; it has {', '.join(keys)}")
        elif not value and key != "reason":
            value.defect(f'{key} is empty; in YAML an unquoted # starts a comment, so write "#id"')
    check, route, viewport, element = (
        keys[key].parsed(lambda text: check_length(text.strip())) for key in _PATTERN_KEYS
    )
    if not any(keys[key] for key in ("check", "route", "element")):
        entry.defect("an ignore needs a check, a route or an element")
    reason = (keys["reason"].required().text() or "").strip()
    expires = keys["expires"].parsed(_parse_date)
    return Ignore(reason, check and check.lower(), route, viewport, element, expires)


def _parse_date(text: str) -> str:
    with contextlib.suppress(ValueError):
        if re.fullmatch(r"\d{4}-\d\d-\d\d", text.strip()):
            return date.fromisoformat(text.strip()).isoformat()
    raise ValueError("must be a day, written as YYYY-MM-DD")


def read_shared_settings(path: Path) -> Manifest:
    """Reads only a manifest's ignores, masks, axe tags and switched-off checks, which snapshots use too.

    A test suite therefore needs none of the manifest's variables or files.
    """
    document = YamlDocument(path, yaml_of(path, read_text(path)))
    keys, missing = document.root.pairs(lower_key), YamlValue(document, None, "", 1)
    choices, _ = read_choices(missing, keys.get("checks", missing), project_root(path))
    ignores = read_ignores(keys.get("ignores", missing))
    mask = keys.get("mask", missing).texts("a mask entry")
    document.raise_defects()
    shared = Choices(axe_tags=choices.axe_tags, off=choices.off)
    return Manifest(None, Build.PROD, mask=mask, choices=shared, ignores=ignores)


def read_ignore_lines(lines: Sequence[str], name: str) -> tuple[Ignore, ...]:
    """Reads one ignore from each line, a YAML mapping in braces. `name` is what errors call the list."""
    document = YamlDocument(Path(name), "".join(f"- {line}\n" for line in lines))
    ignores = read_ignores(document.root)
    document.raise_defects()
    return ignores
