"""Makes a view out of the attributes that all dialects share."""

import re
from collections.abc import Mapping

from uxgrill.support.token_text import HIDDEN
from uxgrill_core.schema.hierarchy import Bounds, Node

MAX_DEPTH = 150
MAX_VIEWS = 20_000

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

_TRUE = frozenset({"true", "True", "TRUE"})
_CORNER = r"\s*+\[\s*(-?[0-9]{1,10})\s*,\s*(-?[0-9]{1,10})\s*\]\s*+"
_BOUNDS = re.compile(_CORNER * 2)
_NUMBER = re.compile(r"[0-9]{1,6}(\.[0-9]+)?")


class HierarchyError(ValueError):
    """The text is no usable hierarchy. The message follows a file's name, and quotes none of its text."""

    def __init__(self, problem: str, line: int = 1) -> None:
        super().__init__(problem)
        self.line = line


def check_size(depth: int, views: int, line: int = 1) -> None:
    if depth > MAX_DEPTH:
        raise HierarchyError(f"nests views more deeply than the limit of {MAX_DEPTH}", line)
    if views > MAX_VIEWS:
        raise HierarchyError(f"holds more than the limit of {MAX_VIEWS:,} views", line)


def make_node(attributes: Mapping[str, str], children: tuple[Node, ...], line: int = 1) -> Node:
    get = attributes.get
    class_name, resource_id, text = get("class", ""), get("resource-id", ""), get("text", "")
    # Maestro drops the flag, and so does a field whose "show password" is on.
    password = get("password") in _TRUE or (
        class_name.endswith("EditText") and "password" in resource_id.rpartition(":id/")[2].lower()
    )
    corners = _BOUNDS.fullmatch(get("bounds", ""))
    # A toast has no bounds. A control without any would drop out of every check.
    if not corners and (
        get("bounds")
        or get("clickable") in _TRUE
        or get("long-clickable") in _TRUE
        or get("checkable") in _TRUE
    ):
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
