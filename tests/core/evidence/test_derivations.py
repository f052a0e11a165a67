"""The rules that lead from a page's facts to a bundle's fields, without a browser."""

import pytest

from uxgrill_core.css.colours import parse_colour
from uxgrill_core.evidence import palette
from uxgrill_core.evidence.derive.persona_checks import reading_level
from uxgrill_core.evidence.derive.touch import touch_targets
from uxgrill_core.evidence.derive.tree import LayoutTree
from uxgrill_core.evidence.derive.typography import typography_metrics
from uxgrill_core.evidence.facts import Layout, LayoutNode, Prose, Style, Touchables, TouchTarget
from uxgrill_core.schema import Box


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


@pytest.mark.parametrize(
    ("width", "height", "pitch", "hard", "cramped"),
    [(300, 40, 40, 0, 0), (90, 20, 40, 0, 0), (90, 20, 24, 5, 0), (90, 20, 23, 5, 5), (16, 16, 60, 5, 0)],
)
def test_room_around_a_target_makes_up_for_its_size(width, height, pitch, hard, cramped):
    boxes = [Box(20, 60 + row * pitch, width, height) for row in range(5)]
    card = TouchTarget("a", None, "Card", False, (Box(0, 0, 375, 500),), False)
    found = touch_targets(
        Touchables((card, *(TouchTarget("a", None, "", False, (b,), False) for b in boxes)))
    )
    assert (found.undersized, found.hard_to_hit.count, found.cramped.count) == (5, hard, cramped)
