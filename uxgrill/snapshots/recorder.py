"""The public ways to take snapshots outside pytest."""

import asyncio
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

from uxgrill.conclusion import AuditResult
from uxgrill.inputs.arguments import StrPath
from uxgrill.snapshots.parts import Parts
from uxgrill.snapshots.series import make_series
from uxgrill.snapshots.taker import Snapshot, Taker


class Recorder(Taker):
    """Takes snapshots, and makes one run folder of them at `finish` or at the end of its `with` block.

    `mask` selects elements with personal data, and `secrets` are values to hide in all stored text.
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
    ) -> None:
        series = make_series(
            out=out,
            baseline=baseline,
            fail_on=fail_on,
            build=build,
            only=only,
            mask=mask,
            secrets=secrets,
            timeout=timeout,
            screenshots=screenshots,
            include_platform=include_platform,
        )
        self._scratch = tempfile.TemporaryDirectory(prefix="uxgrill-")
        self._gathered = Parts(Path(self._scratch.name))
        self._result: AuditResult | None = None
        super().__init__(series, self._gathered)

    def finish(self) -> AuditResult:
        """Writes the run folder and its report. Later calls give the same result."""
        self.detach()
        if self._result is None:
            self._result = self._series.write_run(self._gathered)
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
    taker = Taker(make_series(**options), None)
    try:
        return taker.snapshot(page, name, within=within, viewport=viewport)
    finally:
        taker.detach()


async def snapshot_async(
    page: Any, name: str, *, within: str | None = None, viewport: str | None = None, **options: Any
) -> Snapshot:
    taker = Taker(make_series(**options), None)
    try:
        return await taker.snapshot_async(page, name, within=within, viewport=viewport)
    finally:
        await asyncio.to_thread(taker.detach)
