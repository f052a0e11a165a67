"""Reads JSON from a file, with errors that name the file and the line."""

import json
from pathlib import Path
from typing import Any

from uxgrill.errors import InputError
from uxgrill.support.text import MAX_FILE_BYTES, read_text

# Each takes two bytes in a file, and some seventy in memory.
MAX_COLLECTIONS = 5_000_000


def read_json(path: Path, limit: int = MAX_FILE_BYTES) -> Any:
    return parse_json(read_text(path, limit), path)


def parse_json(text: str, path: Path, line: int = 1) -> Any:
    """Parses JSON that starts at this `line` of a file. Raises `InputError`.

    No message quotes the text, which may hold a token.
    """
    if len(text) > MAX_COLLECTIONS and text.count("[") + text.count("{") > MAX_COLLECTIONS:
        raise InputError(f"{path}:{line}: has more than the limit of {MAX_COLLECTIONS:,} lists and objects")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"{path}:{line + error.lineno - 1}: is not valid JSON: {_cause(error)}") from None
    except (RecursionError, ValueError):
        raise InputError(f"{path}:{line}: is nested too deeply, or holds an endless number") from None


def json_or_none(data: bytes) -> Any:
    """Parses JSON, or gives None if it is not valid."""
    try:
        return json.loads(data)
    except (ValueError, RecursionError):
        return None


def _cause(error: json.JSONDecodeError) -> str:
    """Describes a JSON syntax error, with advice for the usual mistakes."""
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos : error.pos + 20].lstrip()
    if not before and not after:
        return "it is empty"
    if after.startswith("```"):
        return "remove the ``` lines of the code fence"
    if after.startswith(("//", "/*", "#")):
        return "JSON has no comments"
    if before.endswith(",") and after.startswith(("]", "}")):
        return f"remove the comma before {after[0]}"
    return f"{error.msg.removesuffix(' at')} at column {error.colno}"


def check_version(data: Any, newest: int, path: Path) -> None:
    """Raises `InputError` if a stored file's `schema_version` is newer than this uxgrill can read."""
    version = data.get("schema_version") if isinstance(data, dict) else None
    if isinstance(version, int) and version > newest:
        raise InputError(f"{path}: has format version {version}, newer than this uxgrill's; upgrade uxgrill")
