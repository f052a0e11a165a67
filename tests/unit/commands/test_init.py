import gzip
import json
from pathlib import Path

import pytest

from tests.support.faults import self_signed_site
from tests.support.stored_runs import command
from uxgrill import InputError
from uxgrill.commands.init.crawl import Crawl
from uxgrill.inputs.html_links import PageLinks
from uxgrill.inputs.manifest import read_manifest
from uxgrill.inputs.path_globs import EVERY_PATH
from uxgrill.inputs.sitemap import project_of_sitemap
from uxgrill.testing.site import Reply, redirect
from uxgrill_core.schema.decision import Ignore
from uxgrill_core.triage.links import RouteSampler, is_risky

MANIFEST = Path("uxgrill.yaml")


def links(*hrefs):
    return "".join(f'<a href="{href}">Go</a>' for href in hrefs)


def sitemap(*urls, kind="urlset"):
    entries = "".join(f"<url><loc> {url} </loc></url>" for url in urls)
    return f'\n<?xml version="1.0" encoding="UTF-8"?><{kind} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{kind}>'


def routes():
    return [route.location for route in read_manifest(MANIFEST).manifest.routes]


@pytest.mark.parametrize(
    "route",
    ["/logOut", "/users/sign_out", "/a?action=delete", "/removeItem/3", "/x?csrf_token=1", "/abmelden"],
)
def test_links_that_may_act_are_risky(route):
    assert is_risky(route)


@pytest.mark.parametrize("route", ["/blog/outdoors", "/models", "/delivery", "/nuclear", "/login"])
def test_ordinary_links_are_not(route):
    assert not is_risky(route)


def test_one_route_stands_for_its_look_alikes():
    offered = [
        *(
            "/orders?sort=a",
            "/orders",
            "/orders/17",
            "/orders/18",
            "/orders/17/edit",
            "/about",
            "/terms-of-use",
        ),
        *(
            "/products/mug",
            "/products/cap",
            "/products/pen",
            "/products/new",
            "/docs/how-to-start",
            "/docs/how-to-end",
        ),
        *(
            "/settings/a",
            "/settings/b",
            "/settings/c",
            "/?page=faq",
            "/?page=team",
            "/u/0b1c2d3e-aaaa",
            "/u/9f8e7d6c-bbbb",
        ),
    ]
    folded = set(offered) - set(RouteSampler().pick(offered))
    assert folded == {
        "/orders?sort=a",
        "/orders/18",
        "/products/cap",
        "/products/pen",
        "/docs/how-to-end",
        "/u/9f8e7d6c-bbbb",
    }


def test_links_are_followed_with_get_and_never_to_sign_out_or_delete(site, other_site):
    site["/"] = (
        links(
            "/a#top",
            "/items/1",
            "/items/2",
            "/logout",
            "/old",
            "/bye",
            "/gone",
            "/private",
            "/x.pdf",
            other_site.url,
            "mailto:a@b",
        )
        + '<a href="/s/end"><img alt="Sign out"></a><a href="/items/1/x" data-method="delete">x</a>'
    )
    site["/a"] = "<nav>" + links("b?q=${HOME}: '#x", "/s/end")
    site["/b"] = site["/items/1"] = site["/new"] = "Fine"
    site["/old"], site["/bye"], site["/private"] = redirect("/new"), redirect("/logout"), redirect("/login")
    site["/login"] = '<input type="password">'
    printed = json.loads(command("init", site.url, "--format", "json").stdout)

    assert set(routes()) == {"/", "/a", "/items/{id}", "/new", "/b?q=$%7BHOME}:%20%27"}
    assert {request.method for request in site.requests} == {"GET"}
    assert {request.target for request in site.requests}.isdisjoint(
        {"/logout", "/s/end", "/items/1/x", "/items/2", "/x.pdf"}
    )
    assert other_site.requests == []
    assert {"/gone: HTTP 404", "/private: it needs a login"} <= set(printed["left_out"])
    assert "--login" in printed["advice"][0]
    assert "stands for 1 more" in MANIFEST.read_text()


