"""A real OpenID Connect provider behind three pages of login, and an app that relies on it."""

import contextlib
import secrets
import threading
from types import SimpleNamespace
from urllib.parse import parse_qs, urlencode, urlsplit

import flask
import oidc_provider_mock
import pyotp
import urllib3
from werkzeug.serving import make_server

from uxgrill.testing.site import TINY, page, redirect

USER, PASSWORD, SECRET = "ada@example.test", "plum-tree", "JBSWY3DPEHPK3PXP" * 2

# A click anywhere in the window reaches the field.
_WIDE = "<style>label { display: block; height: 80vh }</style>"
# Whoever waits for the title can then type at once.
_TITLE_ONCE_DRAWN = (
    "<script>requestAnimationFrame(() => requestAnimationFrame(() => document.title = '%s'))</script>"
)
_FIELDS = {
    "user": '<label>Email <input name="user" type="email" autofocus></label><button>Next</button>',
    "password": '<label>Password <input name="password" type="password" autofocus></label><button>Sign in</button>',
    "code": '<label>Code <input name="code" autocomplete="one-time-code" autofocus></label><button>Verify</button>',
}


def _guard(provider, state):
    def is_right(field, value):
        if field != "code":
            return value == {"user": USER, "password": PASSWORD}[field]
        state.codes.append(value)
        return state.codes.count(value) == 1 and pyotp.TOTP(SECRET).verify(value, valid_window=1)

    @provider.before_request
    def ask_for_credentials():
        request = flask.request
        if request.path != "/oauth2/authorize":
            return None
        field = next((name for name in _FIELDS if name not in flask.session), None)
        if field in state.diverts and request.method == "POST":
            return flask.redirect(state.diverts.pop(field), 307)
        if field and request.method == "POST" and is_right(field, request.form.get(field)):
            flask.session[field] = True
            return flask.redirect(request.url, 303)
        if field:
            return page(
                f'<h1>Sign in to see Your orders</h1><form method="post">{_FIELDS[field]}</form>{_WIDE}'
                + _TITLE_ONCE_DRAWN % f"Your {field}"
            )
        if request.method == "POST":
            return None
        form = f'<form method="post"><input type="hidden" name="sub" value="{USER}"></form>'
        return page(f"{form}<script>localStorage.provider = 1; document.forms[0].submit()</script>")


def _rely_on(state, site):
    sessions, callback_url = set(), f"{site.url}/callback"

    def orders(seen):
        if any(session in seen.headers.get("cookie", "") for session in sessions):
            return f"<h1>Your orders</h1>{TINY}<script>localStorage.app = 1</script>"
        query = {
            "response_type": "code",
            "scope": "openid",
            "client_id": "shop",
            "redirect_uri": callback_url,
        }
        return redirect(f"{state.url}/oauth2/authorize?{urlencode(query)}")

    def callback(seen):
        grant = {"grant_type": "authorization_code", "code": parse_qs(urlsplit(seen.target).query)["code"][0]}
        client = {"client_id": "shop", "client_secret": "any", "redirect_uri": callback_url}
        tokens = urllib3.request("POST", f"{state.url}/oauth2/token", fields=grant | client).json()
        bearer = {"Authorization": f"Bearer {tokens['access_token']}"}
        assert urllib3.request("GET", f"{state.url}/userinfo", headers=bearer).json()["sub"] == USER
        sessions.add(session := f"shop={secrets.token_hex()}")
        return redirect("/orders", **{"Set-Cookie": f"{session}; HttpOnly"})

    site["/orders"], site["/callback"] = orders, callback


@contextlib.contextmanager
def provider_for(site):
    """Makes `/orders` of the site need a login. `diverts` maps a field to where its post is sent on."""
    provider, state = oidc_provider_mock.app(), SimpleNamespace(diverts={}, codes=[])
    provider.secret_key = secrets.token_hex()
    _guard(provider, state)
    _rely_on(state, site)
    server = make_server("127.0.0.1", 0, provider, threaded=True)
    state.url = f"http://127.0.0.1:{server.port}"
    threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
    try:
        yield state
    finally:
        server.shutdown()
