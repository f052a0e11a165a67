"""Takes and compares screenshots whose pixels are measured. They are never stored, so they need no mask."""

import io

from PIL import Image, ImageChops

from uxgrill.collect.page.context import PageContext, S
from uxgrill_core.driver import DriverError


def take(context: PageContext[S]) -> bytes:
    """Takes a PNG of the viewport."""
    return context.session.screenshot(full_page=False, mask=(), timeout=context.deadline.left)


def decoded(png: bytes) -> Image.Image:
    try:
        return Image.open(io.BytesIO(png)).convert("RGB")
    except OSError as error:
        raise DriverError(f"a screenshot could not be read: {error}") from None


def changes(one: Image.Image, other: Image.Image, tolerance: int = 0) -> Image.Image:
    """A mask that is white where some channel of two pictures differs by more than `tolerance`."""
    red, green, blue = ImageChops.difference(one, other).split()
    largest = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    return largest.point([0] * (tolerance + 1) + [255] * (255 - tolerance))


def count_white(mask: Image.Image) -> int:
    return mask.histogram()[255]
