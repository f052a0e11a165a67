"""horizontal-overflow: the page scrolls sideways."""

from typing import Any

from uxgrill_core.measures.check import (
    Check,
    Defect,
    Judgement,
    ReadingSource,
    element_evidence,
    two_decimals,
)
from uxgrill_core.schema.readings import Protrusion, Widths

# Both widths are rounded to whole pixels, so a page that fits can read one pixel over.
TOLERANCE_PX = 1
_MAX_LISTED = 5


def protruding_elements(widths: Widths) -> list[Protrusion]:
    """The outermost elements that make the page too wide, widest first."""
    return [found for found in widths.sticking_out if found.outermost and found.overhang > TOLERANCE_PX]


def _judge(widths: Widths) -> Judgement:
    if widths.scroll_width <= widths.client_width + TOLERANCE_PX:
        return Judgement()
    # The rubric's key is innerWidth, but on a phone that grows with the content; clientWidth does not.
    scroll, inner = two_decimals(widths.scroll_width), two_decimals(widths.client_width)
    message = f"page scrolls horizontally: scrollWidth {scroll} > innerWidth {inner}"
    evidence: dict[str, Any] = {
        "scrollWidth": scroll,
        "innerWidth": inner,
        "bodyScrollWidth": two_decimals(widths.body_scroll_width),
    }
    if widths.pane:
        evidence |= {"pane": widths.pane.selector} | element_evidence(widths.pane)
    if found := protruding_elements(widths):
        listed = [{"selector": one.element.selector, "overhang": two_decimals(one.overhang)} for one in found]
        evidence |= element_evidence(found[0].element) | {"culprits": listed[:_MAX_LISTED]}
    return Judgement((Defect("document", message, evidence),))


CHECK = Check(
    id="horizontal-overflow",
    source=ReadingSource.WIDTHS,
    judge=_judge,
    measures=f"A page more than {TOLERANCE_PX} px wider than its viewport, or than its main pane",
    fix="Let the wide element shrink (max-width: 100%) or scroll by itself (overflow-x: auto).",
    misses="Content that is cut off instead of scrolling.",
    wcag="1.4.10",
    thresholds={"tolerance_px": TOLERANCE_PX},
    revision=3,
)
