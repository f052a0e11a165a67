from pathlib import Path

import pytest

from uxgrill.collect.web.collector import skip_for_listed_url
from uxgrill.errors import CannotMeasureError, InputError
from uxgrill.inputs.http_reader import HttpReader
from uxgrill.inputs.sitemap import project_of_sitemap, read_sitemap
from uxgrill.testing.site import Reply, redirect
from uxgrill_core.driver import Identity
from uxgrill_core.triage.links import acts_on_a_record

RSS = """<rss version="2.0" xmlns:atom="http://www.w3.org/2005/Atom"><channel>
<link>http://a.test/</link><atom:link href="http://a.test/feed" rel="self"/>
<image><link>http://a.test/logo</link></image>
<item><link> http://a.test/one </link><comments>http://a.test/talk</comments></item>
<item><link><![CDATA[http://a.test/two]]></link></item><item><title>No page</title></item></channel></rss>"""
ATOM = """<feed xmlns="http://www.w3.org/2005/Atom"><link href="http://a.test/"/>
<entry><link href="http://a.test/one"/><link rel="edit" href="http://a.test/api"/></entry>
<entry><link rel="alternate" href="http://a.test/two"/></entry></feed>"""


@pytest.mark.parametrize("feed", [RSS, ATOM], ids=["rss", "atom"])
def test_a_feed_is_a_sitemap_of_its_items(feed):
    Path("feed.xml").write_text(feed)
    routes = project_of_sitemap("feed.xml", [], None, None).manifest.routes
    assert [route.name for route in routes] == ["/one", "/two"]


def test_an_index_may_list_fifty_sitemaps(site):
    def read_index_of(count):
        parts = "".join(f"<sitemap><loc>{site.url}/{n}.txt</loc></sitemap>" for n in range(count))
        site["/index.xml"] = Reply(f"<sitemapindex>{parts}</sitemapindex>")
        return read_sitemap(HttpReader(site.url), "/index.xml")

    for n in range(51):
        site[f"/{n}.txt"] = Reply(f"{site.url}/page/{n}")
    assert len(read_index_of(50)) == 50
    with pytest.raises(InputError, match="in 50 sitemaps"):
        read_index_of(51)


@pytest.mark.parametrize(
    "route",
    [
        "/2024/05/star-wars/",
        "/2024/05/17/reset/",
        "/2024/sync",
        "/en/blog/2024-05-17/export.html",
        "/journal/2024/05/close-up",
        "/news/123/star-wars",
        "/docs/3/download",
        "/en/manual/2/sync",
        "/releases/12/download",
        "/watch/123",
    ],
)
def test_permalinks_and_numbered_manuals_are_pages(route):
    assert not acts_on_a_record(route)


@pytest.mark.parametrize(
    "route",
    [
        "/orders/7/delete",
        "/orders/2024/cancel",
        "/orders/7/mark-paid",
        "/posts/3/publish",
        "/docs/3/delete",
        "/invoices/2024/05/approve",
        "/2024/05/spring/?action=delete&id=7",
        "/unsubscribe?token=abc",
    ],
)
def test_a_command_with_its_record_is_no_page(route):
    assert acts_on_a_record(route)


def test_a_listed_sign_out_is_not_opened_as_a_persona(site):
    held = skip_for_listed_url(f"{site.url}/logout", Identity(site.url), insecure=False)
    assert ("sign the persona out" in held.detail, site.requests) == (True, [])


def test_a_sitemap_is_read_as_the_persona_and_only_on_its_origin(site, other_site):
    cookie = {"value": "1", "domain": "127.0.0.1", "path": "/"}
    others = [{"domain": "id.example"}, {"path": "/maps-old"}, {"expires": 1}]
    state = {"cookies": [cookie | {"name": "saved"}, *(cookie | {"name": "no"} | other for other in others)]}
    who = Identity(site.url, state, {"X-Staging": "pass"}, {"named": "2"})
    site["/old.xml"], site["/maps/new.xml"] = redirect("/maps/new.xml"), redirect(f"{other_site.url}/map.xml")
    with pytest.raises(CannotMeasureError, match="another origin"):
        project_of_sitemap(f"{site.url}/old.xml", [], None, None, identity=who)
    sent = [(seen.headers["x-staging"], seen.headers["cookie"]) for seen in site.requests]
    assert (sent, other_site.requests) == ([("pass", "saved=1; named=2")] * 2, [])

    other_site["/map.xml"] = Reply(other_site.url)
    project_of_sitemap(f"{other_site.url}/map.xml", [], None, None, identity=who)
    assert other_site.requests[0].headers.keys().isdisjoint({"x-staging", "cookie"})


def test_the_hosts_of_a_sitemap_are_named(site):
    def read(*addresses):
        site["/map.txt"] = Reply("\n".join(addresses))
        return project_of_sitemap(f"{site.url}/map.txt", [], None, None)

    assert read("http://shop.example/a", "https://www.shop.example/a").warnings == ()
    assert (
        "shop.example and blog.example"
        in read("https://shop.example/a", "https://blog.example/b").warnings[0]
    )
    with pytest.raises(InputError, match=r"/a on both shop\.example and blog\.example"):
        read("https://shop.example/a", "https://blog.example/a")
