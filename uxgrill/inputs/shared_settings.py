"""What snapshots take from a manifest: its ignores, the checks that are off and its axe tags."""

from collections.abc import Sequence
from pathlib import Path

from uxgrill.inputs.choices import read_choices
from uxgrill.inputs.ignores import read_ignores
from uxgrill.inputs.manifest_file import project_root, yaml_of
from uxgrill.inputs.yaml_tree import Document, Value
from uxgrill.support.text import read_text
from uxgrill_core.schema.choices import Choices
from uxgrill_core.schema.ignore import Ignore


def read_shared_settings(path: Path) -> tuple[Choices, tuple[Ignore, ...]]:
    """The rest is not looked at, so a test suite needs none of the manifest's variables or files."""
    document = Document(path, yaml_of(path, read_text(path)))
    keys, missing = document.root.pairs(lambda key: key.strip().lower()) or {}, Value(document, None, "", 1)
    choices, _ = read_choices(missing, keys.get("checks", missing), project_root(path))
    ignores = read_ignores(keys.get("ignores", missing))
    document.raise_defects()
    return Choices(axe_tags=choices.axe_tags, off=choices.off), ignores


def read_ignore_lines(lines: Sequence[str], name: str) -> tuple[Ignore, ...]:
    """Each line is one ignore, as a YAML mapping in braces. `name` is what errors call the list."""
    document = Document(Path(name), "".join(f"- {line}\n" for line in lines))
    ignores = read_ignores(document.root)
    document.raise_defects()
    return ignores
