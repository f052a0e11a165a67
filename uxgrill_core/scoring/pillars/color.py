"""Color: whether the palette looks chosen."""

from uxgrill_core.css.colours import Colour, colours_in
from uxgrill_core.evidence import palette
from uxgrill_core.evidence.records.bundle import Bundle
from uxgrill_core.scoring.patterns import DESKTOP, PATTERNS, pattern
from uxgrill_core.scoring.rule import Rule, Seen, at, at_least, either, seen, unmeasured

_COLORS = f"{DESKTOP}.colors"
_MOST_HUES = 4
_HUE_BIN = 30

NEEDS = (_COLORS, f"{DESKTOP}.decorations")


def sampled_colours(bundle: Bundle) -> list[Colour]:
    samples = at(bundle, _COLORS) or ()
    values = (value for s in samples for value in (s.bg, s.color, s.border_color, s.background_image))
    return [colour for value in values for colour in colours_in(value)]


def hue_bin(colour: Colour) -> int:
    return int(round(colour.hue, 6) // _HUE_BIN) * _HUE_BIN


def _accent_hues(bundle: Bundle) -> Seen:
    if at(bundle, _COLORS) is None:
        return unmeasured(_COLORS)
    accents = filter(palette.is_accent, sampled_colours(bundle))
    hues = sorted({*map(hue_bin, accents)})
    return seen(_COLORS, hues, fault=len(hues) > _MOST_HUES, whole=bundle.confidence.computed_styles)


def _untinted_greys(bundle: Bundle) -> Seen:
    if at(bundle, _COLORS) is None:
        return unmeasured(_COLORS)
    greys = {*filter(palette.is_grey, sampled_colours(bundle))}
    return seen(_COLORS, sorted({*map(str, greys)}), fault=not any(grey.spread for grey in greys))


RULES = (
    Rule(
        "many-hues",
        "There are too many accent hues",
        f"at most {_MOST_HUES} bins of {_HUE_BIN} degrees",
        _accent_hues,
    ),
    *(
        Rule(f"pattern-{number}", PATTERNS[number].name, PATTERNS[number].absence, pattern(number))
        for number in (1, 5, 22, 24)
    ),
    Rule(
        "stock-dark-theme",
        "Glow, cyan and a purple-blue gradient go together",
        "at most one of patterns 3, 4 and 5",
        at_least(2, *map(pattern, (3, 4, 5))),
        cap=1,
    ),
    Rule(
        "glow-or-cyan",
        "A dark page has glows or cyan text",
        "neither pattern 3 nor 4",
        either(pattern(3), pattern(4)),
        cap=2,
    ),
    Rule(
        "untinted",
        "The page is pure black or white, and no grey is tinted",
        "a tinted page or grey",
        at_least(2, pattern(16), _untinted_greys),
        cap=3,
    ),
)
