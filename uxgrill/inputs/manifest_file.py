"""Finds a manifest, its project root and its YAML."""

from pathlib import Path

from uxgrill.errors import InputError
from uxgrill.inputs.front_matter import front_matter

_USUAL_PLACES = (Path("uxgrill.yaml"), Path("uxgrill.yml"), Path(".orchestrator/ux-manifest.md"))


def find_manifest(folder: Path = Path()) -> Path | None:
    return next((folder / path for path in _USUAL_PLACES if (folder / path).is_file()), None)


def project_root(manifest: Path) -> Path:
    folder = manifest.absolute().parent
    return folder.parent if folder.name == ".orchestrator" else folder


def yaml_of(path: Path, text: str) -> str:
    """The whole text, or a Markdown file's front matter on the lines where it stands."""
    if path.suffix.lower() not in (".md", ".markdown"):
        return text
    if (yaml := front_matter(text)) is None:
        raise InputError(f"{path}:1: a Markdown manifest needs its YAML between two --- lines at the top")
    return yaml
