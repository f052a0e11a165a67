"""Turns what a stored file holds into its record, or says where the file is at fault."""

from pathlib import Path
from typing import Any, TypeVar

from uxgrill.errors import InputError
from uxgrill.support.json_text import check_version
from uxgrill_core.schema import RecordError, from_json

T = TypeVar("T")


def read_record(kind: type[T], data: Any, newest: int, path: Path, line: int = 1) -> T:
    """`newest` is the latest format version that this release reads."""
    check_version(data, newest, path)
    try:
        return from_json(data, kind)
    except RecordError as error:
        raise InputError(f"{path}:{line}: is not what uxgrill wrote: {error}") from None
