"""The layout as a tree, and the map of its controls."""

import pytest

from tests.support.layouts import element, link, texts, tree
from uxgrill_core.evidence.derive.ref_map import non_semantic_clickables, ref_map

BELOW_THE_FOLD = (0, 900, 200, 50)


def first(node):
    return tree(node).elements[0]


def test_inline_children_join_their_words_and_blocks_separate_them():
    bold = element("b", "ye", display="inline", tail=" bread")
    paragraph = first(
        element("p", "R", bold, element("br", display="inline", tail="daily"), element("div", "€4"))
    )
    assert (paragraph.text, paragraph.own_text) == ("Rye bread daily €4", "R bread daily")
    assert paragraph.text_without(lambda inner: inner.tag == "div") == "Rye bread daily"


def test_descendants_come_in_page_order_and_ancestors_innermost_first():
    page = tree(element("main", element("ul", element("li")), element("p")))
    assert [each.tag for each in page.elements[0].descendants()] == ["ul", "li", "p"]
    assert [each.tag for each in page.elements[2].ancestors()] == ["ul", "main"]


def test_what_is_seen_and_what_is_announced_differ():
    page = tree(
        element("p", "hidden", hidden=True),
        element("p", "for screen readers", visually_hidden=True),
        element("p", "decoration", aria_hidden=True),
        element("p", "transparent", transparent=True),
        element("p", "fades in", transparent=True, at=BELOW_THE_FOLD),
    )
    assert texts(page.visible) == ["decoration", "fades in"]
    assert texts(page.announced) == ["for screen readers", "transparent", "fades in"]


@pytest.mark.parametrize(
    ("node", "level"),
    [
        (element("h3"), 3),
        (element("h3", level=5), 5),
        (element("div", role="heading"), 2),
        (element("h3", role="presentation"), None),
    ],
)
def test_a_role_and_an_aria_level_override_a_heading_tag(node, level):
    assert first(node).heading_level == level


@pytest.mark.parametrize(
    ("classes", "is_call"), [("btn", True), ("heroCta", True), ("cta-main", True), ("selectable", False)]
)
def test_a_link_is_a_call_to_action_when_its_class_says_so(classes, is_call):
    assert first(link(classes=classes)).is_call_to_action is is_call


def test_controls_and_landmarks_are_numbered_in_page_order():
    page = tree(
        element("nav", link()),
        link(),
        link(role="button"),
        element("button", role="tab"),
        element("input", type="text"),
        element("input", type="submit"),
        element("summary"),
        element("nav", role="presentation"),
        element("button", hidden=True),
    )
    categories = ["landmark", "nav-item", "link", "button", "tab-trigger", "form-input", "button", "button"]
    assert [(e.ref, e.category) for e in ref_map(page)] == [(f"r{n}", c) for n, c in enumerate(categories)]


def test_an_entry_has_the_name_place_and_state_of_its_control():
    [entry] = ref_map(tree(element("button", name="Close", expanded="false", at=(10.4, 20.6, 30, 40))))
    assert (entry.text, entry.aria_expanded, entry.is_semantic_interactive) == ("Close", "false", True)
    assert (entry.rect.left, entry.rect.top, entry.rect.width, entry.rect.height) == (10, 21, 30, 40)


def test_a_plain_element_that_looks_clickable_is_listed_with_the_reason():
    page = tree(
        element("div", "Buy", element("span", "now", cursor="pointer"), cursor="pointer", onclick=True)
    )
    [entry], [clickable] = ref_map(page), non_semantic_clickables(page)
    assert (entry.non_semantic_reason, entry.is_semantic_interactive) == ("cursor:pointer, onclick", False)
    assert (clickable.tag, clickable.text, clickable.has_onclick) == ("div", "Buy now", True)


@pytest.mark.parametrize(
    "node",
    [
        element("body", "Rye", cursor="pointer"),
        element("div", cursor="pointer"),
        element("label", element("span", "Rye", cursor="pointer")),
        element("button", element("span", "Rye", onclick=True)),
        element("li", link(), cursor="pointer"),
    ],
)
def test_a_pointer_on_the_page_or_in_or_around_a_real_control_is_no_fake_control(node):
    assert non_semantic_clickables(tree(node)) == ()
