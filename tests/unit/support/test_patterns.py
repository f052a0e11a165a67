import pytest
from hypothesis import given
from hypothesis import strategies as st

from uxgrill.support import patterns


@pytest.mark.parametrize(
    ("source", "text", "matches"),
    [
        ("hours", "Opening hours today", True),
        ("^notices", "Notices", False),
        (r"(?<w>ab)-\k<w>", "ab-ab", True),
        ("(?<!no )go", "no go", False),
        ("done$", "done\n", False),
        (r"\d", "\u0663", False),
        (r"^\w+$", "caf\u00e9", False),
        (r"Thank\s+you", "Thank\u00a0you", True),
        (r"a[\s-]b", "a\u00a0b", True),
        ("a.b", "a\u2028b", False),
        ("a[^]b", "a\nb", True),
        ("a[]", "a", False),
        ("[[:]", ":", True),
        ("x{e<=1}", "y", False),
        ("a{,2}", "a{,2}", True),
        (r"\/\A\z\u00e9\x41", "/Az\u00e9A", True),
        ("a{2,3}?b", "aab", True),
    ],
)
def test_patterns_mean_what_they_mean_in_javascript(source, text, matches):
    assert patterns.search(source, text) is matches


@pytest.mark.parametrize("source", ["(", "[a", "*a", "a++", "(?i)a", "(?P<n>a)", "a\\", "a{99999}", "[z-a]"])
def test_what_javascript_refuses_is_refused(source):
    with pytest.raises(ValueError, match=r"regular expression|JavaScript|limit"):
        patterns.compile_pattern(source)


def test_endless_backtracking_times_out(monkeypatch):
    monkeypatch.setattr(patterns, "MATCH_SECONDS", 0.05)
    with pytest.raises(patterns.PatternError, match="the pattern took over"):
        patterns.search(r"^(a|a)*\1b$", "a" * 60 + "cb")


@given(st.text())
def test_a_literal_matches_itself(text):
    assert patterns.search(f"^{patterns.literal(text)}$", text)


@pytest.mark.parametrize(
    ("glob", "matches"),
    [
        ("**/orders/*", True),
        ("/orders/*", True),
        ("**/orders", False),
        ("*/orders/7", False),
        ("**ord**", True),
    ],
)
def test_url_globs(glob, matches):
    assert patterns.search(patterns.from_glob(glob), "http://localhost:1/orders/7") is matches
