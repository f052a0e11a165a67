"""What the `ux` fixture gives a test."""

from typing import Any

from uxgrill.snapshots.taker import Snapshot, Taker


class Checker(Taker):
    def check(
        self, page: Any, name: str, *, within: str | None = None, viewport: str | None = None
    ) -> Snapshot:
        """A snapshot that fails the test unless it passes."""
        __tracebackhide__ = True
        snapshot = self.snapshot(page, name, within=within, viewport=viewport)
        snapshot.assert_passed()
        return snapshot

    async def check_async(
        self, page: Any, name: str, *, within: str | None = None, viewport: str | None = None
    ) -> Snapshot:
        __tracebackhide__ = True
        snapshot = await self.snapshot_async(page, name, within=within, viewport=viewport)
        snapshot.assert_passed()
        return snapshot
