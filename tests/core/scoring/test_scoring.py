import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.bundles import DESKTOP, MOBILE, bundle, font, promise, text
from uxgrill.reports.score_advice import what_to_change, what_was_found
from uxgrill.reports.score_text import headline
from uxgrill_core.scoring import compare_scores, score
from uxgrill_core.scoring.fault_elements import BUNDLE_FINDERS, LAYOUT_FINDERS
from uxgrill_core.scoring.patterns import PATTERNS
from uxgrill_core.scoring.pillars import RULES

METRICS, SNAPSHOT, RESULTS = (
    f"{MOBILE}.typographyMetrics",
    f"{DESKTOP}.a11ySnapshot",
    "interactivePromises.results",
)
DARK = {"patternSignals.pageBackground": "rgb(10, 12, 45)"}
OVERFLOW = {"viewports.tablet.overflow.hasOverflow": True}
HUES = [{"tag": "a", "color": f"hsl({hue}, 80%, 40%)"} for hue in (10, 70, 130, 190, 250)]
NO_PROSE = {
    f"{viewport}.typographyMetrics.{key}": None
    for viewport in (DESKTOP, MOBILE)
    for key in ("bodyLeadingRatio", "bodyCharsPerLine")
}
OF_LINES = ("line-length", "leading", "justified-or-caps", "text-at-edge")


def targets(hard, cramped, of=40):
    counts = {"undersized": of, "judged": of, "hardToHit": {"count": hard}, "cramped": {"count": cramped}}
    return {f"{MOBILE}.touchTargets": {"totalInteractive": of, "issues": [], **counts}}


def on_both(**metrics):
    return {f"{view}.typographyMetrics.{key}": metrics[key] for view in (DESKTOP, MOBILE) for key in metrics}


