"""Reads each frame: its hierarchy if it has a usable one, and otherwise its picture."""

import contextlib
import functools
import os
import signal
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from pathlib import Path

from attrs import evolve, frozen

from uxgrill.android.hierarchy import read_hierarchy
from uxgrill.commands.grade.ocr import Ocr
from uxgrill.errors import InputError
from uxgrill_core.grading import Strings
from uxgrill_core.grading.dimensions.journey_completion import possible_toast_frames
from uxgrill_core.grading.screen_text import read_screen
from uxgrill_core.grading.walkthrough import parse_journey
from uxgrill_core.schema import Gap
from uxgrill_core.schema.captures import CapturedJourney, Frame, Place, Shown

# With fewer frames each, starting the processes takes as long as they save.
_MIN_FRAMES_PER_WORKER = 400


@frozen
class FramePaths:
    """A frame's files; `picture` is relative to the run. With neither, it duplicates an unnamed frame."""

    step: str
    hierarchy: Path | None
    picture: str | None


def read_hierarchies(
    journeys: Sequence[Sequence[FramePaths]], run: Path, workers: int
) -> list[tuple[Frame, ...]]:
    """Parse the hierarchy of each journey's frames, in up to `workers` processes for a large run."""
    read = functools.partial(_read_journey, run=run)
    workers = min(workers, sum(map(len, journeys)) // _MIN_FRAMES_PER_WORKER)
    if workers > 1:
        # If no worker can be started, this process does the work. Only this process handles Ctrl-C.
        ignore_ctrl_c = (signal.SIGINT, signal.SIG_IGN)
        with (
            contextlib.suppress(OSError, NotImplementedError, BrokenExecutor),
            ProcessPoolExecutor(workers, initializer=signal.signal, initargs=ignore_ctrl_c) as pool,
        ):
            return list(pool.map(read, journeys))
    return list(map(read, journeys))


def _read_journey(frames: Sequence[FramePaths], run: Path) -> tuple[Frame, ...]:
    return tuple(Frame(files.step, _read_frame(files, run), files.picture) for files in frames)


def _read_frame(files: FramePaths, run: Path) -> Shown | Gap:
    """What a frame's hierarchy shows, or a `Gap` if that is missing or unreadable."""
    if not files.hierarchy:
        return Gap("there is no hierarchy") if files.picture else Shown(Place.UNKNOWN, ())
    try:
        return read_screen(read_hierarchy(files.hierarchy))
    except InputError as error:
        return Gap(str(error).removeprefix(f"{run}{os.sep}"))


def with_pictures_read(
    journeys: Sequence[CapturedJourney], run: Path, ocr: Ocr, strings: Strings
) -> list[CapturedJourney]:
    """The journeys with OCR applied to frames that gave no text, or that may show a toast of success."""
    wanted = [_pictures_needing_ocr(journey, strings) for journey in journeys]
    pictures = sorted(set().union(*wanted))
    read = dict(zip(pictures, ocr.read_all([run / name for name in pictures]), strict=True))
    updated = []
    for journey, own in zip(journeys, wanted, strict=True):
        frames = (_with_ocr(one, read[one.picture]) if one.picture in own else one for one in journey.frames)
        updated.append(evolve(journey, frames=tuple(frames)))
    return updated


def _pictures_needing_ocr(journey: CapturedJourney, strings: Strings) -> set[str]:
    if not any(frame.picture for frame in journey.frames):
        return set()
    endings = {frame.step for frame in possible_toast_frames(parse_journey(journey, strings))}
    wanted = (frame for frame in journey.frames if isinstance(frame.shown, Gap) or frame.step in endings)
    return {frame.picture for frame in wanted if frame.picture}


def _with_ocr(frame: Frame, pictured: Shown | Gap) -> Frame:
    """The frame with OCR's result: in place of a missing hierarchy, or as extra words beside one."""
    if isinstance(frame.shown, Gap):
        both = Gap(f"{frame.shown.gap}, and {pictured.gap}") if isinstance(pictured, Gap) else pictured
        return evolve(frame, shown=both)
    if isinstance(pictured, Gap):
        return frame
    return evolve(frame, shown=evolve(frame.shown, pictured=tuple(text.text for text in pictured.texts)))
