"""Lighter and darker colours of one hue, in Oklab, where equal steps look equal."""

import functools
import math

from uxgrill_core.css.colours import oklab_of, srgb_of_oklab
from uxgrill_core.css.contrast import Rgb, contrast_ratio, luminance

_STEPS = 500
_HALVINGS = 12
_ROUNDING = 0.5 / 255


def distance(one: Rgb, other: Rgb) -> float:
    return math.dist(oklab_of(one), oklab_of(other))


def nearest_shades(colour: Rgb) -> list[Rgb]:
    return sorted(shades_of(colour), key=lambda shade: distance(shade, colour))


def nearest_passing(colour: Rgb, other: Rgb, ratio: float) -> Rgb | None:
    """`colour`, made just so much darker or lighter that it has this contrast. It never crosses `other`."""
    is_darker = luminance(colour) <= luminance(other)
    on_its_side = (
        shade for shade in nearest_shades(colour) if (luminance(shade) <= luminance(other)) is is_darker
    )
    return next((shade for shade in on_its_side if contrast_ratio(shade, other) >= ratio), None)


@functools.lru_cache(256)
def shades_of(colour: Rgb) -> tuple[Rgb, ...]:
    """From black to white. Each keeps the hue, and as much of the chroma as a screen can show."""
    _, a, b = oklab_of(colour)

    def shade(lightness: float) -> Rgb:
        fits, too_much, share = 0.0, 1.0, 1.0
        for _ in range(_HALVINGS):
            if all(
                -_ROUNDING <= part <= 1 + _ROUNDING
                for part in srgb_of_oklab((lightness, a * share, b * share))
            ):
                fits = share
            else:
                too_much = share
            if fits == 1:
                break
            share = (fits + too_much) / 2
        red, green, blue = (
            round(255 * min(max(part, 0), 1)) for part in srgb_of_oklab((lightness, a * fits, b * fits))
        )
        return red, green, blue

    return tuple(dict.fromkeys(shade(step / _STEPS) for step in range(_STEPS + 1)))
