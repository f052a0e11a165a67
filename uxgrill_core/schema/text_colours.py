"""The colours of a text, from its styles or from pixels."""

from collections.abc import Iterable, Sequence

from attrs import field, frozen

from uxgrill_core.css.contrast import Rgb, Rgba, blend_on, blend_over, contrast_ratio
from uxgrill_core.schema.outside_text import OUTSIDE

_CANVAS = (255, 255, 255)


@frozen
class ColourPair:
    """The colour of a text and the colour behind it."""

    foreground: Rgb
    background: Rgb

    @property
    def ratio(self) -> float:
        return contrast_ratio(self.foreground, self.background)


def strongest(pairs: Iterable[ColourPair]) -> ColourPair:
    """The pair with the highest contrast."""
    return max(pairs, key=lambda pair: pair.ratio)


@frozen
class BackgroundLayer:
    """The background colour and the opacity of one element behind a text."""

    background: Rgba
    opacity: float


@frozen
class TextPaint:
    """The font and colours of an element's own text.

    `text` is its start, and empty under a mask; `length` is that of the whole. `layers` are the ancestors
    that colour it, innermost first, or None where only pixels can tell. `effect` names something that changes
    its colours and that axe does not see, such as "filter". Texts with the same `look`, if it is not 0, are
    drawn in the same colours.
    """

    tag: str
    text: str = field(metadata=OUTSIDE)
    length: int
    size: float
    weight: float
    fill: Rgba
    layers: tuple[BackgroundLayer, ...] | None = None
    effect: str = ""
    look: int = 0

    def composite(self) -> ColourPair | None:
        return None if self.layers is None else composite(self.fill, self.layers)


def composite(fill: Rgba, layers: Sequence[BackgroundLayer]) -> ColourPair:
    """Blend a text's fill with the layers behind it, giving the two colours that a user sees.

    An element's opacity applies to it and all that it holds as one picture.
    """

    def through_layers(colour: Rgba) -> Rgb:
        for layer in layers:
            red, green, blue, alpha = blend_over(colour, layer.background)
            colour = red, green, blue, alpha * layer.opacity
        return blend_on(colour, _CANVAS)

    return ColourPair(through_layers(fill), through_layers((0, 0, 0, 0)))


@frozen
class TextPixels:
    """A text's colours as measured from two screenshots, one of them with its fill taken out.

    `drawn`: the best pair of pixels in and around the character for which that is worst. `solid`: the same
    with the fill at full strength, which the pixels of a thin font never reach. `strength`: how near, from 0
    to 1, its strongest pixel comes to that. `worst`: the fill at full strength on the worst point behind the
    text. `is_veiled`: something translucent lies over it.
    """

    drawn: ColourPair
    solid: ColourPair
    strength: float
    worst: ColourPair
    is_veiled: bool = False
