"""non-text-contrast: a field's edge, an icon, a checked mark or a focus indicator that is too faint.

A graphic fails only if its styles and its pixels agree. Styles miss what a neighbour or a picture draws, and
the pixels of a thin line never reach its colour.
"""

from enum import StrEnum

from attrs import Factory, field, frozen

from uxgrill_core.css.contrast import MIN_RATIO_NON_TEXT, Rgba, blend_on, hex_of
from uxgrill_core.measures import check
from uxgrill_core.measures.full.focus_visible import FocusIndicator
from uxgrill_core.schema import Box, Element, Severity
from uxgrill_core.schema.outside_text import OUTSIDE
from uxgrill_core.schema.readings import ReadingExtent
from uxgrill_core.schema.text_colours import BackgroundLayer, ColourPair, composite, strongest

# Under this contrast nothing is drawn, and WCAG does not ask for an edge where there is none.
NOTHING_DRAWN_RATIO = 1.02


class GraphicKind(StrEnum):
    EDGE = "edge"
    ICON = "icon"
    MARK = "mark"


_NAMES = {
    GraphicKind.EDGE: "all that marks this field's edge",
    GraphicKind.ICON: "this control's icon",
    GraphicKind.MARK: "the mark of this control's checked state",
}


@frozen
class Graphic:
    """What shows where a control is, or that it is checked. `box` is measured from the element `drawn_by`.

    `colours` are those that its styles paint, and `layers` what lies behind it, where styles tell.
    `has_image`: a picture draws a part of it. Graphics with the same `look` and `colours` are drawn alike.
    `drawn` is its strongest colour in a screenshot, with the one next to it. `is_solid`: more than a few
    pixels have that colour.
    """

    element: Element
    kind: GraphicKind
    drawn_by: str = field(metadata=OUTSIDE)
    box: Box
    colours: tuple[Rgba, ...] = ()
    layers: tuple[BackgroundLayer, ...] | None = None
    has_image: bool = False
    look: int = 0
    drawn: ColourPair | None = None
    is_solid: bool = True

    @property
    def passes_by_styles(self) -> bool:
        styled = (composite(colour, self.layers) for colour in self.colours if self.layers is not None)
        return any(pair.ratio >= MIN_RATIO_NON_TEXT for pair in styled)


@frozen
class Graphics:
    """The graphics and the focus indicators of a page that their styles do not prove strong enough."""

    graphics: tuple[Graphic, ...]
    indicators: tuple[FocusIndicator, ...] = ()
    reach: ReadingExtent = Factory(ReadingExtent)


GRAPHICS = check.FullProfileReading("graphics", Graphics, "pixels:graphics")


def _too_faint(element: Element, name: str, pair: ColourPair) -> check.Defect | None:
    if not NOTHING_DRAWN_RATIO <= pair.ratio < MIN_RATIO_NON_TEXT:
        return None
    ratio = check.two_decimals(pair.ratio)
    return check.defect_of(
        element,
        f"{name} has a contrast of {ratio}:1 with what is next to it, under {MIN_RATIO_NON_TEXT:g}:1",
        ratio=ratio,
        foreground=hex_of(pair.foreground),
        background=hex_of(pair.background),
    )


def _graphic_defect(graphic: Graphic) -> check.Defect | None:
    if (drawn := graphic.drawn) is None:
        return check.defect_of(graphic.element, "", f"{_NAMES[graphic.kind]} could not be seen in a picture")
    if graphic.has_image and not graphic.is_solid and drawn.ratio < MIN_RATIO_NON_TEXT:
        return check.defect_of(graphic.element, "", f"{_NAMES[graphic.kind]} is too thin to be measured")
    full = (blend_on(colour, drawn.background) for colour in graphic.colours)
    pair = strongest([drawn, *(ColourPair(colour, drawn.background) for colour in full)])
    return _too_faint(graphic.element, _NAMES[graphic.kind], pair)


def _indicator_defect(indicator: FocusIndicator) -> check.Defect | None:
    if indicator.colours:
        return _too_faint(indicator.element, "this element's focus indicator", indicator.colours)
    reason = f"its focus indicator may be faint, but {indicator.doubt}"
    return check.defect_of(indicator.element, "", reason) if indicator.doubt else None


def _judge(reading: Graphics) -> check.Judgement:
    defects = (*map(_graphic_defect, reading.graphics), *map(_indicator_defect, reading.indicators))
    return check.make_judgement(filter(None, defects), reading.reach)


CHECK = check.Check(
    id="non-text-contrast",
    source=GRAPHICS,
    judge=_judge,
    measures="A field's edge, the icon of a control with no words, a checked mark or a focus indicator"
    f" that contrasts under {MIN_RATIO_NON_TEXT:g}:1 with what is next to it",
    fix="Darken or lighten it until it reaches 3:1 against the colour next to it.",
    misses="Charts, sliders, hover and selected states, controls in frames, and a field with no edge at all.",
    wcag="1.4.11",
    thresholds={"min_ratio": MIN_RATIO_NON_TEXT},
    severity=Severity.MEDIUM,
)
