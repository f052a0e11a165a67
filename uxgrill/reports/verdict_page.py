"""Renders the verdict page: one HTML file with its pictures inside, which needs no script and no network."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from uxgrill.reports.templating import render
from uxgrill.reports.verdict_text import release_status, suggested_changes
from uxgrill.support.images import PictureError, small_jpeg
from uxgrill_core.grading.location import locate
from uxgrill_core.grading.release_gate import unobserved
from uxgrill_core.schema.captures import CapturedJourney
from uxgrill_core.schema.verdict import Verdict

_PICTURE_SIDE = 640


def render_verdict_page(verdict: Verdict, journeys: Sequence[CapturedJourney], run: Path) -> str:
    """Render a verdict as HTML, with a strip of frames for each journey, the failed ones first."""
    names = sorted({frame.picture for journey in journeys for frame in journey.frames if frame.picture})
    with ThreadPoolExecutor(4) as pool:
        jpegs = dict(zip(names, pool.map(_jpeg_or_none, (run / name for name in names)), strict=True))
    by_id = {journey.spec.id: journey for journey in journeys}
    changes = [(one, by_id[one.journeys[0]]) for one in suggested_changes(verdict)]
    return render(
        "verdict.html",
        verdict=verdict,
        release=release_status(verdict),
        suggested_changes=[(one, journey, locate(journey, one.frame)) for one, journey in changes],
        unobserved=unobserved(verdict),
        journeys=by_id,
        jpegs=jpegs,
    )


def render_blocker_page(blockers: Sequence[str]) -> str:
    """Render the page that explains why a run could not be graded."""
    return render("blocker.html", blockers=blockers)


def _jpeg_or_none(path: Path) -> str | None:
    try:
        return small_jpeg(path, _PICTURE_SIDE)
    except PictureError:
        return None
