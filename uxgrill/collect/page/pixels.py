"""Takes and compares screenshots whose pixels are measured. They are never stored, so they need no mask."""

import io
from collections import Counter
from collections.abc import Iterator
from typing import cast

from PIL import Image, ImageChops

from uxgrill.collect.page.context import PageContext, S
from uxgrill_core.css.contrast import Rgb
from uxgrill_core.driver import DriverError

Edges = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels."""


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


def clamped(picture: Image.Image, edges: Edges) -> Edges:
    """The part of a rectangle that lies in a picture, and at least one pixel."""
    left, top, right, bottom = edges
    left, top = min(max(left, 0), picture.width - 1), min(max(top, 0), picture.height - 1)
    return left, top, max(min(right, picture.width), left + 1), max(min(bottom, picture.height), top + 1)


def colours(picture: Image.Image, edges: Edges) -> Iterator[Rgb]:
    """The colour of each pixel in a rectangle."""
    data = picture.crop(clamped(picture, edges)).tobytes()
    return cast(Iterator[Rgb], zip(data[0::3], data[1::3], data[2::3], strict=True))


def colour_around(picture: Image.Image, edges: Edges) -> Rgb:
    """The commonest colour just outside a rectangle."""
    left, top, right, bottom = edges
    rows = ((left, y, right, y + 1) for y in (top - 2, bottom + 1))
    columns = ((x, top, x + 1, bottom) for x in (left - 2, right + 1))
    return Counter(one for side in (*rows, *columns) for one in colours(picture, side)).most_common(1)[0][0]
