"""Reads the words in a screenshot with Tesseract."""

import os
import re
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from attrs import frozen
from PIL import Image, ImageChops, ImageFilter

from uxgrill.errors import InputError, named
from uxgrill.support.images import PictureError, open_picture
from uxgrill_core.grading.screen_text import read_transcript
from uxgrill_core.schema import Gap
from uxgrill_core.schema.captures import Shown

DEFAULT_LANGUAGE = "eng"

_TIMEOUT_SECONDS = 60
_MAX_WORKERS = 8
# Below this, of 100, a "word" is usually an icon or a line.
_MIN_CONFIDENCE = 30
_WIDTH = 1080
_BACKGROUND_WIDTH = 90
# An icon, or the edge of a toast, comes out as a sign before the words.
_BULLET = re.compile(r"^\W{1,2} ")

_Pick = Callable[[Image.Image, Image.Image], Image.Image]


@frozen
class Ocr:
    """Reads the text in screenshots. `language` is in Tesseract's terms, such as `eng+fra`; None is off."""

    language: str | None = DEFAULT_LANGUAGE
    on_progress: Callable[[int, int], None] = lambda *_: None

    def _why_unavailable(self) -> str | None:
        """Why OCR cannot run here, or None if it can. Raises `InputError` for a missing chosen language."""
        if not self.language:
            return "OCR is switched off"
        try:
            import pytesseract

            installed = pytesseract.get_languages()
        except ImportError:
            return "OCR needs uxgrill's ocr extra"
        except OSError:
            return "OCR needs the tesseract program"
        missing = [name for name in self.language.split("+") if name not in installed]
        if missing and self.language != DEFAULT_LANGUAGE:
            raise InputError(f"{named('ocr_language')}: Tesseract has no data for {', '.join(missing)}")
        return "OCR needs Tesseract's English data" if missing else None

    def read_all(self, paths: Sequence[Path]) -> list[Shown | Gap]:
        if paths and (why := self._why_unavailable()):
            return [Gap(why)] * len(paths)
        # Tesseract's own threads and ours would fight over the cores, unless it has been told to use one.
        workers = min(os.cpu_count() or 1, _MAX_WORKERS) if os.environ.get("OMP_THREAD_LIMIT") == "1" else 1
        read: list[Shown | Gap] = []
        with ThreadPoolExecutor(workers) as pool:
            for shown in pool.map(self.read, paths):
                read.append(shown)
                self.on_progress(len(read), len(paths))
        return read

    def read(self, path: Path) -> Shown | Gap:
        import pytesseract

        try:
            ink = _black_on_white(open_picture(path))
            found = pytesseract.image_to_data(
                ink, self.language, "--psm 6", output_type=pytesseract.Output.DICT, timeout=_TIMEOUT_SECONDS
            )
        except PictureError as error:
            return Gap(str(error))
        except (RuntimeError, OSError):
            return Gap(f"Tesseract failed, or took over {_TIMEOUT_SECONDS} s")
        return read_transcript(_paragraphs(found))


def _black_on_white(picture: Image.Image) -> Image.Image:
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


def _paragraphs(found: dict[str, list[Any]]) -> list[str]:
    """Join Tesseract's words into paragraphs by distance, so that a wrapped message stays whole."""
    paragraphs: list[list[str]] = []
    bottom = right = 0
    columns = (found.get(key, ()) for key in ("text", "conf", "left", "top", "width", "height", "word_num"))
    for word, confidence, left, top, width, height, number in zip(*columns, strict=True):
        if not str(word).strip() or float(confidence) < _MIN_CONFIDENCE:
            continue
        is_apart = top - bottom > height if number == 1 or top > bottom else left - right > 2 * height
        if is_apart or not paragraphs:
            paragraphs.append([])
        paragraphs[-1].append(str(word))
        bottom, right = top + height, left + width
    return [_BULLET.sub("", " ".join(words)) for words in paragraphs]
