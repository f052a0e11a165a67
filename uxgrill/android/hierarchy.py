"""Reads a view hierarchy in any dialect: `uiautomator dump`, Appium's page source or Maestro's JSON."""

import itertools
import json
import re
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from xml.parsers import expat

from uxgrill.errors import InputError
from uxgrill.support.credentials import HIDDEN
from uxgrill.support.text import read_text
from uxgrill_core.schema.hierarchy import Bounds, Hierarchy, Node

MAX_DEPTH = 150  # The deepest nesting of views that uxgrill reads.
MAX_VIEWS = 20_000

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

_TRUE = frozenset({"true", "True", "TRUE"})
_CONTROL_FLAGS = ("clickable", "long-clickable", "checkable")
_CORNER = r"\s*+\[\s*(-?[0-9]{1,10})\s*,\s*(-?[0-9]{1,10})\s*\]\s*+"
_BOUNDS = re.compile(_CORNER * 2)
_NUMBER = re.compile(r"[0-9]{1,6}(\.[0-9]+)?")

# Shells and tools print their own lines around the document.
_START = re.compile(
    r'<!DOCTYPE|<hierarchy(?=[\s>/])|\{\s*"(attributes|children|value|sessionId)"', re.IGNORECASE
)

# Each pattern that searches a whole dump starts with a fixed character, which makes it many times quicker.
_EMPTY = re.compile(r"<hierarchy[^<>]*/>", re.IGNORECASE)
_END = re.compile(r"</hierarchy\s*>", re.IGNORECASE)
_NEXT_START = re.compile(r"<hierarchy[\s>]", re.IGNORECASE)
_REFERENCE = re.compile(r"&#(?:[xX]([0-9A-Fa-f]{1,8})|([0-9]{1,10}));")
_REFERENCES = re.compile(f"{_REFERENCE.pattern}(?:{_REFERENCE.pattern})*")

_MAESTRO_NAMES = {"accessibilityText": "content-desc", "hintText": "hint"}
_MAESTRO_FLAGS = ("clickable", "enabled", "focused", "checked", "selected")  # beside its `attributes`

_JsonView = tuple[dict[str, str], list["_JsonView"]]


class HierarchyError(ValueError):
    """The text is no usable hierarchy. The message is to follow a file's name, and quotes no text."""

    def __init__(self, problem: str, line: int = 1) -> None:
        super().__init__(problem)
        self.line = line


def read_hierarchy(path: Path) -> Hierarchy:
    """Reads a dump from a file. Raises `InputError`, with the file, the line and the cause."""
    try:
        return parse_hierarchy(read_text(path))
    except HierarchyError as error:
        raise InputError(f"{path}:{error.line}: {error}") from None


def parse_hierarchy(text: str) -> Hierarchy:
    """Parses a dump in any dialect, and hides the text of password fields. Raises `HierarchyError`."""
    start = _START.search(text)
    if start is None:
        if "null root node" in text:
            raise HierarchyError("holds only uiautomator's `null root node` error; wake the screen and retry")
        raise HierarchyError("holds no <hierarchy> and no Maestro JSON" if text.strip() else "is empty")
    line = text.count("\n", 0, start.start()) + 1
    if start[0].startswith("<!"):
        raise HierarchyError("has a DOCTYPE, which no dump needs and uxgrill does not read", line)
    if start[0].startswith("<"):
        windows = _windows_in_xml(text[start.start() :], line)
    else:
        data = _parse_json_at(text, start.start())
        if isinstance(source := data.get("value"), str):  # a WebDriver answer, saved whole
            return parse_hierarchy(source)
        windows = _windows_in_json(data)
    if not any(node.bounds.has_area for window in windows for node in window.walk()):
        raise HierarchyError("is an empty hierarchy: it has no view with a size", line)
    return Hierarchy(windows)


def _parse_json_at(text: str, start: int) -> dict[str, object]:
    try:
        return dict(json.JSONDecoder(strict=False).raw_decode(text, start)[0])
    except json.JSONDecodeError as error:
        raise HierarchyError(f"is cut short or is not valid JSON: {error.msg}", error.lineno) from None
    except (RecursionError, ValueError):
        raise HierarchyError("is nested too deeply, or holds a number that is too long") from None


def _check_size(depth: int, views: int, line: int = 1) -> None:
    if depth > MAX_DEPTH:
        raise HierarchyError(f"nests views more deeply than the limit of {MAX_DEPTH}", line)
    if views > MAX_VIEWS:
        raise HierarchyError(f"holds more than the limit of {MAX_VIEWS:,} views", line)


def _make_node(attributes: Mapping[str, str], children: tuple[Node, ...], line: int = 1) -> Node:
    """Makes a view out of the attributes that all dialects share."""
    get = attributes.get
    class_name, resource_id, text = get("class", ""), get("resource-id", ""), get("text", "")
    # Maestro drops the flag, and so does a field whose "show password" is on.
    is_named_password = "password" in resource_id.rpartition(":id/")[2].lower()
    password = get("password") in _TRUE or (class_name.endswith("EditText") and is_named_password)
    corners = _BOUNDS.fullmatch(get("bounds", ""))
    # A toast has no bounds. A control without any would drop out of every check.
    if not corners and (get("bounds") or any(get(flag) in _TRUE for flag in _CONTROL_FLAGS)):
        raise HierarchyError("has a view whose bounds are not [left,top][right,bottom]", line)
    size = _NUMBER.fullmatch(get("text-size", ""))
    return Node(
        class_name=class_name,
        bounds=Bounds(*map(int, corners.groups())) if corners else Bounds(),
        resource_id=resource_id,
        package=get("package", ""),
        text=HIDDEN if password and text else text,
        description=get("content-desc", ""),
        hint=get("hint", ""),
        clickable=get("clickable") in _TRUE,
        long_clickable=get("long-clickable") in _TRUE,
        checkable=get("checkable") in _TRUE,
        checked=get("checked") in _TRUE,
        focused=get("focused") in _TRUE,
        selected=get("selected") in _TRUE,
        scrollable=get("scrollable") in _TRUE,
        password=password,
        enabled=(get("enabled") or "true") in _TRUE,
        displayed=(get("displayed") or "true") in _TRUE,
        text_size=float(size[0]) if size else None,
        text_unit=get("text-unit", "").strip().lower() or None,
        children=children,
    )


