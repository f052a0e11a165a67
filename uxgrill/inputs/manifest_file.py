"""Finds a manifest, its project root, and the YAML in it or in any other Markdown file."""

import re
from pathlib import Path

from uxgrill.errors import InputError

_USUAL_PLACES = (Path("uxgrill.yaml"), Path("uxgrill.yml"), Path(".orchestrator/ux-manifest.md"))

_OPENING = re.compile(r"(?:\s|<!--.*?-->)*+^---[ \t]*\n", re.DOTALL | re.MULTILINE)
_CLOSING = re.compile(r"^(?:---|\.\.\.)[ \t]*$", re.MULTILINE)


def find_manifest(folder: Path = Path()) -> Path | None:
    return next((folder / path for path in _USUAL_PLACES if (folder / path).is_file()), None)


def project_root(manifest: Path) -> Path:
    folder = manifest.absolute().parent
    return folder.parent if folder.name == ".orchestrator" else folder


def yaml_of(path: Path, text: str) -> str:
    """The YAML in a manifest's text: all of it, or a Markdown file's front matter."""
    if path.suffix.lower() not in (".md", ".markdown"):
        return text
    if (yaml := front_matter(text)) is None:
        raise InputError(f"{path}:1: a Markdown manifest needs its YAML between two --- lines at the top")
    return yaml


def front_matter(markdown: str) -> str | None:
    """The YAML at the top of a Markdown text, padded with blank lines so that errors name the right line."""
    opening = _OPENING.match(markdown)
    closing = opening and _CLOSING.search(markdown, opening.end())
    if not opening or not closing:
        return None
    return "\n" * opening[0].count("\n") + markdown[opening.end() : closing.start()]
