"""Renders the score page: one HTML file with its pictures inside, which needs no script and no network."""

import re
from collections import Counter
from pathlib import Path
from typing import Any

from uxgrill.errors import InputError
from uxgrill.reports import score_text
from uxgrill.reports.score_faults import BundleScreenshots
from uxgrill.reports.templating import render
from uxgrill.support.files import write_atomically
from uxgrill_core.css import values
from uxgrill_core.css.colours import WHITE, parse_colour
from uxgrill_core.evidence import Bundle
from uxgrill_core.scoring import Scorecard, ScoreComparison
from uxgrill_core.scoring.fault_elements import failing_pairs, faults_of, passing_colour
from uxgrill_core.scoring.pillars import RULES
from uxgrill_core.scoring.pillars.color import sampled_colours
from uxgrill_core.scoring.rule import value_at

_FOLD_SIDE = 600
_MAX_FOLDS, _MAX_SWATCHES, _MAX_PAIRS = 20, 24, 12
_MAX_SAMPLE_PX = 64


def write_score_page(
    path: Path,
    bundle_path: Path,
    bundle: Bundle,
    card: Scorecard,
    comparison: ScoreComparison | None,
    keep: Path | None = None,
) -> None:
    """Write a scorecard's HTML page to `path`, which may be neither the bundle nor the other input `keep`."""
    if path.is_dir() or path.resolve() in [given.resolve() for given in (bundle_path, keep) if given]:
        raise InputError(f"{path}: is a folder or a bundle; --html needs the name of a file for the page")
    screenshots = BundleScreenshots(bundle_path, bundle)
    viewports = bundle.viewports.by_name()
    views = {name: (view, screenshots.full_figure(name)) for name, view in viewports.items() if view}
    faults = {rule: screenshots.fault_section(rule, found) for rule, found in faults_of(card).items()}
    fold_names = value_at(bundle, "scroll.foldScreenshots") or ()
    folds = [screenshots.full_figure("desktop", name, _FOLD_SIDE) for name in fold_names[:_MAX_FOLDS]]
    colours = sampled_colours(value_at(bundle, "viewports.desktop.colors") or ())
    palette = Counter(str(colour.over(WHITE)) for colour in colours)
    page = render(
        "score.html",
        bundle=bundle,
        card=card,
        comparison=comparison,
        words=score_text,
        messages={rule.id: rule.message for rules in RULES.values() for rule in rules},
        faults=faults,
        pictures=[*filter(None, screenshots.loaded.values())],
        views=views,
        folds=folds,
        later_folds=max(len(fold_names), (value_at(bundle, "scroll.folds") or 0) - 1),
        palette=[swatch for swatch, _ in palette.most_common()],
        pairs=failing_pairs(bundle),
        failing_texts=value_at(bundle, "viewports.desktop.contrastCounts.failing"),
        passing_colour=passing_colour,
        font_samples=_font_samples(bundle),
        largest=_MAX_SAMPLE_PX,
        max_swatches=_MAX_SWATCHES,
        max_pairs=_MAX_PAIRS,
        colour=parse_colour,
    )
    write_atomically(path, page.encode(errors="replace"))


def _font_samples(bundle: Bundle) -> list[dict[str, Any]]:
    """Return the fonts for the type scale, largest first, with values that are safe in a style attribute."""
    font_samples = [
        {
            "tag": tag,
            "size": values.short_number(min(values.pixels(font.font_size), 10_000)),
            "weight": int(min(max(values.pixels(font.font_weight), 0), 1000)) or 400,
            "family": re.sub(r"[^\w ,-]", "", font.font_family),
            "leading": font.line_height,
        }
        for tag, font in (value_at(bundle, "viewports.desktop.typography") or {}).items()
    ]
    return sorted(font_samples, key=lambda sample: -sample["size"])