def _windows_in_xml(text: str, first_line: int) -> tuple[Node, ...]:
    """Parses either XML dialect into its windows.

    `text` starts at the root element, so no DOCTYPE and no entity of the file's own reaches the parser.
    """
    end = _EMPTY.match(text) or _END.search(text)
    if end is None:
        last_line = first_line + text.rstrip().count("\n")
        raise HierarchyError("is cut short: </hierarchy> never comes; dump the screen again", last_line)
    if another := _NEXT_START.search(text, end.end()):
        line = first_line + text.count("\n", 0, another.start())
        raise HierarchyError("holds a second hierarchy; save each screen in a file of its own", line)
    document = _REFERENCES.sub(_repair_references, _NOT_IN_XML.sub("\ufffd", text[: end.end()]))
    return _parse_xml(document, first_line - 1)


def _repair_references(run: re.Match[str]) -> str:
    """Makes a run of `&#...;` references valid XML. Android writes an emoji as two UTF-16 surrogates."""
    codes = (int(digits, 16) if digits else int(decimal) for digits, decimal in _REFERENCE.findall(run[0]))
    halves = "".join(chr(code) if code <= 0x10FFFF else "\ufffd" for code in codes)
    whole = halves.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    return "".join(f"&#{ord(character)};" for character in _NOT_IN_XML.sub("\ufffd", whole))


def _parse_xml(document: str, lines_before: int) -> tuple[Node, ...]:
    """Builds the windows of an XML dump. One dialect has a view's class as its tag; the other has `node`."""
    parser, views_seen = expat.ParserCreate(), itertools.count()
    open_elements: list[tuple[dict[str, str], list[Node], int]] = []

    def start_element(tag: str, attributes: dict[str, str]) -> None:
        line = lines_before + parser.CurrentLineNumber
        _check_size(len(open_elements), next(views_seen), line)
        if not attributes.get("class") and tag.lower() != "node":
            attributes["class"] = tag
        open_elements.append((attributes, [], line))

    def end_element(_tag: str) -> None:
        if len(open_elements) > 1:
            attributes, children, line = open_elements.pop()
            open_elements[-1][1].append(_make_node(attributes, tuple(children), line))

    parser.StartElementHandler, parser.EndElementHandler = start_element, end_element
    try:
        parser.Parse(document, True)
    except expat.ExpatError as error:
        problem = f"is not well-formed XML at column {error.offset + 1}: {expat.ErrorString(error.code)}"
        raise HierarchyError(problem, lines_before + error.lineno) from None
    return tuple(open_elements[0][1])


def _windows_in_json(data: dict[str, Any]) -> tuple[Node, ...]:
    """Turns the JSON that `maestro hierarchy` prints into its windows."""
    if "attributes" not in data and "children" not in data:
        raise HierarchyError("is JSON, but not a Maestro hierarchy: it has no attributes and no children")
    all_views: list[dict[str, str]] = []
    root = _read_json_view(data, 0, all_views)
    # Maestro leaves the package out, and the owner of a finding depends on it.
    ids = (attributes.get("resource-id", "").partition(":id/") for attributes in all_views)
    packages = Counter(prefix for prefix, found, _ in ids if found and prefix != "android")
    commonest = max(packages, key=packages.__getitem__, default="")
    return _json_nodes(root, commonest, in_window=False)


def _read_json_view(entry: Any, depth: int, all_views: list[dict[str, str]]) -> _JsonView:
    """Checks one of Maestro's views and its children, renames their attributes, and adds to `all_views`."""
    _check_size(depth, len(all_views))
    given = entry.get("attributes") or {} if isinstance(entry, dict) else None
    if not isinstance(given, dict) or not isinstance(children := entry.get("children") or [], list):
        raise HierarchyError("has a view that is not a mapping of attributes and a list of children")
    values = given | {key: entry[key] for key in _MAESTRO_FLAGS if entry.get(key) is not None}
    attributes = {
        _MAESTRO_NAMES.get(key, key): _NOT_IN_XML.sub("\ufffd", str(value))
        for key, value in values.items()
        if value is not None
    }
    all_views.append(attributes)
    return attributes, [_read_json_view(child, depth + 1, all_views) for child in children]


def _json_nodes(view: _JsonView, package: str, *, in_window: bool) -> tuple[Node, ...]:
    """The view as a node, or else the windows in it: the outermost views that have bounds."""
    attributes, children = view
    in_window = in_window or bool(attributes.get("bounds"))
    nodes = tuple(node for child in children for node in _json_nodes(child, package, in_window=in_window))
    return (_make_node({"package": package} | attributes, nodes),) if in_window else nodes
