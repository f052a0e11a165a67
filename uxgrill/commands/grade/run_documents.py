"""Reads a CommCare run's Markdown documents: the persona, each journey's goal, and the released builds."""

import itertools
import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

from uxgrill.errors import InputError
from uxgrill.inputs.cases import APPS
from uxgrill.inputs.lenient_yaml import LenientMapping
from uxgrill.inputs.manifest_file import front_matter
from uxgrill.inputs.yaml_tree import YamlDocument
from uxgrill.store.run_folder import DEPLOY_SUMMARY, RELEASE_SUMMARY, RunFolder
from uxgrill.support.text import read_text
from uxgrill_core.grading.strings import collapse_spaces
from uxgrill_core.schema.captures import Release

_HEADING = re.compile(r"^ {0,3}(#{1,6})[ \t]+(.*)$", re.MULTILINE)
_JOURNEY = re.compile(r"journey \d+\W+(.+)", re.IGNORECASE)
_GOAL = re.compile(r"\*\*goal:?\*\*:?(.*?)(?=^[ \t]*\*\*|\Z)", re.IGNORECASE | re.DOTALL | re.MULTILINE)

_MAX_BLOCKS = 200

_FENCED = re.compile(
    r"^[ \t]*(?:```+|~~~+)[ \t]*ya?ml\b[^\n]*\n(.*?)(?:^[ \t]*(?:```|~~~)|\Z)",
    re.DOTALL | re.MULTILINE | re.IGNORECASE,
)
_BUILD_ID = re.compile("build[-_]id", re.IGNORECASE)


def read_goals(notes: Path, titles: Iterable[str]) -> list[str | None]:
    """The goal of each journey with one of these titles, or None where no section has the title."""
    goals = {}
    for title, body in _sections(notes):
        if journey := _JOURNEY.fullmatch(title):
            goal = _GOAL.search(body)
            goals[_title_key(journey[1])] = collapse_spaces(goal[1]) if goal else ""
    return [goals.get(_title_key(title)) for title in titles]


def read_persona(*notes: Path | None) -> str:
    """The description of the app's user, from those of these files that exist."""
    sections = (section for path in notes if path for section in _sections(path))
    persona = (body for title, body in sections if _title_key(title).startswith(("persona", "target flw")))
    return collapse_spaces(" ".join(persona))


def _sections(markdown: Path) -> list[tuple[str, str]]:
    """The title and body under each heading."""
    parts = _HEADING.split(read_text(markdown).replace("\u00a0", " "))
    return [(collapse_spaces(title), body) for title, body in zip(parts[2::3], parts[3::3], strict=True)]


def _title_key(title: str) -> str:
    """A title reduced to its lower-case words, for comparing."""
    return " ".join(re.findall(r"\w+", unicodedata.normalize("NFKC", title).casefold()))


def read_releases(folder: RunFolder) -> dict[str, Release]:
    """The released build of each app, from the YAML in the release and deploy summaries."""
    released = list(_yaml_blocks(folder.optional(RELEASE_SUMMARY)))
    deployed = list(_yaml_blocks(folder.optional(DEPLOY_SUMMARY)))
    releases = {app: found for app in APPS if (found := next(_releases_of(app, released, deployed), None))}
    for document in (*released, *deployed):
        document.raise_defects()
    return releases


def _releases_of(app: str, released: list[YamlDocument], deployed: list[YamlDocument]) -> Iterator[Release]:
    """Each build that the summaries give for the app, those of the release summary first."""
    for documents, key in ((released, "apps"), (deployed, "releases")):
        for document in documents:
            entry = LenientMapping(document.root).within(key).within(f"{app}_app")
            if build_id := entry.text("build_id"):
                yield Release(build_id, entry.instant("released_at"))
    for document in deployed:
        if build_id := LenientMapping(document.root).text(f"{app}_build_id"):
            yield Release(build_id)


def _yaml_blocks(path: Path | None) -> Iterator[YamlDocument]:
    """The YAML blocks of a Markdown file that mention a build id. Others are ignored, valid or not."""
    if path is None:
        return
    text = read_text(path)
    # Padding keeps the line numbers of errors right. Only wanted blocks get it, as there can be very many.
    fenced = (
        "\n" * text.count("\n", 0, block.start(1)) + block[1]
        for block in _FENCED.finditer(text)
        if _BUILD_ID.search(block[1])
    )
    blocks = filter(_BUILD_ID.search, itertools.chain([front_matter(text) or ""], fenced))
    for number, block in enumerate(blocks, 1):
        if number > _MAX_BLOCKS:
            raise InputError(f"{path}: has more than the limit of {_MAX_BLOCKS} blocks with a build id")
        yield YamlDocument(path, block)
