"""Classifies colours as dark, neon, grey and so on, for the visual patterns."""

import re

from uxgrill_core.css.colours import Colour, colours_in

_MAX_DARK_CHANNEL = 45
_PURPLE_HUES, _BLUE_HUES = (255, 300), (200, 245)
# Below this spread between its channels a colour looks grey, although it has a hue.
_MIN_HUE_SPREAD = 30


def is_dark(page: Colour) -> bool:
    return max(page.channels) <= _MAX_DARK_CHANNEL


def is_glow(shadow: Colour) -> bool:
    """Whether a shadow's colour is bright and saturated enough to look like a glow."""
    return max(shadow.channels) > 100 and shadow.spread > 60


def is_cyan(text: Colour) -> bool:
    return text.red < 50 and text.green > 180 and text.blue > 200


def is_neon(text: Colour) -> bool:
    return max(text.channels) > 200 and text.spread / max(text.channels) > 0.6


def is_grey_on_colour(text: Colour, background: Colour) -> bool:
    is_mid_grey = min(text.channels) >= 80 and max(text.channels) <= 180 and text.spread <= 15
    # Dark themes give their black or charcoal a tint.
    is_near_black = max(background.channels) < (90 if background.spread < 40 else 60)
    return is_mid_grey and background.spread > 20 and not is_near_black


def is_grey(colour: Colour) -> bool:
    """Whether a colour is a grey, tinted or not."""
    return colour.spread < _MIN_HUE_SPREAD


def is_accent(colour: Colour) -> bool:
    return colour.saturation > 0.4 and not is_grey(colour)


def is_purple_blue_gradient(background_image: str | None) -> bool:
    for gradient in re.split(r"gradient\(", background_image or "")[1:]:
        hues = [stop.hue for stop in colours_in(gradient) if not is_grey(stop)]
        if all(any(low <= hue <= high for hue in hues) for low, high in (_PURPLE_HUES, _BLUE_HUES)):
            return True
    return False
