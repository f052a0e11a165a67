"""A project's `.uxgrill` folder, and its ledger: one line for each run."""

import contextlib
import json
import os
from pathlib import Path
from typing import Any

from filelock import FileLock

from uxgrill.errors import InputError
from uxgrill.store.run_reader import MAX_RUN_FILE_BYTES, load_run
from uxgrill.support.files import append_line, json_text
from uxgrill.support.json_text import check_version
from uxgrill.support.text import read_bytes
from uxgrill_core.schema import RecordError, Run, RunHeader, RunRecord, RunStatus, from_json, to_json
from uxgrill_core.schema.observations import SCHEMA_VERSION
from uxgrill_core.triage.trend import TrendPoint, trend_of

_LOCK_SECONDS = 10
_MOST_SEARCHED = 500

# These grow with the run, and stay in its own run.json.
_LEFT_OUT = ("planned", "whole_plan", "coverage", "review")


class Ledger:
    """Its troubles never fail a run; they gather in `warnings`."""

    def __init__(self, project_root: Path) -> None:
        self._root = project_root
        self._home = project_root / ".uxgrill"
        self._path = self._home / "ledger.jsonl"
        self.warnings: list[str] = []

    def folder_for(self, run_id: str) -> Path:
        return self._home / "runs" / run_id

    def previous_run(self, header: RunHeader) -> Run | None:
        """The latest complete run of the same manifest and build whose folder still holds it."""
        wanted = {"manifest_hash": header.manifest_hash, "build": header.build, "status": RunStatus.COMPLETE}
        wanted["shard"] = to_json(header.shard)
        for entry in reversed(self._entries()):
            if all(entry.get(key) == value for key, value in wanted.items()):
                try:
                    run = load_run(self._root / str(entry.get("folder")))
                except InputError:
                    continue
                if run.record.header.run_id == entry.get("run_id"):
                    return run
        return None

    def latest_folder(self) -> Path:
        """Never an older run in place of one that is gone: that would pass for the latest."""
        if not (lines := self._lines()):
            raise InputError(f"{self._path} lists no run; run `uxgrill audit` first, or name a run folder")
        if not isinstance(entry := _parsed(lines[-1]), dict):
            raise InputError(f"{self._path}: its last line cannot be parsed; name a run folder")
        check_version(entry, SCHEMA_VERSION, self._path)
        return self._root / str(entry.get("folder"))

    def trend(self, record: RunRecord) -> tuple[TrendPoint, ...]:
        earlier = []
        for entry in self._entries()[-_MOST_SEARCHED:]:
            with contextlib.suppress(RecordError):
                earlier.append(from_json(entry | {"planned": [], "coverage": []}, RunRecord))
        return trend_of(earlier, record)

    def make_home(self) -> Path:
        """It ignores itself in git."""
        self._home.mkdir(exist_ok=True)
        if not self._path.exists():
            (self._home / ".gitignore").write_text("# Screenshots can show personal data.\n*\n")
        return self._home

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
        except OSError as error:
            self.warnings.append(
                f"{self._path}: the run was not added: {error.strerror or 'the file is locked'}"
            )

    def _lines(self) -> list[bytes]:
        """As bytes, so that a line torn within a character spoils no other."""
        data = read_bytes(self._path, MAX_RUN_FILE_BYTES) if os.path.lexists(self._path) else b""
        return [line for line in data.splitlines() if line.strip()]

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
