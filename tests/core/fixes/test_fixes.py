from collections import Counter

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from uxgrill_core.css.contrast import contrast_ratio
from uxgrill_core.css.shades import distance, nearest_shades
from uxgrill_core.fixes.cascade import CssRule, Declaration, MatchedRules, Sheet, SheetPosition
from uxgrill_core.fixes.contrast import (
    PaintedText,
    PaintValue,
    TextBackground,
    choose_values,
    format_value,
)
from uxgrill_core.fixes.focus_and_overflow import overflow_overrides
from uxgrill_core.fixes.overrides import style_sheet
from uxgrill_core.fixes.proof import first_harmful
from uxgrill_core.fixes.sizes import ElementSize, choices_for, enlargements
from uxgrill_core.fixes.source_map import OriginalLine, SourceMap, has_value
from uxgrill_core.schema.fixes import Fix, FixResult, SourceLine
from uxgrill_core.schema.readings import Element, Protrusion

WHITE, BLACK, BLUE = (255, 255, 255), (0, 0, 0), (0, 123, 255)
START = SheetPosition(0, 0)


def text(fill, background, fill_levers=(0,), ground_levers=(), alpha=1):
    return PaintedText(
        PaintValue((*fill, alpha), fill_levers),
        (TextBackground(PaintValue((*background, 1), ground_levers), PaintValue((0, 0, 0, 1))),),
        16,
        400,
    )


def chosen(failing, others=()):
    values = choose_values(["color", "color"], Counter(failing), set(others))
    return {index: format_value(value, "color") for index, value in values.items()}


def rule(selector, *declarations):
    parsed = ([*one.removesuffix("!").split(": "), one.endswith("!")] for one in declarations)
    return CssRule(
        (selector,), (), tuple(Declaration(*one, START, START) for one in parsed), Sheet("", "", "")
    )


@settings(max_examples=20)
@given(*[st.tuples(*[st.integers(0, 255)] * 3)] * 2)
def test_the_new_colour_passes_and_no_nearer_shade_does(fill, background):
    [value] = choose_values(["color"], Counter([text(fill, background)]), set()).values()
    assert contrast_ratio(value[:3], background) >= 4.5
    nearer = (shade for shade in nearest_shades(fill) if distance(shade, fill) < distance(value[:3], fill))
    assert all(contrast_ratio(shade, background) < 4.52 for shade in nearer)


def test_a_colour_passes_on_every_background_and_harms_no_text_that_passed():
    grey = (153, 153, 153)
    assert chosen([text(grey, WHITE)]) == {0: "#767676"}
    assert chosen([text(grey, WHITE), text(grey, (238, 238, 238))]) == {0: "#6c6c6c"}
    assert chosen([text(grey, WHITE)], [text(grey, (40, 40, 40))]) == {}


def test_white_on_blue_changes_the_blue_and_see_through_text_first_becomes_less_so():
    assert list(chosen([text(WHITE, BLUE, ground_levers=(1,))])) == [1]
    assert chosen([text(BLACK, WHITE, alpha=0.3)]) == {0: "rgba(0, 0, 0, 0.54)"}


def test_grey_on_a_cream_bar_and_a_dark_one_changes_the_text_in_that_place():
    grey, cream, properties = (153, 153, 153), (250, 243, 224), ["color", "color", "background-color"]
    on_cream, on_dark = text(grey, cream, (0, 1), (2,)), text(grey, (30, 30, 30), (1,))
    assert list(choose_values(properties, Counter([on_cream]), {on_dark}, local=1)) == [0]
    assert list(choose_values(properties, Counter([on_cream]), set(), local=1)) == [1]


def test_no_light_background_turns_dark_even_where_it_has_no_text():
    assert chosen([text(WHITE, (255, 193, 7), (), (1,))]) == {}
    pale = (221, 221, 221)
    assert chosen([text(pale, WHITE)], [evolve(text(BLACK, pale, (), (0,)), size=0)]) == {}


