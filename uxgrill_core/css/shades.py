"""Lighter and darker colours of one hue, in Oklab, where equal steps look equal."""

import functools
import math

from uxgrill_core.css.colours import clipped_rgb, oklab_of, srgb_of_oklab
from uxgrill_core.css.contrast import Rgb, contrast_ratio, luminance

_STEPS = 500
_HALVINGS = 12
_ROUNDING = 0.5 / 255


def distance(one: Rgb, other: Rgb) -> float:
    """How different two colours look: their distance in Oklab."""
    return math.dist(oklab_of(one), oklab_of(other))


def nearest_passing(colour: Rgb, other: Rgb, ratio: float) -> Rgb | None:
    """The nearest shade of `colour` that has this contrast with `other`, if there is one.

    A colour that is darker than `other` stays darker, and a lighter one stays lighter.
    """
    is_darker = luminance(colour) <= luminance(other)
    on_its_side = (one for one in nearest_shades(colour) if (luminance(one) <= luminance(other)) is is_darker)
    return next((one for one in on_its_side if contrast_ratio(one, other) >= ratio), None)


@functools.lru_cache(256)
def nearest_shades(colour: Rgb) -> tuple[Rgb, ...]:
    """All shades of a colour's hue, the most similar first, with as much of its chroma as sRGB can show."""
    _, a, b = oklab_of(colour)

    def shade(lightness: float) -> Rgb:
        # Bisect for the largest share of the chroma that fits into sRGB.
        fits, too_much, share = 0.0, 1.0, 1.0
        for _ in range(_HALVINGS):
            parts = srgb_of_oklab((lightness, a * share, b * share))
            if all(-_ROUNDING <= part <= 1 + _ROUNDING for part in parts):
                fits = share
            else:
                too_much = share
            if fits == 1:
                break
            share = (fits + too_much) / 2
        return clipped_rgb(srgb_of_oklab((lightness, a * fits, b * fits)))

    shades = dict.fromkeys(shade(step / _STEPS) for step in range(_STEPS + 1))
    return tuple(sorted(shades, key=lambda one: distance(one, colour)))
