"""Accessibility: whether the page can be perceived and operated by everyone."""

from uxgrill_core.evidence.derive.structure import MOST_FORMS, MOST_IMAGES
from uxgrill_core.evidence.records.bundle import Bundle
from uxgrill_core.evidence.records.passes import ACCORDION, TABS, FocusPass
from uxgrill_core.scoring.patterns import DESKTOP
from uxgrill_core.scoring.pillars.promises import broken_promise
from uxgrill_core.scoring.rule import (
    Look,
    Rule,
    Seen,
    at,
    at_least,
    either,
    first_measured,
    seen,
    unmeasured,
    when,
)

_CONTRAST, _SNAPSHOT = f"{DESKTOP}.contrast", f"{DESKTOP}.a11ySnapshot"
_WHOLE = "a11ySnapshot"
_MOST_UNMARKED_SHARE = 0.3
_MOST_POSERS = 3
# Other collectors stop at this many texts, and do not say so.
_SHORTEST_CUT_LIST = 30

NEEDS = (_CONTRAST, _SNAPSHOT)


def _low_contrast(bundle: Bundle) -> Seen:
    if (texts := at(bundle, _CONTRAST)) is None:
        return unmeasured(_CONTRAST)
    counts = at(bundle, f"{DESKTOP}.contrastCounts")
    failing = max(sum(text.passes_aa is False for text in texts), counts.failing if counts else 0)
    is_all = not counts.unknown if counts else len(texts) < _SHORTEST_CUT_LIST
    whole = is_all and all(text.passes_aa for text in texts) and bundle.confidence.contrast_ratios
    return seen(_CONTRAST, f"{failing} failing", fault=failing > 0, whole=whole)


def _listed_without_alt(bundle: Bundle) -> Seen:
    if (images := at(bundle, path := f"{_SNAPSHOT}.images")) is None:
        return unmeasured(path)
    count = sum(not image.has_alt for image in images)
    return seen(
        path, count, fault=count > 0, whole=len(images) < MOST_IMAGES and bundle.confidence.a11y_snapshot
    )


def _listed_unlabelled(bundle: Bundle) -> Seen:
    if (forms := at(bundle, path := f"{_SNAPSHOT}.forms")) is None:
        return unmeasured(path)
    fields = [field for form in forms for field in form.missing_labels]
    return seen(
        path, fields, fault=bool(fields), whole=len(forms) < MOST_FORMS and bundle.confidence.a11y_snapshot
    )


def _no_lang(bundle: Bundle) -> Seen:
    if (snapshot := at(bundle, _SNAPSHOT)) is None:
        return unmeasured(_SNAPSHOT)
    return seen(f"{_SNAPSHOT}.langAttribute", snapshot.lang_attribute, fault=not snapshot.lang_attribute)


def _reached_every_stop(bundle: Bundle, walk: FocusPass) -> bool:
    is_done = walk.ended_by == "end" if walk.ended_by else walk.tabbed >= walk.total_focusable
    is_judged = walk.with_indicator + walk.without_indicator >= walk.tabbed
    return is_done and is_judged and bundle.confidence.focus_pass


def _unmarked_stop(bundle: Bundle) -> Seen:
    if (walk := bundle.focus_pass) is None:
        return unmeasured("focusPass")
    count = walk.without_indicator
    return seen("focusPass.withoutIndicator", count, fault=count > 0, whole=_reached_every_stop(bundle, walk))


def _many_unmarked_stops(bundle: Bundle) -> Seen:
    if (walk := bundle.focus_pass) is None:
        return unmeasured("focusPass")
    fault = walk.without_indicator > _MOST_UNMARKED_SHARE * walk.tabbed
    value = f"{walk.without_indicator} of {walk.tabbed}"
    return seen("focusPass.withoutIndicator", value, fault=fault, whole=_reached_every_stop(bundle, walk))


def _posers(bundle: Bundle) -> Seen:
    if (posers := at(bundle, path := "focusPass.nonSemanticClickables")) is None:
        return unmeasured(path)
    return seen(path, len(posers), fault=len(posers) > _MOST_POSERS, whole=bundle.confidence.focus_pass)


def _heading_order(bundle: Bundle) -> Seen:
    if (check := at(bundle, path := "personaChecks.headingHierarchy")) is None:
        return unmeasured(path)
    value = {"h1Count": check.h1_count, "skips": len(check.skips)}
    return seen(path, value, fault=not check.passed, whole=bundle.confidence.a11y_snapshot)


def _has_landmark(key: str, role: str, *, wanted: bool) -> Look:
    def in_snapshot(bundle: Bundle) -> Seen:
        if (roles := at(bundle, path := f"{_SNAPSHOT}.landmarks")) is None:
            return unmeasured(path)
        return seen(path, [*roles], fault=(role in roles or key in roles) is not wanted)

    return first_measured(
        when(f"personaChecks.landmarks.landmarks.{key}", lambda has: has is not wanted), in_snapshot
    )


HEADINGS = Rule(
    "heading-order",
    "Headings skip a level, or there is not exactly one h1",
    "one h1, no skips",
    _heading_order,
)
ALT_TEXT = Rule(
    "missing-alt",
    "Images lack alt text",
    "none",
    first_measured(when(f"{_SNAPSHOT}.counts.imagesWithoutAlt", bool, _WHOLE), _listed_without_alt),
)
FORM_LABELS = Rule(
    "unlabelled-field",
    "Fields have no label",
    "none",
    first_measured(when(f"{_SNAPSHOT}.counts.unlabelledFields", bool, _WHOLE), _listed_unlabelled),
)
CONTROL_NAMES = Rule(
    "unnamed-control",
    "Buttons or links have no name",
    "none",
    when(f"{_SNAPSHOT}.counts.unnamedControls", bool, _WHOLE),
)
SKIP_LINK = Rule(
    "no-skip-link",
    "There is a nav but no link to skip it",
    "a skip link among the first 5 stops",
    at_least(
        2,
        when(f"{_SNAPSHOT}.skipLink", lambda found: not found),
        _has_landmark("nav", "navigation", wanted=False),
    ),
)
FOCUS_INDICATORS = Rule("no-focus-indicator", "Focus does not show on some stops", "none", _unmarked_stop)
CONTRAST = Rule(
    "low-contrast", "Text fails WCAG AA contrast", "4.5:1, or 3:1 when large", _low_contrast, cap=2
)

RULES = (
    HEADINGS,
    Rule("no-main", "There is no main landmark", "one", _has_landmark("main", "main", wanted=True)),
    Rule(
        "bad-images",
        "Images lack alt text or are broken",
        "none",
        either(ALT_TEXT.look, when("personaChecks.imageOptimization.broken", bool, _WHOLE)),
    ),
    FORM_LABELS,
    Rule("no-lang", "The page names no language", "a lang attribute", _no_lang),
    SKIP_LINK,
    FOCUS_INDICATORS,
    Rule("broken-widget", "Tabs or an accordion do not work", "none", broken_promise(TABS, ACCORDION)),
    CONTRAST,
    Rule(
        "focus-mostly-unseen",
        "Focus does not show on many stops",
        f"at most {_MOST_UNMARKED_SHARE:.0%}",
        _many_unmarked_stops,
        cap=2,
    ),
    Rule("posing-controls", "Plain elements pose as controls", f"at most {_MOST_POSERS}", _posers, cap=2),
)
