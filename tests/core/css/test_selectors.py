import pytest

from uxgrill_core.css.selectors import replace_syntax


@pytest.mark.parametrize(
    ("selector", "pattern", "expected"),
    [
        ("a:focus", ":focus$", "a!"),
        (r".md\:focus", ":focus$", r".md\:focus"),
        (r".focus\:ring:focus", ":focus", r".focus\:ring!"),
        (r".ends-in\\:focus", ":focus", r".ends-in\\!"),
        (r'& .\[\&\>p\] [href="?a&b"]', "&", r'! .\[\&\>p\] [href="?a&b"]'),
    ],
)
def test_what_is_escaped_or_quoted_is_not_replaced(selector, pattern, expected):
    assert replace_syntax(selector, pattern, "!") == expected
