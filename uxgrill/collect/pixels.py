"""Pictures that are taken to be measured. They are never stored, so they need no mask."""

import io

from PIL import Image, ImageChops

from uxgrill.deadline import Deadline
from uxgrill_core.driver import DriverError, Observable


def look(session: Observable, deadline: Deadline) -> Image.Image:
    png = session.screenshot(full_page=False, mask=(), timeout=deadline.left)
    try:
        return Image.open(io.BytesIO(png)).convert("RGB")
    except OSError as error:
        raise DriverError(f"a screenshot could not be read: {error}") from None


def changes(one: Image.Image, other: Image.Image) -> Image.Image:
    """White where a pixel differs at all, and else black."""
    red, green, blue = ImageChops.difference(one, other).split()
    return ImageChops.lighter(ImageChops.lighter(red, green), blue).point([0] + [255] * 255)


def count_white(mask: Image.Image) -> int:
    return mask.histogram()[255]
