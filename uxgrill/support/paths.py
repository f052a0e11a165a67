"""Keeps paths inside their folder, also through links, and names files relative to their repository."""

import os
from pathlib import Path

from uxgrill.errors import InputError


def is_within(folder: Path, path: Path) -> bool:
    """Whether a path is inside a folder, with links followed. Neither has to exist."""
    try:
        return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))
    except ValueError:  # a character that no path has
        return False


def path_within(folder: Path, name: str | Path) -> Path:
    """Joins a name that uxgrill chose to a folder. Raises `InputError` if a link leads outside."""
    if not is_within(folder, path := folder / name):
        raise InputError(f"{path}: a link leads it outside {folder}; put the file itself there")
    return path


def file_within(root: Path, name: str) -> Path:
    """Resolves a name that a user gave to an existing file inside `root`. Raises `ValueError`."""
    try:
        path = (root / name).resolve()
        exists, is_file = path.exists(), path.is_file()
    except (OSError, RuntimeError, ValueError):
        raise ValueError(f"{name} is not a usable path") from None
    if not is_within(root, path):
        raise ValueError(f"{name} lies outside the project root")
    if not is_file:
        raise ValueError(f"{name} is not a file" if exists else f"{name} does not exist")
    return path


def folder_within(root: Path, name: str, problem: str = "not a folder") -> str:
    """Returns `name` if it is a folder inside the project root, and otherwise raises ValueError."""
    if not is_within(root, root / name):
        raise ValueError(f"{name} lies outside the project root")
    if not (root / name).is_dir():
        raise ValueError(f"{name} is {problem}")
    return name


def repository_root(folder: Path) -> Path:
    """Returns the root of the git repository that holds `folder`, or else the working folder."""
    return next((above for above in (folder, *folder.parents) if (above / ".git").exists()), Path.cwd())


def repository_path(file: Path) -> str:
    """Returns a file's path from the root of its repository, or only its name if it lies outside."""
    folder = file.parent.resolve()
    root = repository_root(folder)
    return (folder.relative_to(root) / file.name).as_posix() if folder.is_relative_to(root) else file.name
