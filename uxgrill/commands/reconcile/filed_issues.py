"""Notes each issue before it is sent, because a tracker's list can lag behind what it has accepted."""

import contextlib
import os
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from attrs import Factory, define
from filelock import FileLock, Timeout

from uxgrill.errors import CannotMeasureError
from uxgrill.store.ledger import Ledger
from uxgrill.store.records import read_record
from uxgrill.support.files import json_text, write_atomically
from uxgrill.support.json_text import read_json
from uxgrill.support.text import MAX_LARGE_FILE_BYTES
from uxgrill_core.schema import to_json

VERSION = 1
DOUBT_SECONDS = 600


@define
class _Entries:
    """`sent` says when a request went out whose outcome is not known."""

    filed: list[str] = Factory(list)
    sent: dict[str, float] = Factory(dict)


@define
class _FiledByTracker:
    schema_version: int = VERSION
    trackers: dict[str, _Entries] = Factory(dict)


class FiledIssues:
    def __init__(self, path: Path, address: str) -> None:
        self._path = path
        data = read_json(path, MAX_LARGE_FILE_BYTES) if os.path.lexists(path) else {}
        self._stored = read_record(_FiledByTracker, data, VERSION, path)
        self._own = self._stored.trackers.setdefault(address.lower(), _Entries())

    @property
    def filed(self) -> set[str]:
        return set(self._own.filed)

    @property
    def in_doubt(self) -> set[str]:
        """After a while, an issue that the tracker does not list was never made."""
        return {key for key, when in self._own.sent.items() if time.time() - when < DOUBT_SECONDS}

    def sending(self, fingerprints: Iterable[str]) -> None:
        self._own.sent |= dict.fromkeys(fingerprints, time.time())
        self._save()

    def settle(self, fingerprints: Iterable[str], *, is_filed: bool) -> None:
        for fingerprint in fingerprints:
            del self._own.sent[fingerprint]
            self._own.filed += [fingerprint] * is_filed
        self._save()

    def _save(self) -> None:
        write_atomically(self._path, json_text(to_json(self._stored)).encode())


@contextlib.contextmanager
def open_filed_issues(address: str) -> Iterator[FiledIssues]:
    """One at a time in a project: two would each find the other's issues missing."""
    try:
        home = Ledger(Path()).make_home()
        lock = FileLock(home / "filed.lock", timeout=0).acquire()
    except Timeout:
        raise CannotMeasureError("another reconcile is filing issues from this folder") from None
    except OSError as error:
        raise CannotMeasureError(f".uxgrill: cannot be written: {error.strerror}") from None
    with lock:
        yield FiledIssues(home / "filed.json", address)
