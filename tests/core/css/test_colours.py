import pytest

from uxgrill_core.css.colours import Colour, colours_in, parse_colour
from uxgrill_core.css.contrast import blend_over, contrast_ratio, required_ratio
from uxgrill_core.css.shades import nearest_passing
from uxgrill_core.css.values import sides

WHITE, BLACK = (255, 255, 255), (0, 0, 0)


@pytest.mark.parametrize(
    "red",
    [
        "#f00",
        "rgb(100% none 0)",
        "rgb(300, -5, 0)",
        "hsl(360deg 100% 50%)",
        "lab(54.29 80.8 69.89)",
        "oklch(0.62796 0.25768 29.23)",
        "color(display-p3 0.9175 0.2003 0.1386)",
        "color(rec2020 0.792 0.231 0.0738)",
    ],
)
def test_every_colour_space_leads_to_srgb(red):
    assert parse_colour(red) == Colour(255, 0, 0)


@pytest.mark.parametrize("text", [None, "auto", "rgb(1, 2)", "rgb(a b c)", "#12345", "rgba(1, 2, 3, 0)"])
def test_what_is_no_colour_or_shows_nothing_is_none(text):
    assert parse_colour(text) is None


def test_a_fragment_in_a_url_is_no_colour():
    assert colours_in('url("a.svg#fff"), linear-gradient(#000, rgba(0, 0, 0, 0))') == [Colour(*BLACK)]


def test_blending_keeps_track_of_transparency():
    assert blend_over((255, 0, 0, 0), (0, 0, 255, 0)) == (0, 0, 0, 0)
    assert blend_over((0, 0, 0, 0.5), (*WHITE, 1)) == (127.5, 127.5, 127.5, 1)


@pytest.mark.parametrize(("size", "weight", "ratio"), [(23.9, 400, 4.5), (24, 400, 3), (18.66, 700, 3)])
def test_large_text_needs_less_contrast(size, weight, ratio):
    assert required_ratio(size, weight) == ratio


def test_the_nearest_passing_colour_stays_on_its_side_of_the_other():
    assert nearest_passing((153, 153, 153), WHITE, 4.5) == (118, 118, 118)
    assert 4.5 <= contrast_ratio(nearest_passing((0, 0, 120), BLACK, 4.5), BLACK) < 4.6
    # Black would pass on this grey, but the text is the lighter of the two.
    assert nearest_passing((220, 220, 220), (200, 200, 200), 4.5) is None


def test_a_shorthand_is_expanded_clockwise():
    assert [sides(value) for value in ("", "1px 2px", "1px 2px 3px")] == [
        (0,) * 4,
        (1, 2, 1, 2),
        (1, 2, 3, 2),
    ]
