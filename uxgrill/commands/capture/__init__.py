"""Replays a run's test cases on a device, and stores the frames that `grade` reads."""

from uxgrill.commands.capture.capturing import CaptureResult, capture

__all__ = ["CaptureResult", "capture"]
