"""Names one journey's frames: a PNG and a hierarchy under one name."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.sax.saxutils import quoteattr

from uxgrill.errors import CannotMeasureError
from uxgrill.store.capture_writer import FrameFiles
from uxgrill.support.paths import lies_within
from uxgrill_core.schema.fingerprint import sha256
from uxgrill_core.schema.hierarchy import Hierarchy, Node

_SCREENSHOTS = "6-qa-and-training/screenshots"
_MAX_NAME_LENGTH = 100
_FLAGS = (
    "clickable",
    "long_clickable",
    "checkable",
    "checked",
    "focused",
    "selected",
    "scrollable",
    "password",
    "enabled",
    "displayed",
)


class Frames:
    def __init__(self, run: Path, journey: str) -> None:
        self._run = run
        # Two ids may differ only in what a file name cannot hold, or in letter case.
        plain = _file_name(journey)
        self._folder = f"{_SCREENSHOTS}/{plain}" + (
            "" if plain.lower() == journey else f"-{sha256(journey)[:6]}"
        )
        self._taken: set[str] = set()

    def files_of(self, step: str, hierarchy: Hierarchy | None, png: bytes | None) -> FrameFiles:
        """A frame as it is to be stored. Its name is numbered if it is a repeat."""
        base = re.sub(r"(?i)\.png$", "", step.strip()) or "frame"
        suffix, rank = "", 1
        while (_file_name(base) + suffix).lower() in self._taken:
            rank += 1
            suffix = f"-{rank}"
        self._taken.add((_file_name(base) + suffix).lower())
        stem = f"{self._folder}/{_file_name(base)}{suffix}"
        picture = self._run / f"{stem}.png"
        if not lies_within(self._run, picture.parent):
            raise CannotMeasureError(f"{picture.parent}: is a link that leads outside the run")
        return FrameFiles(
            base + suffix, f"{stem}.png", png, as_xml(hierarchy).encode() if hierarchy else None
        )


def _file_name(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9._-]+", "-", name).strip(".-")[:_MAX_NAME_LENGTH] or "frame"


def as_xml(hierarchy: Hierarchy) -> str:
    """In `uiautomator dump`'s dialect, and from the record, so that nothing blanked in it comes back."""
    views = (line for window in hierarchy.windows for line in _lines(window, 1))
    return "\n".join(('<?xml version="1.0" encoding="UTF-8"?>', "<hierarchy>", *views, "</hierarchy>", ""))


def _lines(node: Node, depth: int) -> Iterator[str]:
    box = node.bounds
    texts = {
        "class": node.class_name,
        "package": node.package,
        "resource-id": node.resource_id,
        "text": node.text,
        "content-desc": node.description,
        "hint": node.hint,
        "bounds": f"[{box.left},{box.top}][{box.right},{box.bottom}]",
        **({"text-size": f"{node.text_size:f}"} if node.text_size is not None else {}),
        **({"text-unit": node.text_unit} if node.text_unit else {}),
    }
    flags = {name.replace("_", "-"): str(getattr(node, name)).lower() for name in _FLAGS}
    tag = (
        " " * depth + "<node " + " ".join(f"{key}={quoteattr(text)}" for key, text in (texts | flags).items())
    )
    if not node.children:
        yield tag + "/>"
        return
    yield tag + ">"
    for child in node.children:
        yield from _lines(child, depth + 1)
    yield " " * depth + "</node>"