def crawl(html, *, signed_in=True):
    """Gives what was opened besides the start page, and what was listed as left."""
    start = PageLinks("http://app.test/", html)
    search = Crawl(
        lambda route: PageLinks("http://app.test" + route, ""), 100, EVERY_PATH, signed_in=signed_in
    )
    search.run("/", [start], [])
    return search.routes[1:], list(search.left_out)


@pytest.mark.parametrize(
    "html",
    [
        '<nav><ul><li class="dropdown"><a href="/kunden">Kunden</a></ul></nav>',
        '<main><div class="ui tabs"><a href="/acme/shop/issues">4</a></div></main>',
        '<main><ul><li><a href="/beitrag/mai">Mai</a></ul></main>',
        '<main><table><tr><td>New<td><a href="/orders/7">Ada</a></table></main>',
        '<main><p>See <a href="/orders/7/comments">3 comments</a></main>',
        '<main><a class="btn" href="/team">Team</a></main><footer><a href="/team">Team</a></footer>',
        '<main><p>Try our <a href="/products/sencha">Sencha</a></main>',
        '<main><div class="card"><a href="/tee/sencha"><img alt="">Sencha</a></div></main>',
        '<main><h2><a href="/products/mug">Mug</a></h2><a class="btn" href="/products/mug">Buy now</a></main>',
        '<main><a class="btn" href="/products/7">View product</a></main>',
        '<main><a class="button" href="/pricing">Our plans</a></main>',
        '<main><p>New: <a href="/2024/05/star-wars/">Star Wars</a></main>',
        '<main><h2><a href="/blog/follow-up">Follow up</a></h2><a href="/blog/follow-up">Read more</a></main>',
        '<main><p>First <a href="/docs/guide/install">install it</a></main>',
        '<nav><a href="/docs/3/install">Install</a></nav>',
        '<a class="list-group-item-action" href="/view/Qhb">Hello</a><a href="/view/undefined"></a>',
        '<header><div class="header-actions"><a class="btn" href="/en-gb/basket/">2</a></div></header>',
        '<p>No menu, but <a href="/kontakt">Kontakt</a>',
    ],
)
@pytest.mark.parametrize("signed_in", [True, False])
def test_what_looks_like_navigation_is_opened(html, signed_in):
    opened, left = crawl(html, signed_in=signed_in)
    assert (len(opened), left) == (1, [])


@pytest.mark.parametrize(
    "html",
    [
        '<nav><a href="/orders/7/stornieren">Stornieren</a></nav>',
        '<nav><a href="/cache/flush">Cache</a></nav>',
        '<nav><a href="/admin?do=leeren">Leeren</a></nav>',
        '<nav><a href="/admin?sperren=7">Sperren</a></nav>',
        '<nav><a class="btn btn-red" href="/db/neu">Neu</a></nav>',
        '<main><p><a href="/db/leeren">Leeren</a></main>',
        '<main><table><tr><td>Ada<td><a href="/sperren/7">Sperren</a></table></main>',
        '<main><ul><li>Mai<ul><li><a href="/beitrag/mai/freigeben">Freigeben</a></ul></ul></main>',
        '<main><ul class="row-actions"><li><a href="/beitrag/freigeben">Freigeben</a></ul></main>',
        '<main><div class="dropdown-menu"><a href="/beitrag/freigeben">Freigeben</a></div></main>',
        '<main><div class="grid-sidebar"><a href="/beitrag/freigeben">Freigeben</a></div></main>',
        '<nav><a href="/neu" onclick="return confirm(1)">Neu</a></nav>',
        '<main><p>Order 7 waits. <a href="/orders/7/pay">Pay now</a></main>',
        '<main><ul><li><a href="/inbox/archive-all">Archive all</a></ul></main>',
        '<main><ul><li><a href="/cart/add/7">Sencha</a></ul></main>',
        '<main><p><a href="/cart/add?id=7">Sencha</a></main>',
        '<main><p><a href="/tasks/7/cambiar-status">Hecho</a></main>',
        '<main><p><a href="/cache/vaciar-todos">Vaciar todos</a></main>',
        '<main><p><a href="/products/reset-prices">Reset prices</a></main>',
        '<main><p><a href="/posts/mark-all-read"><img alt=""></a></main>',
        '<main><p><a href="/docs/3/freigeben">Freigeben</a></main>',
        '<main><p><a href="/2024/05/spring/merken">Merken</a></main>',
        '<main><p><a href="/invoices/2024/05/buchen">Buchen</a></main>',
        '<nav><a href="/">Home</a></nav><main><p><a href="/leeren">Leeren</a></main>',
    ],
)
@pytest.mark.parametrize("signed_in", [True, False])
def test_an_action_is_left_and_listed_in_any_language(html, signed_in):
    opened, left = crawl(html, signed_in=signed_in)
    assert (opened, len(left)) == ([], 1)


