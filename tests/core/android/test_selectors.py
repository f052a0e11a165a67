from hypothesis import given
from hypothesis import strategies as st

from tests.support.appium import clinic
from tests.support.screens import View, maestro_json, page_source, uiautomator_dump, window
from uxgrill.android.hierarchy import parse_hierarchy
from uxgrill_core.android.selectors import selectors

BOX = (0, 0, 9, 9)

views = st.recursive(
    st.just([]),
    lambda inner: st.lists(
        st.builds(
            lambda kind, name, displayed, children: View(kind, BOX, *children, id=name, displayed=displayed),
            st.sampled_from(["Button", "TextView"]),
            st.sampled_from([None, None, "a", "b", "a:1", "Button", "a>#b", "a:hidden"]),
            st.sampled_from([True, True, True, False]),
            inner,
        ),
        max_size=4,
    ),
    max_leaves=15,
)


def named(text):
    return selectors(parse_hierarchy(text))


def test_a_unique_id_is_the_name_and_anchors_the_paths_below_it():
    rows = [View("LinearLayout", BOX, View("TextView", BOX), id="row") for _ in range(2)]
    assert named(uiautomator_dump(window(View("ListView", BOX, *rows, id="list"), View("Button", BOX)))) == [
        "FrameLayout",
        "#list",
        "#list>#row:1",
        "#list>#row:1>TextView",
        "#list>#row:2",
        "#list>#row:2>TextView",
        "FrameLayout>Button",
    ]


@given(views)
def test_no_two_views_share_a_selector(children):
    names = named(page_source(window(*children), window(*children[:1])))
    assert len(set(names)) == len(names)


@given(views)
def test_dialects_agree_although_only_appium_lists_hidden_views(children):
    screen = window(*children)
    for view in screen.walk():
        for child in view.children:
            child.attributes["displayed"] &= view.attributes.get("displayed", True)
    shown = [name for name in named(page_source(screen)) if ":hidden" not in name]
    assert shown == named(uiautomator_dump(screen)) == named(maestro_json(screen))


def test_other_answers_other_bounds_and_another_build_rename_nothing():
    filled = clinic.age()
    for number, view in enumerate(filled.walk()):
        view.attributes["text"], view.box = f"answer {number}", (number, 0, 50, 50)
    assert named(page_source(filled, package="org.commcare.lts")) == named(uiautomator_dump(clinic.age()))
