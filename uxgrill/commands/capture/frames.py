"""Names and serialises captured frames. Each is a PNG and an XML hierarchy under one name."""

import itertools
import re
from collections.abc import Iterator
from pathlib import Path
from xml.sax.saxutils import quoteattr

from attrs import fields

from uxgrill.errors import CannotMeasureError
from uxgrill.store.capture_writer import CapturedFrame, CaptureOutcome, FailureCause
from uxgrill.support.paths import is_within
from uxgrill_core.schema.fingerprint import sha256
from uxgrill_core.schema.hierarchy import Hierarchy, Node

_SCREENSHOTS = "6-qa-and-training/screenshots"
_MAX_NAME_LENGTH = 100
_FLAGS = [field.name for field in fields(Node) if field.type is bool]


class FrameNamer:
    """Gives each frame of one journey a safe, unique file name in the run's screenshots folder."""

    def __init__(self, run: Path, journey: str) -> None:
        self._run = run
        # Two ids may differ only in what a file name cannot hold, or in letter case.
        plain = _file_name(journey)
        suffix = "" if plain.lower() == journey else f"-{sha256(journey)[:6]}"
        self._folder = f"{_SCREENSHOTS}/{plain}{suffix}"
        self._taken: set[str] = set()

    @property
    def count(self) -> int:
        return len(self._taken)

    def files_of(self, step: str, hierarchy: Hierarchy | None, png: bytes | None) -> CapturedFrame:
        """The frame's name, path and file contents, ready to store. A repeated name gets a number."""
        base = re.sub(r"(?i)\.png$", "", step.strip()) or "frame"
        suffixes = (f"-{number}" if number > 1 else "" for number in itertools.count(1))
        suffix = next(one for one in suffixes if (_file_name(base) + one).lower() not in self._taken)
        self._taken.add((_file_name(base) + suffix).lower())
        stem = f"{self._folder}/{_file_name(base)}{suffix}"
        picture = self._run / f"{stem}.png"
        if not is_within(self._run, picture.parent):
            raise CannotMeasureError(f"{picture.parent}: is a link that leads outside the run")
        xml = as_xml(hierarchy).encode() if hierarchy else None
        return CapturedFrame(base + suffix, f"{stem}.png", png, xml)


def harness_failure(step: str, detail: str) -> CaptureOutcome:
    """The outcome of a journey that failed at `step` through no fault of the app."""
    return CaptureOutcome("failed", step, FailureCause.HARNESS, detail)


def _file_name(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9._-]+", "-", name).strip(".-")[:_MAX_NAME_LENGTH] or "frame"


def as_xml(hierarchy: Hierarchy) -> str:
    """The hierarchy in `uiautomator dump`'s XML. It is built from the record, so blanked text stays blank."""
    views = (line for window in hierarchy.windows for line in _xml_lines(window, 1))
    return "\n".join(('<?xml version="1.0" encoding="UTF-8"?>', "<hierarchy>", *views, "</hierarchy>", ""))


def _xml_lines(node: Node, depth: int) -> Iterator[str]:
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
    attributes = " ".join(f"{key}={quoteattr(text)}" for key, text in (texts | flags).items())
    tag = f"{' ' * depth}<node {attributes}"
    yield tag + (">" if node.children else "/>")
    for child in node.children:
        yield from _xml_lines(child, depth + 1)
    if node.children:
        yield " " * depth + "</node>"
