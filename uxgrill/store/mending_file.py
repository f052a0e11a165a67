"""`mending.json`: what `uxgrill fix` proved for a run, which its reports then show."""

import os
from pathlib import Path

from uxgrill.store.records import read_record
from uxgrill.store.run_reader import MAX_RUN_FILE_BYTES
from uxgrill.support.files import json_text, write_atomically
from uxgrill.support.json_text import read_json
from uxgrill.support.paths import path_within
from uxgrill_core.schema import to_json
from uxgrill_core.schema.mends import MENDING_VERSION, Mending

MENDING = "mending.json"


def write_mending(folder: Path, mending: Mending) -> None:
    write_atomically(path_within(folder, MENDING), json_text(to_json(mending)).encode())


def read_mending(folder: Path) -> Mending | None:
    if not os.path.lexists(path := path_within(folder, MENDING)):
        return None
    return read_record(Mending, read_json(path, MAX_RUN_FILE_BYTES), MENDING_VERSION, path)
