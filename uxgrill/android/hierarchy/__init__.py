"""Reads a view hierarchy in any dialect: `uiautomator dump`, Appium's page source or Maestro's JSON."""

import json
import re
from pathlib import Path

from uxgrill.android.hierarchy.attributes import HierarchyError
from uxgrill.android.hierarchy.maestro_json import windows_in_json
from uxgrill.android.hierarchy.xml_dump import windows_in_xml
from uxgrill.errors import InputError
from uxgrill.support.text import read_text
from uxgrill_core.schema.hierarchy import Hierarchy

__all__ = ["HierarchyError", "parse_hierarchy", "read_hierarchy"]

# Shells and tools print their own lines around the document.
_START = re.compile(
    r'<!DOCTYPE|<hierarchy(?=[\s>/])|\{\s*"(attributes|children|value|sessionId)"', re.IGNORECASE
)


def read_hierarchy(path: Path) -> Hierarchy:
    """Raises `InputError`, with the file, the line and the cause."""
    try:
        return parse_hierarchy(read_text(path))
    except HierarchyError as error:
        raise InputError(f"{path}:{error.line}: {error}") from None


def parse_hierarchy(text: str) -> Hierarchy:
    """Raises `HierarchyError`. What a password field shows does not get past this function."""
    start = _START.search(text)
    if start is None:
        if "null root node" in text:
            raise HierarchyError("holds only uiautomator's `null root node` error; wake the screen and retry")
        raise HierarchyError("holds no <hierarchy> and no Maestro JSON" if text.strip() else "is empty")
    line = text.count("\n", 0, start.start()) + 1
    if start[0].startswith("<!"):
        raise HierarchyError("has a DOCTYPE, which no dump needs and uxgrill does not read", line)
    if start[0].startswith("<"):
        windows = windows_in_xml(text[start.start() :], line)
    else:
        data = _json_at(text, start.start())
        if isinstance(source := data.get("value"), str):  # a WebDriver answer, saved whole
            return parse_hierarchy(source)
        windows = windows_in_json(data)
    if not any(node.bounds.has_area for window in windows for node in window.walk()):
        raise HierarchyError("is an empty hierarchy: it has no view with a size", line)
    return Hierarchy(windows)


def _json_at(text: str, start: int) -> dict[str, object]:
    try:
        return dict(json.JSONDecoder(strict=False).raw_decode(text, start)[0])
    except json.JSONDecodeError as error:
        raise HierarchyError(f"is cut short or is not valid JSON: {error.msg}", error.lineno) from None
    except (RecursionError, ValueError):
        raise HierarchyError("is nested too deeply, or holds a number that is too long") from None
