"""Proxies, as people write them into the environment. The proxy is the only host that is contacted."""

import base64

import pytest

from tests.support.android import dead_server
from uxgrill.support.http import NotSentError, fetch
from uxgrill.testing.site import Reply

URL = "http://tracker.invalid/issues"


@pytest.fixture
def use_proxy(monkeypatch):
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    return lambda address: monkeypatch.setenv("http_proxy", address)


def test_a_proxy_needs_no_scheme_and_its_password_is_decoded(site, use_proxy):
    site["/issues"] = Reply("[]")
    use_proxy(site.url.replace("http://", "me:p%40ss@"))
    assert fetch(URL, timeout=30, limit=99).body == b"[]"
    assert site.requests[0].headers["proxy-authorization"] == f"Basic {base64.b64encode(b'me:p@ss').decode()}"


def test_a_post_that_never_got_past_the_proxy_is_known_to_be_unsent(use_proxy):
    with dead_server() as proxy:
        use_proxy(proxy)
        with pytest.raises(NotSentError, match="through the proxy"):
            fetch(URL, post=b"{}", timeout=30, limit=99)
