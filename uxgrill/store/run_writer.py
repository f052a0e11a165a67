"""Writes a run folder, so that it makes sense whenever the writing stops."""

import contextlib
import shutil
from pathlib import Path

from attrs import evolve
from filelock import FileLock, Timeout

from uxgrill.errors import InputError, named
from uxgrill.store.earlier_run import VISIT_FOLDERS, write_checksums
from uxgrill.store.records import write_json_lines
from uxgrill.store.run_reader import FINDINGS, RECORD, REPORT, read_visits
from uxgrill.support.files import PARTIAL_FILES, json_text, write_atomically
from uxgrill.support.gitignore import ignore_whole_folder, is_our_ignore_file
from uxgrill.support.paths import path_within
from uxgrill.support.text import MAX_LARGE_FILE_BYTES, read_bytes
from uxgrill_core import evaluate, schema
from uxgrill_core.schema.codec import finding_as_json

_LOCK = ".lock"


def check_new_or_empty(folder: Path) -> None:
    """Raises `InputError` unless the folder is new or empty, so that a run never overwrites anything."""
    try:
        if folder.exists() and not folder.is_dir():
            raise InputError(f"{folder}: is a file; {named('out')} needs a new or empty folder")
        # `rm -r FOLDER/*` leaves an earlier run's .gitignore behind.
        if folder.exists() and not all(map(is_our_ignore_file, folder.iterdir())):
            holds = "an earlier run" if (folder / RECORD).exists() else "other files"
            raise InputError(f"{folder}: holds {holds}; {named('out')} needs a new or empty folder")
    except OSError as error:
        raise InputError(f"{folder}: cannot be used for a run: {error.strerror}") from None


class RunWriter:
    """Locks a run folder and writes the run into it. Until `finish`, its record says that it is running."""

    def __init__(self, folder: Path, header: schema.RunHeader, *, resume: bool = False) -> None:
        if not resume:
            check_new_or_empty(folder)
        for name in VISIT_FOLDERS:  # a run to resume may hold links
            path_within(folder, name)
        self.folder = folder
        self.header = header
        self.is_resumed = resume
        self._existed = folder.exists()
        self._planned = {planned.visit: planned for planned in header.planned}
        # The system releases the lock however the process ends, which tells a killed run from a live one.
        self._lock = FileLock(folder / _LOCK, thread_local=False)
        try:
            self._lock_and_start()
        except Timeout:
            raise InputError(f"{folder}: another uxgrill is still writing this run") from None
        except OSError as error:
            self.close()
            raise InputError(f"{folder}: cannot be used for a run: {error.strerror}") from None

    def _lock_and_start(self) -> None:
        """Takes the lock and writes the first record. A resumed run loses its old findings and report."""
        running = evolve(self.header, status=schema.RunStatus.RUNNING)
        record = _record_bytes(evaluate(schema.Observations(running, ())))
        self.folder.mkdir(parents=True, exist_ok=True)
        with contextlib.suppress(NotImplementedError):  # some network file systems have no locks
            self._lock.acquire(blocking=False)
        if self.is_resumed:
            self.write(RECORD, record)
            for stale in (self.folder / FINDINGS, self.folder / REPORT, *self.folder.rglob(PARTIAL_FILES)):
                stale.unlink(missing_ok=True)
        else:
            self._start_new_run(record)

    def _start_new_run(self, record: bytes) -> None:
        """Writes a new run's first record and its `.gitignore`, and undoes both if that fails."""
        if (self.folder / RECORD).exists():  # another run was written here since the check
            self.close()
            check_new_or_empty(self.folder)
        try:
            self.write(RECORD, record)
            ignore_whole_folder(self.folder)
        except BaseException:
            self.discard()
            raise

    def write(self, path: str, data: bytes) -> None:
        write_atomically(self.folder / path, data)

    def write_observation(self, observation: schema.VisitObservation) -> None:
        planned, outcome = self._planned[observation.visit], observation.outcome
        data = schema.to_json(observation)
        page = outcome.empty_page if isinstance(outcome, schema.Missed) else outcome
        if isinstance(page, schema.Page) and isinstance(page.axe, schema.AxeResults):
            stored = data["outcome"].get("empty_page", data["outcome"])
            self.write(planned.axe_path, json_text(stored["axe"]).encode())
        self.write(planned.measures_path, json_text(data).encode())

    def copy_screenshots_and_inputs(self, source: Path) -> None:
        for name, pattern in (("screenshots", "*.png"), ("inputs", "*.json")):
            for file in path_within(source, name).glob(pattern):
                if not file.is_symlink():
                    self.write(f"{name}/{file.name}", read_bytes(file, MAX_LARGE_FILE_BYTES))

    def has_started_journey(self) -> bool:
        """Whether any journey has started. Each is stored before its first step."""
        journeys = (one for one in self.header.planned if one.visit.kind is schema.VisitKind.JOURNEY)
        return any((self.folder / planned.measures_path).exists() for planned in journeys)

    def observations(self) -> schema.Observations:
        return schema.Observations(self.header, read_visits(self.folder, self.header))

    def finish(self, run: schema.Run, report: str) -> None:
        """Writes the findings, the report and last the record, whose status says that the rest is whole."""
        write_json_lines(self.folder / FINDINGS, map(finding_as_json, run.findings))
        self.write(REPORT, report.encode(errors="replace"))
        write_checksums(self.folder)
        self.write(RECORD, _record_bytes(run))
        self.close()

    def close(self) -> None:
        """Releases the folder's lock, so that another process may resume the run."""
        if self._lock.is_locked:
            self._lock.release()
            with contextlib.suppress(OSError):
                (self.folder / _LOCK).unlink()

    def discard(self) -> None:
        """Deletes everything that was written, leaving the folder absent or empty as it was before."""
        self.close()
        shutil.rmtree(self.folder, ignore_errors=True)
        if self._existed:
            with contextlib.suppress(OSError):
                self.folder.mkdir(exist_ok=True)


def _record_bytes(run: schema.Run) -> bytes:
    return (json_text(schema.to_json(run.record), indent=2) + "\n").encode()
