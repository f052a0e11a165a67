"""The rules that lead from a page's facts to a bundle's fields, without a browser."""

import random

import pytest

from uxgrill_core.css.colours import parse_colour
from uxgrill_core.evidence import palette
from uxgrill_core.evidence.derive.persona_checks import reading_level
from uxgrill_core.evidence.derive.touch import touch_targets
from uxgrill_core.evidence.derive.tree import LayoutTree
from uxgrill_core.evidence.derive.typography import typography_metrics
from uxgrill_core.evidence.facts import Layout, LayoutNode, Prose, Style, Touchables, TouchTarget
from uxgrill_core.measures.target_size import FLOOR, TARGET
from uxgrill_core.schema import Box, Element, Targets


@pytest.mark.parametrize(
    "red",
    [
        "#f00", "rgb(255 0 0 / 100%)", "hsl(360, 100%, 50%)", "oklch(0.62796 0.25768 29.23)", "oklab(0.62796 0.22486 0.12585)",
        "lab(54.29 80.8 69.89)", "lch(54.29 106.84 40.86)", "color(srgb 1 0 none)", "color(display-p3 0.9175 0.2003 0.1386)",
        "color(xyz 0.41239 0.21264 0.01933)", "color(a98-rgb 0.8586 0 0)", "color(rec2020 0.792 0.231 0.0738)", "color(prophoto-rgb 0.7022 0.2757 0.1036)",
    ],
)  # fmt: skip
def test_any_colour_space_gives_srgb(red):
    assert parse_colour(red).channels == pytest.approx((255, 0, 0), abs=1)


@pytest.mark.parametrize(
    "value", ["rgba(0, 0, 0, 0)", "transparent", "none", "", None, "rgb(1, 2)", "#12", "lab(1e999 0 0)"]
)
def test_what_shows_nothing_is_not_black(value):
    assert parse_colour(value) is None


def paragraph(text, lang):
    return LayoutTree(
        Layout(
            nodes=(LayoutNode(tag="p", box=Box(0, 0, 500, 20), text=text),),
            styles=(Style(),),
            width=1440,
            height=900,
            lang=lang,
        )
    )


def test_reading_level_follows_the_formula():
    # 12 words in 2 sentences, with 13 syllables
    level = reading_level(paragraph("We bake the bread at dawn. You take a warm muffin home.", "en-GB"))
    assert level.grade_level == round(0.39 * 6 + 11.8 * 13 / 12 - 15.59, 1)
    assert level.passed


@pytest.mark.parametrize(
    ("text", "lang", "insufficient"),
    [
        ("Wir backen das Brot. " * 4, "de", False),
        ("Мы печём хлеб утром. " * 4, None, False),
        ("Too few words here.", "en", True),
    ],
)
def test_some_texts_have_no_grade_and_do_not_pass(text, lang, insufficient):
    level = reading_level(paragraph(text, lang))
    assert (level.grade_level, level.passed, level.insufficient) == (None, False, insufficient)


@pytest.mark.parametrize(
    ("size", "width", "oversized"), [(39, 375, False), (40, 375, True), (100, 1440, False), (101, 1440, True)]
)
def test_an_oversized_h1_is_large_in_itself_and_for_the_screen(size, width, oversized):
    metrics = typography_metrics(Prose((), {"h1": size, "p": 16}, width))
    assert (metrics.oversized_h1, metrics.type_scale_ratio, metrics.body_font_size) == (oversized, None, None)


@pytest.mark.parametrize(
    ("ground", "is_colour"),
    [
        ("#1b1b1b", False),
        ("#0f172a", False),
        ("#334155", False),
        ("#eee", False),
        ("#036", True),
        ("#2563eb", True),
    ],
)
def test_near_black_is_no_colour_for_grey_to_stand_on(ground, is_colour):
    assert palette.is_grey_on_colour(parse_colour("#adadad"), parse_colour(ground)) is is_colour


def touch_target(box, **facts):
    return TouchTarget(Element("a", "a"), box, tag="a", **facts)


@pytest.mark.parametrize(
    ("width", "height", "pitch", "hard", "cramped"),
    [(300, 40, 40, 0, 0), (90, 20, 40, 0, 0), (90, 20, 24, 5, 0), (90, 20, 23, 5, 5), (16, 16, 60, 5, 0)],
)
def test_room_around_a_target_makes_up_for_its_size(width, height, pitch, hard, cramped):
    boxes = [Box(20, 60 + row * pitch, width, height) for row in range(5)]
    found = touch_targets(Touchables(tuple(map(touch_target, boxes))))
    assert (found.undersized, found.hard_to_hit.count, found.cramped.count) == (5, hard, cramped)


def test_a_large_tap_area_makes_a_small_control_large_enough():
    found = touch_targets(Touchables((touch_target(Box(20, 20, 16, 16), areas=(Box(6, 6, 44, 44),)),)))
    assert (found.undersized, found.smallest_side) == (0, 44)


@pytest.mark.parametrize(("second_address", "cramped"), [(1, 0), (2, 2)])
def test_two_small_links_to_one_address_do_not_crowd_each_other(second_address, cramped):
    links = touch_target(Box(0, 0, 16, 16), action=1), touch_target(Box(18, 0, 16, 16), action=second_address)
    assert touch_targets(Touchables(links)).cramped.count == cramped


@pytest.mark.parametrize("seed", range(30))
def test_the_bundle_counts_the_targets_that_the_audit_reports(seed):
    draw = random.Random(seed)

    def box():
        return Box(draw.uniform(0, 300), draw.uniform(0, 300), draw.uniform(8, 60), draw.uniform(8, 60))

    targets = tuple(
        touch_target(
            box(),
            areas=(box(),) * (draw.random() < 0.2),
            in_sentence=draw.random() < 0.1,
            obscured=draw.random() < 0.1,
            action=draw.randrange(30),
            layer=draw.randrange(2),
        )
        for _ in range(40)
    )
    tiny, small = (check.judge(Targets(targets)).defects for check in (FLOOR, TARGET))
    found = touch_targets(Touchables(targets))
    assert found.undersized == len(tiny) + len(small)
    assert found.cramped.count == sum(not defect.evidence.get("advice") for defect in tiny)
