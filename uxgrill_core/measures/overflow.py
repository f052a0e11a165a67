"""horizontal-overflow: the page scrolls sideways."""

from uxgrill_core.measures.check import Check, Defect, Judgement, Source, pixels
from uxgrill_core.schema.readings import Widths

# Both widths are rounded to whole pixels, so a page that fits can read one pixel over.
TOLERANCE_PX = 1


def _judge(widths: Widths) -> Judgement:
    if widths.scroll_width <= widths.client_width + TOLERANCE_PX:
        return Judgement()
    # The rubric's key is innerWidth, but on a phone that grows with the content; clientWidth does not.
    scroll, inner = pixels(widths.scroll_width), pixels(widths.client_width)
    message = f"page scrolls horizontally: scrollWidth {scroll} > innerWidth {inner}"
    evidence = {
        "scrollWidth": scroll,
        "innerWidth": inner,
        "bodyScrollWidth": pixels(widths.body_scroll_width),
    }
    return Judgement((Defect("document", message, evidence),))


CHECK = Check(
    id="horizontal-overflow",
    source=Source.WIDTHS,
    judge=_judge,
    measures=f"A page more than {TOLERANCE_PX} px wider than its viewport",
    fix="Let the wide element shrink (max-width: 100%) or scroll by itself (overflow-x: auto).",
    wcag="1.4.10",
    thresholds={"tolerance_px": TOLERANCE_PX},
)
