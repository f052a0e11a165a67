"""Derives the result of the scroll pass: what scrolls, how far, and what stays in view."""

import math
from collections import Counter
from collections.abc import Sequence

from uxgrill_core.css.values import short_number
from uxgrill_core.evidence.derive import styles
from uxgrill_core.evidence.derive.tree import CLASSES_LENGTH, LayoutTree
from uxgrill_core.evidence.facts import Scroller, ScrollStop
from uxgrill_core.evidence.records.passes import LazyImage, Scroll, StickyElement

_DOCUMENT_SLACK_PX = 10
_SCREEN_SLACK_PX = 50
_MAX_LAZY_IMAGES = 50


def main_scroller(found: Sequence[Scroller]) -> tuple[str, Scroller]:
    """Return what scrolls the page, "document", "container" (the largest) or "none", and its sizes."""
    document, *others = found
    if document.scroll_height > document.height + _DOCUMENT_SLACK_PX:
        return "document", document
    containers = [c for c in others if c.scroll_height > c.height + _SCREEN_SLACK_PX]
    if not containers:
        return "none", document
    return "container", max(containers, key=lambda container: container.width * container.height)


def screens(scroll_height: float, height: float) -> float:
    """Return a page's length in screens. One that only just overflows counts as a single screen."""
    return 1 if scroll_height <= height + _SCREEN_SLACK_PX else scroll_height / height


def scroll_evidence(
    found: Sequence[Scroller],
    visited: Sequence[ScrollStop],
    screenshots: Sequence[str],
    tree: LayoutTree | None,
    max_sticky: int,
) -> Scroll:
    """Build the bundle's `scroll` field from the `visited` scroll positions, which begin at the top."""
    strategy, scroller = main_scroller(found)
    total = visited[-1].scroll_height if visited else scroller.scroll_height
    ratio = screens(total, scroller.height)
    top = math.ceil(ratio) // 2 * scroller.height
    midway = [e for e in tree.visible if top <= e.box.y < top + scroller.height] if tree and top else []
    return Scroll(
        total_height=round(total),
        viewport_height=round(scroller.height),
        folds=math.ceil(ratio),
        ratio=short_number(ratio),
        scroll_strategy=strategy,
        container_selector=scroller.selector,
        fold_screenshots=tuple(screenshots),
        sticky_elements=_sticky_elements(visited)[:max_sticky],
        lazy_images=_lazy_images(visited)[:_MAX_LAZY_IMAGES],
        below_fold_typography=styles.typography(midway) if midway else None,
        below_fold_colors=styles.colors(midway) if midway else None,
    )


def _sticky_elements(visited: Sequence[ScrollStop]) -> tuple[StickyElement, ...]:
    """List the sticky and fixed elements that were on screen at more than one scroll position."""
    times_seen = Counter(pinned.key for fold in visited for pinned in fold.pinned)
    latest = {pinned.key: pinned for fold in visited for pinned in fold.pinned}
    return tuple(
        StickyElement(p.tag, p.classes[:CLASSES_LENGTH], p.position, times_seen[key] == len(visited))
        for key, p in latest.items()
        if times_seen[key] > 1
    )


def _lazy_images(visited: Sequence[ScrollStop]) -> tuple[LazyImage, ...]:
    """List the images that loaded only after scrolling, each with the screen at which it did."""
    first: dict[tuple[int, str], LazyImage] = {}
    for number, fold in enumerate(visited, 1):
        for image in fold.images:
            first.setdefault((image.key, image.src), LazyImage(image.src, number, image.has_alt))
    return tuple(image for image in first.values() if image.appeared_at_fold > 1)
