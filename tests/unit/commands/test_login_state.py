from types import SimpleNamespace

import pytest

from tests.support.stored_runs import command
from uxgrill.commands.login import keep_app_state
from uxgrill_core.driver import Request, RequestKind, RequestState

APP = "http://localhost:8000"


@pytest.mark.parametrize(
    ("provider", "kept"),
    [("http://localhost:9000", ["shop", "theme"]), ("https://id.example", ["shop", "session", "theme"])],
)
def test_a_cookie_of_no_known_sender_is_left_out_where_a_provider_could_have_set_it(provider, kept):
    requests = [
        Request(f"{provider}/authorize", RequestKind.PAGE, RequestState.ANSWERED, 0, status=200),
        Request(f"{APP}/callback", RequestKind.PAGE, RequestState.ANSWERED, 0, status=302, cookies=("shop",)),
    ]
    names = {"shop": True, "session": True, "theme": False}
    cookies = [{"name": name, "domain": "localhost", "httpOnly": hidden} for name, hidden in names.items()]
    state = keep_app_state({"cookies": cookies, "origins": []}, APP, (), requests, {})
    assert [cookie["name"] for cookie in state["cookies"]] == kept


@pytest.mark.parametrize("platform", ["linux", "win32"])
def test_a_private_file_is_promised_only_where_there_are_mode_bits(monkeypatch, platform):
    saved = SimpleNamespace(persona="ada", file="ada.json", hosts=())
    monkeypatch.setattr("uxgrill.commands.login.login", lambda *_, **__: saved)
    monkeypatch.setattr("uxgrill.cli.setup.sys", SimpleNamespace(platform=platform))
    assert ("only you" in command("login", "ada", "--format", "text").stdout) == (platform == "linux")


def test_the_port_that_set_a_cookie_tells_whose_it_is():
    requests = [
        Request("http://localhost:9000/authorize", RequestKind.PAGE, RequestState.ANSWERED, 0, status=200)
    ]
    ports = {("localhost", "shop", "/"): 8000, ("localhost", "provider", "/"): 9000}
    cookies = [{"name": name, "domain": host, "path": path, "httpOnly": True} for host, name, path in ports]
    state = keep_app_state({"cookies": cookies, "origins": []}, APP, (), requests, ports)
    assert [cookie["name"] for cookie in state["cookies"]] == ["shop"]


@pytest.mark.parametrize(
    ("app", "api", "is_kept"),
    [
        ("app.shop.co.uk", "api.shop.co.uk", True),
        ("shop.co.uk", "tracker.co.uk", False),
        ("shop.azurewebsites.net", "other.azurewebsites.net", False),
        ("10.0.0.1", "192.168.0.1", False),
    ],
)
def test_only_the_cookies_of_an_api_of_the_same_site_are_saved(app, api, is_kept):
    requests = [Request(f"https://{api}/data", RequestKind.DATA, RequestState.ANSWERED, 0, status=200)]
    state = {"cookies": [{"name": "id", "domain": api}], "origins": []}
    assert bool(keep_app_state(state, f"https://{app}", (), requests, {})["cookies"]) == is_kept
