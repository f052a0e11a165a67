"""text-clipped-at-zoom and text-spacing-clipped: text that an ancestor's overflow cuts off."""

from collections.abc import Iterator

from attrs import Factory, field, frozen

from uxgrill_core.measures import check
from uxgrill_core.schema import Element, Severity
from uxgrill_core.schema.outside_text import OUTSIDE
from uxgrill_core.schema.readings import ReadingExtent

# 1280x1024 at 200%.
ZOOMED_WIDTH, ZOOMED_HEIGHT = 640, 512

# A line's box is taller than its glyphs, and a glyph's a little wider than its ink.
SLACK_ACROSS_EM, SLACK_DOWN_EM = 0.2, 0.3
ONE_LINE_SLACK_PX = 1

_ZOOM_WORDING = {
    "page": f"at {ZOOMED_WIDTH}x{ZOOMED_HEIGHT}, which is 200% zoom",
    "narrow": "at a width of 320 px, which is 400% zoom",
    "text": "when the text alone is doubled",
}
_BY_DESIGN = "it may be cut on purpose, as in a carousel or a teaser"
_NEVER_WRAPS = "its lines are not allowed to wrap, which their meaning may need"


@frozen
class ClippedPixels:
    """The most pixels that any line of a text has lost, sideways and in height."""

    across: float = 0
    down: float = 0


@frozen
class TextClipping:
    """A text that the overflow of its ancestor `clipper` cuts off."""

    clipper: Element
    text: str = field(metadata=OUTSIDE)
    size: float  # of the font
    line_height: float
    clipper_height: float
    loss: ClippedPixels
    shows: bool  # some of it is still visible
    ellipsis: bool  # it is one line that ends in an ellipsis
    is_elsewhere: bool  # a title or a link may give all of it
    by_design: bool  # it looks like a carousel or a teaser
    before: ClippedPixels = Factory(ClippedPixels)  # what it had lost before its styles were changed
    zoom: str = "page"  # `page` for 200%, `narrow` for 320 px, or `text` where the text alone was doubled
    never_wraps: bool = False


@frozen
class TextClippings:
    clippings: tuple[TextClipping, ...]
    reach: ReadingExtent = Factory(ReadingExtent)


ZOOMED = check.FullProfileReading("zoomed", TextClippings, "resize:zoom")
SPACED = check.FullProfileReading("spaced", TextClippings, "eval:text-spacing")


def _exceeds_slack(loss: ClippedPixels, size: float) -> tuple[bool, bool]:
    """Whether enough is lost to cut into glyphs of this font size: sideways, and in height."""
    return loss.across > SLACK_ACROSS_EM * size, loss.down > SLACK_DOWN_EM * size


def _defect(clipping: TextClipping, when: str, reason: str) -> check.Defect:
    return check.defect_of(
        clipping.clipper,
        f"text is cut off {when}",
        _BY_DESIGN if clipping.by_design else reason,
        text=clipping.text,
        lostWidth=check.two_decimals(clipping.loss.across),
        lostHeight=check.two_decimals(clipping.loss.down),
    )


def _cut_at_zoom(reading: TextClippings) -> Iterator[check.Defect]:
    """Yields a defect for each text that zooming cuts off, unless it is one line that is shortened."""
    for clipping in reading.clippings:
        across, down = _exceeds_slack(clipping.loss, clipping.size)
        # A height in px stays as it was when the text alone is doubled.
        lines = (clipping.line_height, clipping.line_height / (2 if clipping.zoom == "text" else 1))
        is_one_line = any(abs(clipping.clipper_height - line) <= ONE_LINE_SLACK_PX for line in lines)
        is_cut = (across and not clipping.ellipsis) or (down and not is_one_line)
        if clipping.shows and is_cut and not any(_exceeds_slack(clipping.before, clipping.size / 2)):
            # At 320 px WCAG exempts what needs its two dimensions, as verse or code may.
            may_be_exempt = clipping.zoom == "narrow" and clipping.never_wraps and not down
            yield _defect(clipping, _ZOOM_WORDING[clipping.zoom], _NEVER_WRAPS if may_be_exempt else "")


def _cut_by_spacing(reading: TextClippings) -> Iterator[check.Defect]:
    """Yields a defect for each text that was whole, and is cut off once it is spaced out."""
    for clipping in reading.clippings:
        across, down = _exceeds_slack(clipping.loss, clipping.size)
        if (across or down) and not any(_exceeds_slack(clipping.before, clipping.size)):
            may_have_rest = clipping.ellipsis and clipping.is_elsewhere and not down
            reason = "it ends in an ellipsis, and a title or link may give the rest" if may_have_rest else ""
            yield _defect(clipping, "once lines, letters and words are spaced out", reason)


_SLACK = {"slack_across_em": SLACK_ACROSS_EM, "slack_down_em": SLACK_DOWN_EM}

AT_ZOOM: check.Check[TextClippings] = check.Check(
    id="text-clipped-at-zoom",
    source=ZOOMED,
    judge=lambda reading: check.make_judgement(_cut_at_zoom(reading), reading.reach),
    measures="Text that a box's overflow cuts off at 200% zoom, at 320 px, or when it alone is doubled",
    revision=3,
    fix="Use min-height in place of a fixed height, let the text wrap, or let its box scroll.",
    misses="Text that vanishes wholly or that other text overlaps, and text in fields and frames.",
    wcag="1.4.4",
    act=("59br37",),
    thresholds=_SLACK,
    severity=Severity.MEDIUM,
)

WITH_SPACING: check.Check[TextClippings] = check.Check(
    id="text-spacing-clipped",
    source=SPACED,
    judge=lambda reading: check.make_judgement(_cut_by_spacing(reading), reading.reach),
    measures="Text that is whole as designed, and cut off under WCAG's line, letter and word spacing",
    fix="Let the box grow with its text: no fixed height or width together with overflow: hidden.",
    misses="Text that other text overlaps, and text in fields and frames.",
    wcag="1.4.12",
    thresholds=_SLACK,
    severity=Severity.MEDIUM,
)
