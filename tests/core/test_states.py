"""The names of the states that `uxgrill watch` sees."""

import pytest
from attrs import evolve

from uxgrill_core.schema.hierarchy import Bounds, Hierarchy, Node
from uxgrill_core.states import OpenPart, OpenPartKind, StateReading, read_android_state


def name_of(path, *parts, data=(), scheme="http"):
    open_parts = tuple(OpenPart(OpenPartKind(kind), label) for kind, label in parts)
    return StateReading(scheme, path, parts=open_parts, data=data).name


@pytest.mark.parametrize(
    ("path", "view"),
    [
        ("/", "/"),
        ("/orders/*/edit/", "/orders/{id}/edit/"),
        ("/orders/ORD-*", "/orders/{id}"),
        ("/orders/*-myT", "/orders/{id}"),
        ("/reports/sales-*.html", "/reports/sales-{id}.html"),
        ("/people/ada@example.org", "/people/{id}"),
        ("/app#/mail/*", "/app#/mail/{id}"),
        ("/a|b", "/a%7Cb"),
    ],
)
def test_a_view_is_its_path_without_ids(path, view):
    assert name_of(path) == view


def test_a_file_goes_without_its_folder_and_a_page_without_a_path_by_its_scheme():
    assert name_of("/tmp/run-*/index.html#/cart/*", scheme="file") == "index.html#/cart/{id}"
    assert name_of("", scheme="about") == "(about page)"


@pytest.mark.parametrize(
    ("label", "data", "shown"),
    [
        ("Delete order", (), "Delete order"),
        ("Delete order #*", ("*",), "Delete order"),
        ("Delete order *?", (), "Delete order?"),
        ("Move * files", (), "Move … files"),
        ("Inbox (*)", (), "Inbox"),
        ('Rename "Ada" or “Bo”', (), "Rename … or …"),
        ("Delete Ada Lovelace?", ("Ada", "Ada Lovelace"), "Delete …?"),
        ("Edit Ada", ("Edit", "Ada"), "Edit …"),
        ("Ada", ("Ada",), "…"),
        ("Ada's order, it's late", ("a",), "Ada's order, it's late"),
        ("Yes | no", (), "Yes / no"),
        ("word " * 20, (), "word " * 7 + "word…"),
    ],
)
def test_a_label_has_no_data(label, data, shown):
    assert name_of("/", ("dialog", label), data=data) == f'/: dialog "{shown}"'


def test_parts_are_listed_once_and_in_one_order():
    parts = [("errors", ""), ("menu", "More"), ("tab", "Two"), ("tab", "One"), ("dialog", ""), ("tab", "One")]
    assert name_of("/a", *parts) == name_of("/a", *reversed(parts))
    assert name_of("/a", *parts) == '/a: dialog, tab "One", tab "Two", menu "More", errors'


def test_an_error_of_the_page_is_shown_like_a_kind_of_element_whatever_its_numbers():
    quiet = StateReading("http", "/", kinds=(1, 2))
    one, other = (evolve(quiet, errors=(f"Order {number} is missing",)) for number in (7, 12))
    assert quiet.shown < one.shown == other.shown


def view(kind, *children, **facts):
    return Node(f"android.widget.{kind}", Bounds(0, 0, 100, 100), children=children, **facts)


def screen(*views):
    window = view("FrameLayout", view("FrameLayout", *views, resource_id="android:id/content"))
    return read_android_state(Hierarchy((window,)), "org.shop.OrdersActivity")


def test_an_android_screen_is_named_by_its_activity_and_what_is_open():
    tabs = view(
        "LinearLayout", view("LinearLayout", view("TextView", text="Open 3"), selected=True), view("View")
    )
    chosen_row = view("ListView", view("TextView", text="Ada", selected=True), view("TextView", text="Bo"))
    title = view("TextView", text="Delete Ada?", resource_id="android:id/alertTitle")
    error = view("TextView", text="Required", resource_id="org.shop:id/textinput_error")
    assert screen(chosen_row).name == "OrdersActivity"
    assert (
        screen(tabs, chosen_row, title, error).name
        == 'OrdersActivity: dialog "Delete …?", tab "Open", errors'
    )
    popup = Hierarchy((view("FrameLayout", view("ListView", view("TextView", text="Help"))),))
    assert read_android_state(popup, ".Main").name == "Main: menu"


def test_more_rows_and_other_words_are_no_new_kind_on_android_but_a_missing_label_is():
    def rows(*texts):
        return screen(view("ListView", *(view("Button", text=text, clickable=True) for text in texts))).shown

    assert rows() < rows("Ada") == rows("Bo", "Cy") < rows("Bo", "")
