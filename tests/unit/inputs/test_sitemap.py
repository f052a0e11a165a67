from pathlib import Path

import pytest

from uxgrill.errors import InputError
from uxgrill.inputs.plain_reader import PlainReader
from uxgrill.inputs.sitemap import project_of_sitemap, read_sitemap
from uxgrill.testing.site import Reply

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
        return read_sitemap(PlainReader(site.url), "/index.xml")

    for n in range(51):
        site[f"/{n}.txt"] = Reply(f"{site.url}/page/{n}")
    assert len(read_index_of(50)) == 50
    with pytest.raises(InputError, match="in 50 sitemaps"):
        read_index_of(51)
