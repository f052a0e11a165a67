"""The rules of the hover, scroll and promises passes."""

import pytest
from attrs import evolve

from tests.support.layouts import element, image, link, tree
from uxgrill_core.evidence.derive import hovering, promises
from uxgrill_core.evidence.derive.ref_map import ref_map
from uxgrill_core.evidence.derive.scrolling import scroll_evidence
from uxgrill_core.evidence.facts import (
    LoadedImage,
    PinnedElement,
    Scroller,
    ScrollStop,
    WidgetState,
    WidgetTrigger,
)
from uxgrill_core.evidence.records.passes import Promise

STYLES = dict.fromkeys(hovering.CONTROL_PROPERTIES, "none")
STILL = {"transform": "none", "scale": "none"}
OTHER_ELEMENT = "it opens, but what it shows is not the element that it names"
BEFORE = WidgetState(document_id="a", address="http://bakery.test/shop", viewport_height=900)


def test_large_controls_on_the_first_screen_are_hovered_first():
    page = tree(
        link("low", at=(0, 900, 500, 500)), link("small", at=(0, 0, 9, 9)), link("large"), element("input")
    )
    assert [ref.text for ref in hovering.controls_to_hover(ref_map(page), 900)] == ["large", "small", "low"]


@pytest.mark.parametrize(
    ("after", "changed"),
    [(STYLES | {"color": "red"}, ("color",)), (STYLES | {"transition": "1s"}, ()), (None, ())],
)
def test_a_hover_state_names_the_properties_that_changed(after, changed):
    state = hovering.hover_state(ref_map(tree(link()))[0], STYLES, after)
    assert (state.changed, state.changed_properties, state.after is None) == (
        bool(changed),
        changed,
        not after,
    )


def test_icons_are_not_hovered_as_images():
    page = tree(image(alt="photo"), image(alt="icon", at=(0, 0, 47, 200)))
    assert [each.node.picture.alt for each in hovering.images_to_hover(page)] == ["photo"]


def hovered(before=None, **after):
    return hovering.image_hover(tree(image()).elements[0], STILL | (before or {}), STILL | after)


def test_an_image_zooms_by_its_transform_or_its_scale():
    zoom = "matrix(1.05, 0, 0, 1.05, 0, 0)"
    for found in (hovered(transform=zoom), hovered(scale="1.05")):
        assert (found.transformed, found.after, found.scale) == (True, zoom, 1.05)
    assert hovered({"transform": zoom}).scale == 1
    identity = hovered(transform="matrix(1, 0, 0, 1, 0, 0)")
    assert (identity.transformed, identity.scale) == (False, None)


@pytest.mark.parametrize(
    ("scales", "uniform"), [("2 2 2 3 4", True), ("2 2 2 3 4 5", False), ("2 2", False), ("", False)]
)
def test_a_zoom_is_uniform_when_most_images_and_at_least_three_share_it(scales, uniform):
    found = hovering.image_hover_transforms([hovered(), *(hovered(scale=scale) for scale in scales.split())])
    assert (found.uniform, found.transformed) == (uniform, len(scales.split()))
    assert found.uniform_transform == ("matrix(2, 0, 0, 2, 0, 0)" if uniform else None)


@pytest.mark.parametrize(
    ("page_height", "pane_height", "expected"),
    [
        (2250, 4000, ("document", None, 3, 2.5)),
        (910, 1600, ("container", "#pane", 2, 2)),
        (910, 850, ("none", None, 1, 1)),
    ],
)
def test_the_document_scrolls_or_else_its_largest_container(page_height, pane_height, expected):
    panes = Scroller("#menu", 200, 800, pane_height), Scroller("#pane", 1200, 800, pane_height)
    found = scroll_evidence([Scroller(None, 1440, 900, page_height), *panes], [], [], None, 20)
    assert (found.scroll_strategy, found.container_selector, found.folds, found.ratio) == expected


def test_scrolling_finds_sticky_elements_lazy_images_and_the_fonts_further_down():
    header, aside, toast = (
        PinnedElement(key, tag, "", "sticky") for key, tag in enumerate(("header", "aside", "div"))
    )
    hero, lazy = LoadedImage(1, "hero.png", True), LoadedImage(2, "lazy.png", False)
    folds = [
        ScrollStop(1800, (header, toast), (hero,)),
        ScrollStop(2700, (header, aside), (hero, lazy)),
        ScrollStop(2700, (header, aside), (hero, lazy)),
    ]
    page = tree(element("h1"), element("h2", at=(0, 1000, 200, 50)))
    found = scroll_evidence([Scroller(None, 1440, 900, 1800)], folds, [], page, 20)
    assert [(e.tag, e.persists_across_folds) for e in found.sticky_elements] == [
        ("header", True),
        ("aside", False),
    ]
    assert [(each.src, each.appeared_at_fold) for each in found.lazy_images] == [("lazy.png", 2)]
    assert (found.total_height, [*found.below_fold_typography]) == (2700, ["h2"])


