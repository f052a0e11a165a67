"""Finds a manifest, its project root and its YAML."""

import re
from pathlib import Path

from uxgrill.errors import InputError

_USUAL_PLACES = (Path("uxgrill.yaml"), Path("uxgrill.yml"), Path(".orchestrator/ux-manifest.md"))
_OPENING = re.compile(r"(?:\s|<!--.*?-->)*+^---[ \t]*\n", re.DOTALL | re.MULTILINE)
_CLOSING = re.compile(r"^---[ \t]*$", re.MULTILINE)


def find_manifest() -> Path | None:
    return next((path for path in _USUAL_PLACES if path.is_file()), None)


def project_root(manifest: Path) -> Path:
    folder = manifest.absolute().parent
    return folder.parent if folder.name == ".orchestrator" else folder


def yaml_of(path: Path, text: str) -> str:
    """The whole text, or a Markdown file's front matter on the lines where it stands."""
    if path.suffix.lower() not in (".md", ".markdown"):
        return text
    opening = _OPENING.match(text)
    closing = opening and _CLOSING.search(text, opening.end())
    if not opening or not closing:
        raise InputError(f"{path}:1: a Markdown manifest needs its YAML between two --- lines at the top")
    return "\n" * opening[0].count("\n") + text[opening.end() : closing.start()]
