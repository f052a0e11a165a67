"""Responsiveness: whether the page works on smaller screens."""

from uxgrill_core.evidence.records.bundle import Bundle
from uxgrill_core.evidence.records.passes import ANCHOR_LINK, MOBILE_MENU
from uxgrill_core.measures.target_size import TARGET_PX
from uxgrill_core.scoring.pillars.promises import broken_promise
from uxgrill_core.scoring.pillars.typography import SMALLEST_BODY_PX
from uxgrill_core.scoring.rule import Rule, Seen, at, at_least, either, seen, unmeasured, when

_OVERFLOWS = tuple(f"viewports.{name}.overflow" for name in ("desktop", "tablet", "mobile"))
_TARGETS = "viewports.mobile.touchTargets"
_TINY_PX = 30
_LONG_PAGE_SCREENS = 6

NEEDS = (*_OVERFLOWS, _TARGETS)

SMALL_TARGETS = Rule(
    "small-targets",
    "Touch targets are small",
    f"none under {TARGET_PX} px",
    when(f"{_TARGETS}.undersized", bool),
)


def _tiny_targets(bundle: Bundle) -> Seen:
    if (targets := at(bundle, _TARGETS)) is None:
        return unmeasured(_TARGETS)
    if targets.smallest_side is not None:
        return seen(f"{_TARGETS}.smallestSide", targets.smallest_side, fault=targets.smallest_side < _TINY_PX)
    least = min((min(issue.width, issue.height) for issue in targets.issues), default=None)
    fault = least is not None and least < _TINY_PX
    return seen(f"{_TARGETS}.issues", least, fault=fault, whole=len(targets.issues) >= targets.undersized)


def _nothing_sticky(bundle: Bundle) -> Seen:
    if (scroll := bundle.scroll) is None or not (scroll.sticky_elements or bundle.confidence.scroll_data):
        return unmeasured("scroll.stickyElements")
    return seen("scroll.stickyElements", len(scroll.sticky_elements), fault=not scroll.sticky_elements)


_overflow = either(*(when(f"{path}.hasOverflow", bool) for path in _OVERFLOWS))

RULES = (
    SMALL_TARGETS,
    Rule("tiny-targets", "A touch target is tiny", f"none under {_TINY_PX} px", _tiny_targets),
    Rule(
        "clipped-text",
        "Text is cut off",
        "none",
        either(*(when(f"{path}.clippedCount", bool) for path in _OVERFLOWS)),
    ),
    Rule(
        "small-mobile-text",
        "Body text is small on mobile",
        f"{SMALLEST_BODY_PX} px or more",
        when("viewports.mobile.typographyMetrics.bodyFontSize", lambda size: size < SMALLEST_BODY_PX),
    ),
    Rule(
        "lost-on-long-page",
        "An anchor fails on a long page with nothing sticky",
        f"working anchors, at most {_LONG_PAGE_SCREENS} screens, or something sticky",
        at_least(
            3,
            broken_promise(ANCHOR_LINK),
            when("scroll.ratio", lambda ratio: ratio > _LONG_PAGE_SCREENS, "scrollData"),
            _nothing_sticky,
        ),
    ),
    Rule("overflow", "The page scrolls sideways", "at no viewport", _overflow, cap=2),
    Rule("broken-menu", "The mobile menu does not open", "it opens", broken_promise(MOBILE_MENU), cap=2),
    Rule(
        "overflow-and-broken-menu",
        "The page scrolls sideways and its menu does not open",
        "at most one of the two",
        at_least(2, _overflow, broken_promise(MOBILE_MENU)),
        cap=1,
    ),
)
