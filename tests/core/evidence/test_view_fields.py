"""The fields of one viewport: sampled styles, body text, contrast and overflow."""

import pytest
from attrs import evolve

from tests.support.layouts import element, link, tree
from uxgrill_core.evidence.derive import styles
from uxgrill_core.evidence.derive.overflow import overflow
from uxgrill_core.evidence.derive.styles import contrast_list, failing_indexes
from uxgrill_core.evidence.derive.typography import typography_metrics
from uxgrill_core.evidence.facts import CutText, FontSizeUsage, Prose, TextPassage
from uxgrill_core.schema.readings import Element, Protrusion, Widths
from uxgrill_core.schema.text_colours import ColourPair, TextPaint

PARAGRAPH = TextPassage(tag="p", selector="#story", length=240, lines=4, left=16, right=359, font_size=16, line_height="24px", letter_spacing="0.8px", text_align="start", text_transform="none")  # fmt: skip


def test_the_first_element_of_each_tag_gives_its_font():
    page = tree(element("p", font_size="17px"), element("p", font_size="12px"), element("span"))
    assert {tag: font.font_size for tag, font in styles.typography(page.visible).items()} == {"p": "17px"}


def test_a_long_menu_cannot_crowd_other_colours_out_of_the_samples():
    page = tree(*[link()] * 60, element("div", classes="Card", border_width="1px"), element("div"))
    samples = styles.colors(page.visible)
    assert (len(samples), samples[0].border_color) == (50, "none")
    assert (samples[-1].classes, samples[-1].border_color) == ("Card", "rgb(0, 0, 0)")


def test_spacing_is_sampled_from_sections_and_containers():
    page = tree(element("section", padding="8px"), element("div", classes="wrapper"), element("div"))
    assert [(s.tag, s.padding) for s in styles.spacing(page.visible)] == [("section", "8px"), ("div", "0px")]


def test_decorations_are_counted():
    page = tree(
        element("nav", backdrop_filter="blur(4px)", box_shadow="rgb(0, 0, 0) 0px 1px", border_radius="12px"),
        element("h1", "Rye", background_clip="text", border_radius="0px 50% / 4px"),
    )
    found = styles.decorations(page.visible)
    counts = found.counts
    assert (counts.shadows, counts.blurs, counts.rounded_elements, counts.gradient_texts) == (1, 1, 1, 1)
    assert [(each.type, each.tag) for each in found.details] == [("gradientText", "H1"), ("blur", "NAV")]


def test_the_longest_passage_is_the_body_text():
    shorter = evolve(PARAGRAPH, length=70, font_size=12, line_height="normal", letter_spacing="2%")
    found = typography_metrics(Prose((shorter, PARAGRAPH), {}, 375))
    assert (found.body_selector, found.body_font_size, found.body_chars_per_line) == ("#story", 16, 60)
    assert (found.body_leading_ratio, found.body_tracking_em) == (1.5, 0.05)
    assert (found.justified_body, found.all_caps_body, found.body_at_viewport_edge) == (False, False, False)
    assert (found.samples[0].leading_ratio, found.samples[0].tracking_em) == (1.2, 0.02)


def test_justified_capitals_near_the_edge_are_flagged():
    body = evolve(PARAGRAPH, text_align="justify", text_transform="uppercase", right=364)
    found = typography_metrics(Prose((body,), {}, 375))
    assert (found.justified_body, found.all_caps_body, found.body_at_viewport_edge) == (True, True, True)


def test_a_page_of_labels_has_a_body_size_but_no_line_metrics():
    labels = [
        FontSizeUsage(count, evolve(PARAGRAPH, length=12, font_size=size))
        for count, size in ((20, 24), (90, 13))
    ]
    found = typography_metrics(Prose((), {}, 375, tuple(labels)))
    assert (found.body_font_size, found.has_running_text, found.body_leading_ratio) == (13, False, None)


@pytest.mark.parametrize(("h1", "ratio", "is_flat"), [(23, 1.44, True), (24, 1.5, False)])
def test_a_type_scale_under_one_and_a_half_is_flat(h1, ratio, is_flat):
    found = typography_metrics(Prose((), {"h1": h1, "h2": 18, "p": 16}, 1440))
    assert (found.type_scale_ratio, found.flat_hierarchy) == (ratio, is_flat)


def on_white(text, grey, size=16):
    pair = None if grey is None else ColourPair((grey, grey, grey), (255, 255, 255))
    return TextPaint("p", text, len(text), size, 400, (0, 0, 0, 1)), pair


def test_the_worst_contrast_comes_first_and_unknown_text_does_not_pass():
    texts = [
        on_white("large", 136, 24),
        on_white("photo", None),
        on_white("faint", 136),
        on_white("fainter", 204),
    ]
    assert failing_indexes(texts) == [2, 3]
    entries, counts = contrast_list([*texts, on_white("x", 204)], {3: "#fainter"})
    assert [(e.text, e.ratio, e.passes_aa, e.selector) for e in entries] == [
        ("fainter", 1.61, False, "#fainter"),
        ("faint", 3.54, False, None),
        ("photo", None, None, None),
        ("large", 3.54, True, None),
    ]
    assert (counts.texts, counts.failing, counts.unknown) == (4, 2, 1)


@pytest.mark.parametrize(("scroll_width", "listed"), [(475, [("#prices", 475, 375)]), (380, [])])
def test_what_sticks_out_counts_only_when_the_page_scrolls_sideways(scroll_width, listed):
    table = Protrusion(Element("table", "#prices"), "table", "", 100, outermost=True, two_dimensional=True)
    found = overflow(Widths(scroll_width, 375, scroll_width, (table,), (100, 5)), ())
    assert [(each.selector, each.right, each.doc_width) for each in found.elements] == listed
    assert (found.has_overflow, found.count) == (bool(listed), len(listed))


def test_text_is_clipped_unless_it_is_short_barely_cut_or_cut_on_purpose():
    cut = CutText("p", "", "Sourdough with toasted walnuts", 300, 200, 100, False, "#cut")
    harmless = evolve(cut, text="Rye"), evolve(cut, lost=4), evolve(cut, is_deliberate=True)
    found = overflow(Widths(375, 375, 375), (cut, *harmless))
    assert (found.clipped_count, [(c.selector, c.scroll_width) for c in found.clipped]) == (
        1,
        [("#cut", 300)],
    )
