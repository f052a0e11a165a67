"""Renders the verdict page: one HTML file with its pictures inside, which needs no script and no network."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from uxgrill.reports.pictures import thumbnail_jpeg
from uxgrill.reports.templating import render
from uxgrill.reports.verdict_text import release_status, suggested_changes
from uxgrill_core.grading.release_gate import unobserved
from uxgrill_core.grading.strings import listed
from uxgrill_core.grading.translations import BUILT_IN
from uxgrill_core.grading.walkthrough import parse_journey
from uxgrill_core.grading.wording import shared_words
from uxgrill_core.schema.captures import CapturedJourney, Role
from uxgrill_core.schema.verdict import Verdict


def render_verdict_page(verdict: Verdict, journeys: Sequence[CapturedJourney], run: Path) -> str:
    """Render a verdict as HTML, with a strip of frames for each journey, the failed ones first."""
    names = sorted({frame.picture for journey in journeys for frame in journey.frames if frame.picture})
    with ThreadPoolExecutor(4) as pool:
        jpegs = dict(zip(names, pool.map(thumbnail_jpeg, (run / name for name in names)), strict=True))
    return render(
        "verdict.html",
        verdict=verdict,
        release=release_status(verdict),
        suggested_changes=suggested_changes(verdict),
        locate=_locate,
        unobserved=unobserved(verdict),
        journeys={journey.spec.id: journey for journey in journeys},
        jpegs=jpegs,
    )


def render_blocker_page(blockers: Sequence[str]) -> str:
    """Render the page that explains why a run could not be graded."""
    return render("blocker.html", blockers=blockers)


def _locate(journey: CapturedJourney, step: str) -> dict[str, str]:
    """The form, the field, the question and the last tap at or before a frame. What is unknown is empty."""
    walk, at = parse_journey(journey, BUILT_IN), [frame.step for frame in journey.frames].index(step)
    form = next((frame for frame in walk.frames[at::-1] if frame.questions), walk.frames[at])
    prompts = [one.prompt for one in form.questions if one.has_error] or [q.prompt for q in form.questions]
    taps = [
        move.words.rpartition(":id/")[2] for move in walk.timeline.between(None, step) or () if move.words
    ]
    return {
        "Form": _best_matches(journey.spec.forms, [*form.texts(Role.OTHER), *taps]),
        "Field": _best_matches(journey.spec.fields, prompts),
        "Question": listed(prompts, " / "),
        "Last tap": taps[-1] if taps else journey.frames[at].action,
    }


def _best_matches(names: Sequence[str], texts: Sequence[str]) -> str:
    """Those of a test case's names that share the most words with the texts."""
    shared = {name: shared_words(name, " ".join(texts)) for name in names}
    return listed((name for name in names if shared[name] == max(shared.values())), " or ")
