"""Where uxgrill overrules axe, and what it makes of the texts that axe skipped or left open."""

import pytest
from attrs import evolve

from tests.support.records import axe, page, rule, run
from uxgrill_core.measures.text_contrast import needs_pixels, open_texts
from uxgrill_core.schema import Element
from uxgrill_core.schema.readings import UnjudgedText
from uxgrill_core.schema.text_colours import BackgroundLayer, ColourPair, TextPaint, TextPixels

ONE = Element("#one", "#one", "<p>")
WHITE, DARK = ((BackgroundLayer((grey, grey, grey, 1), 1),) for grey in (255, 18))


def text(grey, layers=WHITE, effect="", **facts):
    return UnjudgedText(
        ONE, TextPaint("p", "Sale", 4, 16, 400, (grey, grey, grey, 1), layers, effect), **facts
    )


def seen(grey, **facts):
    pair = ColourPair((grey,) * 3, (255,) * 3)
    return TextPixels(pair, pair, 1, pair, **facts)


def outcome(said, rule_id="color-contrast", fact="", texts=()):
    """What becomes of an element for which axe said "violations", "incomplete" or nothing."""
    reported = rule(rule_id, "#one")
    reported = evolve(reported, nodes=(evolve(reported.nodes[0], fact=fact),))
    result = run(page(axe=evolve(axe(unjudged=texts), **({said: (reported,)} if said else {}))))
    parts = {"finding": result.findings, "review": result.review, "overruled": result.record.overruled}
    return " ".join(name for name, items in parts.items() if items), result


@pytest.mark.parametrize(
    ("said", "judged", "expected"),
    [
        ("violations", text(221, DARK, "color-scheme"), "overruled"),
        ("", text(68, DARK, "color-scheme"), "finding"),
        ("violations", text(153, None, "filter", pixels=seen(61)), "overruled"),
        ("violations", text(153, None, "filter"), "review overruled"),
        ("", text(0, None, "filter"), "review"),
        ("incomplete", text(0, None, "pseudo-element", pixels=seen(200, is_veiled=True)), "review"),
        ("incomplete", text(119), "finding"),
        ("incomplete", text(118), ""),
        ("incomplete", text(255), "finding"),
        ("incomplete", text(255, may_be_hidden=True), ""),
        ("incomplete", text(200, may_be_hidden=True), "finding"),
        ("incomplete", text(200, is_symbol=True), ""),
        ("incomplete", text(200, excuse="it may be a logo"), "review"),
        ("incomplete", text(255, excuse="it may be a logo"), "finding"),
    ],
)
def test_a_text_is_judged_in_the_colours_that_are_drawn(said, judged, expected):
    assert outcome(said, texts=(judged,))[0] == expected


def test_a_corrected_finding_keeps_axes_id_and_has_the_drawn_colours():
    [finding] = outcome("violations", texts=(text(68, DARK, "color-scheme"),))[1].findings
    evidence = [finding.evidence[key] for key in ("fgColor", "bgColor", "ratio", "decidedBy")]
    assert (finding.check_id, evidence) == ("axe-color-contrast", ["#444444", "#121212", 1.92, "uxgrill"])


def test_a_doubt_that_stands_keeps_axes_reason_so_that_decisions_hold():
    plain, with_text = (outcome("incomplete", texts=texts)[1].review for texts in ((), (text(0, None),)))
    assert [one.reason for one in with_text] == [one.reason for one in plain]


@pytest.mark.parametrize(
    ("said", "rule_id", "fact", "expected"),
    [
        ("violations", "aria-hidden-focus", "hands-the-focus-on", "overruled"),
        ("violations", "aria-hidden-focus", "may-be-a-focus-guard", "review overruled"),
        ("violations", "aria-hidden-focus", "keeps-the-focus", "finding"),
        ("violations", "aria-hidden-focus", "unseen-tab-stop", "finding"),
        ("incomplete", "link-in-text-block", "link-has-a-mark", ""),
        ("incomplete", "link-in-text-block", "link-differs-by-colour-only", "finding"),
    ],
)
def test_a_fact_that_axe_does_not_see_changes_its_result(said, rule_id, fact, expected):
    assert outcome(said, rule_id, fact)[0] == expected


def test_pictures_are_taken_only_of_what_is_in_doubt():
    texts = [text(0, None, "filter"), text(255), text(0, None), text(200), text(255, may_be_hidden=True)]
    assert [needs_pixels(one) for one in texts] == [True, True, False, False, False]


def test_the_full_profile_gets_only_the_texts_that_are_still_open():
    results = axe(incomplete=(rule("color-contrast", "#one", "#two"),), unjudged=(text(200),))
    assert [one.element.selector for one in open_texts(results)] == ["#two"]


def test_a_doubt_that_repeats_in_rows_is_one_case_and_none_of_them_reads_as_clean():
    cells = [f"tr:nth-of-type({row}) > td" for row in (1, 2, 3)]
    result = run(page(axe=axe(incomplete=(rule("color-contrast", *cells, "#title"),))))
    assert [(one.selector, len(one.repeats)) for one in result.review] == [(cells[0], 2), ("#title", 0)]
    assert len(result.record.coverage[0].checks["axe-violations"].undecided) == 4
