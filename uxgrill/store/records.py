"""Reads and writes records as JSON. Errors name the file and the line."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeVar

from uxgrill.errors import InputError
from uxgrill.support.files import json_text, write_atomically
from uxgrill.support.json_reader import check_version, read_json
from uxgrill.support.text import MIB
from uxgrill_core.schema import RecordError, from_json, to_json

T = TypeVar("T")

MAX_RUN_FILE_BYTES = 512 * MIB
CONFLICT_MARKER = re.compile("[<=>|]{7}")


def read_record(kind: type[T], data: Any, newest: int, path: Path, line: int = 1) -> T:
    """Converts parsed JSON to a record of class `kind`. `newest` is the latest format version to accept."""
    check_version(data, newest, path)
    try:
        return from_json(data, kind)
    except RecordError as error:
        raise InputError(f"{path}:{line}: is not what uxgrill wrote: {error}") from None


def read_record_file(kind: type[T], path: Path, newest: int, limit: int = MAX_RUN_FILE_BYTES) -> T | None:
    """Reads a JSON file that holds one record. Returns None if the file does not exist."""
    return read_record(kind, read_json(path, limit), newest, path) if os.path.lexists(path) else None


def write_record_file(path: Path, record: object) -> None:
    write_atomically(path, json_text(to_json(record)).encode())


def write_json_lines(path: Path, values: Iterable[Any]) -> None:
    write_atomically(path, b"".join(json_text(value).encode() + b"\n" for value in values))
