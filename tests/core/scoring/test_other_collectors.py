"""Bundles with the keys and meanings of pixelslop's collector."""

import pytest

from tests.support.bundles import DESKTOP, MOBILE, bundle, font, text
from uxgrill_core.scoring import compare_scores, score

DENSITY = "personaChecks.cognitiveDensity"
# A page with a carousel, and with buttons further down.
WIDER = {
    f"{MOBILE}.overflow": {
        "hasOverflow": True,
        "count": 4,
        "clippedCount": 0,
        "elements": [{"tag": "li", "right": 900, "docWidth": 375}],
    },
    f"{DENSITY}.ctaCount": 7,
    f"{DENSITY}.navItems": 20,
    f"{DENSITY}.passed": False,
}
NO_METRICS = {f"{DESKTOP}.typographyMetrics": None, f"{MOBILE}.typographyMetrics": None}


def theirs(changes=None):
    return score(bundle(changes, signals=False))


def rules(card, kind):
    return {item.rule for pillar in card.pillars.values() for item in getattr(pillar, kind)}


def issues(card):
    return {issue.check for persona in card.personas for issue in persona.issues}


def test_a_wider_measure_can_clear_a_rule_but_not_fail_it():
    wider = {"overflow", "crowded-first-screen"}
    assert rules(score(bundle(WIDER)), "deductions") == wider
    assert (rules(theirs(WIDER), "deductions"), issues(theirs(WIDER))) == (set(), set())
    assert rules(theirs(WIDER), "unmeasured") - rules(theirs(), "unmeasured") == wider
    assert issues(theirs(WIDER | {f"{DENSITY}.denseTextBlocks": 3})) == {"density"}


def test_between_two_collectors_nothing_is_fixed_or_new():
    faint = {f"{DESKTOP}.contrast": [text(False)]}
    for old, new in ((theirs(WIDER | faint), score(bundle())), (score(bundle()), theirs(WIDER | faint))):
        comparison = compare_scores(old, new)
        changes = [pillar.rules for pillar in comparison.pillars.values()]
        assert [rule for change in changes for rule in (*change.fixed, *change.new)] == []
        assert (comparison.change, comparison.pillars["accessibility"].rules.incomparable) == (
            None,
            ("low-contrast",),
        )
    assert compare_scores(theirs(faint), theirs()).pillars["accessibility"].rules.fixed == ("low-contrast",)


@pytest.mark.parametrize(
    ("first", "sizes", "faults"),
    [
        (font(17) | {"lineHeight": "18px", "letterSpacing": "normal"}, [17], ["leading"]),
        (font(12) | {"lineHeight": "normal"}, [12, 12], ["small-text"]),
        (font(11) | {"lineHeight": "11px"}, [11, 17, 17], []),
    ],
)
def test_without_metrics_typography_is_scored_from_the_paragraphs(first, sizes, faults):
    texts = [text(True) | {"fontSize": size} for size in sizes]
    card = theirs(NO_METRICS | {f"{DESKTOP}.typography.p": first, f"{DESKTOP}.contrast": texts})
    assert [deduction.rule for deduction in card.pillars["typography"].deductions] == faults
    assert (card.total is not None, "line-length" in rules(card, "unmeasured")) == (True, True)
