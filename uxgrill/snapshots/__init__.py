"""The public ways to take snapshots outside pytest."""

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
        self._gathered = SnapshotFolder(Path(self._scratch.name))
        self._result: AuditResult | None = None
        super().__init__(options, self._gathered)

    def finish(self) -> AuditResult:
        """Writes the run folder and its report. Later calls give the same result."""
        self.detach()
        if self._result is None:
            self._result = self._options.write_run(self._gathered)
            self._scratch.cleanup()
        return self._result

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        """What was measured before an error is kept, and the error is not hidden."""
        if error is None or self._gathered.observations():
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
    """One snapshot that is stored nowhere. `options` are a `Recorder`'s."""
    check_arguments("snapshot", read_options, **options)
    snapshotter = Snapshotter(read_options(**options), None)
    try:
        return snapshotter.snapshot(page, name, within=within, viewport=viewport)
    finally:
        snapshotter.detach()


async def snapshot_async(
    page: Any, name: str, *, within: str | None = None, viewport: str | None = None, **options: Any
) -> Snapshot:
    check_arguments("snapshot_async", read_options, **options)
    snapshotter = Snapshotter(read_options(**options), None)
    try:
        return await snapshotter.snapshot_async(page, name, within=within, viewport=viewport)
    finally:
        await asyncio.to_thread(snapshotter.detach)
