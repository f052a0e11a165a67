"""text-contrast-rendered: the contrast, in pixels, of the texts that axe could not decide."""

from attrs import Factory, evolve, frozen

from uxgrill_core.css.contrast import MIN_RATIO, MIN_RATIO_LARGE, hex_of, required_ratio
from uxgrill_core.measures import check
from uxgrill_core.schema import Element, Severity
from uxgrill_core.schema.readings import ReadingExtent
from uxgrill_core.schema.text_colours import TextPaint, TextPixels

AXE_RULE = "color-contrast"

# A fill that is drawn weaker than this may be dimmed by something, and not merely thin.
FULL_STRENGTH = 0.6


@frozen
class RenderedText:
    """A text whose contrast axe could not decide, with its styles (`paint`) and its colours on screen."""

    element: Element
    paint: TextPaint | None = None  # None if it is in a frame or has no visible text
    pixels: TextPixels | None = None
    is_symbol: bool = False  # it stands for no words
    excuse: str = ""  # why a low contrast may not count


@frozen
class RenderedTexts:
    texts: tuple[RenderedText, ...]
    reach: ReadingExtent = Factory(ReadingExtent)


RENDERED = check.FullProfileReading("rendered", RenderedTexts, "pixels:contrast")


def _defect(text: RenderedText) -> check.Defect | None:
    """Reports a text whose contrast is too low, by its styles if they tell and else by its pixels."""
    paint, measured = text.paint, text.pixels
    if text.is_symbol:
        return None
    if paint and (plain := paint.composite()):  # axe also gives up on text that is merely scrolled away
        if plain.foreground == plain.background:
            reason = "it has the colour of its ground, so it may be meant to hide"
            return check.defect_of(text.element, "", reason)
        measured = TextPixels(plain, plain, 1, plain)
    if paint is None or measured is None:
        return check.defect_of(text.element, "", "its text could not be found in the pixels")
    required = required_ratio(paint.size, paint.weight)
    pair = max(measured.drawn, measured.solid, key=lambda pair: pair.ratio)
    reason = text.excuse
    if pair.ratio >= required:
        if measured.drawn.ratio >= required or measured.strength >= FULL_STRENGTH:
            return None
        pair, reason = measured.drawn, "it is drawn fainter than its colour says: a thin font, or an overlay"
    return check.defect_of(
        text.element,
        f"text has a contrast of {check.two_decimals(pair.ratio)}:1 as it is drawn, under {required:g}:1",
        reason,
        ratio=check.two_decimals(pair.ratio),
        required=required,
        foreground=hex_of(pair.foreground),
        background=hex_of(pair.background),
    )


def _judge(reading: RenderedTexts) -> check.Judgement:
    """Judges each text, and takes it off the list of what axe left for review."""
    judgement = check.make_judgement(filter(None, map(_defect, reading.texts)), reading.reach)
    decided = frozenset((f"axe-{AXE_RULE}", text.element.name) for text in reading.texts)
    return evolve(judgement, decides=decided)


CHECK = check.Check(
    id="text-contrast-rendered",
    source=RENDERED,
    judge=_judge,
    measures=f"Text on an image, a gradient or an overlap that contrasts under {MIN_RATIO}:1 (large: 3:1)",
    fix="Darken or lighten the text, or put a solid or shaded background behind it.",
    misses="Text in pictures, SVG, fields and frames, and other frames of a video or a slide show.",
    wcag="1.4.3",
    thresholds={"min_ratio": MIN_RATIO, "min_ratio_large": MIN_RATIO_LARGE, "full_strength": FULL_STRENGTH},
    severity=Severity.HIGH,
    measures_contrast=True,
    axe_rule=AXE_RULE,
)