@pytest.mark.parametrize(
    ("line", "holds"), [("$muted: #AAA !default;", True), ("  color: $value;", False), ("$a: #aaab;", False)]
)
def test_a_value_is_set_only_at_a_line_that_spells_it_out(line, holds):
    assert has_value(line, "#aaaaaa") is holds


def test_the_declaration_in_force_is_found_through_importance_inheritance_and_variables():
    own = (
        rule("a", "background: red!", "color: blue"),
        rule("a.b", "background-color: green", "color: inherit"),
    )
    outer = (rule("body", "color: var(--ink, #000)", "--ink: var(--grey)"),)
    matches = MatchedRules((own, outer, (rule(":root", "--grey: #999", "--loop: var(--loop)"),)))
    assert str(matches.own("background-color").declaration) == "background: red"
    assert str(matches.variable_behind(*matches.inherited("color")).declaration) == "--grey: #999"
    assert str(matches.variable_behind(*matches.inherited("--loop")).declaration) == "--loop: var(--loop)"


def test_a_selector_that_would_resize_a_link_in_a_sentence_gives_way_to_a_narrower_one():
    small, in_sentence = (
        ElementSize("a", "inline", 80, 18, (0, 4), ("f",)),
        ElementSize("a", "inline", 60, 18, (0, 0)),
    )
    choices = choices_for(MatchedRules(((rule("*", "padding: 0"),),)), ["a.link", "li.item > a.link"])
    [override] = enlargements(
        {choices: {"f"}}, {"a.link": [small, in_sentence], "li.item > a.link": [small]}, 44
    )
    assert (override.selector, override.change, override.cause) == (
        "li.item > a.link",
        "display: inline-block; min-height: 40px; align-content: center",
        None,
    )


@pytest.mark.parametrize("at_fault", range(7))
def test_halving_finds_the_harmful_rule(at_fault):
    harm = {("check", "new")}
    assert first_harmful(range(7), harm, lambda rules: harm if at_fault in rules else set()) == (
        at_fault,
        harm,
    )


def test_source_maps_are_read_with_roots_sections_and_gaps():
    plain = {
        "sourceRoot": "src",
        "sources": ["a.scss", "b.scss"],
        "sourcesContent": [None, "b"],
        "mappings": "AAAA,ICgBA,E;;EDDA",
    }
    found = SourceMap({"sections": [{"offset": {"line": 1, "column": 10}, "map": plain}]})
    places = [(1, 9), (1, 13), (1, 14), (1, 16), (2, 5), (3, 2)]
    assert [found.original(SheetPosition(*place)) for place in places] == [
        *(None, OriginalLine("src/a.scss", 0, None), OriginalLine("src/b.scss", 16, "b")),
        *(None, None, OriginalLine("src/a.scss", 15, None)),
    ]
    with pytest.raises(ValueError, match="not a source map"):
        SourceMap({"sources": [], "mappings": "AAAA"})


def test_a_pages_text_cannot_end_a_comment_of_the_style_sheet():
    fix = Fix(
        "a", "color: #000", "a { color: #000 }", ("f",), "color: red */ b {", SourceLine("</style>.css", 3)
    )
    sheet = style_sheet(FixResult("run", (fix,), (), 1))
    assert (sheet.count("*/"), "</" in sheet, "Removes 1 finding" in sheet) == (2, False, True)


@pytest.mark.parametrize(("tag", "breaks_words"), [("p", True), ("table", False)])
def test_a_new_rule_for_overflow_spares_wide_screens_and_the_words_of_a_table(tag, breaks_words):
    at_fault = Protrusion(Element(tag, tag), tag, "", 200, True, two_dimensional=tag == "table")
    options = list(overflow_overrides(at_fault, MatchedRules(()), f"main > {tag}", 593))
    assert any("overflow-wrap" in one.change for one in options) is breaks_words
    assert {one.conditions for one in options} == {("@media (max-width: 593px)",)}
