import pytest

from uxgrill_core.css.focus import shows_focus, surely_shows

WHITE, BLUE, CLEAR = "rgb(255, 255, 255)", "rgb(0, 0, 200)", "rgba(0, 0, 0, 0)"
PLAIN = {
    **dict.fromkeys(
        ["outline-style", "box-shadow", "border-style", "background-image", "text-decoration-line"], "none"
    ),
    **dict.fromkeys(["color", "outline-color", "border-color"], "rgb(9, 9, 9)"),
    **{"background-color": CLEAR, "outline-width": "2px", "outline-offset": "0px", "border-width": "0px"},
}
WHITE_OUTLINE = {"outline-style": "solid", "outline-color": WHITE}


@pytest.mark.parametrize(
    ("own", "change", "shows"),
    [
        ({}, {"outline-style": "solid"}, True),
        ({}, {"outline-style": "solid", "outline-color": CLEAR}, False),
        ({}, {"outline-offset": "2px"}, False),
        ({}, {"box-shadow": f"{BLUE} 0px 0px 0px 0px"}, False),
        ({}, {"box-shadow": f"{CLEAR} 0px 0px 0px 0px, {BLUE} 0px 0px 0px 2px"}, True),
        ({}, {"border-color": BLUE}, False),
        ({"border-width": "0px 0px 1px"}, {"border-color": BLUE}, True),
        ({}, {"background-color": BLUE}, True),
        ({}, {"text-decoration-line": "underline"}, True),
        ({}, WHITE_OUTLINE, False),
        ({}, {"box-shadow": "rgba(255, 255, 255, 0.5) 0px 0px 0px 3px"}, False),
        ({}, {"background-color": WHITE}, False),
        ({"border-width": "1px", "border-color": CLEAR}, {"border-color": WHITE}, False),
        ({"background-color": BLUE}, WHITE_OUTLINE, False),
        ({"background-color": BLUE}, WHITE_OUTLINE | {"outline-offset": "-4px"}, True),
        ({"background-color": BLUE}, {"box-shadow": f"{WHITE} 0px 0px 0px 2px inset"}, True),
        ({"background-color": BLUE}, {"box-shadow": f"{BLUE} 0px 0px 0px 2px inset"}, False),
    ],
)
def test_both_rules_count_only_what_can_be_seen_on_a_white_page(own, change, shows):
    before, after = PLAIN | own, PLAIN | own | change
    assert shows_focus(before, after, backdrop=WHITE) is shows
    assert surely_shows(before, after, backdrop=WHITE, has_text=True) is shows


@pytest.mark.parametrize("backdrop", [BLUE, None])
def test_a_white_outline_counts_on_a_dark_or_unknown_backdrop(backdrop):
    assert shows_focus(PLAIN, PLAIN | WHITE_OUTLINE, backdrop=backdrop)


@pytest.mark.parametrize(
    ("change", "shows"),
    [({"font-weight": "700"}, True), ({"fill": "rgb(200, 200, 200)"}, True), ({"fill": BLUE}, False)],
)
def test_a_change_of_paint_counts_if_it_is_more_than_one_of_hue(change, shows):
    before = PLAIN | {"fill": "currentcolor"}
    assert shows_focus(before, before | change, backdrop=WHITE) is shows


def test_a_part_that_is_drawn_only_with_the_focus_counts_if_it_draws_something():
    assert shows_focus(None, PLAIN | {"background-color": BLUE}, backdrop=WHITE)
    assert not shows_focus(None, PLAIN, backdrop=WHITE)
