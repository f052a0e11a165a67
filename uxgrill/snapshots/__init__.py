"""Takes snapshots of pages that the caller's own tests have opened, and makes a run of them."""

import asyncio
import tempfile
from pathlib import Path
from typing import Any, Self

from uxgrill.runs.finish import AuditResult
from uxgrill.snapshots.folder import SnapshotFolder
from uxgrill.snapshots.options import SnapshotOptions, read_options
from uxgrill.snapshots.snapshotter import Snapshot, Snapshotter
from uxgrill.support.signatures import check_arguments, method_taking

__all__ = ["Recorder", "Snapshot", "snapshot", "snapshot_async"]


class Recorder(Snapshotter):
    """Takes snapshots, and makes one run folder of them at `finish` or at the end of its `with` block.

    `mask` selects elements with personal data, and `secrets` are values to hide in all stored text.
    Of `manifest` it takes the ignores, the checks that are off and the axe tags.
    The other arguments are those of `audit`.
    """

    @method_taking(read_options)
    def __init__(self, options: SnapshotOptions) -> None:
        self._scratch = tempfile.TemporaryDirectory(prefix="uxgrill-")
        self._snapshots = SnapshotFolder(Path(self._scratch.name))
        self._result: AuditResult | None = None
        super().__init__(options, self._snapshots)

    def finish(self) -> AuditResult:
        """Writes the run folder and its report. Later calls give the same result."""
        self.detach()
        if self._result is None:
            self._result = self._options.write_run(self._snapshots)
            self._scratch.cleanup()
        return self._result

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        """Writes the run. After an error, which it lets through, only if a snapshot was taken."""
        if error is None or self._snapshots.observations():
            self.finish()
        self.detach()
        self._scratch.cleanup()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        await asyncio.to_thread(self.__exit__, *error)


def snapshot(
    page: Any, name: str, *, within: str | None = None, viewport: str | None = None, **options: Any
) -> Snapshot:
    """Measures a page as it is now, and stores nothing. `options` are the arguments of `Recorder`."""
    check_arguments("snapshot", read_options, **options)
    snapshotter = Snapshotter(read_options(**options), None)
    try:
        return snapshotter.snapshot(page, name, within=within, viewport=viewport)
    finally:
        snapshotter.detach()


async def snapshot_async(
    page: Any, name: str, *, within: str | None = None, viewport: str | None = None, **options: Any
) -> Snapshot:
    """Measures a page of Playwright's async API, as `snapshot` does."""
    check_arguments("snapshot_async", read_options, **options)
    snapshotter = Snapshotter(read_options(**options), None)
    try:
        return await snapshotter.snapshot_async(page, name, within=within, viewport=viewport)
    finally:
        await asyncio.to_thread(snapshotter.detach)
