"""Reads single visits' files from the run that `audit --since` names, and checks that they are whole."""

import re
import zlib
from pathlib import Path

from uxgrill.errors import InputError
from uxgrill.store.records import MAX_RUN_FILE_BYTES, read_record, read_record_file, write_record_file
from uxgrill.store.run_reader import read_run_record
from uxgrill.support.json_reader import json_or_none
from uxgrill.support.paths import path_within
from uxgrill.support.text import read_bytes
from uxgrill_core.schema import PlannedVisit
from uxgrill_core.schema.observations import SCHEMA_VERSION
from uxgrill_core.schema.visit_inputs import VisitInputs

VISIT_FOLDERS = ("measures", "axe", "screenshots", "inputs")
_CHECKSUMS = "checksums.json"


def write_checksums(folder: Path) -> None:
    """Stores the CRC-32 of each file of a run's visits, if the run has recorded any inputs."""
    if (folder / "inputs").is_dir():
        names = (f"{name}/{file.name}" for name in VISIT_FOLDERS for file in (folder / name).glob("*"))
        checksums = {name: zlib.crc32(read_bytes(folder / name, MAX_RUN_FILE_BYTES)) for name in names}
        write_record_file(folder / _CHECKSUMS, checksums)


class EarlierRun:
    """A run to carry visits over from. It raises `InputError` for whatever is missing or damaged."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.coverage = {entry.visit: entry for entry in read_run_record(folder).coverage}
        for name in VISIT_FOLDERS:
            path_within(folder, name)
        checksums = read_record_file(dict[str, int], path_within(folder, _CHECKSUMS), SCHEMA_VERSION)
        if checksums is None:
            raise InputError(f"{folder}: has no record of what its visits loaded")
        self._checksums = checksums

    def inputs(self, planned: PlannedVisit) -> VisitInputs:
        data = json_or_none(self.read(planned.inputs_path))
        return read_record(VisitInputs, data, SCHEMA_VERSION, self._folder / planned.inputs_path)

    def files(self, planned: PlannedVisit, inputs: VisitInputs) -> list[str]:
        """Lists a visit's files. Its observation is last, as a resumed run takes that to mean it is done."""
        own_picture = re.compile(rf"screenshots/{re.escape(planned.stem)}-[\w-]+\.png", re.ASCII)
        if not all(map(own_picture.fullmatch, inputs.pictures)):
            raise InputError(f"{self._folder / planned.inputs_path}: names a picture that is not its own")
        axe = [planned.axe_path] * (planned.axe_path in self._checksums)
        return [*inputs.pictures, *axe, planned.inputs_path, planned.measures_path]

    def read(self, name: str) -> bytes:
        path = self._folder / name
        data = None if path.is_symlink() else read_bytes(path, MAX_RUN_FILE_BYTES)
        if data is None or zlib.crc32(data) != self._checksums.get(name):
            raise InputError(f"{path}: is not what uxgrill wrote")
        return data
