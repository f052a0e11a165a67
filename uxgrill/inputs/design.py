"""Reads the frames of a Pencil design: from a .pen document, or from a plain JSON list."""

import re
from pathlib import Path
from typing import Any

from uxgrill.errors import InputError
from uxgrill.support.json_reader import read_json
from uxgrill.support.paths import file_within
from uxgrill.support.text import MAX_LARGE_FILE_BYTES
from uxgrill_core.schema.manifest import DesignCoverage, DesignFrame, Manifest
from uxgrill_core.triage.design_coverage import design_coverage

# A size that follows the content may name the size to fall back on, as in fit_content(390).
_WIDTH = re.compile(r"(?:[a-z_]+\()?(\d+(?:\.\d+)?)\)?")


def read_design(root: Path, manifest: Manifest) -> DesignCoverage | None:
    """Matches the manifest's routes with the frames of its Pencil design, if it names one.

    A file that cannot be read gives a `problem` and stops no audit, because design coverage is an extra.
    """
    if (name := manifest.pencil_file) is None:
        return None
    try:
        path = file_within(root, name)
    except ValueError as error:
        return DesignCoverage(problem=str(error))
    try:
        frames = _frames(read_json(path, MAX_LARGE_FILE_BYTES), path)
    except InputError as error:
        cause = str(error).replace(str(path), name)  # a run holds no absolute path
        return DesignCoverage(problem=f"{cause}; pencil.file may also be a JSON list of id, name and width")
    return DesignCoverage(design_coverage(manifest.routes, frames))


def _frames(document: Any, path: Path) -> list[DesignFrame]:
    """The top-level frames of a design, which are its screens."""
    nodes = document.get("children") if isinstance(document, dict) else document
    frames = [
        DesignFrame(str(node.get("id", "")), str(node.get("name", "")), _width(node.get("width")))
        for node in (nodes if isinstance(nodes, list) else ())
        # A reusable frame is a component, not a screen.
        if isinstance(node, dict) and node.get("type", "frame") == "frame" and not node.get("reusable")
    ]
    if not any(frame.id or frame.name for frame in frames):
        raise InputError(f"{path}: has no top-level frames")
    return frames


def _width(value: Any) -> float | None:
    found = _WIDTH.fullmatch(str(value).strip())
    return float(found[1]) if found else None
