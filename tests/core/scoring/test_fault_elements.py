"""Which elements are shown for each fault of a scorecard."""

import pytest

from tests.support.bundles import DESKTOP, MOBILE, bundle, promise, text
from tests.support.layouts import element, image, link, tree
from uxgrill_core.scoring import score
from uxgrill_core.scoring.fault_elements import elements_of_fault, faults_of, is_of_whole_page

TARGET = {"tag": "a", "text": "Rye", "width": 16, "height": 20.4}
ZOOM = {"selector": "img", "tag": "img", "alt": "Rye", "before": "none", "after": "big", "transformed": True}
WHITE = "rgb(255, 255, 255)"

# fmt: off
FROM_THE_BUNDLE = [
    ("small-text", "mobile", 1, [("The body text", "")], {f"{MOBILE}.typographyMetrics": {"bodyFontSize": 12, "bodySelector": "p", "hasRunningText": True}}),
    ("oversized-h1", "mobile", 1, [("h1", "34 px")], {f"{MOBILE}.typographyMetrics.oversizedH1": True}),
    ("small-targets", "mobile", 3, [("link “Rye”", "16 by 20 px")], {f"{MOBILE}.touchTargets": {"totalInteractive": 4, "undersized": 3, "issues": [TARGET]}}),
    ("tiny-targets", "mobile", 3, [("link “Rye”", "16 by 20 px")], {f"{MOBILE}.touchTargets": {"totalInteractive": 4, "judged": 4, "undersized": 4, "issues": [], "cramped": {"count": 3, "targets": [TARGET]}}}),
    ("overflow", "tablet", 2, [("table.a.b", "32 px past the edge")], {"viewports.tablet.overflow": {"hasOverflow": True, "count": 2, "elements": [{"tag": "table", "classes": "a b c", "right": 800, "docWidth": 768}]}}),
    ("clipped-text", "mobile", 1, [(f"cell “{'x' * 50}…”", "300 px in a box of 200")], {f"{MOBILE}.overflow.clippedCount": 1, f"{MOBILE}.overflow.clipped": [{"tag": "td", "classes": "", "text": "x" * 51, "scrollWidth": 300, "clientWidth": 200}]}),
    ("no-focus-indicator", "desktop", 5, [("“Order”", "")], {"focusPass.withoutIndicator": 5, "focusPass.missingIndicators": [{"selector": "a", "text": "Order"}]}),
    ("broken-menu", "mobile", 1, [("Mobile menu", "")], {"interactivePromises.results": [promise("mobile-menu"), promise("mobile-menu", action="skipped"), promise("tabs")]}),
    ("pattern-26", "desktop", 1, [("image “Rye”", "")], {"imageHoverTransforms": {"tested": 4, "transformed": 4, "uniform": True, "uniformTransform": "big", "samples": [ZOOM, ZOOM | {"after": "bigger"}]}}),
    ("low-contrast", "desktop", 3, [("paragraph “Rye”", note) for note in ("3:1; #767676 on #ffffff would pass", "3:1; it needs 4.5:1", "3:1; #767676 on #ffffff would pass")], {f"{DESKTOP}.contrast": [text(False, "#999", WHITE), text(False, "#999", WHITE), text(False, None, None), text(True)]}),
]
FROM_THE_LAYOUT = [
    ("weak-h1", [("h1 “Rye”", "16 px")], [element("h1", "Rye")]),
    ("weak-h1", [("div “Rye”", "the largest text, but no h1")], [element("p", "Bread"), element("div", "Rye", font_size="30px")]),
    ("inverted-headings", [("h2 “B”", "20 px"), ("h1 “A”", "16 px")], [element("h1", "A"), element("h2", "B", font_size="20px"), element("h3", "C")]),
    ("crowded-first-screen", [("button “Buy”", "")] * 4, [element("button", "Buy")] * 4 + [element("nav", link())]),
    ("crowded-first-screen", [("link “Menu”", "")], [element("button", "Buy"), element("nav", link())]),
    ("generic-fonts", [("h1 “Rye”", "Inter")], [element("h1", "Rye", font_family="Inter, serif")]),
    ("many-hues", [("link “Red”", "#ff0000"), ("link “Blue”", "#0000ff")], [link("Red", color="rgb(255, 0, 0)"), link("Dark red", color="rgb(200, 0, 0)"), link("Blue", color="rgb(0, 0, 255)")]),
    ("heading-order", [("h3 “B”", "level 3 follows level 1"), ("h1 “C”", "another h1")], [element("h1", "A"), element("h3", "B"), element("h1", "C")]),
    ("heading-order", [("h2 “A”", "the largest text, but no h1")], [element("h2", "A")]),
    ("bad-images", [("image “rye.png”", "no alt text, did not load")], [image("/img/rye.png?v=2", width=0), image(alt="Rye"), image(hidden=True)]),
    ("unlabelled-field", [("input “Email”", "")], [element("input", hint="Email"), element("input", name="Phone")]),
    ("no-skip-link", [("nav “Site”", "")], [element("nav", link(), label="Site")]),
    ("posing-controls", [("div “Buy”", "")], [element("div", "Buy", onclick=True)]),
    ("glow-or-cyan", [("paragraph “Rye”", "")], [element("p", "Rye", color="rgb(0, 220, 255)", text_shadow="rgb(0, 220, 255) 0px 0px 9px")]),
]
# fmt: on


def described(found):
    return [(each.label, each.note) for each in found.elements]


@pytest.mark.parametrize(("rule", "viewport", "count", "elements", "changes"), FROM_THE_BUNDLE)
def test_a_bundle_names_the_elements_of_its_faults(rule, viewport, count, elements, changes):
    faulty = bundle(changes)
    found = elements_of_fault(rule, faults_of(score(faulty))[rule].path, faulty)
    assert (found.viewport, found.count, described(found)) == (viewport, count, elements)


@pytest.mark.parametrize(("rule", "elements", "page"), FROM_THE_LAYOUT)
def test_the_layout_names_the_elements_that_a_bundle_only_counts(rule, elements, page):
    assert described(elements_of_fault(rule, "", bundle(), tree(*page))) == elements
    assert (elements_of_fault(rule, "", bundle()).elements, is_of_whole_page(rule)) == ((), False)


def test_eight_elements_are_listed_and_all_are_counted():
    found = elements_of_fault("buried-action", "", bundle(), tree(*[element("button", "Buy")] * 10))
    assert (found.count, [each.node for each in found.elements]) == (10, [*range(8)])


def test_a_fault_of_the_whole_page_or_of_unknown_text_has_no_elements():
    assert (elements_of_fault("no-lang", "", bundle(), tree()).elements, is_of_whole_page("no-lang")) == (
        (),
        True,
    )
    assert elements_of_fault("small-text", f"{MOBILE}.typographyMetrics", bundle()).elements == ()
