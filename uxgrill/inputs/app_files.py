"""The files of a CommCare app, zipped or unpacked, read within limits. Nothing is unpacked to disk."""

import contextlib
import itertools
import lzma
import posixpath
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from uxgrill.errors import InputError
from uxgrill.support.paths import path_within
from uxgrill.support.text import MIB, check_file, read_bytes

MAX_CCZ_BYTES = 2048 * MIB
MAX_ENTRIES = 50_000
MAX_UNPACKED_BYTES = 4096 * MIB
MAX_XML_BYTES = 16 * MIB
MAX_ALL_XML_BYTES = 256 * MIB

SUITE = "suite.xml"

_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError, RuntimeError)


class AppFiles:
    """`names` are relative to the folder that holds `suite.xml`, wherever in a zip that is."""

    def __init__(self, path: Path, entries: Iterable[str], read: Callable[[str], bytes]) -> None:
        self.path = path
        self._read = read
        self._bytes_read = 0
        listed = list(itertools.islice(entries, MAX_ENTRIES + 1))
        if len(listed) > MAX_ENTRIES:
            raise InputError(f"{path}: has more than the limit of {MAX_ENTRIES:,} files")
        found = {posixpath.normpath(entry.replace("\\", "/")): entry for entry in listed}
        own = [
            name for name in found if not any(part.startswith((".", "__MACOSX")) for part in name.split("/"))
        ]
        suites = sorted((name for name in own if posixpath.basename(name).lower() == SUITE), key=len)
        if suites[1:] and suites[0].count("/") == suites[1].count("/"):
            raise InputError(f"{path}: holds several apps ({suites[0]} and {suites[1]}); give one of them")
        root = suites[0][: -len(SUITE)] if suites else ""
        self.names = [name.removeprefix(root) for name in own if name.startswith(root)]
        self._entries = {name.lower(): found[root + name] for name in self.names}

    def has(self, name: str) -> bool:
        return name.lower() in self._entries

    def place(self, name: str) -> str:
        return f"{self.path}: {name}"

    def read(self, name: str) -> bytes:
        data = self._read(self._entries[name.lower()])
        self._bytes_read += len(data)
        if self._bytes_read > MAX_ALL_XML_BYTES:
            raise InputError(
                f"{self.path}: its forms come to more than the limit of {MAX_ALL_XML_BYTES // MIB} MiB"
            )
        return data


@contextlib.contextmanager
def open_app(path: Path) -> Iterator[AppFiles]:
    if path.is_dir():
        names = (file.relative_to(path).as_posix() for file in path.rglob("*") if not file.is_dir())
        yield AppFiles(path, names, lambda name: read_bytes(path_within(path, name), MAX_XML_BYTES))
        return
    check_file(path, MAX_CCZ_BYTES)
    with _refusing_damage(str(path)):
        archive = zipfile.ZipFile(path)
    with archive:
        entries = [entry for entry in archive.infolist() if not entry.filename.endswith(("/", "\\"))]
        if sum(entry.file_size for entry in entries) > MAX_UNPACKED_BYTES:
            raise InputError(f"{path}: unpacks to more than the limit of {MAX_UNPACKED_BYTES // MIB} MiB")

        def read(name: str) -> bytes:
            if archive.getinfo(name).file_size > MAX_XML_BYTES:
                raise InputError(f"{path}: {name}: is larger than the limit of {MAX_XML_BYTES // MIB} MiB")
            # With a length, so that an entry which lies about its size is not unpacked whole.
            with _refusing_damage(f"{path}: {name}"), archive.open(name) as file:
                return file.read(MAX_XML_BYTES + 1)

        yield AppFiles(path, (entry.filename for entry in entries), read)


@contextlib.contextmanager
def _refusing_damage(place: str) -> Iterator[None]:
    try:
        yield
    except PermissionError as error:
        raise InputError(f"{place}: cannot be read: {error.strerror}") from None
    except _DAMAGE:
        raise InputError(
            f"{place}: is cut short, damaged, encrypted or no zip; download the app again"
        ) from None
