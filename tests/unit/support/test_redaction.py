import json
import random
import string

import pytest

from uxgrill.inputs.project import project_of_urls
from uxgrill.support.credentials import secrets_in_setting, secrets_in_stored_value
from uxgrill.support.redaction import Redactor

redact = Redactor(['Tr0ub "4" & <horse>', "ada.lovelace1@example.test", "ab"])


@pytest.mark.parametrize(
    "spelling",
    [
        'Tr0ub "4" & <horse>',
        "Tr0ub%20%224%22%20%26%20%3Chorse%3E",
        "Tr0ub+%224%22+%26+%3Chorse%3E",
        "Tr0ub &quot;4&quot; &amp; &lt;horse&gt;",
        'Tr0ub \\"4\\" & <horse>',
        "ada.lovelace1%40example.test",
        "ada.lovelace*@example.test",
    ],
)
def test_a_secret_is_hidden_however_it_is_spelt(spelling):
    assert redact(f"a {spelling} z") == "a [hidden] z"


def test_a_secret_that_was_cut_short_is_hidden():
    assert (
        redact('p[text="Signed in as ada.lovel…"] and so on…')
        == 'p[text="Signed in as [hidden]…"] and so on…'
    )


def test_a_secret_is_hidden_in_any_letter_case():
    assert redact("ADA.Lovelace1@example.test, Ada.Lov…") == "[hidden], [hidden]…"
    assert Redactor(["Jürgen"])("JÜRGEN J%C3%9CRGEN") == "[hidden] [hidden]"


def test_a_short_secret_is_hidden_as_a_word_unless_a_page_showed_it():
    assert redact("AB, pin%20ab, pin_ab, tab, abs") == "[hidden], pin%20[hidden], pin_[hidden], tab, abs"
    assert redact.with_secrets(["of"])("one of ab") == "one of [hidden]"


@pytest.mark.parametrize(
    ("name", "value", "secrets"),
    [
        ("DB_NAME", "products", []),
        ("AUTH_METHOD", "password", []),
        ("TOKEN_HEADER", "Authorization", []),
        ("BYPASS", "everything", []),
        ("UPLOADS", "/var/www/app2/uploads/2024", []),
        ("DB_PASSWORD", "root", ["root"]),
        ("STRIPE_KEY", "sk_test_Abcdefgh", ["sk_test_Abcdefgh"]),
        ("MAILER", "Zk3vQ9xT7bLw2Rn8Yc5HdJ4m", ["Zk3vQ9xT7bLw2Rn8Yc5HdJ4m"]),
        ("DATABASE", "pg://app:p%40ss@db/shop", ["pg://app:p%40ss@db/shop", "p@ss"]),
    ],
)
def test_a_setting_is_a_secret_by_its_name_or_its_shape(name, value, secrets):
    assert secrets_in_setting(name, value) == secrets


def test_a_route_is_named_without_its_tokens_and_no_page_is_lost():
    record = "/a?id=0b1c2d3e-4f5a-6b7c-8d9e-0f1a2b3c4d5e&key=name&code=DE"
    named = {
        "/a?token=first-one&week=12": "/a?week=12",
        "/a?week=12&accessToken=second%2Fone": "/a?week=12 (2)",
        "/b;jsessionid=ABCDEF?t=Zk3vQ9xT7bLw2Rn8Yc5HdJ4m": "/b",
        "/c#access_token=third-one": "/c",
        "/c#billing": "/c#billing",
        record: record,
    }
    project = project_of_urls([f"http://localhost{address}" for address in (*named, record)], None)
    assert [route.name for route in project.manifest.routes] == list(named.values())
    assert project.redact("first-one second/one 12") == "[hidden] [hidden] 12"


def test_other_text_is_left_alone():
    assert redact("about ada.l and a horse") == "about ada.l and a horse"