def test_a_long_menu_is_no_collection_and_its_hubs_come_first():
    sections = [f"/shop/{name}ings" for name in "abcdefghijklmnopqrtvwxyz"]
    opened, _ = crawl(f"<nav>{links(*sections)}</nav>{links('/shop/zings/4')}")
    assert (set(opened[:2]), len(opened)) == ({"/shop/zings", "/shop/zings/4"}, len(sections) + 1)


def test_a_shops_basket_and_a_product_come_before_its_many_other_pages(site):
    others = [f"/en/{letter}tea" for letter in "abcdefghij"]
    site["/sitemap.xml"] = Reply(sitemap(*(site.url + path for path in others)))
    for path in (*others, "/en/basket/", "/en/catalogue/mug_7/"):
        site[path] = "Fine"
    site["/"] = redirect("/en/catalogue/")
    site["/en/catalogue/"] = f"<h3>{links('mug_7/')}</h3><div class='btn-group'>{links('/en/basket/')}</div>"
    command("init", site.url, "--max-routes", 3)
    assert routes() == ["/en/catalogue/", "/en/basket/", "/en/catalogue/{id}/"]


def test_a_record_is_reached_through_its_own_list_and_through_other_records(site):
    site["/"], site["/orders"] = links("/orders/7", "/orders"), links("/orders/8", "/orders/7")
    for number in (7, 8):
        site[f"/orders/{number}"], site[f"/orders/{number}/edit"] = links(f"/orders/{number}/edit"), "Edit"
    command("init", site.url)
    assert {route.name: route.first_of for route in read_manifest(MANIFEST).manifest.routes} == {
        "/": (),
        "/orders": (),
        "/orders/{id}": ("/orders",),
        "/orders/{id}/edit": ("/orders", "/orders/{id}"),
    }


def test_a_first_manifest_has_the_usual_checks_and_says_why_one_is_off(site):
    site["/"] = "Fine"
    command("init", site.url)
    choices = read_manifest(MANIFEST).manifest.choices
    assert ("wcag22aa" in choices.axe_tags, choices.off) == (True, ("axe-target-size",))
    assert "off: [axe-target-size]  # uxgrill's own size checks cover it\n" in MANIFEST.read_text()


def test_a_redirect_to_a_record_keeps_the_address_that_lasts(site):
    site["/"], site["/spaces/17"] = redirect("/spaces/17"), links("/spaces/17/edit")
    site["/spaces/17/edit"] = "Fine"
    command("init", site.url)
    assert routes() == ["/", "/spaces/{id}/edit"]


@pytest.mark.parametrize(
    ("route", "message"),
    [
        ('{path: "/a/{id}"}', "first-of must begin with"),
        ("{path: /a, first-of: /}", "needs a placeholder"),
        ('{path: "/a/{id}", first-of: [/, /b]}', "/b needs a placeholder"),
        ('{path: "/a/{id}", first-of: []}', "must name the page"),
        ('{path: "/a/{id}", first-of: "//other.test/"}', "leaves the origin"),
        ("{from: sitemap, first-of: /}", "does not go with from"),
    ],
)
def test_a_bad_record_route_is_refused(route, message):
    MANIFEST.write_text(f"base-url: http://localhost\nbuild: prod\nroutes:\n  - {route}\n")
    with pytest.raises(InputError, match=f"uxgrill.yaml:4: .*{message}"):
        read_manifest(MANIFEST)


