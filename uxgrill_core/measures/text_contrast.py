"""Judges the contrast of a text in the colours that are drawn, from its pixels or else its styles.

`axe-color-contrast` uses this where axe skipped a text, left it open or cannot see how it is drawn.
`text-contrast-rendered` uses it for the texts that are still open then.
"""

from attrs import frozen

from uxgrill_core.css.contrast import required_ratio
from uxgrill_core.schema.readings import AxeResults, UnjudgedText
from uxgrill_core.schema.text_colours import ColourPair, TextPixels, strongest

AXE_RULE = "color-contrast"

# Under this contrast a text has the colour of its background, for all that anybody can see.
INVISIBLE_RATIO = 1.1
# A fill that is drawn weaker than this may be dimmed by something, and not merely thin.
FULL_STRENGTH = 0.6

# Stored decisions hold a digest of these, so rewording one would void them.
_FAINT = "it is drawn fainter than its colour says: a thin font, or an overlay"
_VEILED = "something translucent lies over it, which may be meant to dim it"


@frozen
class MeasuredContrast:
    """A text's contrast. It has no `pair` if it needs none, and a `doubt` if a low one may be no fault."""

    pair: ColourPair | None = None
    required: float = 0
    doubt: str = ""

    @property
    def passes(self) -> bool:
        return self.pair is None or self.pair.ratio >= self.required


def contrast_of(text: UnjudgedText) -> MeasuredContrast | None:
    """Works out a text's contrast. None if its colours are not known."""
    if text.is_symbol:
        return MeasuredContrast()
    if (paint := text.paint) is None:
        return None
    flat = paint.composite()
    is_invisible = paint.fill[3] == 0 or (flat is not None and flat.ratio < INVISIBLE_RATIO)
    if is_invisible and text.may_be_hidden:
        return MeasuredContrast()
    if (measured := text.pixels or (TextPixels(flat, flat, 1, flat) if flat else None)) is None:
        return None
    required = required_ratio(paint.size, paint.weight)
    pair = strongest([measured.drawn, measured.solid])
    if pair.ratio >= required and measured.strength < FULL_STRENGTH:
        return MeasuredContrast(measured.drawn, required, _FAINT)
    if measured.is_veiled:
        return MeasuredContrast(pair, required, _VEILED)
    # No logo is meant to be invisible.
    return MeasuredContrast(pair, required, "" if is_invisible and paint.length else text.excuse)


def needs_pixels(text: UnjudgedText) -> bool:
    """Whether the default profile takes pictures of a text, which it does only where axe may be wrong.

    A text that seems invisible is looked at too, in case it lies on something that styles do not show.
    """
    contrast = contrast_of(text)
    if contrast is None:
        return bool(text.paint and text.paint.effect)
    return contrast.pair is not None and contrast.pair.ratio < INVISIBLE_RATIO


def open_texts(results: AxeResults) -> list[UnjudgedText]:
    """The texts whose colours neither axe nor uxgrill has found."""
    listed = {text.element.selector for text in results.unjudged}
    undecided = (node.element for rule in results.incomplete if rule.id == AXE_RULE for node in rule.nodes)
    unlisted = (UnjudgedText(element) for element in undecided if element.selector not in listed)
    return [*(text for text in results.unjudged if contrast_of(text) is None), *unlisted]