# fmt: off
FAULTS = [
    ("hierarchy", 3, ["weak-h1"], {f"{SNAPSHOT}.headings": []}),
    ("hierarchy", 2, ["weak-h1", "inverted-headings"], {f"{DESKTOP}.typography.h1": font(21)}),
    ("hierarchy", 3, ["crowded-first-screen"], {"personaChecks.cognitiveDensity.navItems": 9}),
    ("hierarchy", 3, ["buried-action"], {"scroll.ratio": 8.1, "personaChecks.aboveFoldCta.aboveFold": 0}),
    ("hierarchy", 2, ["flat-hierarchy"], {f"{DESKTOP}.typographyMetrics.flatHierarchy": True}),
    ("typography", 3, ["line-length"], {f"{METRICS}.bodyCharsPerLine": 29, f"{DESKTOP}.typographyMetrics.bodyCharsPerLine": 86}),
    ("typography", 4, [], {f"{METRICS}.bodyCharsPerLine": 29, f"{METRICS}.bodyLines": 3}),
    ("typography", 1, ["small-text", "leading", "tracking", "justified-or-caps"], {f"{METRICS}.bodyFontSize": 13, f"{METRICS}.bodyLeadingRatio": 1.91, f"{METRICS}.bodyTrackingEm": -0.03, f"{METRICS}.allCapsBody": True}),
    ("typography", 2, ["oversized-h1", "text-at-edge"], {f"{METRICS}.oversizedH1": True, f"{METRICS}.bodyAtViewportEdge": True}),
    ("typography", 2, ["many-families", "failed-font"], {"patternSignals.fontFamilies": [*"abcd"], "network.failed": [{"url": "/a", "status": 0, "type": "font"}]}),
    ("typography", 3, ["generic-fonts"], {f"{DESKTOP}.typography": {"h1": font(34, '"Open Sans", serif'), "p": font(17, "inter")}}),
    ("color", 3, ["many-hues"], {f"{DESKTOP}.colors": HUES}),
    ("color", 2, ["pattern-1", "pattern-24"], {"patternSignals.gradientHeadings": 1, "patternSignals.greyOnColourTexts": 3}),
    ("color", 4, [], {"patternSignals.glowShadows": 9, "patternSignals.neonTexts": 9}),
    ("color", 2, ["glow-or-cyan"], DARK | {"patternSignals.glowShadows": 3}),
    ("color", 1, ["pattern-5", "stock-dark-theme", "glow-or-cyan"], DARK | {"patternSignals.cyanTexts": 3, "patternSignals.purpleBlueGradients": 1}),
    ("color", 4, [], {"patternSignals.pageBackground": "#fff"}),
    ("color", 3, ["untinted"], {"patternSignals.pageBackground": "#fff", f"{DESKTOP}.colors": [{"tag": "a", "color": "#333"}]}),
    ("responsiveness", 2, ["small-targets", "tiny-targets"], targets(hard=11, cramped=5)),
    ("responsiveness", 4, [], targets(hard=10, cramped=4)),
    ("responsiveness", 4, [], targets(hard=2, cramped=2, of=4)),
    ("responsiveness", 3, ["small-targets"], {f"{MOBILE}.touchTargets.undersized": 3}),
    ("responsiveness", 1, ["no-viewport-tag"], {f"{MOBILE}.fitsDevice": False}),
    ("responsiveness", 2, ["clipped-text", "small-mobile-text"], {f"{MOBILE}.overflow.clippedCount": 1, f"{METRICS}.bodyFontSize": 13}),
    ("responsiveness", 4, [], {RESULTS: [promise("anchor-link")]}),
    ("responsiveness", 3, ["lost-on-long-page"], {RESULTS: [promise("anchor-link")], "scroll.ratio": 6.1}),
    ("responsiveness", 2, ["overflow"], OVERFLOW),
    ("responsiveness", 1, ["overflow", "broken-menu", "overflow-and-broken-menu"], OVERFLOW | {RESULTS: [promise("mobile-menu")]}),
    ("accessibility", 1, ["heading-order", "no-main", "no-lang"], {"personaChecks.headingHierarchy.passed": False, f"{SNAPSHOT}.landmarks": [], f"{SNAPSHOT}.langAttribute": None, f"{SNAPSHOT}.skipLink": False}),
    ("accessibility", 2, ["bad-images", "unlabelled-field"], {"personaChecks.imageOptimization.broken": 1, f"{SNAPSHOT}.forms": [{"inputs": 1, "labels": 0, "missingLabels": ["q"]}]}),
    ("accessibility", 2, ["no-skip-link", "broken-widget"], {f"{SNAPSHOT}.skipLink": False, RESULTS: [promise("tabs")]}),
    ("accessibility", 3, ["no-focus-indicator"], {"focusPass.withoutIndicator": 3}),
    ("accessibility", 2, ["no-focus-indicator", "focus-mostly-unseen"], {"focusPass.withoutIndicator": 4}),
    ("accessibility", 2, ["low-contrast", "posing-controls"], {f"{DESKTOP}.contrast": [text(False)], "focusPass.nonSemanticClickables": [{"tag": "div"}] * 4}),
]
PARTIAL = [
    ("accessibility", "low-contrast", {f"{DESKTOP}.contrast": [text(None)]}),
    ("accessibility", "low-contrast", {f"{DESKTOP}.contrast": [text(True)] * 30}),
    ("accessibility", "no-focus-indicator", {"focusPass.totalFocusable": 50}),
    ("accessibility", "no-focus-indicator", {"confidence.focusPass": False}),
    ("accessibility", "broken-widget", {RESULTS: [promise("tabs", action="skipped (not clickable)")]}),
    ("responsiveness", "broken-menu", {"interactivePromises": None}),
    ("responsiveness", "no-viewport-tag", {f"{MOBILE}.fitsDevice": None}),
    ("responsiveness", "tiny-targets", {f"{MOBILE}.touchTargets": {"totalInteractive": 20, "undersized": 5, "issues": []}}),
    ("typography", "failed-font", {"network": None}),
]
# fmt: on


