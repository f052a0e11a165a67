"""Opens screenshots, and makes smaller copies for the verdict page and the judge."""

import base64
import io
from pathlib import Path

from PIL import Image

MAX_PIXELS = 25_000_000


class PictureError(ValueError):
    """A screenshot is of no use. The message says why, without the file's name."""


def open_picture(path: Path) -> Image.Image:
    try:
        with Image.open(path, formats=("PNG", "JPEG")) as picture:
            if picture.width * picture.height > MAX_PIXELS:
                raise PictureError(f"the picture has more than the limit of {MAX_PIXELS:,} pixels")
            return picture.convert("RGB")
    except PictureError:
        raise
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        raise PictureError("the picture is not a whole PNG") from None


def small_jpeg(path: Path, longest_side: int) -> str:
    """In base 64."""
    picture, data = open_picture(path), io.BytesIO()
    picture.thumbnail((longest_side, longest_side))
    picture.save(data, "JPEG", quality=80)
    return base64.b64encode(data.getvalue()).decode()
