"""Proxies, as people write them into the environment. The proxy is the only host that is contacted."""

import base64
import os
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import pytest

from tests.support.android import dead_server
from uxgrill.support.http import NotSentError, fetch
from uxgrill.support.proxy_relay import proxy_variables
from uxgrill.testing.site import Reply

URL = "http://tracker.invalid/issues"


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


def client(relay, variables):
    """A process that sends its input to the relay, and prints the first byte of the answer."""
    script = f"""if True:
        import contextlib, socket, sys
        connection = socket.create_connection(("127.0.0.1", {urlsplit(relay).port}), 30)
        with contextlib.suppress(ConnectionError):
            connection.sendall(sys.stdin.buffer.read())
            sys.stdout.buffer.write(connection.recv(1))"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-c", script], env=os.environ | variables, **pipes)


def test_the_relay_signs_each_request_and_nothing_inside_a_tunnel(use_proxy):
    login = b"Proxy-Authorization: Basic " + base64.b64encode(b"me:p@ss") + b"\r\n"
    post, body = b"POST http://a.invalid/ HTTP/1.1\r\nContent-Length: 6\r\n", b"a\r\n\r\nb"
    connect, inner = b"CONNECT a.invalid:443 HTTP/1.1\r\n", b"GET / HTTP/1.1\r\n\r\n"
    expected = post + login + b"\r\n" + body + connect + login + b"\r\n" + inner
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        proxy.settimeout(30)
        use_proxy(f"http://me:p%40ss@127.0.0.1:{proxy.getsockname()[1]}")
        with proxy_variables() as variables, client(variables["http_proxy"], variables) as browser:
            browser.stdin.write(post + b"\r\n" + body + connect + b"\r\n" + inner)
            browser.stdin.close()
            with proxy.accept()[0] as upstream, upstream.makefile("rb") as received:
                upstream.settimeout(30)
                assert received.read(len(expected)) == expected
                upstream.sendall(b"!")
                assert browser.stdout.read() == b"!"


def test_the_relay_serves_no_process_that_was_not_given_its_address(site, use_proxy):
    use_proxy(site.url.replace("//", "//me:sesame@"))
    with proxy_variables() as variables, client(variables["http_proxy"], {}) as stranger:
        answer = stranger.communicate(b"GET http://a.invalid/ HTTP/1.1\r\n\r\n", timeout=60)[0]
    assert (answer, stranger.returncode, site.requests) == (b"", 0, [])
