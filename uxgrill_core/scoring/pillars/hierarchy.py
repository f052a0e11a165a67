"""Hierarchy: whether the eye is told what matters most."""

import itertools

from uxgrill_core.css.values import pixels, short_number
from uxgrill_core.evidence.derive.persona_checks import MOST_CALLS_TO_ACTION, MOST_NAV_ITEMS
from uxgrill_core.evidence.derive.typography import FLAT_UNDER
from uxgrill_core.evidence.records.bundle import Bundle
from uxgrill_core.scoring.patterns import DESKTOP, STYLES
from uxgrill_core.scoring.rule import Rule, Seen, at, at_least, either, seen, unmeasured, when

_FONTS, _SNAPSHOT = f"{DESKTOP}.typography", f"{DESKTOP}.a11ySnapshot"
_H1_OVER_BODY = 1.25
_LONG_PAGE_SCREENS = 8

NEEDS = (_FONTS, _SNAPSHOT)


def _weak_h1(bundle: Bundle) -> Seen:
    headings, fonts = at(bundle, path := f"{_SNAPSHOT}.headings"), at(bundle, _FONTS)
    if headings is None or fonts is None:
        return unmeasured(path)
    if not any(heading.level == 1 for heading in headings):
        return seen(path, "no h1", fault=bundle.confidence.a11y_snapshot, whole=False)
    body = (
        at(bundle, f"{DESKTOP}.typographyMetrics.bodyFontSize")
        or pixels(at(bundle, f"{_FONTS}.p.fontSize") or "")
        or at(bundle, "patternSignals.bodyFontSize")
    )
    if "h1" not in fonts or not body:
        return unmeasured(f"{_FONTS}.{'p' if 'h1' in fonts else 'h1'}")
    ratio = pixels(fonts["h1"].font_size) / body
    return seen(f"{_FONTS}.h1.fontSize", f"{short_number(ratio)}x body text", fault=ratio < _H1_OVER_BODY)


def _inverted_headings(bundle: Bundle) -> Seen:
    if (fonts := at(bundle, _FONTS)) is None:
        return unmeasured(_FONTS)
    sizes = [(tag, fonts[tag].font_size) for level in range(1, 7) if (tag := f"h{level}") in fonts]
    for (higher, its_size), (lower, size) in itertools.combinations(sizes, 2):
        if pixels(size) > pixels(its_size):
            return seen(f"{_FONTS}.{lower}.fontSize", f"{lower} {size}, {higher} {its_size}", fault=True)
    return seen(_FONTS, None, fault=False, whole=bundle.confidence.computed_styles)


RULES = (
    Rule(
        "weak-h1",
        "No h1 stands out from the body text",
        f"an h1 of {_H1_OVER_BODY}x body text or more",
        _weak_h1,
    ),
    Rule("inverted-headings", "A lower heading is larger than a higher one", "no larger", _inverted_headings),
    Rule(
        "crowded-first-screen",
        "Too much competes in the first screen",
        f"at most {MOST_CALLS_TO_ACTION} calls to action and {MOST_NAV_ITEMS} nav items",
        either(
            when("personaChecks.cognitiveDensity.ctaCount", lambda count: count > MOST_CALLS_TO_ACTION),
            when("personaChecks.cognitiveDensity.navItems", lambda count: count > MOST_NAV_ITEMS),
        ),
    ),
    Rule(
        "buried-action",
        "A long page has calls to action only below the fold",
        f"at most {_LONG_PAGE_SCREENS} screens, or an action in the first",
        at_least(
            3,
            when("scroll.ratio", lambda ratio: ratio > _LONG_PAGE_SCREENS, "scrollData"),
            when("personaChecks.aboveFoldCta.aboveFold", lambda count: count == 0),
            when("personaChecks.aboveFoldCta.belowFold", bool),
        ),
    ),
    Rule(
        "flat-hierarchy",
        "Headings and text are nearly one size",
        f"a type scale of {FLAT_UNDER} or more",
        when(f"{DESKTOP}.typographyMetrics.flatHierarchy", bool, STYLES),
        cap=2,
    ),
)
