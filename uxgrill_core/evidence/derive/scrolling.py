"""What scrolls, how far, and what stays in view meanwhile."""

import math
from collections import Counter
from collections.abc import Sequence

from uxgrill_core.css.values import short_number
from uxgrill_core.evidence.derive import looks
from uxgrill_core.evidence.derive.tree import CLASSES_LENGTH, Tree
from uxgrill_core.evidence.facts import Fold, Scroller, Scrollers
from uxgrill_core.evidence.records.passes import LazyImage, Scroll, StickyElement

_DOCUMENT_SLACK_PX = 10
_SCREEN_SLACK_PX = 50
_MOST_LAZY_IMAGES = 50


def main_scroller(found: Scrollers) -> tuple[str, Scroller]:
    """The strategy, and the element that it scrolls."""
    if found.document.scroll_height > found.document.height + _DOCUMENT_SLACK_PX:
        return "document", found.document
    containers = [c for c in found.containers if c.scroll_height > c.height + _SCREEN_SLACK_PX]
    if not containers:
        return "none", found.document
    return "container", max(containers, key=lambda container: container.width * container.height)


def screens(scroll_height: float, height: float) -> float:
    return 1 if scroll_height <= height + _SCREEN_SLACK_PX else scroll_height / height


def scroll_evidence(
    found: Scrollers, visited: Sequence[Fold], screenshots: Sequence[str], tree: Tree | None, most_sticky: int
) -> Scroll:
    """`visited` begins with the top of the page."""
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
        sticky_elements=_sticky(visited)[:most_sticky],
        lazy_images=_lazy(visited)[:_MOST_LAZY_IMAGES],
        below_fold_typography=looks.typography(midway) if midway else None,
        below_fold_colors=looks.colors(midway) if midway else None,
    )


def _sticky(visited: Sequence[Fold]) -> tuple[StickyElement, ...]:
    sightings = Counter(pinned.key for fold in visited for pinned in fold.pinned)
    latest = {pinned.key: pinned for fold in visited for pinned in fold.pinned}
    return tuple(
        StickyElement(p.tag, p.classes[:CLASSES_LENGTH], p.position, sightings[key] == len(visited))
        for key, p in latest.items()
        if sightings[key] > 1
    )


def _lazy(visited: Sequence[Fold]) -> tuple[LazyImage, ...]:
    first: dict[tuple[int, str], LazyImage] = {}
    for number, fold in enumerate(visited, 1):
        for image in fold.images:
            first.setdefault((image.key, image.src), LazyImage(image.src, number, image.has_alt))
    return tuple(image for image in first.values() if image.appeared_at_fold > 1)
