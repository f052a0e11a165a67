"""A project's `.uxgrill` folder, and its ledger: one line for each run."""

import contextlib
import functools
import json
import os
from pathlib import Path
from typing import Any

from filelock import FileLock

from uxgrill.errors import InputError
from uxgrill.store.run_reader import load_header, load_run
from uxgrill.support.files import append_line, json_text
from uxgrill.support.gitignore import IGNORE_EVERYTHING
from uxgrill.support.json_text import check_version
from uxgrill.support.text import MIB, read_bytes, read_last_lines
from uxgrill_core.schema import RecordError, Run, RunHeader, RunRecord, RunStatus, from_json, to_json
from uxgrill_core.schema.observations import SCHEMA_VERSION
from uxgrill_core.triage.trend import TrendPoint, trend_of

_LOCK_SECONDS = 10
_MOST_SEARCHED = 500
_MOST_SEARCHED_BYTES = 16 * MIB

# These grow with the run, and stay in its own run.json.
_LEFT_OUT = ("planned", "whole_plan", "coverage", "review")


class Ledger:
    """Its troubles never fail a run; they gather in `warnings`."""

    def __init__(self, project_root: Path) -> None:
        self._root = project_root
        self._home = project_root / ".uxgrill"
        self._path = self._home / "ledger.jsonl"
        self._unfinished = self._home / "unfinished"
        self.warnings: list[str] = []

    def folder_for(self, run_id: str) -> Path:
        return self._home / "runs" / run_id

    def folder_of_codes(self) -> Path:
        """For the times at which one-time codes were last used."""
        with contextlib.suppress(OSError):
            self.make_home()
        return self._home / "codes"

    def previous_run(self, header: RunHeader) -> Run | None:
        """The latest complete run of the same manifest and build whose folder still holds it."""
        wanted = {"manifest_hash": header.manifest_hash, "build": header.build, "status": RunStatus.COMPLETE}
        wanted["shard"] = to_json(header.shard)
        # With the same --out each time, hundreds of entries name the folder of the run in hand.
        header_in = functools.cache(load_header)
        for entry in reversed(self._entries):
            if entry.get("run_id") != header.run_id and all(
                entry.get(key) == value for key, value in wanted.items()
            ):
                folder = self._root / str(entry.get("folder"))
                with contextlib.suppress(InputError):
                    if header_in(folder).run_id == entry.get("run_id"):
                        return load_run(folder)
        return None

    def latest_folder(self) -> Path:
        """Never an older run in place of one that is gone or unfinished: that would pass for the latest."""
        if self._unfinished.is_file():
            folder = Path(os.fsdecode(read_bytes(self._unfinished, MIB)))
            way_on = f"`audit --resume --out {folder}` finishes it" if folder.is_dir() else "run it again"
            raise InputError(f"the latest audit did not finish; {way_on}, or name a run folder")
        if not (lines := self._lines()):
            raise InputError(f"{self._path} lists no run; run `uxgrill audit` first, or name a run folder")
        if not isinstance(entry := _parsed(lines[-1]), dict):
            raise InputError(f"{self._path}: its last line cannot be parsed; name a run folder")
        check_version(entry, SCHEMA_VERSION, self._path)
        return self._root / str(entry.get("folder"))

    def trend(self, record: RunRecord) -> tuple[TrendPoint, ...]:
        earlier = []
        for entry in self._entries:
            with contextlib.suppress(RecordError):
                earlier.append(from_json(entry | {"planned": [], "coverage": []}, RunRecord))
        return trend_of(earlier, record)

    def make_home(self) -> Path:
        """Creates the `.uxgrill` folder, which ignores itself in git."""
        self._home.mkdir(exist_ok=True)
        if not self._path.exists():
            (self._home / ".gitignore").write_bytes(IGNORE_EVERYTHING)
        return self._home

    def note_start(self, folder: Path) -> None:
        """Until the next run is added, the last line is not the latest run, however this one ends."""
        if self._path.exists():
            with contextlib.suppress(OSError):  # adding the run fails too, and warns
                self._unfinished.write_bytes(os.fsencode(folder.absolute()))

    def append(self, record: RunRecord, folder: Path) -> None:
        place = folder.absolute()
        entry = {key: value for key, value in to_json(record).items() if key not in _LEFT_OUT}
        entry["folder"] = (
            place.relative_to(self._root) if place.is_relative_to(self._root) else place
        ).as_posix()
        try:
            self.make_home()
            with contextlib.ExitStack() as held:
                with contextlib.suppress(NotImplementedError):  # some network file systems have no locks
                    held.enter_context(FileLock(self._home / "ledger.lock", timeout=_LOCK_SECONDS))
                append_line(self._path, json_text(entry).encode())
            self._unfinished.unlink(missing_ok=True)
        except OSError as error:
            self.warnings.append(
                f"{self._path}: the run was not added: {error.strerror or 'the file is locked'}"
            )

    def _lines(self) -> list[bytes]:
        """The last ones only. As bytes, so that a line torn within a character spoils no other."""
        if not os.path.lexists(self._path):
            return []
        return read_last_lines(self._path, _MOST_SEARCHED, _MOST_SEARCHED_BYTES)

    @functools.cached_property
    def _entries(self) -> list[dict[str, Any]]:
        try:
            lines = self._lines()
        except InputError as error:
            self.warnings.append(str(error))
            return []
        entries = [entry for entry in map(_parsed, lines) if isinstance(entry, dict)]
        if unreadable := len(lines) - len(entries):
            self.warnings.append(f"{self._path}: {unreadable} line(s) cannot be parsed, and were passed over")
        return entries


def named_or_latest(run: str | os.PathLike[str] | None) -> Path:
    """The folder of the named run, or of the latest in the current folder's ledger."""
    return Ledger(Path()).latest_folder() if run is None else Path(run)


def _parsed(line: bytes) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None
