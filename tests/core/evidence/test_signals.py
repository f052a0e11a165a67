"""The counts behind the visual patterns."""

import pytest

from tests.support.layouts import element, tree
from uxgrill_core.evidence.derive.signals import pattern_signals

BLUE, GREY = "rgb(37, 99, 235)", "rgb(128, 128, 128)"
PURPLE_TO_BLUE = f"linear-gradient(rgb(124, 58, 237), {BLUE})"
SHADOW = "rgba(0, 0, 0, 0.2) 0px 2px 4px"
OVERSHOOT = "cubic-bezier(0.3, 1.6, 0.6, 1)"
WHOLE_PAGE = (0, 0, 1440, 900)


def card(*content, tag="div", **facts):
    return element(
        tag, *content, **{"border_radius": "8px", "border_width": "1px", "padding": "16px"} | facts
    )


def tile(*children, width=200):
    return element("div", *children, at=(0, 0, width, 100))


INNER_CARD = card("Rye bread", at=(20, 0, 150, 40))
GREY_TEXT = element("p", "Rye", color=GREY)

# fmt: off
COUNTS = [
    ("gradient_headings", 1, element("h1", element("span", "Rye", background_clip="text"))),
    ("gradient_headings", 1, element("p", "99%", background_clip="text")),
    ("gradient_headings", 0, element("p", "Rye", background_clip="text")),
    ("glow_shadows", 1, element("div", box_shadow=f"{BLUE} 0px 0px 20px")),
    ("glow_shadows", 0, element("div", box_shadow=SHADOW, text_shadow=f"{BLUE} 0px 0px 20px")),
    ("cyan_texts", 1, element("p", "Rye", color="rgb(0, 220, 255)")),
    ("cyan_texts", 0, element("pre", element("span", "rye", color="rgb(0, 220, 255)"))),
    ("neon_texts", 1, element("p", "Rye", color="rgb(57, 255, 20)")),
    ("purple_blue_gradients", 1, element("div", background_image=PURPLE_TO_BLUE)),
    ("purple_blue_gradients", 0, element("div", background_image=f"linear-gradient(rgb(250, 245, 255), {BLUE})")),
    ("hero_metrics", 1, element("div", "$10k+", font_size="24px")),
    ("hero_metrics", 0, element("div", "$10k+", font_size="23px")),
    ("hero_metrics", 0, element("div", "1.", font_size="40px")),
    ("identical_cards", 3, element("div", tile(), tile(), tile(element("p")), tile(width=300), display="grid")),
    ("identical_cards", 2, element("div", tile(), tile(), tile(*[element("p")] * 3), tile(width=99), display="flex")),
    ("identical_cards", 0, element("div", tile(), tile(), tile())),
    ("padded_cards", 1, card("Rye bread")),
    ("padded_cards", 1, card("Rye bread", border_width="0px", box_shadow=SHADOW)),
    ("padded_cards", 0, card("Rye bread", border_width="0px")),
    ("padded_cards", 0, card("Rye bread", padding="8px")),
    ("padded_cards", 0, card("Rye bread", at=(0, 0, 90, 30))),
    ("padded_cards", 0, card("Rye bread", role="alert")),
    ("padded_cards", 0, card("Rye bread", tag="button")),
    ("padded_cards", 0, card(element("label", "Email"), element("input"))),
    ("nested_cards", 1, card("Breads", INNER_CARD)),
    ("nested_cards", 0, card(INNER_CARD)),
    ("nested_cards", 0, card("Breads", card("Edge to edge"))),
    ("nested_cards", 0, card("Breads", INNER_CARD, tag="dialog")),
    ("nested_cards", 0, card("Breads", INNER_CARD, at=WHOLE_PAGE)),
    ("rounded_shadow_boxes", 1, element("div", border_radius="20px", box_shadow=SHADOW)),
    ("rounded_shadow_boxes", 0, element("div", border_radius="50%", box_shadow=SHADOW)),
    ("rounded_shadow_boxes", 0, element("div", border_radius="8px", box_shadow="rgba(0, 0, 0, 0) 0px 0px 0px")),
    ("monospace_texts", 1, element("p", "Rye", font_family="Menlo, monospace")),
    ("monospace_texts", 0, element("div", "rye()", font_family="monospace", classes="hljs")),
    ("bounce_easings", 1, element("div", animation_name="bounceIn")),
    ("bounce_easings", 1, element("div", animation_name="pop", animation_timing_function=OVERSHOOT)),
    ("bounce_easings", 1, element("div", transition_duration="0.2s", transition_timing_function=OVERSHOOT)),
    ("bounce_easings", 0, element("div", transition_timing_function=OVERSHOOT)),
    ("accent_borders", 1, element("div", "Rye", border_width="0px 0px 0px 4px")),
    ("accent_borders", 0, element("div", "Rye", border_width="4px")),
    ("text_blocks", 2, element("div", element("h2", "Rye"), element("p", "Bread"), element("p"))),
    ("centred_blocks", 1, element("div", element("h2", "Rye", text_align="center"), element("p", "Bread"))),
    ("icon_headings", 1, element("div", element("span", element("svg", at=(0, 0, 32, 32))), element("h3", "Rye"))),
    ("icon_headings", 0, element("div", element("img"), element("h3", "Rye"))),
    ("redundant_subheads", 1, element("div", element("h2", "Fresh bread"), element("p", "Our bread is fresh"))),
    ("redundant_subheads", 0, element("div", element("h2", "Fresh bread"), element("p", "Baked before dawn"))),
    ("button_styles", 2, element("div", element("button"), element("button"), element("button", font_weight="700"))),
    ("grey_on_colour_texts", 1, element("div", GREY_TEXT, background_color=BLUE)),
    ("grey_on_colour_texts", 1, element("div", GREY_TEXT, background_image=PURPLE_TO_BLUE)),
    ("grey_on_colour_texts", 0, element("div", GREY_TEXT, background_color=BLUE, background_image="url(a.png)")),
    ("grey_on_colour_texts", 0, GREY_TEXT),
]
# fmt: on


@pytest.mark.parametrize(("signal", "count", "node"), COUNTS)
def test_a_signal_counts_its_elements_and_not_their_lookalikes(signal, count, node):
    assert getattr(pattern_signals(tree(node)), signal) == count


@pytest.mark.parametrize(
    ("wrapper", "background"), [(WHOLE_PAGE, BLUE), ((0, 0, 1440, 400), "rgb(255, 255, 255)")]
)
def test_a_wrapper_that_covers_the_body_gives_the_page_its_background(wrapper, background):
    body = element("body", element("div", background_color=BLUE, at=wrapper), at=WHOLE_PAGE)
    assert pattern_signals(tree(body)).page_background == background


def test_code_and_icon_fonts_are_no_typefaces():
    page = tree(
        element("p", "Rye", font_family='"Source Serif", serif'),
        element("code", "rye()", font_family="Menlo"),
        element("i", "home", font_family="Material Icons", aria_hidden=True),
    )
    assert pattern_signals(page).font_families == ("Source Serif",)
