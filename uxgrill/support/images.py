"""Opens screenshots, and makes smaller copies for report pages and models."""

import base64
import functools
import io
import logging
from pathlib import Path
from typing import TYPE_CHECKING

from uxgrill.errors import CannotMeasureError, InputError, explaining_missing_pillow
from uxgrill.support.text import MAX_LARGE_FILE_BYTES, read_bytes

if TYPE_CHECKING:
    from PIL import Image

MAX_PIXELS = 40_000_000

_warn_once = functools.cache(logging.getLogger("uxgrill").warning)


class PictureError(ValueError):
    """A screenshot cannot be read. The message says why, without the file's name."""


def open_picture(path: Path) -> "Image.Image":
    """Reads a PNG or JPEG file as RGB. Raises `PictureError`."""
    try:
        return decode_picture(read_bytes(path, MAX_LARGE_FILE_BYTES), "PNG", "JPEG")
    except CannotMeasureError as error:  # a report goes on without its pictures
        _warn_once(str(error))
        raise PictureError(str(error)) from None
    except (InputError, ValueError) as error:
        raise PictureError(f"the picture {str(error).removeprefix(f'{path}: ')}") from None


def small_jpeg(path: Path, longest_side: int) -> str:
    """Returns a picture as a JPEG in base 64, scaled down to `longest_side` pixels."""
    picture, data = open_picture(path), io.BytesIO()
    picture.thumbnail((longest_side, longest_side))
    picture.save(data, "JPEG", quality=80)
    return base64.b64encode(data.getvalue()).decode()


def decode_picture(data: bytes, *formats: str) -> "Image.Image":
    """Decodes a picture in one of `formats` as RGB.

    Raises `ValueError` with a phrase that follows "the picture".
    """
    with explaining_missing_pillow():
        from PIL import Image
    try:
        with Image.open(io.BytesIO(data), formats=formats) as picture:
            if picture.width * picture.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            return picture.convert("RGB")
    except Image.DecompressionBombError:
        raise ValueError(f"has more than the limit of {MAX_PIXELS:,} pixels") from None
    except (OSError, SyntaxError, ValueError):
        raise ValueError("is not a whole PNG") from None