def test_basic_authentication_is_explained_and_then_used(site, monkeypatch):
    site["/"] = lambda seen: "Fine" if seen.headers.get("authorization") else Reply(status=401)
    assert "UXGRILL_HTTP_USER" in command("init", site.url).stderr
    monkeypatch.setenv("UXGRILL_HTTP_USER", "ada")
    assert "needs UXGRILL_HTTP_PASSWORD" in command("init", site.url).stderr
    monkeypatch.setenv("UXGRILL_HTTP_PASSWORD", "plum-tree")
    assert command("init", site.url).exit_code == 0
    assert site.requests[-1].headers["authorization"] == "Basic YWRhOnBsdW0tdHJlZQ=="
    assert ("UXGRILL_HTTP_PASSWORD" in MANIFEST.read_text(), "plum" in MANIFEST.read_text()) == (True, False)
    assert "is for one origin" in command("audit", site.url, "http://localhost/other").stderr


def test_a_client_certificate_is_explained_checked_and_used(tmp_path, monkeypatch):
    with self_signed_site(tmp_path, asks_for_it=True) as site:
        site["/"] = "Fine"
        assert "UXGRILL_CLIENT_CERT" in command("init", site.url, "--insecure").stderr
        monkeypatch.setenv("UXGRILL_CLIENT_CERT", "certificate.pem")
        assert "certificate.pem cannot be used" in command("init", site.url, "--insecure").stderr
        monkeypatch.setenv("UXGRILL_CLIENT_KEY", "key.pem")
        assert command("init", site.url, "--insecure").exit_code == 0


def test_a_token_in_the_start_url_becomes_a_variable(site):
    site["/"] = "Fine"
    command("init", f"{site.url}/?token=made-up-token")
    assert "/?token=${URL_TOKEN}" in MANIFEST.read_text()
    assert "made-up-token" not in MANIFEST.read_text()


def test_the_search_is_bounded(site):
    for depth in range(9):
        site["/" + "a/" * depth] = "<nav>" + links("a/")
    assert "--max-routes" in command("init", site.url, "--max-routes", 3).stdout
    assert (len(routes()), len(site.requests)) == (3, 5)


def test_the_start_pages_menu_adds_to_a_sitemap(site):
    site["/sitemap.xml"] = Reply(sitemap(f"{site.url}/acme"))
    site["/"], site["/acme"], site["/explore"] = f"<nav>{links('/explore')}</nav>", "Acme", "Explore"
    command("init", site.url)
    assert routes() == ["/", "/explore", "/acme"]


def test_a_sitemap_of_the_public_host_is_read_from_this_one(site, other_site):
    site["/robots.txt"] = Reply(f"User-agent: *\r\nSITEMAP: {other_site.url}/maps.xml\r\n")
    site["/maps.xml"] = Reply(
        sitemap(f"{other_site.url}/pages.gz", f"{other_site.url}/maps.xml", kind="sitemapindex")
    )
    site["/pages.gz"] = Reply(
        gzip.compress(
            sitemap(*(f"{other_site.url}/{path}" for path in ("a", "p/1", "p/2", "logout"))).encode()
        )
    )
    site["/"], site["/a"], site["/p/1"] = links("/unlisted.pdf"), "A", "P"
    command("init", site.url)
    assert (routes(), other_site.requests) == (["/", "/p/1", "/a"], [])

    project = project_of_sitemap(f"{site.url}/maps.xml", [], None, None)
    assert [route.location for route in project.manifest.routes] == [
        site.url + path for path in ("/a", "/p/1", "/p/2", "/logout")
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("<urlset>\n<url>", "map.xml:2: is not a sitemap"),
        ("<html></html>", "starts with <html>"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><urlset/>', "declares entities"),
        (sitemap("/relative"), "entry 1 is not a whole"),
        (sitemap(), "lists no web page"),
        ("http://localhost/\n" * 50_001, "limit of 50,000"),
    ],
    ids=range(6),
)
def test_a_bad_sitemap_is_refused(content, message):
    Path("map.xml").write_text(content)
    with pytest.raises(InputError, match=message):
        project_of_sitemap("map.xml", [], None, None)


