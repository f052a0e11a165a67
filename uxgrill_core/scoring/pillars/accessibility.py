"""The rules of the accessibility pillar: whether everyone can perceive and operate the page."""

from functools import partial
from operator import not_

from uxgrill_core.evidence.derive.structure import MAX_FORMS, MAX_IMAGES
from uxgrill_core.evidence.records.bundle import Bundle
from uxgrill_core.evidence.records.passes import ACCORDION, TABS
from uxgrill_core.scoring import rule
from uxgrill_core.scoring.patterns import DESKTOP
from uxgrill_core.scoring.pillars.responsiveness import broken_promise
from uxgrill_core.scoring.rule import Evaluator, RuleResult, ScoreRule, fault_if, value_at

_CONTRAST, _SNAPSHOT = f"{DESKTOP}.contrast", f"{DESKTOP}.a11ySnapshot"
_MAX_UNSEEN_FOCUS_SHARE = 0.3
_MAX_FAKE_CONTROLS = 3
# Other collectors stop at this many texts, and do not say so.
_OTHER_COLLECTORS_MAX_TEXTS = 30

NEEDS = (_CONTRAST, _SNAPSHOT)


def _low_contrast(bundle: Bundle) -> RuleResult:
    """Find a fault if any text fails WCAG AA contrast. To pass, every text must have been measured."""
    if (texts := value_at(bundle, _CONTRAST)) is None:
        return RuleResult.unmeasured(_CONTRAST)
    counts = value_at(bundle, f"{DESKTOP}.contrastCounts")
    failing = max(sum(text.passes_aa is False for text in texts), counts.failing if counts else 0)
    covers_page = not counts.unknown if counts else len(texts) < _OTHER_COLLECTORS_MAX_TEXTS
    complete = covers_page and all(text.passes_aa for text in texts) and bundle.confidence.contrast_ratios
    return RuleResult.of(_CONTRAST, f"{failing} failing", fault=failing > 0, complete=complete)


def _listed_without_alt(bundle: Bundle) -> RuleResult:
    """Count the snapshot's images that lack alt text. A list that may have been cut proves no pass."""
    if (images := value_at(bundle, path := f"{_SNAPSHOT}.images")) is None:
        return RuleResult.unmeasured(path)
    count = sum(not image.has_alt for image in images)
    complete = len(images) < MAX_IMAGES and bundle.confidence.a11y_snapshot
    return RuleResult.of(path, count, fault=count > 0, complete=complete)


def _listed_unlabelled(bundle: Bundle) -> RuleResult:
    """List the unlabelled fields in the snapshot's forms. A list that may have been cut proves no pass."""
    if (forms := value_at(bundle, path := f"{_SNAPSHOT}.forms")) is None:
        return RuleResult.unmeasured(path)
    fields = [field for form in forms for field in form.missing_labels]
    complete = len(forms) < MAX_FORMS and bundle.confidence.a11y_snapshot
    return RuleResult.of(path, fields, fault=bool(fields), complete=complete)


def _no_lang(bundle: Bundle) -> RuleResult:
    """Find a fault if the page has no `lang` attribute."""
    if (snapshot := value_at(bundle, _SNAPSHOT)) is None:
        return RuleResult.unmeasured(_SNAPSHOT)
    lang = snapshot.lang_attribute
    return RuleResult.of(f"{_SNAPSHOT}.langAttribute", lang, fault=not lang)


def _unseen_focus(max_share: float, bundle: Bundle) -> RuleResult:
    """Find a fault if more than `max_share` of the tab stops show no focus.

    To pass, the focus pass must have tabbed to the end of the page, and have judged every stop.
    """
    if (walk := bundle.focus_pass) is None:
        return RuleResult.unmeasured("focusPass")
    reached_all = walk.ended_by == "end" if walk.ended_by else walk.tabbed >= walk.total_focusable
    judged_all = walk.with_indicator + walk.without_indicator >= walk.tabbed
    complete = reached_all and judged_all and bundle.confidence.focus_pass
    value = f"{walk.without_indicator} of {walk.tabbed}" if max_share else walk.without_indicator
    fault = walk.without_indicator > max_share * walk.tabbed
    return RuleResult.of("focusPass.withoutIndicator", value, fault=fault, complete=complete)


