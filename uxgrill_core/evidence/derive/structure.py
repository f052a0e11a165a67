"""Derives what screen readers get: the accessibility snapshot, headings, landmarks and the skip link."""

import itertools
import re

from uxgrill_core.evidence.derive.tree import LayoutTree, TreeElement
from uxgrill_core.evidence.records.persona_checks import HeadingHierarchy, HeadingSkip, Landmarks, SkipNav
from uxgrill_core.evidence.records.viewports import A11yCounts, A11ySnapshot, FormLabels, Heading, Image

MAX_IMAGES = 20
MAX_FORMS = 10
_MAX_ROLES = 30
_FIRST_FOCUSABLES = 5
_LANDMARKS = {"main": "main", "nav": "navigation", "header": "banner", "footer": "contentinfo"}
_MIN_LANDMARKS = 3


def a11y_snapshot(tree: LayoutTree) -> A11ySnapshot:
    """List the headings, landmarks, images and forms that screen readers get, and count missing names."""
    elements = tree.announced
    images = [Image(p.src, p.alt, has_alt(e)) for e in elements if (p := e.node.picture)]
    forms = [element for element in elements if element.tag == "form"]
    fields = [element for element in elements if element.is_field]
    controls = [element for element in elements if element.is_button or element.is_link]
    return A11ySnapshot(
        headings=_headings(tree),
        landmarks=tuple(dict.fromkeys(name for element in elements if (name := element.landmark))),
        images=tuple(images[:MAX_IMAGES]),
        forms=tuple(_form_labels(form, fields) for form in forms[:MAX_FORMS]),
        aria_roles=tuple(dict.fromkeys(element.role for element in elements if element.role))[:_MAX_ROLES],
        skip_link=skip_nav(tree).found,
        lang_attribute=tree.layout.lang,
        counts=A11yCounts(
            images_without_alt=sum(not image.has_alt for image in images),
            unlabelled_fields=len(unlabelled_fields(tree)),
            unnamed_controls=sum(not control.control.name for control in controls),
        ),
    )


def unlabelled_fields(tree: LayoutTree) -> list[TreeElement]:
    return [element for element in tree.announced if element.is_field and not element.control.name]


def has_alt(image: TreeElement) -> bool:
    """Whether an image has an `alt` attribute or another accessible name, or is marked as decoration."""
    has_attribute = image.node.picture is not None and image.node.picture.alt is not None
    return has_attribute or bool(image.control.name) or image.role in ("presentation", "none")


def _headings(tree: LayoutTree) -> tuple[Heading, ...]:
    return tuple(Heading(level, e.label, e.tag) for e in tree.announced if (level := e.heading_level))


def _form_labels(form: TreeElement, all_fields: list[TreeElement]) -> FormLabels:
    fields = [field for field in all_fields if field.control.form == form.index]
    missing = [f"{f.control.hint or f.control.type} {f.tag}".strip() for f in fields if not f.control.name]
    return FormLabels(len(fields), len(fields) - len(missing), tuple(missing))


def heading_hierarchy(tree: LayoutTree) -> HeadingHierarchy:
    """Check that the page has exactly one h1, and that no heading skips a level."""
    headings = _headings(tree)
    skips = tuple(
        HeadingSkip(f"h{above.level + 1}", f"h{heading.level}", heading.text, index)
        for index, (above, heading) in enumerate(itertools.pairwise(headings), 1)
        if heading.level > above.level + 1
    )
    h1_count = sum(heading.level == 1 for heading in headings)
    return HeadingHierarchy(
        total_headings=len(headings), h1_count=h1_count, skips=skips, passed=h1_count == 1 and not skips
    )


def landmarks(tree: LayoutTree) -> Landmarks:
    """Check that the page has at least three of main, nav, header and footer."""
    roles = {element.landmark for element in tree.announced}
    found = {name: role in roles for name, role in _LANDMARKS.items()}
    present = sum(found.values())
    return Landmarks(landmarks=found, present=present, total=len(found), passed=present >= _MIN_LANDMARKS)


def skip_nav(tree: LayoutTree) -> SkipNav:
    """Check that one of the first tab stops is a link that skips to the content."""
    focusable = (element for element in tree.elements if element.control.tabbable)
    link = next(filter(_is_skip_link, itertools.islice(focusable, _FIRST_FOCUSABLES)), None)
    return SkipNav(found=link is not None, text=link.label if link else None, passed=link is not None)


def _is_skip_link(element: TreeElement) -> bool:
    words = f"{element.text} {element.control.name}".lower()
    says_so = "skip" in words and re.search("nav|content|main", words) is not None
    return says_so or (element.control.href or "").lower().startswith(("#main", "#content"))
