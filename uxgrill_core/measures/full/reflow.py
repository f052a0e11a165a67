"""reflow-320: the page scrolls sideways on the narrowest screen that WCAG asks for."""

from attrs import evolve, frozen

from uxgrill_core.measures import check
from uxgrill_core.measures.overflow import TOLERANCE_PX, protruding_elements
from uxgrill_core.schema import Element, Severity, Widths

WIDTH = 320
MIN_PROSE_WORDS = 8


@frozen
class SideScroller:
    """A box that scrolls sideways, with its widest line of prose and the `words` of that line's block."""

    element: Element
    width: float
    line_width: float
    words: int


@frozen
class NarrowWidths(Widths):
    """The page's widths at 320 px, with the boxes in it that scroll sideways."""

    scrollers: tuple[SideScroller, ...] = ()


NARROW = check.FullProfileReading("narrow", NarrowWidths, "resize:reflow")


def _page_overflow(widths: Widths) -> list[check.Defect]:
    """The defect of a page that scrolls sideways as a whole, if it does."""
    excess = widths.scroll_width - widths.client_width
    if excess <= TOLERANCE_PX:
        return []
    too_wide = protruding_elements(widths)
    # WCAG exempts what needs two dimensions, and only a person can say whether a table or a picture does.
    ordinary = [one for one in too_wide if not one.two_dimensional]
    message = f"at {WIDTH} px the page scrolls sideways by {check.two_decimals(excess)} px"
    evidence = {
        "scrollWidth": check.two_decimals(widths.scroll_width),
        "innerWidth": check.two_decimals(widths.client_width),
    }
    if widest := next(iter(ordinary or too_wide), None):
        message += f"; the widest element is {widest.element.name}"
        evidence |= check.element_evidence(evolve(widest.element, box=None))
    may_be_exempt = too_wide and not ordinary
    reason = "only a table, picture or diagram sticks out, and WCAG may exempt it" if may_be_exempt else ""
    return [check.Defect("document", message, evidence, undecided_reason=reason)]


def _judge(narrow: NarrowWidths) -> check.Judgement:
    """Reports a page that scrolls sideways at 320 px, and each box in which prose does."""
    boxes = [
        check.defect_of(
            box.element,
            f"at {WIDTH} px a line of prose of {box.line_width:.0f} px scrolls sideways in this box",
            lineWidth=check.two_decimals(box.line_width),
            boxWidth=check.two_decimals(box.width),
        )
        for box in narrow.scrollers
        if box.words >= MIN_PROSE_WORDS and box.line_width > max(box.width, WIDTH) + TOLERANCE_PX
    ]
    return check.make_judgement(_page_overflow(narrow) + boxes)


CHECK = check.Check(
    id="reflow-320",
    source=NARROW,
    judge=_judge,
    measures=f"A page, or prose in a box of its own, that scrolls sideways at a width of {WIDTH} px",
    fix="Let the widest element wrap or shrink (max-width: 100%, overflow-wrap: anywhere).",
    misses="Content that is cut off instead of scrolling, which text-clipped-at-zoom reports.",
    revision=3,
    wcag="1.4.10",
    thresholds={"width_px": WIDTH, "tolerance_px": TOLERANCE_PX},
    severity=Severity.MEDIUM,
)