def test_nothing_is_written_over_and_git_ignores_the_runs_once(site):
    site["/"] = "Fine"
    Path(".gitignore").write_bytes(b"a\r\nb")
    MANIFEST.write_text("mine")
    assert (command("init", site.url).exit_code, MANIFEST.read_text()) == (2, "mine")
    assert [command("init", site.url, "--force").exit_code for _ in range(2)] == [0, 0]
    assert Path(".gitignore").read_bytes() == b"a\r\nb\r\n.uxgrill/\r\n"


def test_an_app_that_is_down_gives_no_manifest(site):
    site["/"] = Reply(status=503)
    done = command("init", site.url)
    assert (done.exit_code, "HTTP 503" in done.stderr, list(Path().iterdir())) == (3, True, [])


def test_a_pa11y_file_is_converted_and_the_rest_is_named(monkeypatch):
    sign_in = [
        "set field #user to ada",
        "set field #password to hunter22",
        "click element form button",
        "wait for path to be /home",
    ]
    config = {
        "defaults": {
            "timeout": 5000,
            "viewport": {"width": 320, "height": 480},
            "hideElements": ".ad, #chat",
            "ignore": ["color-contrast", "WCAG2AA.Principle1"],
            "headers": {"X-Key": "hunter23"},
        },
        "urls": [
            "localhost:3000/",
            {
                "url": "http://localhost:3000/slow",
                "actions": ["wait for element #list to be visible"],
                "ignore": ["label"],
                "wait": 5,
            },
            {"url": "http://localhost:3000/login", "actions": sign_in},
            {"url": "http://localhost:3000/menu", "actions": ["wait for #menu to emit open"]},
            "http://localhost:4000/elsewhere",
            "./page.html",
        ],
    }
    Path(".pa11yci").write_text("\ufeff" + json.dumps(config))
    lost = [
        line.split(": ")[:2] for line in json.loads(command("init", "--format", "json").stdout)["left_out"]
    ]
    assert [where for where, _ in lost] == ["defaults"] * 3 + [f"urls[{number}]" for number in range(2, 7)]
    assert [lost[2], lost[3]] == [["defaults", "timeout"], ["urls[2]", "wait"]]
    assert "hunter2" not in MANIFEST.read_text()

    for name in ("HEADER_X_KEY", "TYPED_SECRET_1"):
        monkeypatch.setenv(name, "a value")
    project = read_manifest(MANIFEST)
    manifest = project.manifest
    assert (routes(), manifest.routes[1].ready, project.warnings) == (
        ["/", "/slow", "/login", "/menu"],
        "#list",
        (),
    )
    reason = "Carried over from pa11y-ci"
    assert manifest.ignores == (Ignore(reason, "axe-color-contrast"), Ignore(reason, "axe-label", "/slow"))
    assert (manifest.viewports[0].device.screen.width, manifest.choices.regions.exclude) == (
        320,
        (".ad, #chat",),
    )
    [journey] = manifest.journeys
    assert ([step.word for step in journey.steps], journey.audits[0].after) == (["fill", "fill", "click"], 3)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [("a.json", "{\n,", "a.json:2:"), ("a.json", "[]", "no list of urls"), ("a.js", "", "not run")],
)
def test_a_bad_pa11y_file_is_refused(name, content, message):
    Path(name).write_text(content)
    done = command("init", "--pa11y", name)
    assert (done.exit_code, MANIFEST.exists()) == (2, False)
    assert message in done.stderr


def test_a_pa11y_pages_ignores_cover_the_page_that_its_actions_lead_to():
    entry = {"url": "localhost:3000/", "actions": ["click #menu"], "ignore": ["label"]}
    Path(".pa11yci").write_text(json.dumps({"urls": [entry]}))
    command("init")
    assert [ignore.route for ignore in read_manifest(MANIFEST).manifest.ignores] == ["/", "journey-1: end"]
