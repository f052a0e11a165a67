import pytest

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


def test_other_text_is_left_alone():
    assert redact("about ada.l and a horse") == "about ada.l and a horse"
