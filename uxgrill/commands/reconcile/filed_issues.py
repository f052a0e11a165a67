"""Notes each issue before it is sent, because a tracker's list can lag behind what it has accepted."""

import contextlib
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from attrs import Factory, define
from filelock import FileLock, Timeout

from uxgrill.errors import CannotMeasureError
from uxgrill.store.ledger import Ledger
from uxgrill.store.records import read_record_file, write_record_file
from uxgrill.support.text import MAX_LARGE_FILE_BYTES

VERSION = 1
UNCONFIRMED_SECONDS = 600


@define
class _TrackerEntries:
    """The fingerprints `filed` in one tracker, and when each was `sent` whose outcome is unknown."""

    filed: list[str] = Factory(list)
    sent: dict[str, float] = Factory(dict)


@define
class _FiledByTracker:
    """The content of `filed.json`: the entries of each tracker, by its address."""

    schema_version: int = VERSION
    trackers: dict[str, _TrackerEntries] = Factory(dict)


class FiledIssues:
    """The local record of the findings that were sent to one tracker. It is saved after every change."""

    def __init__(self, path: Path, address: str) -> None:
        self._path = path
        stored = read_record_file(_FiledByTracker, path, VERSION, MAX_LARGE_FILE_BYTES)
        self._stored = stored or _FiledByTracker()
        self._entries = self._stored.trackers.setdefault(address.lower(), _TrackerEntries())

    @property
    def filed(self) -> set[str]:
        return set(self._entries.filed)

    @property
    def unconfirmed(self) -> set[str]:
        """The fingerprints sent lately with no known outcome. After a while, they count as never filed."""
        return {key for key, when in self._entries.sent.items() if time.time() - when < UNCONFIRMED_SECONDS}

    def note_sent(self, fingerprints: Iterable[str]) -> None:
        self._entries.sent |= dict.fromkeys(fingerprints, time.time())
        write_record_file(self._path, self._stored)

    def note_outcome(self, fingerprints: Iterable[str], *, is_filed: bool) -> None:
        for fingerprint in fingerprints:
            del self._entries.sent[fingerprint]
            self._entries.filed += [fingerprint] * is_filed
        write_record_file(self._path, self._stored)


@contextlib.contextmanager
def open_filed_issues(address: str) -> Iterator[FiledIssues]:
    """Opens the record of filed issues under a lock, since two processes would each file the same issues."""
    try:
        home = Ledger(Path()).make_home()
        lock = FileLock(home / "filed.lock", timeout=0).acquire()
    except Timeout:
        raise CannotMeasureError("another reconcile is filing issues from this folder") from None
    except OSError as error:
        raise CannotMeasureError(f".uxgrill: cannot be written: {error.strerror}") from None
    with lock:
        yield FiledIssues(home / "filed.json", address)
