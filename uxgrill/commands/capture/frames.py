"""Names and stores captured frames. Each is a PNG and an XML hierarchy under one name."""

import itertools
import re
from collections import defaultdict
from datetime import datetime
from pathlib import Path
from xml.etree import ElementTree

from attrs import Factory, evolve, fields, frozen

from uxgrill.android.screen_reading import covered_png
from uxgrill.android.watch import SettledScreen
from uxgrill.errors import CannotMeasureError
from uxgrill.inputs.project import Project
from uxgrill.store.capture_writer import CapturedFrame, CaptureManifestWriter, CaptureOutcome, FailureCause
from uxgrill.support.paths import is_within
from uxgrill_core.android.privacy import BlankedHierarchy, Privacy
from uxgrill_core.schema import Gap
from uxgrill_core.schema.fingerprint import sha256
from uxgrill_core.schema.hierarchy import Hierarchy, Node
from uxgrill_core.schema.outside_text import map_outside_text

_SCREENSHOTS = "6-qa-and-training/screenshots"
_MAX_NAME_LENGTH = 100
_FLAGS = [field.name for field in fields(Node) if field.type is bool]


@frozen
class FrameRecorder:
    """Stores each journey's frames in the run, under safe and unique names, and with private data hidden."""

    run: Path
    project: Project
    manifest: CaptureManifestWriter
    outcomes: dict[str, CaptureOutcome] = Factory(dict)
    file_names: defaultdict[str, set[str]] = Factory(lambda: defaultdict(set))  # by journey, in lower case

    def add_screen(
        self, journey: str, step: str, screen: SettledScreen, png: bytes | Gap, taken: datetime | None = None
    ) -> bool:
        """Stores a screen as a frame, and returns whether its screenshot was safe to store as well."""
        # Grading reads the answers, so frames keep them. The mask, passwords and secrets are still blanked.
        privacy = Privacy(self.project.manifest.mask, keep_personal_data=True, redact=self.project.redact)
        blanked = BlankedHierarchy(screen.hierarchy, privacy)
        xml = as_xml(map_outside_text(blanked.hierarchy, self.project.redact)).encode()
        covered = covered_png(blanked, png, screen.unsettled)
        self.add_files(journey, step, covered, xml, taken)
        return covered is not None

    def add_files(
        self, journey: str, step: str, png: bytes | None, xml: bytes | None, taken: datetime | None
    ) -> None:
        """Stores a frame's files as they are. A name that the journey has used before gets a number."""
        base = re.sub(r"(?i)\.png$", "", self.project.redact(step).strip()) or "frame"
        stem, used = _file_name(base), self.file_names[journey]
        suffixes = (f"-{number}" if number > 1 else "" for number in itertools.count(1))
        suffix = next(suffix for suffix in suffixes if (stem + suffix).lower() not in used)
        used.add((stem + suffix).lower())
        # Two ids may differ only in what a file name cannot hold, or in letter case.
        digest = "" if _file_name(journey).lower() == journey else f"-{sha256(journey)[:6]}"
        folder = f"{_SCREENSHOTS}/{_file_name(journey)}{digest}"
        if not is_within(self.run, self.run / folder):
            raise CannotMeasureError(f"{self.run / folder}: is a link that leads outside the run")
        frame = CapturedFrame(base + suffix, f"{folder}/{stem}{suffix}.png", png, xml)
        self.manifest.add_frame(journey, frame, taken)

    def end(self, journey: str, outcome: CaptureOutcome) -> None:
        """Records how a journey ended, without any secret that the failure's words may quote."""
        step, detail = (text and self.project.redact(text) for text in (outcome.failed_step, outcome.detail))
        self.outcomes[journey] = evolve(outcome, failed_step=step, detail=detail)
        self.manifest.end(journey, self.outcomes[journey])


def harness_failure(step: str, detail: str) -> CaptureOutcome:
    """The outcome of a journey that failed at `step` through no fault of the app."""
    return CaptureOutcome("failed", step, FailureCause.HARNESS, detail)


def _file_name(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9._-]+", "-", name).strip(".-")[:_MAX_NAME_LENGTH] or "frame"


def as_xml(hierarchy: Hierarchy) -> str:
    """The hierarchy in `uiautomator dump`'s XML. It is built from the record, so blanked text stays blank."""
    root = ElementTree.Element("hierarchy")
    root.extend(map(_xml_node, hierarchy.windows))
    ElementTree.indent(root, " ")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n'


def _xml_node(node: Node) -> ElementTree.Element:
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
    element = ElementTree.Element("node", texts | flags)
    element.extend(map(_xml_node, node.children))
    return element
