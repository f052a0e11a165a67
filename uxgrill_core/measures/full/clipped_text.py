"""text-clipped-at-zoom and text-spacing-clipped: text that an ancestor's overflow cuts off."""

from collections.abc import Iterator

from attrs import Factory, field, frozen

from uxgrill_core.measures.check import Check, Defect, Judgement, Trial, defect_of, pixels, sorted_by_doubt
from uxgrill_core.schema.choices import Profile
from uxgrill_core.schema.outside_text import OUTSIDE
from uxgrill_core.schema.readings import Element
from uxgrill_core.schema.severity import Severity
from uxgrill_core.schema.trials import Reach

# 1280x1024 at 200%.
ZOOMED_WIDTH, ZOOMED_HEIGHT = 640, 512

# A line's box is taller than its glyphs, and a glyph's a little wider than its ink.
SLACK_ACROSS_EM, SLACK_DOWN_EM = 0.2, 0.3
ONE_LINE_SLACK_PX = 1

_WHEN = {
    "page": f"at {ZOOMED_WIDTH}x{ZOOMED_HEIGHT}, which is 200% zoom",
    "narrow": "at a width of 320 px, which is 400% zoom",
    "text": "when the text alone is doubled",
}
_BY_DESIGN = "it may be cut on purpose, as in a carousel or a teaser"


@frozen
class Loss:
    """The most pixels that any line of a text has lost, sideways and in height."""

    across: float = 0
    down: float = 0


@frozen
class Clipping:
    """One text that `clipper` cuts. `before` is what it had lost already, where a trial changed its styles.

    `shows`: some of it is still to be seen. `ellipsis`: it is one line that ends in one.
    `is_elsewhere`: a title or a link may give all of it. `by_design`: it looks like a carousel or a teaser.
    `zoom` is `page` for 200%, `narrow` for 320 px, or `text` where the text alone was doubled.
    """

    clipper: Element
    text: str = field(metadata=OUTSIDE)
    size: float
    line_height: float
    clipper_height: float
    loss: Loss
    shows: bool
    ellipsis: bool
    is_elsewhere: bool
    by_design: bool
    before: Loss = Factory(Loss)
    zoom: str = "page"
    never_wraps: bool = False


@frozen
class Clippings:
    clippings: tuple[Clipping, ...]
    reach: Reach = Factory(Reach)


ZOOMED = Trial("zoomed", Clippings, "resize:zoom")
SPACED = Trial("spaced", Clippings, "eval:text-spacing")


def _beyond_slack(loss: Loss, size: float) -> tuple[bool, bool]:
    return loss.across > SLACK_ACROSS_EM * size, loss.down > SLACK_DOWN_EM * size


def _defect(found: Clipping, when: str, doubt: str) -> Defect:
    return defect_of(
        found.clipper,
        f"text is cut off {when}",
        _BY_DESIGN if found.by_design else doubt,
        text=found.text,
        lostWidth=pixels(found.loss.across),
        lostHeight=pixels(found.loss.down),
    )


def _is_cut_at_zoom(found: Clipping) -> bool:
    across, down = _beyond_slack(found.loss, found.size)
    is_one_line = abs(found.clipper_height - found.line_height) <= ONE_LINE_SLACK_PX
    return found.shows and ((across and not found.ellipsis) or (down and not is_one_line))


def _doubt_at_zoom(found: Clipping) -> str:
    """At 320 px WCAG exempts what needs its two dimensions, as verse or code may."""
    is_set_in_lines = (
        found.zoom == "narrow" and found.never_wraps and not _beyond_slack(found.loss, found.size)[1]
    )
    return "its lines are not allowed to wrap, which their meaning may need" if is_set_in_lines else ""


def _judge_zoom(reading: Clippings) -> Judgement:
    cut = (
        found
        for found in reading.clippings
        if _is_cut_at_zoom(found) and not any(_beyond_slack(found.before, found.size / 2))
    )
    return sorted_by_doubt(
        (_defect(found, _WHEN[found.zoom], _doubt_at_zoom(found)) for found in cut), reading.reach
    )


def _newly_cut(reading: Clippings) -> Iterator[Defect]:
    for found in reading.clippings:
        across, down = _beyond_slack(found.loss, found.size)
        if (across or down) and not any(_beyond_slack(found.before, found.size)):
            is_signposted = found.ellipsis and found.is_elsewhere and not down
            doubt = "it ends in an ellipsis, and a title or link may give the rest" if is_signposted else ""
            yield _defect(found, "once lines, letters and words are spaced out", doubt)


_SLACK = {"slack_across_em": SLACK_ACROSS_EM, "slack_down_em": SLACK_DOWN_EM}

AT_ZOOM = Check(
    id="text-clipped-at-zoom",
    source=ZOOMED,
    judge=_judge_zoom,
    measures="Text that a box's overflow cuts off at 200% zoom, at 320 px, or when it alone is doubled",
    revision=2,
    fix="Use min-height in place of a fixed height, let the text wrap, or let its box scroll.",
    misses="Text that vanishes wholly or that other text overlaps, and text in fields and frames.",
    wcag="1.4.4",
    thresholds=_SLACK,
    severity=Severity.MEDIUM,
    profile=Profile.FULL,
)

WITH_SPACING: Check[Clippings] = Check(
    id="text-spacing-clipped",
    source=SPACED,
    judge=lambda reading: sorted_by_doubt(_newly_cut(reading), reading.reach),
    measures="Text that is whole as designed, and cut off under WCAG's line, letter and word spacing",
    fix="Let the box grow with its text: no fixed height or width together with overflow: hidden.",
    misses="Text that other text overlaps, and text in fields and frames.",
    wcag="1.4.12",
    thresholds=_SLACK,
    severity=Severity.MEDIUM,
    profile=Profile.FULL,
)
