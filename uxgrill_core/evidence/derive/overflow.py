"""What sticks out of a page, and what text is cut off inside it."""

from uxgrill_core.evidence.derive.tree import CLASSES_LENGTH
from uxgrill_core.evidence.facts import CutTexts
from uxgrill_core.evidence.records.viewports import Clipped, Overflow, Overflowing
from uxgrill_core.schema.readings import Widths

_PAST_THE_EDGE_PX = 5
_LEAST_CHARACTERS, _LOST_PX = 20, 4
_LISTED = 10
_TEXT_LENGTH = 40


def overflow(widths: Widths, cut: CutTexts) -> Overflow:
    page = round(widths.client_width)
    scrolls = widths.scroll_width > page + _PAST_THE_EDGE_PX
    elements = [
        Overflowing(
            found.tag,
            found.classes[:CLASSES_LENGTH],
            round(page + found.overhang),
            page,
            found.element.selector,
        )
        for found in widths.sticking_out
        if scrolls and round(found.overhang) > _PAST_THE_EDGE_PX
    ]
    clipped = [
        Clipped(
            t.tag,
            t.classes[:CLASSES_LENGTH],
            t.scroll_width,
            t.client_width,
            t.text[:_TEXT_LENGTH],
            t.selector,
        )
        for t in cut.texts
        if len(t.text) > _LEAST_CHARACTERS and t.lost > _LOST_PX and not t.is_deliberate
    ]
    return Overflow(
        has_overflow=scrolls,
        count=sum(scrolls and overhang > _PAST_THE_EDGE_PX for overhang in widths.overhangs),
        elements=tuple(elements[:_LISTED]),
        clipped_count=len(clipped),
        clipped=tuple(clipped[:_LISTED]),
    )
