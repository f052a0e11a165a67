"""The public ways to take snapshots outside pytest."""

import asyncio
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

from uxgrill.inputs.arguments import StrPath
from uxgrill.runs.finish import AuditResult
from uxgrill.snapshots.folder import SnapshotFolder
from uxgrill.snapshots.options import read_options
from uxgrill.snapshots.snapshotter import Snapshot, Snapshotter


class Recorder(Snapshotter):
    """Takes snapshots, and makes one run folder of them at `finish` or at the end of its `with` block.

    `mask` selects elements with personal data, and `secrets` are values to hide in all stored text.
    Of `manifest` it takes the ignores, the checks that are off and the axe tags.
    The other arguments are those of `audit`.
    """

    def __init__(
        self,
        out: StrPath | None = None,
        *,
        baseline: StrPath | None = None,
        fail_on: str = "high",
        build: str = "prod",
        only: str | Sequence[str] = (),
        mask: str | Sequence[str] = (),
        secrets: str | Sequence[str] = (),
        timeout: float = 60,
        screenshots: bool = True,
        include_platform: bool = False,
        profile: str = "rubric",
        manifest: StrPath | None = None,
        off: str | Sequence[str] = (),
        axe_tags: str | Sequence[str] = (),
    ) -> None:
        options = read_options(
            out=out,
            manifest=manifest,
            off=off,
            axe_tags=axe_tags,
            baseline=baseline,
            fail_on=fail_on,
            build=build,
            only=only,
            mask=mask,
            secrets=secrets,
            timeout=timeout,
            screenshots=screenshots,
            include_platform=include_platform,
            profile=profile,
        )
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
    snapshotter = Snapshotter(read_options(**options), None)
    try:
        return snapshotter.snapshot(page, name, within=within, viewport=viewport)
    finally:
        snapshotter.detach()


async def snapshot_async(
    page: Any, name: str, *, within: str | None = None, viewport: str | None = None, **options: Any
) -> Snapshot:
    snapshotter = Snapshotter(read_options(**options), None)
    try:
        return await snapshotter.snapshot_async(page, name, within=within, viewport=viewport)
    finally:
        await asyncio.to_thread(snapshotter.detach)
