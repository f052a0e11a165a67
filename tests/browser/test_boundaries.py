"""A persona's headers, cookies and password stay with their origin, whatever the page does."""

import pytest

import uxgrill
from tests.support.audits import DRIVERS, audit, driver_options, run_cli, write_manifest
from tests.support.faults import wait_until
from uxgrill.collect.page.load import Destination, load
from uxgrill.collect.page.traffic import Traffic
from uxgrill.support.deadline import Deadline
from uxgrill.testing.site import Reply, redirect
from uxgrill_core.driver import Identity
from uxgrill_core.schema.viewport import PRESETS
from uxgrill_playwright import session as playwright_session

SCRIPT = {"Content-Type": "text/javascript"}
FORM = """<form method="post" action="/enter"><input id="user" name="user" aria-label="User">
    <input id="password" name="password" type="password" aria-label="Password"><button>Go</button></form>"""


def reposted(location):
    return Reply(status=307, headers={"Location": location})


def secrets_at(server):
    return [request for request in server.requests if "s3cret" in repr(request)]


def targets(server):
    return {request.target for request in server.requests}


def test_headers_and_cookies_follow_nothing_to_another_origin(driver, site, other_site):
    away = other_site.url
    for path in ("/image", "/frame", "/data", "/worker", "/fenced.png", "/page"):
        site[f"/to{path}"] = redirect(away + path)
    site["/to/post"] = reposted(f"{away}/post")
    # Again and again, because chromedriver can hold a new worker's first requests and never tell of them.
    polling = f"""setInterval(() => {{
        for (const url of ["/to/worker", "{away}/from-worker"]) fetch(url, {{mode: "no-cors", cache: "no-store"}})
    }}, 200)"""
    site["/worker.js"] = Reply(polling, headers=SCRIPT)
    other_site["/frame"] = '<img alt="" src="/from-frame">'
    other_site["/page"] = "Elsewhere"
    site["/"] = f"""<img alt="" src="/to/image"><iframe src="/to/frame"></iframe><iframe name="sink"></iframe>
        <form method="post" action="/to/post" target="sink"></form><script src="{away}/script"></script>
        <script>fetch("/to/data", {{mode: "no-cors"}}); new Worker("/worker.js"); document.forms[0].submit();
        open("{away}/pop-up"); open("/to/page")</script>"""
    identity = Identity(site.url, headers={"X-Key": "s3cret-key"}, cookies={"crumb": "s3cret-crumb"})
    expected = {"/image", "/from-frame", "/data", "/worker", "/from-worker", "/post", "/script"}
    with driver.session(PRESETS["desktop"], identity, timeout=60) as session:
        session.prepare_fence(30)
        load(session, Traffic(session), Destination(site.url), Deadline(60))
        wait_until(lambda: expected <= targets(other_site))
        session.fence(30)
        session.realm.evaluate("void (new Image().src = '/to/fenced.png')", timeout=30)
        wait_until(lambda: "/fenced.png" in targets(other_site))
        session.open(f"{site.url}/to/page", timeout=30)
    assert secrets_at(other_site) == []
    signed = {
        r.target for r in site.requests if {"s3cret-key", "crumb=s3cret-crumb"} <= {*r.headers.values()}
    }
    assert signed >= {"/", "/to/image", "/to/frame", "/to/post", "/to/fenced.png", "/to/page"}


@pytest.fixture
def login(site, monkeypatch):
    monkeypatch.setenv("UXGRILL_USER", "ada")
    monkeypatch.setenv("UXGRILL_PASSWORD", "s3cret-password")
    site["/login"], site["/"], site["/entered"] = FORM, "Welcome", redirect("/")
    steps = ["fill #password ${LOGIN_PASSWORD}", "press Enter"]
    return {
        "login-env-email": "UXGRILL_USER",
        "login-env-password": "UXGRILL_PASSWORD",
        "login": {"start": "/login", "steps": steps, "success": "Welcome"},
    }


@pytest.mark.parametrize("name", [*DRIVERS[:2], "without-devtools"])
def test_a_password_is_posted_again_within_its_origin_only(site, other_site, login, name, monkeypatch):
    if name == "without-devtools":  # as in Playwright's Firefox and WebKit
        guard, name = playwright_session.guard_credentials, DRIVERS[0]
        monkeypatch.setattr(
            playwright_session, "guard_credentials", lambda page, _, who: guard(page, None, who)
        )
    site["/entered"] = redirect("/", **{"Set-Cookie": "sid=1"})
    site["/"] = lambda request: (
        "Welcome" if "sid=1" in request.headers.get("cookie", "") else Reply(status=403)
    )
    site["/login2"] = FORM.replace('"/enter"', '"/leave" target="_blank"')
    site["/enter"], site["/leave"] = reposted("/entered"), reposted("/onward")
    site["/onward"], other_site["/"] = reposted(other_site.url), "Welcome"
    personas = [
        {"name": "home", **login},
        {"name": "away", **login, "login": login["login"] | {"start": "/login2"}},
    ]
    routes = [{"name": who, "path": "/", "persona": who, "title-pattern": "Test"} for who in ("home", "away")]
    write_manifest(site, personas=personas, routes=routes)
    [skip] = audit(only="title-mismatch", **driver_options(name)).run.record.skipped
    assert "the login of away failed" in skip.detail
    assert {request.target for request in secrets_at(site)} == {"/enter", "/entered", "/leave", "/onward"}
    assert other_site.requests == []


def test_init_and_evidence_keep_the_password_home_too(site, other_site, login):
    site["/enter"] = reposted(other_site.url)
    done = run_cli("init", f"{site.url}/login", "--login")
    assert (done.returncode, "the login at /login failed" in done.stderr) == (3, True)
    write_manifest(site, personas=[{"name": "ada", **login}], routes=[{"path": "/", "persona": "ada"}])
    [bundle] = uxgrill.collect_evidence(out="bundles").values()
    assert "the login of ada failed" in bundle.navigation_error
    assert (len(secrets_at(site)), other_site.requests) == (2, [])
