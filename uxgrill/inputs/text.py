"""Reads a user's text file as their editor shows it."""

import codecs
from pathlib import Path

from uxgrill.errors import InputError

MAX_FILE_BYTES = 4 * 1024 * 1024


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    """UTF-8, or UTF-16 with a byte order mark. Line ends become LF."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None
    if len(data) > limit:
        raise InputError(f"{path}: is larger than the limit of {limit // 2**20} MiB")
    encoding = "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}:{line}: is not valid UTF-8; save the file as UTF-8") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def file_within(root: Path, name: str) -> Path:
    """The existing file that `name` gives, relative to `root` and, with links followed, inside it."""
    try:
        path = (root / name).resolve()
        is_file = path.is_file()
    except (OSError, RuntimeError):
        raise ValueError(f"{name} is not a usable path") from None
    if not path.is_relative_to(root.resolve()):
        raise ValueError(f"{name} lies outside the project root")
    if not is_file:
        raise ValueError(f"{name} does not exist")
    return path
