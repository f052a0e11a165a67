import functools
from urllib.parse import unquote

import pytest

from uxgrill_core.triage import records
from uxgrill_core.triage.links import RouteSampler, is_page
from uxgrill_core.triage.navigation import CrawlOrder, LinkMarkup, LinkPlace
from uxgrill_core.triage.records import pattern_of

UUID = "0b1c2d3e-aaaa-4bbb-8ccc-0123456789ab"
ROW = LinkMarkup("Ada", LinkPlace.TITLE)
first_record = functools.partial(records.first_record, unquote=unquote)


@pytest.mark.parametrize(
    ("route", "pattern"),
    [
        ("/orders/17/edit/", "/orders/{id}/edit/"),
        ("/view/QiRJxyAnAncvppKzFRwYiQ", "/view/{id}"),
        (f"/workflows/order-1001/{UUID}/history", "/workflows/{id}/{id}/history"),
        ("/catalogue/blue-mug_209/", "/catalogue/{id}/"),
        ("/questions/17/why-is-it-red", "/questions/{id}/{slug}"),
        ("/questions/17/why-is-it-red/", "/questions/{id}/{slug}/"),
        ("/item.php?id=17&page=2", "/item.php?id={id}&page=2"),
        ("/#/orders/17", "/#/orders/{id}"),
        ("/orders/17.html", "/orders/{id}.html"),
        (f"/{UUID}", "/{id}"),
        (f"/docs/{UUID}", "/docs/{id}"),
    ],
)
def test_a_pattern_has_no_ids_and_finds_its_route(route, pattern):
    assert pattern_of(route) == pattern
    assert first_record(pattern, [("/about", ROW), (route, ROW)]) == route


@pytest.mark.parametrize(
    "route",
    [
        "/",
        "/top-10",
        "/2024/05/spring/",
        "/docs/3/install",
        "/api/v2",
        "/products/mug",
        "/orders?page=2",
        "/reference/XMLHttpRequestEventTarget",
        "/wiki/List_of_UN_Member_States",
    ],
)
def test_a_lasting_address_stays(route):
    assert pattern_of(route) == route


@pytest.mark.parametrize(
    "other",
    [
        ("/orders/new", ROW),
        ("/orders/1/delete", ROW),
        ("/orders/1", LinkMarkup("x", LinkPlace.TITLE, acts=True)),
        ("/orders/1", LinkMarkup("Remove", LinkPlace.TITLE)),
        ("/orders/1?action=delete", ROW),
    ],
)
@pytest.mark.parametrize("pattern", ["/orders/{id}", "/orders/{name}"])
def test_a_form_or_an_action_is_no_record(other, pattern):
    assert first_record(pattern, [other]) is None
    assert first_record(pattern, [other, ("/orders/2", ROW), ("/orders/3", ROW)]) == "/orders/2"


def test_a_row_wins_over_a_menu_and_a_link_that_sorts():
    menu, sorting = ("/pages/1/", LinkMarkup("Up", LinkPlace.MENU)), ("/pages/2/?sort=title", ROW)
    assert first_record("/pages/{id}", [menu, sorting, ("/pages/3/", ROW)]) == "/pages/3/"
    assert first_record("/pages/{id}", [menu, sorting]) == "/pages/2/"


@pytest.mark.parametrize("route", ["/view/false", "/u/undefined/edit", "/a?id=undefined", "/a/NaN"])
def test_a_link_that_lacks_its_data_is_no_page(route):
    assert not is_page(route)


def test_one_record_stands_for_those_with_other_names():
    assert RouteSampler().pick(["/runs/order-1", "/runs/refund-2"]) == ["/runs/order-1"]


def test_a_translation_of_a_kept_page_comes_last():
    order = CrawlOrder()
    order.note_kept("/en-gb/cart/")
    assert order.take_next(["/de/cart/", "/en-gb/terms/"]) == "/en-gb/terms/"
