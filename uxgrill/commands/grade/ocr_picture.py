"""Prepares a screenshot for Tesseract."""

from collections.abc import Callable

from PIL import Image, ImageChops, ImageFilter

_WIDTH = 1080
_BACKGROUND_WIDTH = 90

_Pick = Callable[[Image.Image, Image.Image], Image.Image]


def black_on_white(picture: Image.Image) -> Image.Image:
    """The picture's text as black on white, since Tesseract misses white words on tiles and toasts."""
    grey = picture.convert("L")
    if grey.width < _WIDTH and grey.height < 3 * grey.width:
        grey = grey.resize((_WIDTH, grey.height * _WIDTH // grey.width), Image.Resampling.LANCZOS)
    small = grey.reduce(max(grey.width // _BACKGROUND_WIDTH, 1))
    background = small.filter(ImageFilter.MedianFilter(7)).resize(grey.size, Image.Resampling.NEAREST)
    # The corners of boxes stand out from the background too, and would be read as letters.
    strokes = ImageChops.darker(ImageChops.difference(grey, background), _thin_strokes(grey))
    ink = strokes.point(lambda level: max(255 - 2 * level, 0))
    ink.format = "BMP"  # handed to Tesseract as a file, and much quicker to write than a PNG
    return ink


def _thin_strokes(grey: Image.Image) -> Image.Image:
    """Keep details under 16 pixels across, lighter or darker than their surroundings (top-hat filter)."""

    def spread(picture: Image.Image, pick: _Pick, direction: int) -> Image.Image:
        """Dilate or erode: give each pixel the lightest or darkest value in a 16-pixel square beside it."""
        for distance in (1, 2, 4, 8):
            for shift in ((direction * distance, 0), (0, direction * distance)):
                picture = pick(picture, ImageChops.offset(picture, *shift))
        return picture

    closed = spread(spread(grey, ImageChops.lighter, 1), ImageChops.darker, -1)
    opened = spread(spread(grey, ImageChops.darker, 1), ImageChops.lighter, -1)
    return ImageChops.lighter(ImageChops.subtract(closed, grey), ImageChops.subtract(grey, opened))
