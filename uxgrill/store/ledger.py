"""A project's `.uxgrill` folder, and its ledger: one line for each run."""

import contextlib
import functools
import os
from pathlib import Path

from filelock import FileLock

from uxgrill.errors import InputError
from uxgrill.store.run_reader import load_header, load_run
from uxgrill.support.files import append_line, json_text
from uxgrill.support.gitignore import IGNORE_EVERYTHING
from uxgrill.support.json_reader import check_version, json_or_none
from uxgrill.support.text import MIB, read_bytes, read_last_lines
from uxgrill_core.schema import RecordError, Run, RunRecord, from_json, to_json
from uxgrill_core.schema.observations import SCHEMA_VERSION
from uxgrill_core.triage.trend import TrendPoint, is_earlier_run_of, trend_of

_LOCK_SECONDS = 10
_MAX_LINES_READ = 500
_MAX_BYTES_READ = 16 * MIB

# These grow with the run, and stay in its own run.json.
_OMITTED_KEYS = ("planned", "whole_plan", "coverage", "review", "overruled", "carried_over")


class Ledger:
    """A project's `.uxgrill` folder and its list of runs. Its failures fail no run, and add `warnings`."""

    def __init__(self, project_root: Path) -> None:
        self._root = project_root
        self._home = project_root / ".uxgrill"
        self._path = self._home / "ledger.jsonl"
        self._unfinished = self._home / "unfinished"
        self.warnings: list[str] = []

    def folder_for(self, run_id: str) -> Path:
        return self._home / "runs" / run_id

    def one_time_code_folder(self) -> Path:
        """The folder that notes when each one-time code was last used."""
        with contextlib.suppress(OSError):
            self.make_home()
        return self._home / "codes"

    def previous_run(self, record: RunRecord) -> Run | None:
        """The latest complete run of the same audit whose folder still holds it."""
        # With the same --out each time, hundreds of entries name the folder of the current run.
        header_in = functools.cache(load_header)
        for earlier, folder in reversed(self._runs):
            with contextlib.suppress(InputError):
                if is_earlier_run_of(earlier, record) and header_in(folder).run_id == earlier.header.run_id:
                    return load_run(folder)
        return None

    def latest_folder(self) -> Path:
        """The latest run's folder. If that run is unfinished, this is an error and not an older run."""
        if self._unfinished.is_file():
            folder = Path(os.fsdecode(read_bytes(self._unfinished, MIB)))
            advice = f"`audit --resume --out {folder}` finishes it" if folder.is_dir() else "run it again"
            raise InputError(f"the latest audit did not finish; {advice}, or name a run folder")
        if not (lines := self._last_lines()):
            raise InputError(f"{self._path} lists no run; run `uxgrill audit` first, or name a run folder")
        if not isinstance(entry := json_or_none(lines[-1]), dict):
            raise InputError(f"{self._path}: its last line cannot be parsed; name a run folder")
        check_version(entry, SCHEMA_VERSION, self._path)
        return self._root / str(entry.get("folder"))

    def trend(self, record: RunRecord) -> tuple[TrendPoint, ...]:
        """The trend over the earlier runs in the ledger, up to `record`."""
        return trend_of((earlier for earlier, _ in self._runs), record)

    def make_home(self) -> Path:
        """Creates the `.uxgrill` folder, which ignores itself in git."""
        self._home.mkdir(exist_ok=True)
        if not self._path.exists():
            (self._home / ".gitignore").write_bytes(IGNORE_EVERYTHING)
        return self._home

    def note_start(self, folder: Path) -> None:
        """Marks a run as unfinished until it is appended, so that no older one passes for the latest."""
        if self._path.exists():
            with contextlib.suppress(OSError):  # `append` will fail too, and warn
                self._unfinished.write_bytes(os.fsencode(folder.absolute()))

    def append(self, record: RunRecord, folder: Path) -> None:
        place = folder.absolute()
        if place.is_relative_to(self._root):
            place = place.relative_to(self._root)
        entry = {key: value for key, value in to_json(record).items() if key not in _OMITTED_KEYS}
        entry["folder"] = place.as_posix()
        try:
            self.make_home()
            with contextlib.ExitStack() as held:
                with contextlib.suppress(NotImplementedError):  # some network file systems have no locks
                    held.enter_context(FileLock(self._home / "ledger.lock", timeout=_LOCK_SECONDS))
                append_line(self._path, json_text(entry).encode())
            self._unfinished.unlink(missing_ok=True)
        except OSError as error:
            cause = error.strerror or "the file is locked"
            self.warnings.append(f"{self._path}: the run was not added: {cause}")

    def _last_lines(self) -> list[bytes]:
        """The ledger's last lines, as bytes, so that one cut off within a character breaks no other."""
        if not os.path.lexists(self._path):
            return []
        return read_last_lines(self._path, _MAX_LINES_READ, _MAX_BYTES_READ)

    @functools.cached_property
    def _runs(self) -> list[tuple[RunRecord, Path]]:
        """The ledger's latest runs and their folders. A line that is no JSON is left out, with a warning."""
        try:
            lines = self._last_lines()
        except InputError as error:
            self.warnings.append(str(error))
            return []
        entries = [entry for entry in map(json_or_none, lines) if isinstance(entry, dict)]
        if unreadable := len(lines) - len(entries):
            self.warnings.append(f"{self._path}: {unreadable} line(s) cannot be parsed, and were ignored")
        runs = []
        for entry in entries:
            with contextlib.suppress(RecordError):
                record = from_json(entry | {"planned": [], "coverage": []}, RunRecord)
                runs.append((record, self._root / str(entry.get("folder"))))
        return runs


def named_or_latest_run(run: str | os.PathLike[str] | None) -> Path:
    """The folder of the named run, or of the latest in the current folder's ledger."""
    return Ledger(Path()).latest_folder() if run is None else Path(run)
