"""The score page: one file with its pictures inside, which runs no script and needs no network."""

import contextlib
import re
from collections import Counter
from pathlib import Path

from attrs import frozen

from uxgrill.errors import InputError
from uxgrill.reports import score_text
from uxgrill.reports.templating import render
from uxgrill.store.bundles import find_screenshot
from uxgrill.support.files import write_atomically
from uxgrill.support.images import PictureError, small_jpeg
from uxgrill_core.css import values
from uxgrill_core.css.colours import WHITE, parse_colour
from uxgrill_core.evidence import Bundle
from uxgrill_core.scoring import Scorecard, ScoreComparison
from uxgrill_core.scoring.pillars.color import sampled_colours
from uxgrill_core.scoring.rule import at

_VIEW_SIDE, _FOLD_SIDE = 1200, 600
_MOST_FOLDS, _MOST_SWATCHES, _MOST_FAILURES = 20, 24, 12
_LARGEST_SPECIMEN_PX = 64


@frozen
class _Specimen:
    """Every value that goes into a style attribute is one that uxgrill has made, never the bundle's text."""

    tag: str
    size: float
    weight: int
    family: str
    leading: str


def write_score_page(
    path: Path,
    bundle_path: Path,
    bundle: Bundle,
    card: Scorecard,
    comparison: ScoreComparison | None,
    keep: Path | None = None,
) -> None:
    """`keep` is another input that the page must not replace."""
    if path.is_dir() or path.resolve() in [given.resolve() for given in (bundle_path, keep) if given]:
        raise InputError(f"{path}: is a folder or a bundle; --html needs the name of a file for the page")
    views = {name: view for name, view in bundle.viewports.by_name().items() if view}
    folds = (at(bundle, "scroll.foldScreenshots") or ())[:_MOST_FOLDS]
    failing = (text for text in at(bundle, "viewports.desktop.contrast") or () if text.passes_aa is False)
    page = render(
        "score.html",
        bundle=bundle,
        card=card,
        comparison=comparison,
        words=score_text,
        views=[(name, view, _jpeg(bundle_path, view.screenshot, _VIEW_SIDE)) for name, view in views.items()],
        folds=[_jpeg(bundle_path, name, _FOLD_SIDE) for name in folds],
        palette=Counter(str(colour.over(WHITE)) for colour in sampled_colours(bundle)).most_common(
            _MOST_SWATCHES
        ),
        failing=[*{(text.fg, text.bg): text for text in failing}.values()][:_MOST_FAILURES],
        specimens=_specimens(bundle),
        largest=_LARGEST_SPECIMEN_PX,
        colour=parse_colour,
    )
    write_atomically(path, page.encode(errors="replace"))


def _jpeg(bundle_path: Path, name: str | None, side: int) -> str | None:
    with contextlib.suppress(PictureError, OSError, ValueError):
        if name and (path := find_screenshot(bundle_path, name)).is_file():
            return small_jpeg(path, side)
    return None


def _specimens(bundle: Bundle) -> list[_Specimen]:
    specimens = [
        _Specimen(
            tag,
            values.short_number(min(values.pixels(font.font_size), 10_000)),
            int(min(max(values.pixels(font.font_weight), 0), 1000)) or 400,
            re.sub(r"[^\w ,-]", "", font.font_family),
            font.line_height,
        )
        for tag, font in (at(bundle, "viewports.desktop.typography") or {}).items()
    ]
    return sorted(specimens, key=lambda specimen: -specimen.size)
