"""What `maestro hierarchy` prints."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from uxgrill.android.hierarchy.attributes import NOT_IN_XML, HierarchyError, check_size, make_node
from uxgrill_core.schema.hierarchy import Node

_RENAMED = {"accessibilityText": "content-desc", "hintText": "hint"}
_BESIDE_THE_ATTRIBUTES = ("clickable", "enabled", "focused", "checked", "selected")

_View = tuple[dict[str, str], list["_View"]]


def windows_in_json(data: dict[str, Any]) -> tuple[Node, ...]:
    if "attributes" not in data and "children" not in data:
        raise HierarchyError("is JSON, but not a Maestro hierarchy: it has no attributes and no children")
    seen: list[dict[str, str]] = []
    root = _view(data, 0, seen)
    # Maestro leaves the package out, and the owner of a finding depends on it.
    ids = (attributes.get("resource-id", "").partition(":id/") for attributes in seen)
    packages = Counter(prefix for prefix, found, _ in ids if found and prefix != "android")
    commonest = max(packages, key=packages.__getitem__, default="")
    return tuple(_node(window, commonest) for window in _windows(root))


def _view(entry: Any, depth: int, seen: list[dict[str, str]]) -> _View:
    check_size(depth, len(seen))
    given = entry.get("attributes") or {} if isinstance(entry, dict) else None
    if not isinstance(given, dict) or not isinstance(children := entry.get("children") or [], list):
        raise HierarchyError("has a view that is not a mapping of attributes and a list of children")
    values = given | {key: entry[key] for key in _BESIDE_THE_ATTRIBUTES if entry.get(key) is not None}
    attributes = {
        _RENAMED.get(key, key): NOT_IN_XML.sub("\ufffd", str(value))
        for key, value in values.items()
        if value is not None
    }
    seen.append(attributes)
    return attributes, [_view(child, depth + 1, seen) for child in children]


def _windows(view: _View) -> Iterator[_View]:
    attributes, children = view
    if attributes.get("bounds"):
        yield view
    else:
        for child in children:
            yield from _windows(child)


def _node(view: _View, package: str) -> Node:
    attributes, children = view
    return make_node({"package": package} | attributes, tuple(_node(child, package) for child in children))
