"""Decodes a screenshot, within a limit: a small file can stand for a vast picture."""

import io

from PIL import Image

MAX_PIXELS = 40_000_000


def decode_picture(data: bytes, *formats: str) -> Image.Image:
    """Raises ValueError with a phrase that follows "the picture"."""
    try:
        with Image.open(io.BytesIO(data), formats=formats) as picture:
            if picture.width * picture.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            return picture.convert("RGB")
    except Image.DecompressionBombError:
        raise ValueError(f"has more than the limit of {MAX_PIXELS:,} pixels") from None
    except (OSError, SyntaxError, ValueError):
        raise ValueError("is not a whole PNG") from None
