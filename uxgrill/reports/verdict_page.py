"""The verdict page: one file with its pictures inside, which runs no script and needs no network."""

import contextlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from attrs import frozen

from uxgrill.reports.templating import render
from uxgrill.reports.verdict_advice import release_line, remedies
from uxgrill.support.images import PictureError, small_jpeg
from uxgrill_core.grading.release_gate import unobserved
from uxgrill_core.grading.scale import FAIL, PASS
from uxgrill_core.schema import Gap
from uxgrill_core.schema.captures import CapturedJourney, Frame, Text
from uxgrill_core.schema.verdict import Dimension, Grade, JourneyVerdict, Verdict

_PICTURE_SIDE = 640
_MOST_TEXTS = 40


@frozen
class _Still:
    """One frame of a filmstrip. Where there is no picture, its words stand in."""

    frame: Frame
    jpeg: str | None
    texts: tuple[Text, ...]
    is_unreadable: bool
    deductions: dict[Dimension, Grade]

    @property
    def is_hard(self) -> bool:
        return any(grade.level == FAIL for grade in self.deductions.values())


def render_verdict_page(verdict: Verdict, journeys: Sequence[CapturedJourney], run: Path) -> str:
    names = sorted({frame.picture for journey in journeys for frame in journey.frames if frame.picture})
    with ThreadPoolExecutor(4) as pool:
        jpegs = dict(zip(names, pool.map(_jpeg, (run / name for name in names)), strict=True))
    strips = [
        (
            item,
            journey.spec,
            [_still(frame, item, jpegs.get(frame.picture or "")) for frame in journey.frames],
        )
        for item, journey in zip(verdict.per_item, journeys, strict=True)
    ]
    return render(
        "verdict.html",
        verdict=verdict,
        release=release_line(verdict),
        remedies=remedies(verdict),
        unobserved=unobserved(verdict),
        strips=sorted(strips, key=lambda strip: not strip[0].hard_deductions),
        most_texts=_MOST_TEXTS,
    )


def render_blocker_page(blockers: Sequence[str]) -> str:
    return render("blocker.html", blockers=blockers)


def _jpeg(path: Path) -> str | None:
    with contextlib.suppress(PictureError):
        return small_jpeg(path, _PICTURE_SIDE)
    return None


def _still(frame: Frame, item: JourneyVerdict, jpeg: str | None) -> _Still:
    deductions = {
        name: grade
        for name, grade in item.dimensions.items()
        if grade.measured and grade.level != PASS and frame.step in grade.frames
    }
    if isinstance(frame.shown, Gap):
        return _Still(frame, jpeg, (), True, deductions)
    return _Still(frame, jpeg, frame.shown.texts, False, deductions)
