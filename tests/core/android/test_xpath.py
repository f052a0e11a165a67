"""The parser of a form's expressions."""

import random

import pytest

from uxgrill_core.android import xpath
from uxgrill_core.android.xpath import Call, Reference

OWNER = "/data/herd/goat"


def written(tree):
    """A tree with every call in prefix form."""
    if isinstance(tree, Call):
        return f"({' '.join([tree.name, *map(written, tree.arguments)])})"
    if isinstance(tree, Reference):
        return tree.path + "".join(f"[{written(one)}]" for one in tree.arguments)
    return repr(tree)


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        ("1 or 2 and 3 = 4 < 5 + 6 * 7", "(or 1.0 (and 2.0 (= 3.0 (< 4.0 (+ 5.0 (* 6.0 7.0))))))"),
        ("1 - 2 - -.5", "(- (- 1.0 2.0) -0.5)"),
        ("(1 or 2) and 3 and 4", "(and (or 1.0 2.0) 3.0 4.0)"),
        ("/div div /mod-1 * /*", "(* (div /div /mod-1) ?)"),
        ("/a=1and/b!='x\"'or.", "(or (and (= /a 1.0) (!= /b 'x\"')) /data/herd/goat)"),
        ("\n not (\t../age ) ", "(not /data/herd/age)"),
        ("/data/orx:meta/@jr:id", "/data/meta/@id"),
        ("/data/बकरी", "/data/बकरी"),
        ("/data/row[age > current()/../age]/name", "/data/row/name[(> /data/row/age /data/herd/age)]"),
        ("instance('cases')/case[@id = ../x]", "?/case[(instance 'cases')][(= ?/case/@id ?/x)]"),
        ("jr:itext('a')", "(jr:itext 'a')"),
        ("$name", "($name)"),
    ],
)
def test_an_expression_is_read_as_commcare_reads_it(text, tree):
    assert written(xpath.parse(text, OWNER)) == tree


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "ends too early"),
        ("if(a, b", "ends too early"),
        ("a = 'b", 'has an unexpected "\'b"'),
        ("a == 1", 'has an unexpected "= 1"'),
        ("a AND b", 'has an unexpected "AND b"'),
        ("${age} > 1", 'has an unexpected "${age} > 1"'),
        ("f(a,)", 'has an unexpected ")"'),
        ("(" * 5000 + "1" + ")" * 5000, "nests more deeply than the limit of 200"),
        ("a[" * 5000, "nests more deeply than the limit of 200"),
        ("1 = " * 5000 + "1", "nests more deeply than the limit of 200"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_read_says_why(text, cause):
    assert xpath.parse(text, OWNER) == Call(xpath.UNREADABLE, [cause])


@pytest.mark.parametrize("operator", ["or", "+"])
def test_a_long_chain_is_read_whole(operator):
    tree = xpath.parse(f" {operator} ".join(["/a"] * 5000), OWNER)
    assert (len(xpath.paths_in(tree)), xpath.constant_value(tree)) == (5000, None)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("'01' = 1", True),
        ("'01' = '1'", False),
        ("'no' = true()", True),
        ("'' < 1", False),
        ("not(1 = 2)", True),
        ("/a and false()", False),
        ("/a or 1", True),
        ("/a or false()", None),
        ("/known = 'no'", True),
    ],
)
def test_constants_are_compared_as_in_commcare(text, value):
    assert xpath.constant_value(xpath.parse(text), {"/known": "no"}) is value


def test_no_text_makes_the_parser_raise():
    generator = random.Random(1)
    pieces = [*"()[],/.@*|-+='\"$: 1a", "..", "not(", "or", "::", "current()"]
    for _ in range(3000):
        tree = xpath.parse("".join(generator.choices(pieces, k=generator.randint(1, 8))), OWNER)
        assert all(path.startswith("/") for path in xpath.paths_in(tree))