def test_a_faultless_bundle_is_excellent():
    card = score(bundle())
    assert (card.total, card.band, card.confidence, card.patterns.band) == (20, "Excellent", 95, "CLEAN")
    assert not any(pillar.unmeasured for pillar in card.pillars.values())


def test_a_page_is_rated_no_better_than_its_lowest_pillar_allows():
    cards = (score(bundle(changes)) for *_, changes in FAULTS)
    bands = {(min(one.score for one in card.pillars.values()), card.band) for card in cards}
    assert bands == {(1, "Needs Work"), (2, "Good"), (3, "Excellent"), (4, "Excellent")}


@pytest.mark.parametrize(("pillar", "points", "rules", "changes"), FAULTS)
def test_rules_take_points_and_caps_hold(pillar, points, rules, changes):
    found = score(bundle(changes)).pillars[pillar]
    assert (found.score, [deduction.rule for deduction in found.deductions]) == (points, rules)
    assert all(deduction.path and deduction.threshold for deduction in found.deductions)


@pytest.mark.parametrize(("pillar", "rule", "changes"), PARTIAL)
def test_partial_evidence_proves_no_pass(pillar, rule, changes):
    found = score(bundle(changes)).pillars[pillar]
    assert rule in [unknown.rule for unknown in found.unmeasured]
    assert not found.deductions


def test_a_pillar_that_lacks_its_evidence_leaves_no_total():
    card = score(bundle({f"{DESKTOP}.contrast": None, "confidence": {}}))
    assert (card.pillars["accessibility"].score, card.total, card.band, card.confidence) == (
        None,
        None,
        None,
        50,
    )
    assert "confidence is 50" in card.warnings[0]


def test_a_page_of_labels_gets_a_total_and_passes_no_rule_about_lines():
    card = score(bundle(NO_PROSE | on_both(hasRunningText=False, bodyFontSize=12)))
    typography = card.pillars["typography"]
    assert (card.total, typography.inapplicable, typography.unmeasured) == (18, OF_LINES, ())
    assert not {*OF_LINES} & {*typography.clear}


def test_a_stored_page_whose_body_was_not_found_scores_at_most():
    card = score(bundle(NO_PROSE | on_both(bodyFontSize=None) | {"patternSignals.fontFamilies": ["Georgia"]}))
    assert {unknown.rule for unknown in card.pillars["typography"].unmeasured} == {
        *OF_LINES,
        "small-text",
        "tracking",
    }
    assert headline(card).startswith("At most 20 of 20")


def test_a_page_with_no_text_at_all_has_no_total():
    blank = on_both(bodyFontSize=None, hasRunningText=False) | {"patternSignals.fontFamilies": []}
    assert score(bundle(blank)).total is None


def test_a_new_way_of_measuring_fixes_and_breaks_nothing():
    old = bundle(OVERFLOW | {f"{SNAPSHOT}.langAttribute": None})
    comparison = compare_scores(
        score(old), score(bundle({"meta": {"methodVersion": 2}, f"{MOBILE}.fitsDevice": False}))
    )
    rules = comparison.pillars["responsiveness"].rules
    assert (rules.new, rules.fixed, rules.incomparable) == ((), (), ("no-viewport-tag", "overflow"))
    assert (comparison.change, comparison.pillars["accessibility"].rules.fixed) == (None, ("no-lang",))


def test_only_the_rules_that_changed_between_two_methods_are_incomparable():
    old = bundle(OVERFLOW | {"meta": {"methodVersion": 2}, f"{MOBILE}.touchTargets.undersized": 3})
    comparison = compare_scores(score(old), score(bundle({"meta": {"methodVersion": 3}})))
    rules = comparison.pillars["responsiveness"].rules
    assert (rules.fixed, rules.incomparable) == (("overflow",), ("small-targets",))