def _heading_order(bundle: Bundle) -> RuleResult:
    """Find a fault if the headings skip a level, or there is not exactly one h1."""
    if (check := value_at(bundle, path := "personaChecks.headingHierarchy")) is None:
        return RuleResult.unmeasured(path)
    value = {"h1Count": check.h1_count, "skips": len(check.skips)}
    return RuleResult.of(path, value, fault=not check.passed, complete=bundle.confidence.a11y_snapshot)


def _landmark(key: str, role: str, *, wanted: bool) -> Evaluator:
    """Return an evaluator that fails if a `wanted` landmark is missing, or an unwanted one is present."""
    return rule.first_measured(
        fault_if(f"personaChecks.landmarks.landmarks.{key}", lambda has: has is not wanted),
        fault_if(f"{_SNAPSHOT}.landmarks", lambda has: bool({role, key} & {*has}) != wanted, measure=list),
    )


def _any_counted(key: str) -> Evaluator:
    """Return an evaluator that finds a fault if this count in the accessibility snapshot is above zero."""
    return fault_if(f"{_SNAPSHOT}.counts.{key}", bool, "a11ySnapshot")


missing_alt = rule.first_measured(_any_counted("imagesWithoutAlt"), _listed_without_alt)
unnamed_controls = _any_counted("unnamedControls")
_broken_images = fault_if("personaChecks.imageOptimization.broken", bool, "a11ySnapshot")
_bad_images = rule.any_of(missing_alt, _broken_images)
_unlabelled_fields = rule.first_measured(_any_counted("unlabelledFields"), _listed_unlabelled)
_has_nav = _landmark("nav", "navigation", wanted=False)
_broken_widget = partial(broken_promise, [TABS, ACCORDION])

RULES = (
    ScoreRule(
        "heading-order",
        "Headings skip a level, or there is not exactly one h1",
        "one h1, no skips",
        _heading_order,
    ),
    ScoreRule("no-main", "There is no main landmark", "one", _landmark("main", "main", wanted=True)),
    ScoreRule("bad-images", "Images lack alt text or are broken", "none", _bad_images),
    ScoreRule("unlabelled-field", "Fields have no label", "none", _unlabelled_fields),
    ScoreRule("no-lang", "The page names no language", "a lang attribute", _no_lang),
    ScoreRule(
        "no-skip-link",
        "There is a nav but no link to skip it",
        "a skip link among the first 5 stops",
        rule.at_least(2, fault_if(f"{_SNAPSHOT}.skipLink", not_), _has_nav),
    ),
    ScoreRule("no-focus-indicator", "Focus does not show on some stops", "none", partial(_unseen_focus, 0)),
    ScoreRule("broken-widget", "Tabs or an accordion do not work", "none", _broken_widget),
    ScoreRule(
        "low-contrast", "Text fails WCAG AA contrast", "4.5:1, or 3:1 when large", _low_contrast, cap=2
    ),
    ScoreRule(
        "focus-mostly-unseen",
        "Focus does not show on many stops",
        f"at most {_MAX_UNSEEN_FOCUS_SHARE:.0%}",
        partial(_unseen_focus, _MAX_UNSEEN_FOCUS_SHARE),
        cap=2,
    ),
    ScoreRule(
        "posing-controls",
        "Plain elements pose as controls",
        f"at most {_MAX_FAKE_CONTROLS}",
        fault_if("focusPass.nonSemanticClickables", lambda n: n > _MAX_FAKE_CONTROLS, "focusPass", len),
        cap=2,
    ),
)
