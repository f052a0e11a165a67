"""Reads which build of each app is released, from the YAML inside two Markdown summaries."""

import itertools
import re
from collections.abc import Iterator
from pathlib import Path

from uxgrill.errors import InputError
from uxgrill.inputs.cases import APPS
from uxgrill.inputs.fields import Fields
from uxgrill.inputs.front_matter import front_matter
from uxgrill.inputs.yaml_tree import Document
from uxgrill.store.captures import DEPLOY_SUMMARY, RELEASE_SUMMARY, RunFolder
from uxgrill.support.text import read_text
from uxgrill_core.schema.captures import Release

MAX_BLOCKS = 200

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
    # Each is padded to its own line, and only if it is wanted: a file can hold a great many.
    fenced = (
        "\n" * text.count("\n", 0, block.start(1)) + block[1]
        for block in _FENCED.finditer(text)
        if _BUILD_ID.search(block[1])
    )
    blocks = filter(_BUILD_ID.search, itertools.chain([front_matter(text) or ""], fenced))
    for number, block in enumerate(blocks, 1):
        if number > MAX_BLOCKS:
            raise InputError(f"{path}: has more than the limit of {MAX_BLOCKS} blocks with a build id")
        yield Document(path, block)
