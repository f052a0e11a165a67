import pytest
from attrs import evolve

from tests.support.records import page, run
from uxgrill_core.measures.page.readiness import describe_absence
from uxgrill_core.schema.structure import ElementKeys, ElementKind, MainContent, Structure


def document(tag, **more):
    return Structure(
        (ElementKind("html"), ElementKind(tag)),
        (0, 1),
        (-1, 0),
        (0, 0),
        "ss",
        keys=ElementKeys(),
        selectors=f"html\n {tag}",
        **more,
    )


def test_a_frames_elements_lie_under_its_host():
    structure = document("iframe", frames=((1, document("button")),))
    nodes = run(page(structure=structure)).record.coverage[0].tree.parse()
    assert [(node.role, node.parent and node.parent.role, node.selector) for node in nodes] == [
        ("page", None, "html"),
        ("frame", "page", "html iframe"),
        ("button", "frame", "html iframe >>> html button"),
    ]


@pytest.mark.parametrize(
    "damage",
    [{"words": (0,)}, {"parent_of": (-1, 1)}, {"kind_of": (0, 2)}, {"frames": ((2, document("a")),)}],
)
def test_a_garbled_structure_is_refused(damage):
    with pytest.raises(ValueError, match="expected"):
        evolve(document("p"), **damage)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (MainContent(is_covered=True), "splash screen"),
        (MainContent(words="Loading…"), "still showing that it was loading"),
        (MainContent(has_frame=True), "main area was empty"),
        (MainContent(), "nothing at all"),
    ],
)
def test_a_page_without_its_content_says_what_it_showed(content, words):
    assert words in describe_absence(content)
