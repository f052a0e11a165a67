"""Proxies, and files and keys as Playwright's users write them. A proxy here answers as the app."""

import base64
import json
from pathlib import Path

import pytest

import uxgrill
from tests.support.audits import DRIVERS, audit, driver_options, found, skips, stored_text, write_manifest
from uxgrill.testing.site import TINY, Reply
from uxgrill_core.driver import probes
from uxgrill_core.schema.steps import Action, Verb

LOGIN = f"Basic {base64.b64encode(b'me:open@sesame').decode()}"


@pytest.mark.parametrize("name", DRIVERS)
def test_a_proxy_gets_its_login_and_the_app_does_not(site, use_proxy, name):
    def behind_the_proxy(reply):
        challenge = Reply(status=407, headers={"Proxy-Authenticate": 'Basic realm="proxy"'})
        return lambda seen: reply if seen.headers.get("proxy-authorization") == LOGIN else challenge

    site["/shop"] = behind_the_proxy(TINY + '<img src="/private" alt="">')
    site["/private"] = behind_the_proxy(Reply(status=403))
    use_proxy(site.url.replace("//", "//me:open%40sesame@"))
    result = audit("http://app.invalid/shop", only="target-size-floor", **driver_options(name))
    assert (found(result.run.findings), skips(result)) == ([("target-size-floor", "#tiny")], [])
    assert not any("authorization" in seen.headers for seen in site.requests)
    assert "sesame" not in stored_text(result.folder)


@pytest.mark.parametrize("name", DRIVERS[:2])
def test_a_remote_that_a_proxy_keeps_away_names_the_proxy(site, use_proxy, name):
    use_proxy(site.url.replace("//", "//me:sesame@"))
    with pytest.raises(uxgrill.CannotMeasureError, match=f"through the proxy {site.url}, which no_proxy"):
        audit(site.url, remote="http://grid.invalid:4444", **driver_options(name))


@pytest.mark.parametrize("name", DRIVERS[:2])
def test_a_saved_cookie_may_have_a_url_for_its_domain(site, name):
    cookies = [
        {"name": "here", "value": "1", "url": f"{site.url}/shop/cart", "expires": None},
        {"name": "elsewhere", "value": "2", "url": f"{site.url}/admin/"},
    ]
    Path("state.json").write_text(json.dumps({"cookies": cookies}))
    site["/shop/list"] = "List"
    personas = [{"name": "ada", "storage-state": "state.json"}]
    manifest = write_manifest(site, personas=personas, routes=[{"path": "/shop/list", "persona": "ada"}])
    assert skips(audit(manifest=manifest, only="target-size-floor", **driver_options(name))) == []
    assert site.requests[0].headers["cookie"] == "here=1"


def test_keys_go_by_playwrights_names(show):
    session = show('<input value="old" oninput="document.title = value">')
    for key in ("Tab", "End", "ControlOrMeta+a", "KeyB", "Digit1", "Slash"):
        session.act(Action(Verb.PRESS, (), (key,)), timeout=30)
    assert session.eval(probes.TITLE, timeout=30).text == "b1/"
