"""The rules of the hierarchy pillar: whether the page shows what matters most."""

import itertools

from uxgrill_core.css.values import pixels, short_number
from uxgrill_core.evidence.derive.persona_checks import MAX_CALLS_TO_ACTION, MAX_NAV_ITEMS
from uxgrill_core.evidence.derive.tree import HEADING_TAGS
from uxgrill_core.evidence.derive.typography import MIN_TYPE_SCALE
from uxgrill_core.evidence.records.bundle import Bundle
from uxgrill_core.scoring.patterns import DESKTOP, STYLES
from uxgrill_core.scoring.rule import RuleResult, ScoreRule, any_of, at_least, fault_if, value_at

_FONTS, _SNAPSHOT = f"{DESKTOP}.typography", f"{DESKTOP}.a11ySnapshot"
_MIN_H1_RATIO = 1.25
_LONG_PAGE_SCREENS = 8

NEEDS = (_FONTS, _SNAPSHOT)


def _weak_h1(bundle: Bundle) -> RuleResult:
    """Find a fault if there is no h1, or if it is hardly larger than the body text."""
    headings, fonts = value_at(bundle, path := f"{_SNAPSHOT}.headings"), value_at(bundle, _FONTS)
    if headings is None or fonts is None:
        return RuleResult.unmeasured(path)
    if not any(heading.level == 1 for heading in headings):
        return RuleResult.of(path, "no h1", fault=bundle.confidence.a11y_snapshot, complete=False)
    body = (
        value_at(bundle, f"{DESKTOP}.typographyMetrics.bodyFontSize")
        or pixels(value_at(bundle, f"{_FONTS}.p.fontSize") or "")
        or value_at(bundle, "patternSignals.bodyFontSize")
    )
    if "h1" not in fonts or not body:
        return RuleResult.unmeasured(f"{_FONTS}.{'p' if 'h1' in fonts else 'h1'}")
    ratio = pixels(fonts["h1"].font_size) / body
    value = f"{short_number(ratio)}x body text"
    return RuleResult.of(f"{_FONTS}.h1.fontSize", value, fault=ratio < _MIN_H1_RATIO)


def _inverted_headings(bundle: Bundle) -> RuleResult:
    """Find a fault if a lower level of heading has a larger font than a higher one."""
    if (fonts := value_at(bundle, _FONTS)) is None:
        return RuleResult.unmeasured(_FONTS)
    sizes = [(tag, fonts[tag].font_size) for tag in HEADING_TAGS if tag in fonts]
    for (higher, higher_size), (lower, size) in itertools.combinations(sizes, 2):
        if pixels(size) > pixels(higher_size):
            value = f"{lower} {size}, {higher} {higher_size}"
            return RuleResult.of(f"{_FONTS}.{lower}.fontSize", value, fault=True)
    return RuleResult.of(_FONTS, None, fault=False, complete=bundle.confidence.computed_styles)


_H1_LIMIT = f"an h1 of {_MIN_H1_RATIO}x body text or more"

RULES = (
    ScoreRule("weak-h1", "No h1 stands out from the body text", _H1_LIMIT, _weak_h1),
    ScoreRule(
        "inverted-headings", "A lower heading is larger than a higher one", "no larger", _inverted_headings
    ),
    ScoreRule(
        "crowded-first-screen",
        "Too much competes in the first screen",
        f"at most {MAX_CALLS_TO_ACTION} calls to action and {MAX_NAV_ITEMS} nav items",
        any_of(
            fault_if("personaChecks.cognitiveDensity.ctaCount", lambda count: count > MAX_CALLS_TO_ACTION),
            fault_if("personaChecks.cognitiveDensity.navItems", lambda count: count > MAX_NAV_ITEMS),
        ),
    ),
    ScoreRule(
        "buried-action",
        "A long page has calls to action only below the fold",
        f"at most {_LONG_PAGE_SCREENS} screens, or an action in the first",
        at_least(
            3,
            fault_if("scroll.ratio", lambda ratio: ratio > _LONG_PAGE_SCREENS, "scrollData"),
            fault_if("personaChecks.aboveFoldCta.aboveFold", lambda count: count == 0),
            fault_if("personaChecks.aboveFoldCta.belowFold", bool),
        ),
    ),
    ScoreRule(
        "flat-hierarchy",
        "Headings and text are nearly one size",
        f"a type scale of {MIN_TYPE_SCALE} or more",
        fault_if(f"{DESKTOP}.typographyMetrics.flatHierarchy", bool, STYLES),
        cap=2,
    ),
)
