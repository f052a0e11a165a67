"""Opens screenshots, and makes smaller copies for report pages and models."""

import base64
import io
from pathlib import Path

from PIL import Image

from uxgrill.errors import InputError
from uxgrill.inputs.pictures import decode_picture
from uxgrill.inputs.text import MAX_LARGE_FILE_BYTES, read_bytes


class PictureError(ValueError):
    """A screenshot is of no use. The message says why, without the file's name."""


def open_picture(path: Path) -> Image.Image:
    try:
        return decode_picture(read_bytes(path, MAX_LARGE_FILE_BYTES), "PNG", "JPEG")
    except (InputError, ValueError) as error:
        raise PictureError(f"the picture {str(error).removeprefix(f'{path}: ')}") from None


def small_jpeg(path: Path, longest_side: int) -> str:
    """In base 64."""
    picture, data = open_picture(path), io.BytesIO()
    picture.thumbnail((longest_side, longest_side))
    picture.save(data, "JPEG", quality=80)
    return base64.b64encode(data.getvalue()).decode()
