"""Searches a project's files for the source patterns."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from uxgrill.errors import InputError, named
from uxgrill.inputs.arguments import StrPath
from uxgrill.support.deadline import Deadline
from uxgrill.support.text import decode_text
from uxgrill_core.evidence.derive.source_patterns import SourceMatch, find_matches, source_patterns
from uxgrill_core.evidence.records.bundle import SourcePattern

_SUFFIXES = (".html", ".htm", ".jsx", ".tsx", ".js", ".ts", ".css", ".scss", ".mdx")
_SKIPPED_FOLDERS = frozenset({".git", "node_modules", ".next", "dist", "build", ".uxgrill"})
_MAX_FILE_BYTES = 2**20


def checked_root(root: StrPath | None) -> Path | None:
    """Returns the folder that `--root` names, if given. Raises `InputError` if it is no folder."""
    if root is not None and not Path(root).is_dir():
        raise InputError(f"{Path(root)}: is not a folder; {named('root')} needs the page's source")
    return None if root is None else Path(root)


def search_sources(
    root: Path, redact: Callable[[str], str], deadline: Deadline
) -> tuple[tuple[SourcePattern, ...], list[str]]:
    """Returns the patterns in the source files under `root`, and any reasons why the search is incomplete."""
    matches: list[SourceMatch] = []
    problems: list[str] = []

    def note(error: OSError) -> None:
        problems.append(f"{os.path.relpath(error.filename or root, root)} cannot be read: {error.strerror}")

    for path in _source_files(root, note):
        if deadline.passed:
            problems.append("the time for the whole run was used up")
            break
        try:
            if not path.is_symlink() and path.is_file() and path.stat().st_size < _MAX_FILE_BYTES:
                # The patterns are ASCII, so a file in an old encoding can be searched all the same.
                text = decode_text(path.read_bytes(), str(path), errors="replace")
                matches += find_matches(path.relative_to(root).as_posix(), text, redact)
        except OSError as error:
            note(error)
    return source_patterns(matches), problems


def _source_files(root: Path, on_error: Callable[[OSError], None]) -> Iterator[Path]:
    for folder, subfolders, names in os.walk(root, onerror=on_error):
        subfolders[:] = sorted({*subfolders} - _SKIPPED_FOLDERS)
        yield from (Path(folder, name) for name in sorted(names) if name.lower().endswith(_SUFFIXES))
