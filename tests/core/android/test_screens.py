"""What is read off a hierarchy before any check runs: titles, obstacles, cut-off rows and personal data."""

import pytest
from attrs import evolve

from tests.core.measures.cases.android import BIG, LOWER, button, screen, text_field, view
from uxgrill_core.android.layout import lay_out, web_views
from uxgrill_core.android.privacy import BlankedHierarchy, Privacy
from uxgrill_core.android.screen import conditions_of, title_of, visible_text
from uxgrill_core.schema.hierarchy import Hierarchy
from uxgrill_core.schema.native import Views


def label(text, name="one", box=BIG, **facts):
    return view("TextView", box, text=text, name=name, **facts)


def hierarchy(*children):
    return screen(*children).views.hierarchy


def test_the_title_is_a_dialogs_or_else_the_app_bars():
    bar = view("Toolbar", BIG, label("Old", displayed=False), label(" Visits "), name="toolbar")
    assert title_of(hierarchy(bar, label("Sign out?", "alertTitle"))) == "Sign out?"
    assert title_of(hierarchy(bar)) == "Visits"
    assert title_of(hierarchy(label("Words"))) is None


def test_visible_text_has_texts_and_descriptions():
    views = label("Name", description="Of the herder"), label(" "), label("Gone", displayed=False)
    assert visible_text(hierarchy(*views)) == "Name\nOf the herder"


@pytest.mark.parametrize(
    ("shown", "obstacle"),
    [
        (label("Sign out?", "alertTitle"), "a dialog was open"),
        (text_field(password=True), "the screen asked for a password"),
        (view("ProgressBar"), "a progress indicator was showing"),
        (text_field(focused=True), "a text field had the focus, so a keyboard may have been open"),
    ],
)
def test_an_obstacle_counts_only_while_it_shows(shown, obstacle):
    assert conditions_of(screen(shown).views).obstacles == (obstacle,)
    assert conditions_of(screen(evolve(shown, displayed=False)).views).obstacles == ()


def test_a_centred_system_dialog_gives_the_displays_width():
    dialog = evolve(view("FrameLayout", (40, 300, 640, 400)), package="android")
    conditions = conditions_of(Views(Hierarchy((dialog,)), 320))
    assert (conditions.screen.width, conditions.screen.scale) == (360, 2)
    assert conditions.obstacles == ("a system window covered the app",)


@pytest.mark.parametrize(
    ("kind", "bottom", "last_id", "is_cut_off"),
    [
        ("ListView", 500, "total", True),
        ("LinearLayout", 640, "row", True),
        ("LinearLayout", 640, "total", False),
        ("LinearLayout", 500, "row", False),
    ],
)
def test_a_short_last_row_is_cut_off_in_a_list_or_at_the_displays_edge(kind, bottom, last_id, is_cut_off):
    rows = button((0, bottom - 60, 360, 50), name="row"), button((0, bottom - 10, 360, 10), name=last_id)
    *_, whole, last = lay_out(screen(view(kind, (0, bottom - 60, 360, 60), *rows)).views)
    assert (whole.clipped_sides, last.clipped_sides) == ([], [10] if is_cut_off else [])


def test_a_web_views_document_is_no_second_web_view():
    outer = view("android.webkit.WebView", BIG, view("android.webkit.WebView", name="document"))
    assert [found.selector for found in web_views(lay_out(screen(outer).views))] == ["#one"]


def stored(privacy, *children):
    blanked = BlankedHierarchy(hierarchy(*children), privacy)
    texts = [node.text or node.description for node in blanked.hierarchy.walk() if node.own_label]
    return texts, [area.top for area in blanked.areas]


def test_case_data_and_answers_get_stand_ins_that_are_equal_only_if_the_texts_were():
    rows = label("Name", "entity_select_header"), label("Zawadi"), label("Ben"), label("Zawadi")
    views = (
        view("ListView", BIG, *rows, name="screen_entity_select_list"),
        label("Call Zawadi or Ben", box=LOWER),
        text_field(text="42"),
        text_field(text="Age", hint="Age"),
    )
    assert stored(Privacy(), *views) == (
        ["Name", "[hidden 1]", "[hidden 2]", "[hidden 1]", "Call [hidden 1] or Ben", "[hidden 3]", "Age"],
        [100, 100, 100, 200, 100],
    )
    assert stored(Privacy(keep_personal_data=True), *views) == (
        ["Name", "Zawadi", "Ben", "Zawadi", "Call Zawadi or Ben", "42", "Age"],
        [],
    )


def test_a_masked_description_keeps_the_word_that_a_check_reports():
    photo = view("ImageView", description="Zawadi button", name="photo")
    assert stored(Privacy(mask=("com.example:id/photo",)), photo) == (["[hidden 1] button"], [100])


def test_a_view_that_shows_a_secret_is_covered():
    privacy = Privacy(redact=lambda text: text.replace("hunter2", "***"))
    assert stored(privacy, label("Hello"), label("Code hunter2", box=LOWER))[1] == [200]
