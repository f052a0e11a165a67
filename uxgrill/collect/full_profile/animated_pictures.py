"""Reads from a picture's file how long its animation lasts, which the browser does not tell."""

import base64
import io
from collections.abc import Sequence

from attrs import evolve
from PIL import Image, ImageSequence

from uxgrill.collect.page.context import PageContext, S
from uxgrill_core.driver.probes import untyped_probe
from uxgrill_core.measures.full.motion import MovingPart

_MAX_PICTURES = 30
_PICTURE_BYTES = untyped_probe("picture-bytes").given(max_bytes=8_000_000)
# Browsers show a frame that asks for less than the first for as long as the second.
_MIN_FRAME_MS, _DEFAULT_FRAME_MS = 20, 100


def with_durations(context: PageContext[S], parts: Sequence[MovingPart]) -> tuple[MovingPart, ...]:
    """Adds `seconds` to each part that is a picture, or `is_unread` if its file cannot be read."""
    fetched = [part for part in parts if part.kind == "picture"][:_MAX_PICTURES]

    def timed(picture: MovingPart) -> MovingPart:
        encoded = context.ask(_PICTURE_BYTES, selector=picture.element.selector) if picture in fetched else ""
        try:
            return evolve(picture, seconds=_animation_seconds(base64.b64decode(encoded or "")))
        except (OSError, ValueError, Image.DecompressionBombError):
            return evolve(picture, is_unread=True)

    return tuple(timed(part) if part.kind == "picture" else part for part in parts)


def _animation_seconds(data: bytes) -> float | None:
    """How long a picture moves: 0 for a still one, and None for one that loops for ever."""
    with Image.open(io.BytesIO(data), formats=("GIF", "PNG", "WEBP", "JPEG")) as picture:
        if not getattr(picture, "is_animated", False):
            return 0
        if (loops := picture.info.get("loop")) == 0:
            return None
        # A GIF counts the repeats after its first run.
        runs = (loops or 0) + 1 if picture.format == "GIF" else loops or 1
        lengths = [frame.copy().info.get("duration", 0) for frame in ImageSequence.Iterator(picture)]
        return float(runs * sum(ms if ms >= _MIN_FRAME_MS else _DEFAULT_FRAME_MS for ms in lengths) / 1000)
