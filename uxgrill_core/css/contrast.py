"""WCAG's contrast ratio and its thresholds, and alpha blending of sRGB colours."""

import functools

Rgb = tuple[int, int, int]
Rgba = tuple[float, float, float, float]

# WCAG's large text: 18 pt, or 14 pt in bold.
LARGE_PX, LARGE_BOLD_PX, BOLD = 24, 18.66, 700
MIN_RATIO, MIN_RATIO_LARGE, MIN_RATIO_NON_TEXT = 4.5, 3.0, 3.0
# Text in flat colours passes from here on, however its colours were rounded.
CLEAR_RATIO = 4.6


def remove_gamma(channel: float) -> float:
    """Convert an sRGB channel from 0 to 1 to linear light."""
    return channel / 12.92 if channel <= 0.04045 else float(((channel + 0.055) / 1.055) ** 2.4)


_LINEAR = [remove_gamma(value / 255) for value in range(256)]


def is_large(size: float, weight: float) -> bool:
    return size >= LARGE_PX or (size >= LARGE_BOLD_PX and weight >= BOLD)


def required_ratio(size: float, weight: float) -> float:
    return MIN_RATIO_LARGE if is_large(size, weight) else MIN_RATIO


@functools.lru_cache(4096)
def luminance(colour: Rgb) -> float:
    red, green, blue = colour
    return 0.2126 * _LINEAR[red] + 0.7152 * _LINEAR[green] + 0.0722 * _LINEAR[blue]


def contrast_ratio(one: Rgb, other: Rgb) -> float:
    """The contrast ratio of two colours by WCAG 2, unrounded."""
    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def blend_over(top: Rgba, bottom: Rgba) -> Rgba:
    """Blend a colour over another, both of which may be translucent."""
    through = bottom[3] * (1 - top[3])
    if (alpha := top[3] + through) == 0:
        return (0, 0, 0, 0)
    red, green, blue = ((top[i] * top[3] + bottom[i] * through) / alpha for i in range(3))
    return red, green, blue, alpha


def blend_on(top: Rgba, background: Rgb) -> Rgb:
    """Blend a colour over an opaque background."""
    red, green, blue, _ = blend_over(top, (*background, 1))
    return round(red), round(green), round(blue)


def hex_of(colour: Rgb) -> str:
    return "#" + bytes(colour).hex()


def rgb_of(hex_colour: str) -> Rgb:
    red, green, blue = bytes.fromhex(hex_colour[1:])
    return red, green, blue
