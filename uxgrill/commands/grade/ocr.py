"""Reads the words in a screenshot with Tesseract."""

import os
import re
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from attrs import frozen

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
# An icon, or the edge of a toast, comes out as a sign before the words.
_BULLET = re.compile(r"^\W{1,2} ")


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

        from uxgrill.commands.grade.ocr_picture import black_on_white  # needs Pillow, as pytesseract does

        try:
            ink = black_on_white(open_picture(path))
            found = pytesseract.image_to_data(
                ink, self.language, "--psm 6", output_type=pytesseract.Output.DICT, timeout=_TIMEOUT_SECONDS
            )
        except PictureError as error:
            return Gap(str(error))
        except (RuntimeError, OSError):
            return Gap(f"Tesseract failed, or took over {_TIMEOUT_SECONDS} s")
        return read_transcript(_paragraphs(found))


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
