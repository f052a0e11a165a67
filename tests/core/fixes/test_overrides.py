from collections import Counter

import pytest
from attrs import evolve

from tests.support.records import axe, observations, page, rule, target, targets
from uxgrill_core import make_finding
from uxgrill_core.fixes.cascade import (
    ActiveDeclaration,
    CssRule,
    Declaration,
    MatchedRules,
    Sheet,
    SheetPosition,
)
from uxgrill_core.fixes.contrast import (
    PaintedText,
    PaintValue,
    TextBackground,
    choose_values,
    format_value,
)
from uxgrill_core.fixes.focus_and_overflow import focus_ring, overflow_overrides
from uxgrill_core.fixes.overrides import Override, css_of, is_our_sheet, merge_overrides, style_sheet
from uxgrill_core.fixes.proof import VisitResult
from uxgrill_core.schema import Element, Gap, Targets
from uxgrill_core.schema.fixes import FixResult, NotFixed
from uxgrill_core.schema.readings import Protrusion

SHEET = Sheet("app", "/app.css", "", link="app.css")
BLACK_TEXT = ("color", "#000")


def cause(selector, declaration, line=0, **more):
    at = SheetPosition(line, 0)
    parsed = Declaration(*declaration.split(": "), False, at, at)
    return ActiveDeclaration(evolve(CssRule((selector,), (), (parsed,), SHEET), **more), parsed)


def matching(selector, declaration):
    return MatchedRules(((cause(selector, declaration).rule,),))


def test_an_override_holds_where_its_cause_does():
    override = Override.of(cause("a", "color: #999", conditions=("@media print", "@layer x")), BLACK_TEXT)
    assert css_of([override]) == "@media print {\n  @layer x {\n    a {\n      color: #000;\n    }\n  }\n}"


def test_a_style_attribute_is_selected_by_its_value_and_outweighed():
    override = Override.of(cause("p", 'color: "<x', is_attribute=True), BLACK_TEXT)
    assert override.css == 'p[style*="\\22 \\3c x"] {\n  color: #000 !important;\n}'


def test_an_override_spares_stronger_rules_and_pages_without_its_sheet():
    override = Override.of(cause("a", "color: #999"), BLACK_TEXT)
    assert (
        evolve(override, excluded=("nav a",)).scoped_to_sheet({"app.css"}).selector == "a:where(:not(nav a))"
    )
    with_sheet = ':root:has(link[href*="app.css"])'
    assert override.scoped_to_sheet(set()).selector == f"a:where({with_sheet}, {with_sheet} *)"


def test_equal_changes_are_merged_and_keep_the_order_of_their_causes():
    def aimed(selector, line):
        return evolve(
            Override.of(cause(selector, "color: #999", line), BLACK_TEXT), targeted=frozenset([selector])
        )

    overrides = merge_overrides(
        [Override(("new",), (BLACK_TEXT,)), aimed("b", 7), aimed("i", 7), aimed("a", 2)]
    )
    assert [(one.selector, one.targeted) for one in overrides] == [
        ("a", {"a"}),
        ("b, i", {"b", "i"}),
        ("new", set()),
    ]


def test_the_sheet_says_what_it_did_not_fix_or_prove_and_is_known_as_ours():
    sheet = style_sheet(
        FixResult("run", (), (NotFixed("reflow-320", "too wide", ("f", "g")),), 1, ("/cart",))
    )
    assert "Not proved on /cart" in sheet
    assert "Not fixed:\n   2 reflow-320: too wide" in sheet
    assert (is_our_sheet(sheet), is_our_sheet("/* Written by hand */")) == (True, False)


@pytest.mark.parametrize(
    "declaration", ["outline: none", "outline: 0", "outline-color: transparent", "all: unset"]
)
def test_the_focus_ring_is_restored_for_the_keyboard(declaration):
    ring = focus_ring(matching("a:focus", declaration))
    assert (ring.selector, ring.change) == ("a:focus-visible", "outline: revert")


@pytest.mark.parametrize("declaration", ["outline: 0.5px solid rgb(0, 0, 0)", "color: transparent"])
def test_no_ring_is_restored_where_none_was_taken_away(declaration):
    assert focus_ring(matching("a:focus", declaration)) is None


@pytest.mark.parametrize(
    ("tag", "declaration", "change"),
    [
        ("div", "min-width: 900px", "min-width: min(900px, 100%)"),
        ("div", "width: 900px", "max-width: 100%"),
        ("img", "width: 900px", "max-width: 100%; height: auto"),
        ("div", "white-space: nowrap", "white-space: normal"),
        ("table", "white-space: pre", "white-space: pre-wrap"),
        ("div", "margin: 0 -15px", "margin-inline: 0"),
    ],
)
def test_the_declaration_that_makes_an_element_too_wide_is_tried_first(tag, declaration, change):
    protrusion = Protrusion(Element(tag, tag), tag, "", 200, True, two_dimensional=tag == "table")
    first, *_ = overflow_overrides(protrusion, matching(".wide", declaration), f"main > {tag}", 900)
    assert (first.selector, first.change) == (".wide", change)


def black_on_white(opacity):
    return PaintedText(
        PaintValue((0, 0, 0, 1)),
        (TextBackground(PaintValue((0, 0, 0, 0)), PaintValue((0, 0, 0, opacity), (0,))),),
        16,
        400,
    )


def test_a_dimmed_text_gets_just_enough_opacity():
    [value] = choose_values(["opacity"], Counter([black_on_white(0.3)]), set()).values()
    assert format_value(value, "opacity") == "0.54"


@pytest.mark.parametrize("key", ["bgColor", "background"])
def test_a_text_is_fixed_on_the_background_that_the_check_measured(key):
    def on(colour):
        return black_on_white(1).on_measured_background(
            make_finding("axe-color-contrast", "a", evidence={key: colour})
        )

    assert on("#ffffff") == black_on_white(1)
    assert on("#202020").pair({}).background == (32, 32, 32)


def measured(**readings):
    seen = observations(page(**readings))
    return VisitResult.of(seen.header.planned[0], seen.visits[0].outcome, seen.header)


def test_a_finding_that_became_undecided_is_not_removed():
    before = measured(axe=axe(rule("label", "#a", "#b")))
    [removed] = before.removed_in(measured(axe=axe(incomplete=(rule("label", "#b"),))))
    assert before.findings[removed].locator == "/|desktop|#a"


def test_new_findings_lost_controls_and_advice_that_now_blocks_are_harms():
    advice = measured(targets=Targets((target(20, 20),)))
    assert advice.harms_in(advice) == set()
    assert advice.harms_in(measured()) == {("target-size-floor", "#go")}
    assert advice.harms_in(measured(targets=targets(target(20, 20)))) == {
        ("target-size-floor", *advice.findings)
    }
    assert [check for check, _ in measured().harms_in(measured(axe=axe(rule("label", "#a"))))] == [
        "axe-label"
    ]


def test_a_reading_that_failed_is_a_gap_and_loses_no_control():
    after = measured(targets=Gap("timed out"))
    assert (set(after.gaps), measured(targets=targets(target(50, 50))).harms_in(after)) == (
        {"timed out"},
        set(),
    )
