"""Writes files so that they are either whole or absent, and JSON as uxgrill stores it."""

import json
import os
import re
import secrets
from pathlib import Path
from typing import Any

from uxgrill.errors import CannotMeasureError

PARTIAL_FILES = ".*.partial"

# Half a surrogate pair cannot be UTF-8, and some readers take the separators for line ends.
_MUST_BE_ESCAPED = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def json_text(value: Any, *, indent: int | None = None) -> str:
    """Serialises JSON for storing: compact unless indented, and with unsafe characters escaped."""
    text = json.dumps(value, ensure_ascii=False, indent=indent, separators=None if indent else (",", ":"))
    return _MUST_BE_ESCAPED.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def write_atomically(path: Path, data: bytes, *, private: bool = False) -> None:
    """Writes a file through a temporary one, so that no reader sees half of it.

    A `private` file can be read by its owner alone, from its first byte on, except on Windows.
    """
    partial = path.with_name(PARTIAL_FILES.replace("*", secrets.token_hex(4)))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            if private:
                partial.touch(0o600)
            partial.write_bytes(data)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise CannotMeasureError(f"{path}: cannot be written: {error.strerror}") from None


def append_line(path: Path, line: bytes) -> None:
    """Appends a whole line to a file or nothing, also if the disk fills up halfway. Raises `OSError`."""
    with path.open("a+b", buffering=0) as file:
        size = file.seek(0, os.SEEK_END)
        file.seek(max(size - 1, 0))
        ends_mid_line = file.read(1) not in (b"", b"\n")
        rest = b"\n" * ends_mid_line + line + b"\n"
        try:
            while rest:
                rest = rest[file.write(rest) :]
        except BaseException:
            file.truncate(size)
            raise
