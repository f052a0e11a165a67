import pytest

from uxgrill.inputs.project import project_of_urls
from uxgrill.support.credentials import secrets_in_setting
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
    assert redact.knowing(["of"])("one of ab") == "one of [hidden]"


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
