"""Signs of templated work in source text."""

import pytest

from uxgrill_core.evidence.derive.source_patterns import find_matches, source_patterns

SECTION = "<section><h2>Rye</h2><img src=a><p>Bread<br/></section>\n"


def found(source, path="page.jsx"):
    return {pattern.id: pattern.matches for pattern in source_patterns(find_matches(path, source))}


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (f"<main>{SECTION * 3}</main></div>", {"S11": 3}),
        (f"{SECTION * 2}<section><ul></ul></section>{SECTION}", {}),
        ("<p>Lorem ipsum</p>\n<p>[Your name here]</p>", {"S12": 2}),
        ("<p>A placeholder for now</p>\ntitle = 'Placeholder text'", {"S12": 2}),
        ('<input placeholder="Email"> {({ placeholder }) => placeholder}', {}),
        (f'<div className="{"x" * 200}">\n<div class="{"x" * 199}">', {"S13": 1}),
        ("<a>Learn more</a>\n" * 3, {"S14": 3}),
        ("<a>Learn more</a>\n" * 2 + "<a>Sign up</a>", {}),
        ("<img alt={`A diverse team`}>", {"S15": 1}),
        (f"<p style={{{{{'x' * 100}}}}}>", {"S16": 1}),
    ],
)
def test_each_pattern_counts_its_lines_and_not_their_lookalikes(source, expected):
    assert found(source) == expected


@pytest.mark.parametrize(("path", "expected"), [("post.mdx", {"S12": 1}), ("site.css", {}), ("page.jsx", {})])
def test_the_bare_word_placeholder_is_copy_only_in_markdown(path, expected):
    assert found("This is a placeholder for now", path) == expected


def test_a_pattern_names_its_first_ten_places_and_quotes_the_first_redacted():
    source = "\n" + "  coming soon, hunter2\n" * 12
    [pattern] = source_patterns(find_matches("a.html", source, lambda line: line.replace("hunter2", "***")))
    assert (pattern.matches, pattern.files) == (12, tuple(f"a.html:{line}" for line in range(2, 12)))
    assert pattern.evidence == "coming soon, ***"
