"""Reads which build of each app is released, from the YAML inside two Markdown summaries."""

import re
from collections.abc import Iterator
from pathlib import Path

from uxgrill.errors import InputError
from uxgrill.inputs.cases import APPS
from uxgrill.inputs.fields import Fields
from uxgrill.inputs.yaml_tree import Document
from uxgrill.store.captures import DEPLOY_SUMMARY, RELEASE_SUMMARY, RunFolder
from uxgrill.support.text import read_text
from uxgrill_core.schema.captures import Release

MAX_BLOCKS = 200

_FRONT_MATTER = re.compile(r"\A\s*^---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
_FENCED = re.compile(
    r"^[ \t]*(?:```+|~~~+)[ \t]*ya?ml\b[^\n]*\n(.*?)(?:^[ \t]*(?:```|~~~)|\Z)",
    re.DOTALL | re.MULTILINE | re.IGNORECASE,
)
_BUILD_ID = re.compile("build[-_]id", re.IGNORECASE)


def read_releases(folder: RunFolder) -> dict[str, Release]:
    released, deployed = (list(_blocks(folder.optional(name))) for name in (RELEASE_SUMMARY, DEPLOY_SUMMARY))
    releases = {}
    for app in APPS:
        if release := next(_candidates(app, released, deployed), None):
            releases[app] = release
    for document in (*released, *deployed):
        document.raise_defects()
    return releases


def _candidates(app: str, released: list[Document], deployed: list[Document]) -> Iterator[Release]:
    for documents, key in ((released, "apps"), (deployed, "releases")):
        for document in documents:
            entry = Fields.of(document).within(key).within(f"{app}_app")
            if build_id := entry.text("build_id"):
                yield Release(build_id, entry.instant("released_at"))
    for document in deployed:
        if build_id := Fields.of(document).text(f"{app}_build_id"):
            yield Release(build_id)


def _blocks(path: Path | None) -> Iterator[Document]:
    """A block with no build id in it is prose as far as grading goes, whether or not it parses."""
    if path is None:
        return
    text = read_text(path)
    blocks = filter(None, (_FRONT_MATTER.match(text), *_FENCED.finditer(text)))
    for number, block in enumerate((block for block in blocks if _BUILD_ID.search(block[1])), 1):
        if number > MAX_BLOCKS:
            raise InputError(f"{path}: has more than the limit of {MAX_BLOCKS} blocks with a build id")
        lines_before = "\n" * text.count("\n", 0, block.start(1))
        yield Document(path, lines_before + block[1])
