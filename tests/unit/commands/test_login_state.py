import pytest

from uxgrill.commands.login.own_state import own_state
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
    state = own_state({"cookies": cookies, "origins": []}, APP, (), requests)
    assert [cookie["name"] for cookie in state["cookies"]] == kept
