"""The accessibility snapshot and the persona checks."""

import pytest

from tests.support.layouts import element, image, link, tree
from uxgrill_core.evidence.derive.persona_checks import persona_checks
from uxgrill_core.evidence.derive.structure import a11y_snapshot

BELOW_THE_FOLD = (0, 1200, 200, 50)


def checks(*elements):
    return persona_checks(tree(*elements))


def row(count):
    return [link(at=(150 * number, 0, 100, 20)) for number in range(count)]


def test_the_snapshot_lists_what_a_screen_reader_is_told():
    page = tree(
        element("main", element("h1", "Bakery"), element("h2", "Hidden", aria_hidden=True)),
        element("div", role="search"),
        element("button"),
        link(name="Menu"),
        lang="en",
    )
    snapshot = a11y_snapshot(page)
    assert [(heading.level, heading.text) for heading in snapshot.headings] == [(1, "Bakery")]
    assert (snapshot.landmarks, snapshot.aria_roles) == (("main", "search"), ("search",))
    assert (snapshot.lang_attribute, snapshot.skip_link, snapshot.counts.unnamed_controls) == ("en", False, 1)


def test_an_empty_alt_a_name_or_a_presentation_role_counts_as_alt_text():
    snapshot = a11y_snapshot(tree(image(), image(alt=""), image(name="Rye"), image(role="presentation")))
    assert [each.has_alt for each in snapshot.images] == [False, True, True, True]


def test_counts_cover_what_the_lists_leave_out():
    form = element("form", element("input", form=0, name="Email"), element("input", form=0, hint="Phone"))
    snapshot = a11y_snapshot(tree(form, element("select"), *[image()] * 25))
    assert [(f.inputs, f.labels, f.missing_labels) for f in snapshot.forms] == [(2, 1, ("Phone input",))]
    assert (len(snapshot.images), snapshot.counts.images_without_alt) == (20, 25)
    assert snapshot.counts.unlabelled_fields == 2


@pytest.mark.parametrize(
    ("levels", "skips", "passed"),
    [((1, 2, 3, 2), [], True), ((1, 2, 4), [("h3", "h4", 2)], False), ((1, 1), [], False), ((2,), [], False)],
)
def test_headings_need_one_h1_and_no_skipped_level(levels, skips, passed):
    found = checks(*(element(f"h{level}", "Rye") for level in levels)).heading_hierarchy
    assert ([(skip.expected, skip.found, skip.index) for skip in found.skips], found.passed) == (
        skips,
        passed,
    )


@pytest.mark.parametrize(
    ("tags", "passed"), [(("main", "nav", "footer"), True), (("main", "nav", "aside"), False)]
)
def test_three_of_the_four_main_landmarks_pass(tags, passed):
    assert checks(*map(element, tags)).landmarks.passed is passed


@pytest.mark.parametrize(
    ("stops_before", "text", "href", "found"),
    [
        (4, "Skip to content", "#top", True),
        (5, "Skip to content", "#top", False),
        (0, "Zum Inhalt", "#main", True),
        (0, "Skip the queue", "/order", False),
    ],
)
def test_a_skip_link_is_among_the_first_five_stops(stops_before, text, href, found):
    check = checks(*[link(tabbable=True)] * stops_before, link(text, href, tabbable=True)).skip_nav
    assert (check.passed, check.text) == (found, text if found else None)


def test_a_call_to_action_must_start_in_the_first_screen():
    lower = element("button", "Order", at=BELOW_THE_FOLD)
    found = checks(lower).above_fold_cta
    assert (found.passed, [(call.text, call.top) for call in found.details.below_fold]) == (
        False,
        [("Order", 1200)],
    )
    assert checks(element("button", "Order"), lower).above_fold_cta.passed


def test_oversized_and_broken_images_fail_but_drawings_and_loading_ones_do_not():
    fine = (image(width=500), image("/logo.svg?v=2", width=900), image(width=0, finished=False))
    assert checks(*fine, image(width=0, hidden=True)).image_optimization.passed
    found = checks(image(width=600), image("/gone.png", width=0)).image_optimization
    assert [(issue.natural, issue.displayed, issue.ratio) for issue in found.issues] == [
        ("600x300", "200x50", 3)
    ]
    assert ([broken.src for broken in found.broken_images], found.passed) == (["/gone.png"], False)


@pytest.mark.parametrize(
    ("elements", "counts", "passed"),
    [
        ([element("button", "Buy")] * 3, (3, 0, 0), True),
        ([element("button", "Buy")] * 4, (4, 0, 0), False),
        ([element("nav", *row(8))], (0, 8, 0), True),
        ([element("body", element("nav", *row(9)), classes="paginated")], (0, 9, 0), False),
        ([element("p", "rye " * 21)] * 3, (0, 0, 3), False),
        ([element("p", "rye " * 20)] * 3, (0, 0, 0), True),
    ],
)
def test_a_crowded_first_screen_fails(elements, counts, passed):
    found = checks(*elements).cognitive_density
    assert ((found.cta_count, found.nav_items, found.dense_text_blocks), found.passed) == (counts, passed)


@pytest.mark.parametrize(
    "node",
    [
        element("button", "Buy", at=BELOW_THE_FOLD),
        element("button", "Buy", at=(1440, 0, 100, 20)),
        element("button", "+", element("span", "Add", visually_hidden=True)),
        element("button", "More", expanded="false"),
        element("nav", link(tail=" > ")),
        element("nav", *row(3), label="Breadcrumb"),
        element("nav", *(link(at=(0, 30 * number, 100, 20)) for number in range(3))),
        element("div", element("button", "Bold"), role="toolbar"),
        element("table", element("thead"), element("button", "Edit")),
        element("footer", element("button", "Subscribe")),
    ],
)
def test_icons_sidebars_trails_toolbars_and_footers_do_not_crowd_the_first_screen(node):
    found = checks(node).cognitive_density
    assert (found.cta_count, found.nav_items) == (0, 0)


def test_reading_level_counts_nested_text_once_and_leaves_code_out():
    item = element("li", element("p", "We bake the bread at dawn."), element("pre", "bake(bread, at=dawn)"))
    level = checks(item).reading_level
    assert (level.total_words, level.sample) == (6, ("We bake the bread at dawn.",))
