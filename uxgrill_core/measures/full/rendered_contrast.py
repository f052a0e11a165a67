"""text-contrast-rendered: the contrast, in pixels, of the texts that axe could not decide."""

from attrs import Factory, evolve, frozen

from uxgrill_core.css.contrast import MIN_RATIO, MIN_RATIO_LARGE, hex_of
from uxgrill_core.measures import check
from uxgrill_core.measures.text_contrast import AXE_RULE, FULL_STRENGTH, contrast_of
from uxgrill_core.schema import Severity
from uxgrill_core.schema.readings import ReadingExtent, UnjudgedText


@frozen
class RenderedTexts:
    texts: tuple[UnjudgedText, ...]
    reach: ReadingExtent = Factory(ReadingExtent)


RENDERED = check.FullProfileReading("rendered", RenderedTexts, "pixels:contrast")


def _defect(text: UnjudgedText) -> check.Defect | None:
    """Reports a text whose contrast is too low, or that could not be measured."""
    if (contrast := contrast_of(text)) is None:
        return check.defect_of(text.element, "", "its text could not be found in the pixels")
    if contrast.pair is None or contrast.passes:
        return None
    ratio = check.two_decimals(contrast.pair.ratio)
    return check.defect_of(
        text.element,
        f"text has a contrast of {ratio}:1 as it is drawn, under {contrast.required:g}:1",
        contrast.doubt,
        ratio=ratio,
        required=contrast.required,
        foreground=hex_of(contrast.pair.foreground),
        background=hex_of(contrast.pair.background),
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
    misses="Text in pictures, SVG and frames, and other frames of a video or a slide show.",
    wcag="1.4.3",
    act=("afw4f7",),
    thresholds={"min_ratio": MIN_RATIO, "min_ratio_large": MIN_RATIO_LARGE, "full_strength": FULL_STRENGTH},
    revision=2,
    severity=Severity.HIGH,
    measures_contrast=True,
    axe_rule=AXE_RULE,
)
