"""HTTP authentication and client certificates, on each driver."""

from base64 import b64encode

import pytest

from tests.support.audits import DRIVERS, audit, carried, driver_options, stored_text
from tests.support.faults import self_signed_site
from uxgrill.collect.page.load import Destination, load
from uxgrill.collect.page.traffic import Traffic
from uxgrill.errors import CannotMeasureError
from uxgrill.support.deadline import Deadline
from uxgrill.testing.site import Reply, redirect
from uxgrill_core.driver import ClientCertificate, Identity, NavigationError, UnsupportedError
from uxgrill_core.schema.viewport import PRESETS

TOKEN = b64encode(b"ada:plum-tree").decode()
CHALLENGE = Reply("Who is there?", 401, {"WWW-Authenticate": 'Basic realm="staging"'})


def guarded(answer):
    return lambda seen: answer if seen.headers.get("authorization") == f"Basic {TOKEN}" else CHALLENGE


def test_an_http_login_answers_only_its_own_origin_and_a_wrong_one_is_explained(driver, site, other_site):
    site["/"], site["/away"] = guarded("<h1>In</h1>"), guarded(redirect(other_site.url))
    other_site["/"] = CHALLENGE

    def visit(path, login):
        with driver.session(PRESETS["desktop"], Identity(site.url, http_login=login), timeout=60) as session:
            return load(session, Traffic(session), Destination(site.url + path), Deadline(30))

    assert visit("/", ("ada", "plum-tree")).state.url == f"{site.url}/"
    for path, login in (("/away", ("ada", "plum-tree")), ("/", ("ada", "wrong")), ("/", None)):
        with pytest.raises(NavigationError, match=r"HTTP 401.*UXGRILL_HTTP_USER"):
            visit(path, login)
    assert {request.headers.get("authorization") for request in other_site.requests} == {None}


def test_a_password_that_the_page_repeats_is_not_stored(site, monkeypatch):
    monkeypatch.setenv("UXGRILL_HTTP_USER", "ada")
    monkeypatch.setenv("UXGRILL_HTTP_PASSWORD", "plum-tree")
    site["/"] = guarded(f"<h1>In</h1><script>console.error('plum-tree {TOKEN}')</script>")
    result = audit(site.url, only=("console-errors",))
    assert (len(result.run.findings), result.run.record.skipped) == (1, ())
    assert "plum-tree" not in stored_text(".")
    assert TOKEN not in stored_text(".")


def test_a_client_certificate_is_sent_by_playwright(tmp_path, monkeypatch):
    options = {"insecure": True, "only": ("console-errors",), **driver_options(DRIVERS[0])}
    with self_signed_site(tmp_path, asks_for_it=True) as site:
        site["/"] = "<h1>In</h1>"
        try:
            refusal = audit(site.url, **options).run.record.skipped[0].detail
        except CannotMeasureError as error:  # the browser may see the hang-up before the server's alert
            refusal = str(error)
        assert "UXGRILL_CLIENT_CERT" in refusal
        monkeypatch.setenv("UXGRILL_CLIENT_CERT", "certificate.pem")
        monkeypatch.setenv("UXGRILL_CLIENT_KEY", "key.pem")
        assert audit(site.url, out="first", **options).exit_code == 0
        assert carried(audit(site.url, since="first", **options)) == ["/"]
        untrusted = audit(site.url, **options | {"insecure": False})
        assert "--insecure accepts it" in untrusted.run.record.skipped[0].detail


@pytest.mark.parametrize("driver", DRIVERS[1:2], indirect=True)
def test_selenium_says_that_it_cannot_send_one(driver):
    identity = Identity("https://127.0.0.1", certificate=ClientCertificate("a.pem", "a.pem"))
    with pytest.raises(UnsupportedError, match="use the playwright driver"):
        driver.session(PRESETS["desktop"], identity, timeout=30).__enter__()


@pytest.mark.parametrize("name", DRIVERS[:2])
def test_since_repeats_requests_with_the_http_login(site, monkeypatch, name):
    monkeypatch.setenv("UXGRILL_HTTP_USER", "ada")
    monkeypatch.setenv("UXGRILL_HTTP_PASSWORD", "plum-tree")
    sheet = '<link rel="stylesheet" href="/site.css">'
    site["/site.css"] = guarded(Reply("h1 {}", headers={"Content-Type": "text/css"}))
    site["/same"] = site["/edited"] = guarded(f"<h1>In</h1>{sheet}")
    urls, options = (f"{site.url}/same", f"{site.url}/edited"), driver_options(name)
    audit(*urls, out="first", **options)
    site["/edited"] = guarded(f"<h1>Edited</h1>{sheet}")
    assert carried(audit(*urls, since="first", **options)) == ["/same"]
    assert TOKEN not in stored_text(".")
    monkeypatch.setenv("UXGRILL_HTTP_PASSWORD", "wrong-word")
    assert carried(audit(*urls, since="first", **options)) == []
