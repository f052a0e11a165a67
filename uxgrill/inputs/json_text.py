"""JSON from a file, with errors that name the file and the line."""

import json
from pathlib import Path
from typing import Any

from uxgrill.errors import InputError


def parse_json(text: str, path: Path, line: int = 1) -> Any:
    """`line` is where the text starts in the file."""
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"{path}:{line + error.lineno - 1}: is not valid JSON: {error.msg}") from None
    except (RecursionError, ValueError):
        raise InputError(f"{path}:{line}: is nested too deeply, or holds an endless number") from None


def check_version(data: Any, newest: int, path: Path) -> None:
    version = data.get("schema_version") if isinstance(data, dict) else None
    if isinstance(version, int) and version > newest:
        raise InputError(f"{path}: has format version {version}, newer than this uxgrill's; upgrade uxgrill")
