"""Reads files within a size limit, as bytes or as text, with errors that name the file."""

import contextlib
import io
import itertools
import stat
import sys
from collections import deque
from collections.abc import Iterator
from pathlib import Path

import webencodings

from uxgrill.errors import InputError

MIB = 2**20
MAX_FILE_BYTES = 4 * MIB
# Pictures, designs, bundles and the like, which programs write.
MAX_LARGE_FILE_BYTES = 64 * MIB
MAX_LINES = 2_000_000


@contextlib.contextmanager
def explaining_read_errors(path: Path) -> Iterator[None]:
    """Turns an OSError from the block into an `InputError` that says why `path` cannot be read."""
    try:
        yield
    except OSError as error:
        is_dangling = isinstance(error, FileNotFoundError) and path.is_symlink()
        cause = "it is a link to nothing" if is_dangling else error.strerror
        raise InputError(f"{path}: cannot be read: {cause}") from None


def check_file(path: Path, limit: int) -> None:
    """Raises `InputError` unless the path is a regular file of at most `limit` bytes.

    Call it before opening: a pipe would wait for a writer, and a device has no end.
    """
    try:
        with explaining_read_errors(path):
            status = path.stat()
    except ValueError:
        raise InputError(f"{str(path)!r}: is not a usable path") from None
    if not stat.S_ISREG(status.st_mode):
        kind = "a folder" if stat.S_ISDIR(status.st_mode) else "a pipe or a device"
        raise InputError(f"{path}: cannot be read: it is {kind}, not a file")
    if status.st_size > limit:
        raise InputError(f"{path}: is larger than the limit of {limit // MIB} MiB")


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    check_file(path, limit)
    with explaining_read_errors(path):
        return path.read_bytes()


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    return decode_text(read_bytes(path, limit), str(path))


def read_lines(path: Path, limit: int, max_lines: int = MAX_LINES) -> Iterator[tuple[int, str]]:
    """Yields the lines that are not blank, with their numbers. The file is never in memory whole."""
    check_file(path, limit)
    try:
        with explaining_read_errors(path), path.open("rb") as raw:
            _, encoding = webencodings.decode(raw.peek(3)[:3], "utf-8")
            with io.TextIOWrapper(raw, encoding.codec_info.name) as file:
                lines = itertools.chain([file.readline().removeprefix("\ufeff")], file)
                for number, line in enumerate(lines, 1):
                    if number > max_lines:
                        raise InputError(f"{path}: has more than the limit of {max_lines:,} lines")
                    if line and not line.isspace():
                        yield number, line.removesuffix("\n")
    except UnicodeError:
        raise InputError(f"{path}: is not valid UTF-8; save the file as UTF-8") from None


def read_last_lines(path: Path, max_lines: int, max_bytes: int) -> list[bytes]:
    """Returns the last lines that are not blank, from the last `max_bytes` of a file of any size."""
    check_file(path, sys.maxsize)
    with explaining_read_errors(path), path.open("rb") as file:
        start = file.seek(max(path.stat().st_size - max_bytes, 0))
        if start:
            file.readline()  # the rest of a line
        return list(deque((line for line in file if line.strip()), max_lines))


def decode_text(data: bytes, name: str, errors: str = "strict") -> str:
    """Decodes UTF-8, or UTF-16 with a byte order mark, and turns line ends into LF. Errors cite `name`."""
    try:
        text, _ = webencodings.decode(data, "utf-8", errors)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{name}:{line}: is not valid UTF-8; save the file as UTF-8") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")
