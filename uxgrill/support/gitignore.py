"""Keeps what uxgrill writes out of a repository."""

import re
from pathlib import Path

from uxgrill.errors import CannotMeasureError


def ignore_in_git(folder: Path, name: str) -> None:
    """Adds this path to the folder's .gitignore, unless it is there."""
    path, rule = folder / ".gitignore", re.sub(r"[][*?\\#! ]", r"\\\g<0>", name).encode()
    try:
        rules = path.read_bytes() if path.exists() else b""
        lines = rules.removeprefix(b"\xef\xbb\xbf").splitlines()
        if rule.strip(b"/") in (line.strip().strip(b"/") for line in lines):
            return
        end = b"\r\n" if b"\r\n" in rules else b"\n"
        with path.open("ab") as file:
            file.write((end if rules[-1:] not in (b"", b"\n") else b"") + rule + end)
    except OSError as error:
        raise CannotMeasureError(f"{path}: cannot be written: {error.strerror}") from None
