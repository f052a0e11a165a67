"""The rules of the color pillar: whether the palette looks deliberate."""

from collections.abc import Iterable

from uxgrill_core.css.colours import Colour, colours_in
from uxgrill_core.evidence import palette
from uxgrill_core.evidence.records.bundle import Bundle
from uxgrill_core.evidence.records.viewports import ColorSample
from uxgrill_core.scoring.patterns import DESKTOP, PATTERNS, STYLES, pattern_rule
from uxgrill_core.scoring.rule import RuleResult, ScoreRule, any_of, at_least, fault_if, value_at

_COLORS = f"{DESKTOP}.colors"
_MAX_HUES = 4
_HUE_BIN = 30

NEEDS = (_COLORS, f"{DESKTOP}.decorations")


def sampled_colours(samples: Iterable[ColorSample]) -> list[Colour]:
    """Return every background, text, border and gradient colour in a bundle's colour samples."""
    values = (value for s in samples for value in (s.bg, s.color, s.border_color, s.background_image))
    return [colour for value in values for colour in colours_in(value)]


def hue_bin(colour: Colour) -> int:
    """Round a colour's hue down to a multiple of 30 degrees."""
    return int(round(colour.hue, 6) // _HUE_BIN) * _HUE_BIN


def _accent_hues(samples: Iterable[ColorSample]) -> list[int]:
    return sorted({hue_bin(colour) for colour in sampled_colours(samples) if palette.is_accent(colour)})


def _untinted_greys(bundle: Bundle) -> RuleResult:
    """Find a fault if none of the sampled greys has a tint."""
    if (samples := value_at(bundle, _COLORS)) is None:
        return RuleResult.unmeasured(_COLORS)
    greys = {*filter(palette.is_grey, sampled_colours(samples))}
    return RuleResult.of(_COLORS, sorted({*map(str, greys)}), fault=not any(grey.spread for grey in greys))


_dark_glow, _cyan_on_dark, _purple_blue, _pure_background = (PATTERNS[n].evaluate for n in (3, 4, 5, 16))
_glow_or_cyan = any_of(_dark_glow, _cyan_on_dark)
_many_hues = fault_if(_COLORS, lambda hues: len(hues) > _MAX_HUES, STYLES, _accent_hues)
_HUE_LIMIT = f"at most {_MAX_HUES} bins of {_HUE_BIN} degrees"

RULES = (
    ScoreRule("many-hues", "There are too many accent hues", _HUE_LIMIT, _many_hues),
    *map(pattern_rule, (1, 5, 22, 24)),
    ScoreRule(
        "stock-dark-theme",
        "Glow, cyan and a purple-blue gradient go together",
        "at most one of patterns 3, 4 and 5",
        at_least(2, _dark_glow, _cyan_on_dark, _purple_blue),
        cap=1,
    ),
    ScoreRule(
        "glow-or-cyan", "A dark page has glows or cyan text", "neither pattern 3 nor 4", _glow_or_cyan, cap=2
    ),
    ScoreRule(
        "untinted",
        "The page is pure black or white, and no grey is tinted",
        "a tinted page or grey",
        at_least(2, _pure_background, _untinted_greys),
        cap=3,
    ),
)
