"""Renders the verdict page: one HTML file with its pictures inside, which needs no script and no network."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from attrs import frozen

from uxgrill.reports.templating import render
from uxgrill.reports.verdict_text import release_status, suggested_changes
from uxgrill.support.images import PictureError, small_jpeg
from uxgrill_core.grading.release_gate import unobserved
from uxgrill_core.grading.scale import FAIL, PASS
from uxgrill_core.schema import Gap
from uxgrill_core.schema.captures import CapturedJourney, Frame, Text
from uxgrill_core.schema.verdict import Dimension, Grade, JourneyVerdict, Verdict

_PICTURE_SIDE = 640
_MAX_TEXTS = 40


@frozen
class _FrameView:
    """One frame on the verdict page: its picture or else its texts, and the grades that it lowered."""

    frame: Frame
    jpeg: str | None
    texts: tuple[Text, ...]
    is_unreadable: bool
    deductions: dict[Dimension, Grade]

    @property
    def has_failed(self) -> bool:
        return any(grade.level == FAIL for grade in self.deductions.values())


def render_verdict_page(verdict: Verdict, journeys: Sequence[CapturedJourney], run: Path) -> str:
    """Render a verdict as HTML, with a strip of frames for each journey, the failed ones first."""
    names = sorted({frame.picture for journey in journeys for frame in journey.frames if frame.picture})
    with ThreadPoolExecutor(4) as pool:
        jpegs = dict(zip(names, pool.map(_jpeg_or_none, (run / name for name in names)), strict=True))
    filmstrips = [
        (item, journey.spec, [_frame_view(f, item, jpegs.get(f.picture or "")) for f in journey.frames])
        for item, journey in zip(verdict.per_item, journeys, strict=True)
    ]
    return render(
        "verdict.html",
        verdict=verdict,
        release=release_status(verdict),
        suggested_changes=suggested_changes(verdict),
        unobserved=unobserved(verdict),
        filmstrips=sorted(filmstrips, key=lambda strip: not strip[0].hard_deductions),
        max_texts=_MAX_TEXTS,
    )


def render_blocker_page(blockers: Sequence[str]) -> str:
    """Render the page that explains why a run could not be graded."""
    return render("blocker.html", blockers=blockers)


def _jpeg_or_none(path: Path) -> str | None:
    try:
        return small_jpeg(path, _PICTURE_SIDE)
    except PictureError:
        return None


def _frame_view(frame: Frame, item: JourneyVerdict, jpeg: str | None) -> _FrameView:
    deductions = {
        name: grade
        for name, grade in item.dimensions.items()
        if grade.measured and grade.level != PASS and frame.step in grade.frames
    }
    texts = () if isinstance(frame.shown, Gap) else frame.shown.texts
    return _FrameView(frame, jpeg, texts, isinstance(frame.shown, Gap), deductions)
