"""Parses computed CSS colours into sRGB, without a library or a browser, which a stored bundle lacks."""

import colorsys
import functools
import math
import re
from collections.abc import Callable, Sequence

from attrs import frozen

from uxgrill_core.css.contrast import Rgb, blend_on, remove_gamma

_Triple = Sequence[float]

_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"
_COLOUR = re.compile(r"\b(?:rgba?|hsla?|(?:ok)?l(?:ab|ch)|color)\([^()]*\)|#[0-9a-f]{3,8}\b", re.IGNORECASE)
_NAMED = {"transparent": "#0000", "black": "#000", "white": "#fff"}

# Each leads to linear sRGB. The numbers follow from the primaries and white points of CSS Color 4.
_FROM_XYZ = ((3.24097, -1.53738, -0.49861), (-0.96924, 1.87597, 0.04156), (0.05563, -0.20398, 1.05697))
_FROM_XYZ_D50 = ((3.13414, -1.61739, -0.49066), (-0.9788, 1.91625, 0.03344), (0.07196, -0.22898, 1.40539))
_FROM_P3 = ((1.22494, -0.22494, 0), (-0.04206, 1.04206, 0), (-0.01964, -0.07864, 1.09827))
_FROM_A98 = ((1.39836, -0.39836, 0), (0, 1, 0), (0, -0.04293, 1.04293))
_FROM_REC2020 = ((1.66049, -0.58764, -0.07285), (-0.12455, 1.1329, -0.00835), (-0.01815, -0.10058, 1.11873))
_FROM_PROPHOTO = ((2.03438, -0.72764, -0.30674), (-0.22883, 1.23174, -0.00292), (-0.00856, -0.15327, 1.16183))
_FROM_LMS = ((4.07674, -3.30771, 0.23097), (-1.26844, 2.60976, -0.34132), (-0.0042, -0.70342, 1.70761))
_OKLAB_TO_LMS = ((1, 0.39634, 0.2158), (1, -0.10556, -0.06385), (1, -0.08948, -1.29149))
_TO_LMS = ((0.41222, 0.53633, 0.05145), (0.2119, 0.6807, 0.1074), (0.0883, 0.28172, 0.62998))
_LMS_TO_OKLAB = ((0.21045, 0.79362, -0.00407), (1.978, -2.42859, 0.45059), (0.0259, 0.78277, -0.80867))
_D50_WHITE = (0.9643, 1, 0.8251)


@frozen
class Colour:
    red: int
    green: int
    blue: int
    alpha: float = 1.0

    @property
    def channels(self) -> tuple[int, int, int]:
        return self.red, self.green, self.blue

    @property
    def spread(self) -> int:
        """The highest channel less the lowest: 0 for a grey, and 255 for a pure colour."""
        return max(self.channels) - min(self.channels)

    @property
    def hue(self) -> float:
        return self._hls[0] * 360

    @property
    def saturation(self) -> float:
        """The saturation in HSL, from 0 to 1."""
        return self._hls[2]

    @property
    def _hls(self) -> tuple[float, float, float]:
        return colorsys.rgb_to_hls(self.red / 255, self.green / 255, self.blue / 255)

    def over(self, background: "Colour") -> "Colour":
        """The opaque colour that results from painting this one on a background."""
        return Colour(*blend_on((*self.channels, self.alpha), background.channels))

    def __str__(self) -> str:
        return f"rgb({self.red}, {self.green}, {self.blue})"


WHITE = Colour(255, 255, 255)


@functools.lru_cache(maxsize=4096)
def parse_colour(text: str | None) -> Colour | None:
    """Parse a CSS colour. Return None for anything else, and for a wholly transparent colour."""
    text = (text or "").strip().lower()
    try:
        colour = _parse_hex(_NAMED.get(text, text)) or _parse_function(text)
    except (ValueError, KeyError, OverflowError):
        return None
    return colour if colour.alpha > 0 else None


def written_colours(value: str | None) -> list[str]:
    """The colours in a gradient, a shadow or a border shorthand, as the value spells them."""
    return _COLOUR.findall(re.sub(r'url\("[^"]*"?', "", value or ""))


def colours_in(value: str | None) -> list[Colour]:
    """The parsed colours in a CSS value, without those that are wholly transparent."""
    return [colour for text in written_colours(value) if (colour := parse_colour(text))]


def _parse_hex(text: str) -> Colour | None:
    if not text.startswith("#"):
        return None
    digits = re.sub("(.)", r"\1\1", text[1:]) if len(text) <= 5 else text[1:]
    red, green, blue, *alpha = bytes.fromhex(digits)
    return Colour(red, green, blue, alpha[0] / 255 if alpha else 1.0)