@pytest.mark.parametrize(
    ("facts", "confidence"),
    [
        ({"label": "Open menu", "expanded": "false", "hidden_nav_beside": True}, "high"),
        ({"text": "☰", "controls_target": True, "target_links": 3}, "medium"),
        ({"text": "Menu"}, None),
        ({"label": "Close menu", "text": "Menu", "expanded": "true"}, None),
    ],
)
def test_a_closed_mobile_menu_is_known_by_two_signs(facts, confidence):
    menu = promises.mobile_menu([WidgetTrigger(selector="#burger", is_button=True, target="#nav", **facts)])
    assert (menu and menu.confidence) == confidence


def test_one_widget_of_each_kind_comes_before_a_second_of_any():
    def closed(selector, **facts):
        return WidgetTrigger(selector=selector, expanded="false", controls_target=True, **facts)

    triggers = [
        WidgetTrigger(selector="anchor", text="Prices", href="#prices", target="#prices"),
        WidgetTrigger(selector="same anchor", text="Prices", href="#prices", target="#prices"),
        WidgetTrigger(selector="broken anchor", text="Jobs", href="#jobs"),
        WidgetTrigger(selector="route", text="Cart", href="#/cart"),
        *(WidgetTrigger(selector=f"tab {n}", tab_list=1, tab_count=3, selected=n == 1) for n in (1, 2, 3)),
        closed("burger"),
        closed("disabled", disabled=True),
        closed("faq 1"),
        closed("faq 2"),
    ]
    menu = Promise(pattern="mobile-menu", trigger_selector="burger")
    found = promises.desktop_promises(triggers, menu)
    assert [each.trigger_selector for each in found] == ["tab 2", "faq 1", "broken anchor", "faq 2", "anchor"]
    ordered = [each.trigger_selector for each in promises.in_probing_order([menu, *found])]
    assert ordered == ["burger", "broken anchor", "tab 2", "faq 1", "anchor", "faq 2"]


@pytest.mark.parametrize(
    ("pattern", "after", "passed", "actual"),
    [
        ("mobile-menu", {"links_on_screen": 4}, True, "links on screen: 0 before, 4 after"),
        ("mobile-menu", {"expanded": True}, False, "links on screen: 0 before, 0 after"),
        ("mobile-menu", {"expanded": True, "new_links": 2}, True, OTHER_ELEMENT),
        ("mobile-menu", {"new_links": 1}, False, "links on screen: 0 before, 0 after"),
        ("accordion", {"expanded": True, "new_texts": 1}, True, OTHER_ELEMENT),
        ("accordion", {"new_texts": 1}, False, "aria-expanded is false and the target is hidden"),
        ("anchor-link", {"target_top": -10}, True, "the target's top is at -10 px"),
        ("anchor-link", {"target_top": 911}, False, "the target's top is at 911 px"),
        ("anchor-link", {}, False, "the target is not rendered"),
        (
            "tabs",
            {"selected": True, "target_shows": True},
            True,
            "aria-selected is true and the target shows",
        ),
        ("accordion", {"expanded": True}, False, "aria-expanded is true and the target is hidden"),
    ],
)
def test_a_click_passes_when_it_shows_what_the_widget_promised(pattern, after, passed, actual):
    result = promises.judge_click(Promise(pattern=pattern), BEFORE, evolve(BEFORE, **after))
    assert (result.passed, result.actual, result.was_skipped) == (passed, actual, False)


@pytest.mark.parametrize(
    ("suffix", "has_left"), [("?tab=2", False), ("#prices", False), ("#/cart", True), ("/rye", True)]
)
def test_a_new_route_leaves_the_page_but_a_query_or_an_anchor_does_not(suffix, has_left):
    assert promises.has_left(BEFORE, evolve(BEFORE, address=BEFORE.address + suffix)) is has_left


@pytest.mark.parametrize(
    ("pattern", "after", "reloads"),
    [
        ("anchor-link", {"mutations": 2}, False),
        ("tabs", {"mutations": 2}, True),
        ("anchor-link", {"element_count": 1}, True),
    ],
)
def test_a_click_that_changed_the_page_calls_for_a_reload(pattern, after, reloads):
    assert promises.needs_reload(Promise(pattern=pattern), BEFORE, evolve(BEFORE, **after)) is reloads