@pytest.mark.parametrize(("pillar", "points", "rules", "changes"), FAULTS)
def test_every_deduction_is_put_in_words(pillar, points, rules, changes):
    for deduction in score(bundle(changes)).pillars[pillar].deductions:
        words = what_was_found(deduction.rule, deduction)
        assert words.endswith(".")
        assert not re.search(r"[{\[]|True|False|None|viewports| \.", words)


def test_every_rule_says_what_to_change_and_only_known_rules_have_elements():
    patterns = {f"pattern-{number}" for number, pattern in PATTERNS.items() if pattern.threshold}
    known = patterns | {rule.id for rules in RULES.values() for rule in rules}
    assert all(map(what_to_change, known))
    assert known >= BUNDLE_FINDERS.keys() | LAYOUT_FINDERS.keys()


def test_without_signals_the_schemas_own_fields_can_still_prove_a_pattern():
    cyan = [text(True, "oklch(0.9 0.15 195)", "rgb(0, 0, 0)")] * 3
    dark = {f"{DESKTOP}.contrast": cyan, f"{DESKTOP}.colors": [{"tag": "body", "bg": "rgb(9, 9, 20)"}]}
    patterns = score(bundle(dark, signals=False)).patterns
    assert [patterns.results[number - 1].status for number in (4, 7, 11)] == [
        "fault",
        "unmeasured",
        "needs-judgment",
    ]
    assert (patterns.band, patterns.band_at_least) == (None, "CLEAN")
    see_through = dark | {f"{DESKTOP}.colors": [{"tag": "body", "bg": "rgba(0, 0, 0, 0)"}]}
    assert score(bundle(see_through, signals=False)).patterns.count == 0


def test_weights_set_a_personas_priority():
    card = score(bundle({"personaChecks.headingHierarchy.passed": False, f"{SNAPSHOT}.skipLink": False}))
    priorities = {persona.persona: persona.priority for persona in card.personas}
    assert len(priorities) == 8
    assert [priorities[name] for name in ("screen-reader-user", "keyboard-user", "slow-connection-user")] == [
        "High",
        "Medium",
        None,
    ]


@given(st.sampled_from(FAULTS), st.sets(st.sampled_from(["scroll", "focusPass", "interactivePromises", "personaChecks", "patternSignals", "network", DESKTOP, MOBILE])))  # fmt: skip
def test_losing_evidence_fixes_nothing(fault, lost):
    changes = fault[3]
    comparison = compare_scores(score(bundle(changes)), score(bundle(changes | dict.fromkeys(lost))))
    # Only the signals can tell of these, and without them the sampled styles stand in.
    fixed = {rule for pillar in comparison.pillars.values() for rule in pillar.rules.fixed}
    assert fixed <= (
        {"many-families", "pattern-1", "glow-or-cyan", "stock-dark-theme"}
        if "patternSignals" in lost
        else set()
    )
    assert fixed or (comparison.change or 0) <= 0


def test_a_removed_fault_is_fixed():
    comparison = compare_scores(score(bundle(OVERFLOW)), score(bundle()))
    assert (comparison.change, comparison.pillars["responsiveness"].rules.fixed) == (2, ("overflow",))


def test_a_page_with_an_unread_frame_passes_no_rule_but_keeps_its_faults():
    card = score(bundle(OVERFLOW | {"meta": {"capped": [{"what": "frames", "reason": "1 frame"}]}}))
    assert not any(pillar.clear for pillar in card.pillars.values())
    assert [deduction.rule for deduction in card.pillars["responsiveness"].deductions] == ["overflow"]
    assert "in a frame" in card.warnings[0]


def test_fonts_that_were_not_sampled_are_not_judged():
    only_h1 = {f"{DESKTOP}.typography": {"h1": font(34, "Inter")}}
    assert score(bundle(only_h1)).patterns.results[7].status == "unmeasured"
    no_h1 = score(bundle({f"{DESKTOP}.typography": {"p": font(17, "Inter")}}))
    assert no_h1.patterns.results[7].status == "clear"
    assert [rule.rule for rule in no_h1.pillars["hierarchy"].unmeasured] == ["weak-h1"]
