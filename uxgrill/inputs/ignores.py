"""Reads a manifest's `ignores`."""

import re
from datetime import date

from uxgrill.inputs.yaml_tree import Value
from uxgrill.support.patterns import check_length
from uxgrill_core.schema.ignore import Ignore

MAX_IGNORES = 1000

_PATTERNS = ("check", "route", "viewport", "element")


def read_ignores(entries: Value) -> tuple[Ignore, ...]:
    items = entries.items("an ignore")
    if len(items) > MAX_IGNORES:
        entries.defect(f"there are more than the limit of {MAX_IGNORES} ignores; use a baseline")
        return ()
    return tuple(filter(None, map(_ignore, items)))


def _ignore(entry: Value) -> Ignore | None:
    keys = entry.fields(*_PATTERNS, "reason", "expires")
    if keys is None:
        return None
    # Elsewhere these only warn. Here a lost key would hide more findings, or hide them for longer.
    for key, value in (entry.pairs(lambda key: key.strip().lower()) or {}).items():
        if key not in keys:
            value.defect(f"an ignore has no key {key}; it has {', '.join(keys)}")
        elif not value and key != "reason":
            value.defect(f'{key} is empty; in YAML an unquoted # starts a comment, so write "#id"')
    check, route, viewport, element = (
        keys[key].parsed(lambda text: check_length(text.strip())) for key in _PATTERNS
    )
    if not any(keys[key] for key in ("check", "route", "element")):
        entry.defect("an ignore needs a check, a route or an element")
    reason = keys["reason"].required().text() or ""
    return Ignore(
        reason.strip(), check and check.lower(), route, viewport, element, keys["expires"].parsed(_day)
    )


def _day(text: str) -> str:
    try:
        if re.fullmatch(r"\d{4}-\d\d-\d\d", text.strip()):
            return date.fromisoformat(text.strip()).isoformat()
    except ValueError:
        pass
    raise ValueError("must be a day, written as YYYY-MM-DD")
