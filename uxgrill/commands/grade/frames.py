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
from uxgrill_core.grading.commcare import read_screen
from uxgrill_core.grading.dimensions.journey_completion import may_hide_a_toast
from uxgrill_core.grading.walkthrough import walk_through
from uxgrill_core.schema import Gap
from uxgrill_core.schema.captures import CapturedJourney, Frame, Place, Shown

# With fewer, starting the processes takes as long as they save.
_FRAMES_FOR_A_WORKER = 400


@frozen
class FrameFiles:
    """`picture` is relative to the run folder. With neither file, it repeats some frame that is not named."""

    step: str
    hierarchy: Path | None
    picture: str | None


def read_hierarchies(
    journeys: Sequence[Sequence[FrameFiles]], run: Path, workers: int
) -> list[tuple[Frame, ...]]:
    read = functools.partial(_read_journey, run=run)
    workers = min(workers, sum(map(len, journeys)) // _FRAMES_FOR_A_WORKER)
    if workers > 1:
        # Where processes cannot be had, this one does the work. Ctrl-C is for it alone to handle.
        with (
            contextlib.suppress(OSError, NotImplementedError, BrokenExecutor),
            ProcessPoolExecutor(
                workers, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
            ) as pool,
        ):
            return list(pool.map(read, journeys))
    return list(map(read, journeys))


def _read_journey(frames: Sequence[FrameFiles], run: Path) -> tuple[Frame, ...]:
    return tuple(Frame(files.step, _read(files, run), files.picture) for files in frames)


def _read(files: FrameFiles, run: Path) -> Shown | Gap:
    if not (hierarchy := files.hierarchy) and not files.picture:
        return Shown(Place.UNKNOWN, ())
    try:
        return read_screen(read_hierarchy(hierarchy)) if hierarchy else Gap("there is no hierarchy")
    except InputError as error:
        return Gap(str(error).removeprefix(f"{run}{os.sep}"))


def with_pictures_read(
    journeys: Sequence[CapturedJourney], run: Path, ocr: Ocr | None, strings: Strings
) -> list[CapturedJourney]:
    """OCR reads the frames that gave no text, and those where a toast may have told of success."""
    wanted = [_worth_reading(journey, strings) for journey in journeys]
    pictures = sorted(set().union(*wanted))
    if not pictures:
        return list(journeys)
    obstacle = "OCR is switched off" if ocr is None else ocr.obstacle
    if ocr is None or obstacle:
        read: dict[str, Shown | Gap] = dict.fromkeys(pictures, Gap(str(obstacle)))
    else:
        read = dict(zip(pictures, ocr.read_all([run / name for name in pictures]), strict=True))
    return [
        evolve(
            journey,
            frames=tuple(_with(f, read[f.picture]) if f.picture in own else f for f in journey.frames),
        )
        for journey, own in zip(journeys, wanted, strict=True)
    ]


def _worth_reading(journey: CapturedJourney, strings: Strings) -> set[str]:
    if not any(frame.picture for frame in journey.frames):
        return set()
    endings = {view.step for view in may_hide_a_toast(walk_through(journey, strings))}
    return {
        f.picture for f in journey.frames if f.picture and (isinstance(f.shown, Gap) or f.step in endings)
    }


def _with(frame: Frame, pictured: Shown | Gap) -> Frame:
    if isinstance(frame.shown, Gap):
        both = Gap(f"{frame.shown.gap}, and {pictured.gap}") if isinstance(pictured, Gap) else pictured
        return evolve(frame, shown=both)
    if isinstance(pictured, Gap):
        return frame
    return evolve(frame, shown=evolve(frame.shown, pictured=tuple(text.text for text in pictured.texts)))