TOKEN = "Pf5Gj8Ya2Ue7Nw4Cx9Kr6Bt1"


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ('<a href="/reset?week=12&amp;token=%s&x=1">', "plain-words"),
        ('<img src="https://cdn.example.test/a.png?X-Amz-Signature=%s">', "9c41e7b05d"),
        ('<a href="https://example.test/invite/%s">', TOKEN),
        ('<a href="/invite/%s/accept">', "aB3xY9kQ"),
        ('<a href="/files/%s…">', TOKEN[:12]),
        ('<a href="/login?next=/a?token=%s">', "plain-words"),
        ('<a href="/board#%s">', TOKEN),
        ("<code>%s", "0b6f1f0e-aaaa-4bbb-8ccc-dddddddddddd"),
        ("refused %s.", TOKEN),
        ("the key ya29.%s", TOKEN),
        ('{"refresh_token":"%s","type":"long"}', "plain-words"),
        ('{\\"password\\": \\"%s\\"}', "plain-words"),
        ('<div data-api-key="%s">', "plain-words"),
        ("login failed {user: anna, password: %s, n: 1}", "plum-Orchard7"),
        ("X-Api-Key: %s", "shop_live_8842aa"),
        ("hvs.%s", TOKEN),
        ('<a href="/users/invitation/%s">', "kQzVbnRtYuLmXcWaEdFgHjPo"),
        ("sessionid=%s; theme=dark", "plain-words"),
        ("sent Basic %s", "YTpi0w=="),
        ("Authorization: Bearer %s", "made-up.token.1"),
        ("expired: %s", "eyJhbGciOiJub25lIn0.eyJzdWIiOiJhIn0.abc"),
        ("cannot reach pg://app:%s@db/shop", "plain-words"),
    ],
)
def test_a_token_that_nobody_declared_is_hidden_in_any_text(text, secret):
    hidden = Redactor()(text % secret)
    assert hidden == text % "[hidden]"
    assert Redactor()(hidden) == hidden


@pytest.mark.parametrize(
    "text",
    [
        'main a[href="/reset?token=*"]:nth(2)',
        'button[data-testid="btnAddNewRowToTopList"]',
        f'<a class="{TOKEN} x" href="/products/iphone-15-pro-max-256gb?sort=name&key=date">',
        f"div.{TOKEN} > a",
        f".{TOKEN} {{ color: #767676 }}",
        "at https://example.test/assets/app-3f9a8b7c6d5e4f3a2b1c.js:12",
        "Basic JavaScript, and Bearer securities",
        "SyntaxError: Unexpected token: 'punc', and a password: required to go on",
        "/wiki/MyVeryLongWikiPageNameHere of 2024-01-15T10:30:00Z",
        '<input type="password" name="password" autocomplete="current-password">',
    ],
)
def test_names_and_ordinary_words_stay(text):
    assert Redactor()(text) == text


@pytest.mark.parametrize("letters", [string.hexdigits[:16], string.ascii_letters + string.digits + "-_"])
def test_nearly_every_random_token_is_known_by_its_shape_alone(letters):
    draw = random.Random(1)
    tokens = ["".join(draw.choices(letters, k=32)) for _ in range(1000)]
    assert sum(Redactor()(token) == "[hidden]" for token in tokens) >= 980


@pytest.mark.parametrize(
    ("secret", "shown"),
    [
        ("NVQWIZJNOVYC2ZTP", "nvqw izjn ovyc 2ztp"),
        ("otpauth://totp/Shop?secret=NVQWIZJNOVYC2ZTP", "OVYC"),
        ("nvqw izjn ovyc 2ztp", "NVQWIZJNOVYC2ZTP"),
        ("4242424242424241", "4242-4242-4242-4241"),
        ("Basic YWRhOnBsYWluLXdvcmRz", "plain-words"),
        ("Bearer plain-words", "plain-words"),
    ],
)
def test_the_parts_of_a_secret_are_hidden(secret, shown):
    assert Redactor([secret])(f"a {shown} z") == "a [hidden] z"


def test_a_stored_value_is_a_secret_by_its_name_unless_it_is_a_word_of_the_page():
    inner = json.dumps({"refreshToken": "made-up-refresh-token", "tokenType": "Bearer-2"})
    stored = {"auth": inner, "panes": [{"key": "dashboard-main-panel"}], "csrf-param": "authenticity_token"}
    assert list(secrets_in_stored_value("state", json.dumps(stored))) == ["made-up-refresh-token"]


def test_a_token_in_a_path_is_no_part_of_a_routes_name_but_a_records_id_is():
    project = project_of_urls([f"http://localhost/{word}/{TOKEN}" for word in ("invite", "orders")], None)
    assert [route.name for route in project.manifest.routes] == ["/invite/*", f"/orders/{TOKEN}"]
