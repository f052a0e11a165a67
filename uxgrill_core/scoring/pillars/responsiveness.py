"""Responsiveness: whether the page works on smaller screens."""

from uxgrill_core.evidence.derive.touch import TINY_PX
from uxgrill_core.evidence.records.bundle import Bundle
from uxgrill_core.evidence.records.passes import ANCHOR_LINK, MOBILE_MENU
from uxgrill_core.measures.target_size import TARGET_PX
from uxgrill_core.scoring.pillars.promises import broken_promise
from uxgrill_core.scoring.pillars.typography import SMALLEST_BODY_PX, of_body
from uxgrill_core.scoring.rule import Rule, Seen, at, at_least, either, seen, unmeasured, when

_OVERFLOWS = tuple(f"viewports.{name}.overflow" for name in ("desktop", "tablet", "mobile"))
_TARGETS = "viewports.mobile.touchTargets"
_LONG_PAGE_SCREENS = 6
# Nearly every page has a small link somewhere, so targets count by their share.
_MOST_HARD_SHARE, _MOST_CRAMPED_SHARE, _LEAST_TARGETS = 0.25, 0.1, 3
_MOST_UNDERSIZED_SHARE = 0.5

NEEDS = (*_OVERFLOWS, _TARGETS)


def _share(key: str, count: int, total: int, most: float) -> Seen:
    fault = count >= _LEAST_TARGETS and count > most * total
    return seen(f"{_TARGETS}.{key}", f"{count} of {total}", fault=fault)


def _small_targets(bundle: Bundle) -> Seen:
    """A bundle that does not tell the room around its targets is judged by their size alone."""
    if (targets := at(bundle, _TARGETS)) is None:
        return unmeasured(_TARGETS)
    if targets.hard_to_hit is None or targets.judged is None:
        return _share("undersized", targets.undersized, targets.total_interactive, _MOST_UNDERSIZED_SHARE)
    return _share("hardToHit", targets.hard_to_hit.count, targets.judged, _MOST_HARD_SHARE)


def _tiny_targets(bundle: Bundle) -> Seen:
    if (targets := at(bundle, _TARGETS)) is None:
        return unmeasured(_TARGETS)
    if targets.cramped is not None and targets.judged is not None:
        return _share("cramped", targets.cramped.count, targets.judged, _MOST_CRAMPED_SHARE)
    # Size alone can clear the rule, but not fail it: a tiny target may have room around it.
    tiny = sum(min(issue.width, issue.height) < TINY_PX for issue in targets.issues)
    at_most = tiny + max(targets.undersized - len(targets.issues), 0)
    found = _share("issues", at_most, targets.total_interactive, _MOST_CRAMPED_SHARE)
    return unmeasured(f"{_TARGETS}.cramped") if found.is_fault else found


SMALL_TARGETS = Rule(
    "small-targets",
    "Many touch targets are hard to hit",
    f"at most {_MOST_HARD_SHARE:.0%} under {TARGET_PX} px with no room around them",
    _small_targets,
)


def _nothing_sticky(bundle: Bundle) -> Seen:
    if (scroll := bundle.scroll) is None or not (scroll.sticky_elements or bundle.confidence.scroll_data):
        return unmeasured("scroll.stickyElements")
    return seen("scroll.stickyElements", len(scroll.sticky_elements), fault=not scroll.sticky_elements)


_overflow = either(*(when(f"{path}.hasOverflow", bool) for path in _OVERFLOWS))

RULES = (
    SMALL_TARGETS,
    Rule(
        "tiny-targets",
        "Tiny touch targets are packed together",
        f"at most {_MOST_CRAMPED_SHARE:.0%} under {TINY_PX} px in both size and spacing",
        _tiny_targets,
    ),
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
        of_body("mobile", "bodyFontSize", lambda size: size < SMALLEST_BODY_PX),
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
    Rule(
        "no-viewport-tag",
        "The page is not laid out for a phone",
        "a viewport tag that asks for the device's width",
        when("viewports.mobile.fitsDevice", lambda fits: not fits),
        cap=1,
    ),
)
