"""Follows a declaration back to the file and line that it was written in."""

import base64
import functools
import itertools
import json
import os
import re
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urljoin, urlsplit

from attrs import evolve

from uxgrill.errors import InputError
from uxgrill.support import urls
from uxgrill.support.text import MAX_LARGE_FILE_BYTES, read_bytes
from uxgrill_core.fixes.cascade import ActiveDeclaration, Sheet, SheetPosition
from uxgrill_core.fixes.source_map import SourceMap, has_value
from uxgrill_core.schema.fixes import SourceLine
from uxgrill_core.sequences import group_by

_MAP_ADDRESS = re.compile(r"/\*\s*[#@]\s*sourceMappingURL=(\S+?)\s*\*/")
_MAX_FOLDERS = 20_000
_MINIFIED_LINE = 500


class Sources:
    """Finds the source lines of declarations. `root` is the repository's.

    A file there is named only if it alone fits: by the very line that the page has, or else by its path.
    Any other is named by its address, or on the app's own `origin` by its path.
    """

    def __init__(self, root: Path, origin: str) -> None:
        self._origin = origin
        self._root = root.resolve()
        self._map_texts: dict[str, tuple[str, str | None]] = {}  # each sheet's map, after its address
        self._map_of = functools.cache(self._parse_map)

    def fetch_map(self, sheet: Sheet, fetch: Callable[[str], str | None]) -> None:
        """Fetches a sheet's source map while its page is open, unless that is on another origin."""
        if sheet.key in self._map_texts or not (named := _MAP_ADDRESS.findall(sheet.text)):
            return
        address = _joined(sheet.file, named[-1])
        if named[-1].startswith("data:"):
            self._map_texts[sheet.key] = sheet.file, named[-1]
        elif urls.origin_of(address) == urls.origin_of(sheet.file) != "null":
            self._map_texts[sheet.key] = address, fetch(address)

    def lines_of(self, cause: ActiveDeclaration) -> tuple[SourceLine, SourceLine | None]:
        """The source line of a declaration, and that of its value if it was set elsewhere, as in Sass."""
        sheet, declaration = cause.rule.sheet, cause.declaration
        if own := self._mapped_line(sheet, declaration.at):
            value = self._mapped_line(sheet, declaration.value_at, holding=declaration.value)
            return own, value if value != own else None
        if sheet.start is None:
            return self._source_line(sheet.file, None, None), None
        at, text = declaration.at, _line(sheet.text, declaration.at.line)
        place = self._source_line(sheet.file, sheet.start.line + at.line, text)
        column = at.column + 1 + (0 if at.line else sheet.start.column)
        return evolve(place, column=column if len(text) > _MINIFIED_LINE else None), None

    def _parse_map(self, key: str) -> SourceMap | None:
        if not (text := self._map_texts.get(key, ("", None))[1]):
            return None
        try:
            if text.startswith("data:"):
                kind, _, data = text.partition(",")
                text = base64.b64decode(data).decode() if kind.endswith(";base64") else unquote(data)
            return SourceMap(json.loads(text.removeprefix("\ufeff")))
        except (ValueError, RecursionError):  # the built sheet's own line is still true
            return None

    def _mapped_line(self, sheet: Sheet, at: SheetPosition, holding: str = "") -> SourceLine | None:
        if not (source_map := self._map_of(sheet.key)) or not (original := source_map.original(at)):
            return None
        text = original.text and _line(original.text, original.line)
        if holding and not has_value(text or "", holding):
            return None
        source = original.source.replace("\\", "/")  # as built on Windows
        file = _joined(self._map_texts[sheet.key][0], source)
        return self._source_line(file, original.line, text)

    def _source_line(self, address: str, line: int | None, text: str | None) -> SourceLine:
        """Finds the repository's file for an address. `line` counts from 0, and has `text` on it."""
        number = None if line is None else line + 1
        path = unquote(urlsplit(address).path)
        parts = PurePosixPath(path + "index.html" if path.endswith("/") else path).parts

        def shared_folders(file: PurePosixPath) -> int:
            pairs = zip(reversed(parts), reversed((self._root / file).parts), strict=False)
            return len(list(itertools.takewhile(lambda pair: pair[0] == pair[1], pairs)))

        named = self._files.get(parts[-1] if parts else "", [])
        if text and line is not None:
            having = [file for file in named if self._has_line(file, line, text)]
            closest = max(map(shared_folders, having), default=0)
            fitting = [file for file in having if shared_folders(file) == closest]
        else:
            # Some build tools give an absolute path, which fits only one file.
            exact = [file for file in named if (self._root / file).parts == parts]
            fitting = exact or [f for f in named if shared_folders(f) >= min(len(parts) - 1, len(f.parts))]
        if len(fitting) == 1:
            return SourceLine(fitting[0].as_posix(), number, in_repository=True)
        shown = path if urls.origin_of(address) == self._origin else unquote(address.partition("?")[0])
        return SourceLine(shown.removeprefix(f"{self._root}/"), number)

    def _has_line(self, file: PurePosixPath, line: int, text: str) -> bool:
        try:
            written = read_bytes(self._root / file, MAX_LARGE_FILE_BYTES).decode(errors="replace")
        except InputError:
            return False
        return text.strip() in _line(written, line)

    @functools.cached_property
    def _files(self) -> dict[str, list[PurePosixPath]]:
        return group_by(map(PurePosixPath, _files_of(self._root)), lambda file: file.name)


def _files_of(root: Path) -> Iterator[str]:
    """Lists the files under `root`, without those that git ignores or that were installed."""
    try:
        command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
        listed = subprocess.run(command, cwd=root, capture_output=True, check=True).stdout
        yield from (name for name in os.fsdecode(listed).split("\0") if "node_modules/" not in name)
    except (OSError, subprocess.CalledProcessError):
        for folder, inner, names in itertools.islice(os.walk(root), _MAX_FOLDERS):
            inner[:] = sorted(name for name in inner if not name.startswith(".") and name != "node_modules")
            yield from ((Path(folder) / name).relative_to(root).as_posix() for name in names)


def _joined(base: str, address: str) -> str:
    try:
        return urljoin(base, address)
    except ValueError:
        return base


def _line(text: str, number: int) -> str:
    return "".join(text.split("\n")[number : number + 1])
