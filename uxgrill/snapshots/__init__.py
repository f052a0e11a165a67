"""Snapshots of pages that the caller's own tests have opened, and the run that they make together."""

from uxgrill.snapshots.recorder import Recorder, snapshot, snapshot_async
from uxgrill.snapshots.snapshotter import Snapshot

__all__ = ["Recorder", "Snapshot", "snapshot", "snapshot_async"]
