"""Finds how long a page's pictures move, which only their files say."""

import base64
import io
from collections.abc import Callable
from typing import Any

from attrs import evolve
from PIL import Image, ImageSequence

from uxgrill_core.driver import Probe
from uxgrill_core.driver.probes import untyped_probe
from uxgrill_core.measures.full.motion import MovingPart
from uxgrill_core.schema.trials import Survey

MOST_PICTURES = 30
_MOST_BYTES = 8_000_000
# Browsers show a frame that asks for less than the first for as long as the second.
_SHORTEST_FRAME_MS, _USUAL_FRAME_MS = 20, 100


def with_durations(reading: Survey[MovingPart], ask: Callable[[Probe[Any]], Any]) -> Survey[MovingPart]:
    pictures = [part for part in reading.items if part.kind == "picture"]

    def timed(part: MovingPart) -> MovingPart:
        if part.kind != "picture":
            return part
        probe = untyped_probe("picture-bytes").given(selector=part.element.selector, most_bytes=_MOST_BYTES)
        encoded = ask(probe) if part in pictures[:MOST_PICTURES] else None
        try:
            return evolve(part, seconds=_seconds(base64.b64decode(encoded or "")))
        except (OSError, ValueError, Image.DecompressionBombError):
            return evolve(part, is_unread=True)

    return evolve(reading, items=tuple(map(timed, reading.items)))


def _seconds(data: bytes) -> float | None:
    """None for a picture that never comes to rest."""
    with Image.open(io.BytesIO(data), formats=("GIF", "PNG", "WEBP", "JPEG")) as picture:
        if not getattr(picture, "is_animated", False):
            return 0
        if (loops := picture.info.get("loop")) == 0:
            return None
        # A GIF counts the repeats after its first run.
        runs = (loops or 0) + 1 if picture.format == "GIF" else loops or 1
        lengths = [frame.copy().info.get("duration", 0) for frame in ImageSequence.Iterator(picture)]
        return float(runs * sum(ms if ms >= _SHORTEST_FRAME_MS else _USUAL_FRAME_MS for ms in lengths) / 1000)
