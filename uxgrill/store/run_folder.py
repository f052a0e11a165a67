"""The files of a run folder that is to be graded: their names, how to find them safely, and their digest."""

import functools
import hashlib
import os
from collections.abc import Callable, Iterable
from pathlib import Path

from uxgrill.errors import InputError
from uxgrill.inputs.arguments import as_input_error
from uxgrill.support.text import MAX_LARGE_FILE_BYTES, read_bytes

JOURNEY_NOTES = "2-scenarios/pdd-to-app-journeys.md"
DESIGN_NOTES = "inputs/pdd.md"
TEST_CASES = "3-commcare/app-test-cases.yaml"
RELEASE_SUMMARY = "3-commcare/app-release_summary.md"
DEPLOY_SUMMARY = "3-commcare/app-deploy_summary.md"
CAPTURE_MANIFEST = "6-qa-and-training/app-screenshot-capture_manifest.yaml"
NOT_REACHED = "6-qa-and-training/not-reached.yaml"
VERDICT = "6-qa-and-training/app-ux-eval_verdict-deep.yaml"
WEB_VERDICT = "verdict.yaml"


class RunFolder:
    """Finds files in a run folder, and refuses paths that lead out of it. `inputs` are those found so far."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        if not self.path.is_dir():
            raise InputError(f"{path}: is not a folder" if self.path.exists() else f"{path}: does not exist")
        self.root = self.path.resolve()
        self.inputs: set[Path] = set()
        self._real_folder: Callable[[Path], Path] = functools.cache(Path.resolve)

    def find(self, name: str) -> Path | None:
        """The file of this name, if there is one. Raises ValueError for a name that leads outside."""
        try:
            real = self._resolve(self.root / name)
            is_file = real.is_file()
        except (OSError, RuntimeError, ValueError):
            raise ValueError(f"{name} is not a usable path") from None
        if real.parts[: len(self.root.parts)] != self.root.parts:
            raise ValueError(f"{name} leads outside the run folder")
        if not is_file:
            # Not None: a broken release summary must not fall back to the older deploy summary.
            if os.path.lexists(self.root / name):
                raise ValueError(f"{name} is a folder, a pipe or a link to nothing, not a file")
            return None
        self.inputs.add(real)
        return self.path / name

    def _resolve(self, path: Path) -> Path:
        """`path.resolve()` with a cache of folders, since thousands of frames lie in only a few."""
        if path.name == ".." or path.is_symlink():
            return path.resolve()
        return self._real_folder(path.parent) / path.name

    def optional(self, name: str) -> Path | None:
        """Like `find`, but a bad name raises `InputError`."""
        with as_input_error(f"{self.path}:"):
            return self.find(name)

    def required(self, name: str, advice: str) -> Path:
        if path := self.optional(name):
            return path
        raise InputError(f"{self.path / name}: is missing; {advice}")

    def relative(self, path: Path) -> str:
        """The path relative to the run, so that a verdict stays true when both are moved together."""
        try:
            return Path(os.path.relpath(path.resolve(), self.root)).as_posix()
        except ValueError:  # on another drive
            return path.resolve().as_posix()


def digest_of(paths: Iterable[Path | None]) -> str:
    """One SHA-256 for several files, some perhaps absent. A checkout's line ends do not change it."""
    digest = hashlib.sha256()
    for path in paths:
        data = b"" if path is None else read_bytes(path, MAX_LARGE_FILE_BYTES)
        if path is not None and path.suffix.lower() != ".png":
            data = data.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")
        digest.update(b"absent:" if path is None else b"%d:" % len(data))
        digest.update(data)
    return digest.hexdigest()