def _parse_function(text: str) -> Colour:
    """Parse a colour function, such as `rgb(...)` or `color(display-p3 ...)`."""
    name, _, rest = text.removesuffix(")").partition("(")
    words = re.split(r"[\s,/]+", rest.strip())
    space = words.pop(0) if name == "color" else name.removesuffix("a")
    convert, hundred_percent = _SPACES[space]
    values = [_parse_number(word, full) for word, full in zip(words, (*hundred_percent, 1), strict=False)]
    first, second, third, *alpha = values
    return Colour(*clipped_rgb(convert((first, second, third))), min(alpha[0], 1) if alpha else 1.0)


def clipped_rgb(parts: _Triple) -> Rgb:
    """Convert sRGB channels from 0..1 to 0..255, clipping what lies outside."""
    red, green, blue = (round(255 * min(max(part, 0), 1)) for part in parts)
    return red, green, blue


def _parse_number(word: str, hundred_percent: float) -> float:
    if word == "none":
        return 0
    if (found := re.fullmatch(f"({_NUMBER})(%|deg)?", word)) is None:
        raise ValueError(word)
    return float(found[1]) * (hundred_percent / 100 if found[2] == "%" else 1)


def _multiply(matrix: Sequence[_Triple], vector: _Triple) -> _Triple:
    return [sum(a * b for a, b in zip(row, vector, strict=True)) for row in matrix]


def _apply_gamma(linear: _Triple) -> _Triple:
    """Convert linear sRGB to sRGB by applying its gamma."""
    return [12.92 * part if part <= 0.0031308 else 1.055 * part ** (1 / 2.4) - 0.055 for part in linear]


def _rec2020_curve(part: float) -> float:
    return part / 4.5 if part < 0.08124 else float(((part + 0.0993) / 1.0993) ** (1 / 0.45))


def _converter(
    matrix: Sequence[_Triple], curve: Callable[[float], float] = float
) -> Callable[[_Triple], _Triple]:
    """Make a converter to sRGB for a space with this transfer curve and this matrix to linear sRGB."""
    return lambda parts: _apply_gamma(
        _multiply(matrix, [math.copysign(curve(abs(part)), part) for part in parts])
    )


def srgb_of_oklab(parts: _Triple) -> _Triple:
    return _apply_gamma(_multiply(_FROM_LMS, [root**3 for root in _multiply(_OKLAB_TO_LMS, parts)]))


@functools.lru_cache(maxsize=8192)
def oklab_of(colour: Rgb) -> _Triple:
    cones = _multiply(_TO_LMS, [remove_gamma(part / 255) for part in colour])
    return _multiply(_LMS_TO_OKLAB, [cone ** (1 / 3) for cone in cones])


def _srgb_of_lab(parts: _Triple) -> _Triple:
    middle = (parts[0] + 16) / 116
    roots = (middle + parts[1] / 500, middle, middle - parts[2] / 200)
    shares = (root**3 if root > 6 / 29 else (116 * root - 16) * 27 / 24389 for root in roots)
    return _converter(_FROM_XYZ_D50)([share * white for share, white in zip(shares, _D50_WHITE, strict=True)])


def _polar(convert: Callable[[_Triple], _Triple]) -> Callable[[_Triple], _Triple]:
    """Turn a converter of (lightness, a, b) into one of (lightness, chroma, hue)."""
    return lambda p: convert((p[0], p[1] * math.cos(math.radians(p[2])), p[1] * math.sin(math.radians(p[2]))))


_UNIT = (1, 1, 1)
_SPACES: dict[str, tuple[Callable[[_Triple], _Triple], _Triple]] = {
    "rgb": (lambda parts: [part / 255 for part in parts], (255, 255, 255)),
    "hsl": (lambda p: colorsys.hls_to_rgb(p[0] / 360 % 1, p[2] / 100, p[1] / 100), (360, 100, 100)),
    "lab": (_srgb_of_lab, (100, 125, 125)),
    "lch": (_polar(_srgb_of_lab), (100, 150, 360)),
    "oklab": (srgb_of_oklab, (1, 0.4, 0.4)),
    "oklch": (_polar(srgb_of_oklab), (1, 0.4, 360)),
    "srgb": (lambda parts: parts, _UNIT),
    "srgb-linear": (_apply_gamma, _UNIT),
    "display-p3": (_converter(_FROM_P3, remove_gamma), _UNIT),
    "a98-rgb": (_converter(_FROM_A98, lambda part: part**2.19922), _UNIT),
    "rec2020": (_converter(_FROM_REC2020, _rec2020_curve), _UNIT),
    "prophoto-rgb": (_converter(_FROM_PROPHOTO, lambda part: part**1.8), _UNIT),
    "xyz": (_converter(_FROM_XYZ), _UNIT),
    "xyz-d65": (_converter(_FROM_XYZ), _UNIT),
    "xyz-d50": (_converter(_FROM_XYZ_D50), _UNIT),
}
