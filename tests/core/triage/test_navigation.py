import pytest

from uxgrill_core.triage.links import RouteSampler, is_page, is_unsafe_in_sitemap
from uxgrill_core.triage.navigation import (
    CrawlOrder,
    LinkKind,
    LinkMarkup,
    LinkPlace,
    classify_link,
    with_inferred_menu,
)

IN_MENU, IN_TEXT = LinkMarkup("Go", LinkPlace.MENU), LinkMarkup("Go")


@pytest.mark.parametrize(
    ("route", "look"),
    [
        ("/", IN_TEXT),
        ("/reports", IN_MENU),
        ("/orders/17", IN_TEXT),
        ("/orders/17/edit", IN_TEXT),
        ("/orders/17/comments", LinkMarkup("3 comments")),
        ("/pricing", LinkMarkup("Try it", is_button=True)),
        ("/docs/3/install", IN_MENU),
        ("/2024/05/star-wars", LinkMarkup("Star Wars")),
        ("/quayside", LinkMarkup("Quayside", LinkPlace.TITLE)),
        ("/shed", IN_TEXT),
    ],
)
def test_what_looks_like_navigation_is_a_page(route, look):
    assert classify_link(route, look, {("shed",)}) is LinkKind.PAGE


@pytest.mark.parametrize(
    ("route", "look"),
    [
        ("/signOut", IN_MENU),
        ("/orders/17/refund", IN_TEXT),
        ("/orders/17", LinkMarkup("Publish")),
        ("/orders/17", LinkMarkup("Go", acts=True)),
        ("/orders?api_key=x", IN_MENU),
    ],
)
def test_what_may_sign_out_or_change_data_is_an_action(route, look):
    assert classify_link(route, look, ()) is LinkKind.ACTION


@pytest.mark.parametrize(
    ("route", "look"),
    [
        ("/products/mug", LinkMarkup("Buy now")),
        ("/orders/17", LinkMarkup("Go", LinkPlace.ACTIONS)),
        ("/orders/17", LinkMarkup("Go", is_button=True)),
        ("/orders/17/expedite", IN_MENU),
        ("/orders?do=expedite", IN_MENU),
        ("/orders?expedite=17", IN_MENU),
        ("/basket/add/17", IN_MENU),
        ("/quayside", IN_TEXT),
    ],
)
def test_an_unknown_word_leaves_a_link_unopened(route, look):
    assert classify_link(route, look, ()) is LinkKind.UNSURE


@pytest.mark.parametrize(
    ("route", "kind"),
    [
        ("/help/delete", LinkKind.PAGE),
        ("/docs/3/reset", LinkKind.PAGE),
        ("/2024/05/publish", LinkKind.PAGE),
        ("/invoices/17/download", LinkKind.PAGE),
        ("/docs/3/delete", LinkKind.ACTION),
        ("/orders/17/cancel", LinkKind.ACTION),
        ("/logout", LinkKind.ACTION),
        ("/in?token=x", LinkKind.ACTION),
    ],
)
def test_a_sitemap_is_trusted_unless_an_entry_acts_on_a_record_or_a_session(route, kind):
    assert is_unsafe_in_sitemap(route) is (kind is LinkKind.ACTION)


def test_files_and_unfilled_values_are_no_pages():
    assert list(filter(is_page, ["/a.PDF?x=1", "/users/undefined", "/a.html"])) == ["/a.html"]


def test_top_level_links_stand_in_for_a_menu_only_where_there_is_none():
    links = [("/orders", IN_TEXT), ("/orders/17", IN_TEXT)]
    assert with_inferred_menu(links) == [("/orders", IN_MENU), ("/orders/17", IN_TEXT)]
    assert with_inferred_menu([*links, ("/help", IN_MENU)])[:2] == links


def test_routes_of_one_template_are_sampled_once_and_sections_are_not():
    sampler = RouteSampler()
    sampler.mark_sections(["/products/sale"])
    products = [f"/products/{name}" for name in ("mug", "cap", "sale", "new")]
    assert sampler.pick(["/?sort=a", "/", *products]) == [
        "/",
        "/products/mug",
        "/products/sale",
        "/products/new",
    ]
    assert sampler.pick(["/products/mug", "/products/pen", "/?page=faq"]) == ["/?page=faq"]
    assert sampler.folded == {"/": 1, "/products/mug": 2}


def test_hubs_and_records_come_first_and_a_part_that_is_covered_comes_later():
    waiting, order = (
        ["/orders/new", "/settings/a", "/help/a", "/about", "/orders/17", "/orders"],
        CrawlOrder(),
    )
    order.learn((route, IN_MENU if route == "/orders" else IN_TEXT) for route in waiting)
    order.note_kept("/settings/b")
    taken = [order.take_next(waiting) for _ in range(6)]
    assert taken == ["/orders", "/about", "/orders/17", "/help/a", "/settings/a", "/orders/new"]
