"""Reads and writes an evidence bundle's file, and the screenshots beside it."""

import contextlib
from collections.abc import Mapping
from pathlib import Path

from uxgrill.errors import CannotMeasureError, InputError, named
from uxgrill.inputs.arguments import StrPath
from uxgrill.support.files import json_text, write_atomically
from uxgrill.support.json_reader import read_json
from uxgrill.support.paths import is_within
from uxgrill.support.text import MAX_LARGE_FILE_BYTES
from uxgrill_core.evidence import Bundle, bundle_from_json, bundle_to_json
from uxgrill_core.schema import RecordError


def load_bundle(path: StrPath) -> Bundle:
    """Reads a bundle that uxgrill or another collector wrote. Raises `InputError` when it is none."""
    try:
        return bundle_from_json(read_json(Path(path), MAX_LARGE_FILE_BYTES))
    except RecordError as error:
        raise InputError(f"{path}: is not an evidence bundle: {error}") from None
    except RecursionError:
        raise InputError(f"{path}: is not an evidence bundle: it is nested too deeply") from None


class EarlierBundleKeptError(CannotMeasureError):
    """A visit failed, so the bundle of an earlier visit that succeeded was not overwritten."""


def check_writable(path: Path) -> None:
    """Raises `InputError` unless a bundle can be written here. To be called before a browser starts."""
    try:
        if path.is_dir():
            raise InputError(f"{path}: is a folder; {named('out')} needs the name of a file")
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch()
            path.unlink()
        elif not path.is_file():
            raise InputError(f"{path}: is not a regular file; {named('out')} needs the name of one")
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None


def write_bundle(path: Path, bundle: Bundle, screenshots: Mapping[Path, bytes], outage: str | None) -> None:
    """Writes a bundle with its screenshots. After an `outage`, an earlier bundle of a loaded page is kept."""
    if outage:
        with contextlib.suppress(InputError):
            if not load_bundle(path).navigation_error:
                raise EarlierBundleKeptError(
                    f"{path}: is left as it was, because this visit failed ({outage}); "
                    f"delete it or give another {named('out')} to keep what there is"
                )
    for file, picture in screenshots.items():
        write_atomically(file, picture)
    write_atomically(path, (json_text(bundle_to_json(bundle), indent=2) + "\n").encode())


def screenshot_path(bundle_path: Path, view: str) -> Path:
    return bundle_path.absolute().with_name(f"{bundle_path.stem}-{view}.png")


def find_screenshot(bundle_path: Path, named: str) -> Path:
    """Finds a screenshot that a bundle names, first beside the bundle, since both may have been moved.

    Raises ValueError for one that lies neither in the bundle's folder nor in the current one.
    """
    folder = bundle_path.parent
    beside = folder / named.replace("\\", "/").rpartition("/")[2]
    path = beside if beside.is_file() else folder / named
    if not (is_within(folder, path) or is_within(Path.cwd(), path)):
        raise ValueError(f"{named} lies outside the project")
    return path
