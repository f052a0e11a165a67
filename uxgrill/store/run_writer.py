"""Writes a run folder, so that it makes sense whenever the writing stops."""

import shutil
from pathlib import Path

from attrs import evolve

from uxgrill.errors import InputError
from uxgrill.store.files import json_text, write_atomically
from uxgrill.store.run_reader import FINDINGS, RECORD, REPORT
from uxgrill_core import evaluate
from uxgrill_core.schema import (
    AxeResults,
    Observations,
    Page,
    Run,
    RunHeader,
    RunStatus,
    VisitObservation,
    to_json,
)


def check_free(folder: Path) -> None:
    """A run is never written over anything."""
    try:
        if folder.exists() and not folder.is_dir():
            raise InputError(f"{folder}: is a file; --out needs a new or empty folder")
        if folder.exists() and any(folder.iterdir()):
            holds = "an earlier run" if (folder / RECORD).exists() else "other files"
            raise InputError(f"{folder}: holds {holds}; --out needs a new or empty folder")
    except OSError as error:
        raise InputError(f"{folder}: cannot be used for a run: {error.strerror}") from None


class RunWriter:
    def __init__(self, folder: Path, header: RunHeader) -> None:
        """Claims the folder, and writes a record in which nothing has been measured yet."""
        check_free(folder)
        self.folder = folder
        self._existed = folder.exists()
        self._planned = {planned.visit: planned for planned in header.planned}
        try:
            folder.mkdir(parents=True, exist_ok=True)
            (folder / RECORD).touch(exist_ok=False)  # fails if another run has claimed it since the check
        except OSError as error:
            raise InputError(f"{folder}: cannot be used for a run: {error.strerror}") from None
        self._write_record(evaluate(Observations(evolve(header, status=RunStatus.RUNNING), ())))

    def write(self, path: str, data: bytes) -> None:
        write_atomically(self.folder / path, data)

    def write_observation(self, observation: VisitObservation) -> None:
        planned, outcome = self._planned[observation.visit], observation.outcome
        data = to_json(observation)
        if isinstance(outcome, Page) and isinstance(outcome.axe, AxeResults):
            self.write(planned.axe_path, json_text(data["outcome"]["axe"]).encode())
        self.write(planned.measures_path, json_text(data).encode())

    def finish(self, run: Run, report: str) -> None:
        """The record goes last, because its status vouches for the rest."""
        self.write(FINDINGS, "".join(json_text(to_json(finding)) + "\n" for finding in run.findings).encode())
        self.write(REPORT, report.encode(errors="replace"))
        self._write_record(run)

    def discard(self) -> None:
        """Takes back everything written. The folder was new or empty before."""
        shutil.rmtree(self.folder, ignore_errors=True)
        if self._existed:
            self.folder.mkdir(exist_ok=True)

    def _write_record(self, run: Run) -> None:
        self.write(RECORD, (json_text(to_json(run.record), indent=2) + "\n").encode())
