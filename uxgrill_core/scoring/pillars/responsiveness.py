"""The rules of the responsiveness pillar: whether the page works on smaller screens."""

from collections.abc import Collection
from functools import partial

from uxgrill_core.evidence.records.bundle import Bundle
from uxgrill_core.evidence.records.passes import ANCHOR_LINK, MOBILE_MENU
from uxgrill_core.measures.target_spacing import FLOOR_PX, TARGET_PX
from uxgrill_core.scoring.pillars.typography import MIN_BODY_PX, body_metric
from uxgrill_core.scoring.rule import RuleResult, ScoreRule, any_of, at_least, fault_if, value_at

_OVERFLOWS = tuple(f"viewports.{name}.overflow" for name in ("desktop", "tablet", "mobile"))
_TARGETS = "viewports.mobile.touchTargets"
_WIDGET_RESULTS = "interactivePromises.results"
_LONG_PAGE_SCREENS = 6
# Nearly every page has a small link somewhere, so targets count by their share.
_MAX_HARD_SHARE, _MAX_CRAMPED_SHARE, _MIN_TARGETS = 0.25, 0.1, 3
_MAX_UNDERSIZED_SHARE = 0.5

NEEDS = (*_OVERFLOWS, _TARGETS)


def broken_promise(patterns: Collection[str], bundle: Bundle) -> RuleResult:
    """Find a fault if a widget of one of these kinds did not work when clicked.

    A skipped click is no fault, but the rule passes only if a widget of each kind on the page was tried.
    """
    if (promises := bundle.interactive_promises) is None:
        return RuleResult.unmeasured(_WIDGET_RESULTS)
    tried = [r for r in promises.results if r.pattern in patterns and not r.was_skipped]
    failed = [result.trigger_selector for result in tried if not result.passed]
    present = {each.pattern for each in (*promises.detected, *promises.results)} & {*patterns}
    complete = bundle.confidence.interactive_promises and present <= {result.pattern for result in tried}
    return RuleResult.of(_WIDGET_RESULTS, failed, fault=bool(failed), complete=complete)


def _by_share(key: str, count: int, total: int, max_share: float) -> RuleResult:
    """Find a fault if `count` touch targets are at least three, and over `max_share` of `total`."""
    fault = count >= _MIN_TARGETS and count > max_share * total
    return RuleResult.of(f"{_TARGETS}.{key}", f"{count} of {total}", fault=fault)


def _small_targets(bundle: Bundle) -> RuleResult:
    """Find a fault if many touch targets are hard to hit, or just undersized if their spacing is unknown."""
    if (targets := value_at(bundle, _TARGETS)) is None:
        return RuleResult.unmeasured(_TARGETS)
    if targets.hard_to_hit is None or targets.judged is None:
        return _by_share("undersized", targets.undersized, targets.total_interactive, _MAX_UNDERSIZED_SHARE)
    return _by_share("hardToHit", targets.hard_to_hit.count, targets.judged, _MAX_HARD_SHARE)


def _tiny_targets(bundle: Bundle) -> RuleResult:
    """Find a fault if many touch targets have neither the size nor the spacing that WCAG asks for."""
    if (targets := value_at(bundle, _TARGETS)) is None:
        return RuleResult.unmeasured(_TARGETS)
    if targets.cramped is not None and targets.judged is not None:
        return _by_share("cramped", targets.cramped.count, targets.judged, _MAX_CRAMPED_SHARE)
    # Size alone can clear the rule, but not fail it: a tiny target may have room around it.
    tiny = sum(min(issue.width, issue.height) < FLOOR_PX for issue in targets.issues)
    at_most = tiny + max(targets.undersized - len(targets.issues), 0)
    found = _by_share("issues", at_most, targets.total_interactive, _MAX_CRAMPED_SHARE)
    return RuleResult.unmeasured(f"{_TARGETS}.cramped") if found.is_fault else found


def _nothing_sticky(bundle: Bundle) -> RuleResult:
    """Find a fault if no element stays on screen while the page is scrolled."""
    if (scroll := bundle.scroll) is None or not (scroll.sticky_elements or bundle.confidence.scroll_data):
        return RuleResult.unmeasured("scroll.stickyElements")
    count = len(scroll.sticky_elements)
    return RuleResult.of("scroll.stickyElements", count, fault=count == 0)


_overflow = any_of(*(fault_if(f"{path}.hasOverflow", bool) for path in _OVERFLOWS))
_clipped_text = any_of(*(fault_if(f"{path}.clippedCount", bool) for path in _OVERFLOWS))
_broken_menu = partial(broken_promise, [MOBILE_MENU])
_small_text = partial(body_metric, "mobile", "bodyFontSize", lambda size: size < MIN_BODY_PX)
_HARD_LIMIT = f"at most {_MAX_HARD_SHARE:.0%} under {TARGET_PX} px with no room around them"
_CRAMPED_LIMIT = f"at most {_MAX_CRAMPED_SHARE:.0%} under {FLOOR_PX} px in both size and spacing"

RULES = (
    ScoreRule("small-targets", "Many touch targets are hard to hit", _HARD_LIMIT, _small_targets),
    ScoreRule("tiny-targets", "Tiny touch targets are packed together", _CRAMPED_LIMIT, _tiny_targets),
    ScoreRule("clipped-text", "Text is cut off", "none", _clipped_text),
    ScoreRule("small-mobile-text", "Body text is small on mobile", f"{MIN_BODY_PX} px or more", _small_text),
    ScoreRule(
        "lost-on-long-page",
        "An anchor fails on a long page with nothing sticky",
        f"working anchors, at most {_LONG_PAGE_SCREENS} screens, or something sticky",
        at_least(
            3,
            partial(broken_promise, [ANCHOR_LINK]),
            fault_if("scroll.ratio", lambda ratio: ratio > _LONG_PAGE_SCREENS, "scrollData"),
            _nothing_sticky,
        ),
    ),
    ScoreRule("overflow", "The page scrolls sideways", "at no viewport", _overflow, cap=2),
    ScoreRule("broken-menu", "The mobile menu does not open", "it opens", _broken_menu, cap=2),
    ScoreRule(
        "overflow-and-broken-menu",
        "The page scrolls sideways and its menu does not open",
        "at most one of the two",
        at_least(2, _overflow, _broken_menu),
        cap=1,
    ),
    ScoreRule(
        "no-viewport-tag",
        "The page is not laid out for a phone",
        "a viewport tag that asks for the device's width",
        fault_if("viewports.mobile.fitsDevice", lambda fits: not fits),
        cap=1,
    ),
)
