"""Derives what sticks out of a page sideways, and which texts are cut off inside it."""

from collections.abc import Sequence

from uxgrill_core.evidence.derive.tree import CLASSES_LENGTH
from uxgrill_core.evidence.facts import CutText
from uxgrill_core.evidence.records.viewports import ClippedText, Overflow, OverflowingElement
from uxgrill_core.schema.readings import Widths

_TOLERANCE_PX = 5
_MIN_CHARACTERS, _LOST_PX = 20, 4
_MAX_LISTED = 10
_TEXT_LENGTH = 40


def overflow(widths: Widths, cut: Sequence[CutText]) -> Overflow:
    """Report whether the page scrolls sideways, what sticks out if so, and which texts are cut off."""
    width = round(widths.client_width)
    scrolls = widths.scroll_width > width + _TOLERANCE_PX
    sticking_out = [each for each in widths.sticking_out if scrolls and round(each.overhang) > _TOLERANCE_PX]
    clipped = [t for t in cut if len(t.text) > _MIN_CHARACTERS and t.lost > _LOST_PX and not t.is_deliberate]
    return Overflow(
        has_overflow=scrolls,
        count=sum(scrolls and overhang > _TOLERANCE_PX for overhang in widths.overhangs),
        elements=tuple(
            OverflowingElement(
                e.tag, e.classes[:CLASSES_LENGTH], round(width + e.overhang), width, e.element.selector
            )
            for e in sticking_out[:_MAX_LISTED]
        ),
        clipped_count=len(clipped),
        clipped=tuple(map(_clipped_text, clipped[:_MAX_LISTED])),
    )


def _clipped_text(cut: CutText) -> ClippedText:
    classes, text = cut.classes[:CLASSES_LENGTH], cut.text[:_TEXT_LENGTH]
    return ClippedText(cut.tag, classes, cut.scroll_width, cut.client_width, text, cut.selector)
