"""The kinds of colour that the visual patterns are made of."""

import re

from uxgrill_core.css.colours import Colour, colours_in

DARK_CHANNEL = 45
_PURPLE_HUES, _BLUE_HUES = (255, 300), (200, 245)
# A near-white or a slate has a hue too, but nobody would call it by its name.
_LEAST_SPREAD_OF_A_HUE = 30


def is_dark(page: Colour) -> bool:
    return max(page.channels) <= DARK_CHANNEL


def is_glow(shadow: Colour) -> bool:
    return max(shadow.channels) > 100 and shadow.spread > 60


def is_cyan(text: Colour) -> bool:
    return text.red < 50 and text.green > 180 and text.blue > 200


def is_neon(text: Colour) -> bool:
    return max(text.channels) > 200 and text.spread / max(text.channels) > 0.6


def is_grey_on_colour(text: Colour, ground: Colour) -> bool:
    is_mid_grey = min(text.channels) >= 80 and max(text.channels) <= 180 and text.spread <= 15
    return is_mid_grey and ground.spread > 20 and not _is_near_black(ground)


def _is_near_black(colour: Colour) -> bool:
    """Dark themes tint their blacks and charcoals, as a rule with blue."""
    return max(colour.channels) < 60 or (max(colour.channels) < 90 and colour.spread < 40)


def is_grey(colour: Colour) -> bool:
    """Tinted or not."""
    return colour.spread < _LEAST_SPREAD_OF_A_HUE


def is_accent(colour: Colour) -> bool:
    return colour.saturation > 0.4 and not is_grey(colour)


def is_purple_blue_gradient(background_image: str | None) -> bool:
    for gradient in re.split(r"gradient\(", background_image or "")[1:]:
        hues = [stop.hue for stop in colours_in(gradient) if not is_grey(stop)]
        if all(any(low <= hue <= high for hue in hues) for low, high in (_PURPLE_HUES, _BLUE_HUES)):
            return True
    return False
