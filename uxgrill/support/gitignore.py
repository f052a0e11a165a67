"""Keeps what uxgrill writes out of a repository."""

import os
import re
from pathlib import Path

from uxgrill.errors import CannotMeasureError
from uxgrill.support.files import write_atomically

IGNORE_EVERYTHING = b"# Screenshots can show personal data.\n*\n"


def ignore_whole_folder(folder: Path) -> None:
    """Writes a .gitignore that ignores all of a folder of uxgrill's files, unless it has one."""
    if not (folder / ".gitignore").exists():
        write_atomically(folder / ".gitignore", IGNORE_EVERYTHING)


def make_ignored_folder(folder: Path) -> None:
    """Creates a folder that git ignores. One that exists may hold the user's files, and is left alone."""
    if not os.path.lexists(folder):
        ignore_whole_folder(folder)


def is_our_ignore_file(path: Path) -> bool:
    """Whether `ignore_whole_folder` wrote this file. Raises `OSError`."""
    return path.name == ".gitignore" and path.is_file() and path.read_bytes() == IGNORE_EVERYTHING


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
