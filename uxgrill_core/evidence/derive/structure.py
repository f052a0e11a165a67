"""What assistive technology is told: the accessibility snapshot, and the checks of headings and landmarks."""

import itertools
import re
from collections import defaultdict

from uxgrill_core.evidence.derive.tree import Tree, TreeElement
from uxgrill_core.evidence.records.persona_checks import HeadingHierarchy, HeadingSkip, Landmarks, SkipNav
from uxgrill_core.evidence.records.viewports import A11yCounts, A11ySnapshot, Form, Heading, Image

MOST_IMAGES = 20
MOST_FORMS = 10
_MOST_ROLES = 30
_FIRST_FOCUSABLES = 5
_LANDMARKS = {"main": "main", "nav": "navigation", "header": "banner", "footer": "contentinfo"}
_LEAST_LANDMARKS = 3


def a11y_snapshot(tree: Tree) -> A11ySnapshot:
    elements = tree.announced
    images = [Image(p.src, p.alt, has_alt(e)) for e in elements if (p := e.node.picture)]
    fields = [element for element in elements if element.is_field]
    controls = [element for element in elements if element.is_button or element.is_link]
    return A11ySnapshot(
        headings=_headings(tree),
        landmarks=tuple(dict.fromkeys(name for element in elements if (name := element.landmark))),
        images=tuple(images[:MOST_IMAGES]),
        forms=_forms(tree, fields),
        aria_roles=tuple(dict.fromkeys(element.role for element in elements if element.role))[:_MOST_ROLES],
        skip_link=skip_nav(tree).found,
        lang_attribute=tree.layout.lang,
        counts=A11yCounts(
            images_without_alt=sum(not image.has_alt for image in images),
            unlabelled_fields=sum(not field.control.name for field in fields),
            unnamed_controls=sum(not control.control.name for control in controls),
        ),
    )


def has_alt(image: TreeElement) -> bool:
    has_attribute = image.node.picture is not None and image.node.picture.alt is not None
    return has_attribute or bool(image.control.name) or image.role in ("presentation", "none")


def _headings(tree: Tree) -> tuple[Heading, ...]:
    return tuple(Heading(level, e.label, e.tag) for e in tree.announced if (level := e.heading_level))


def _forms(tree: Tree, fields: list[TreeElement]) -> tuple[Form, ...]:
    by_form: defaultdict[int | None, list[TreeElement]] = defaultdict(list)
    for field in fields:
        by_form[field.control.form].append(field)
    forms = [element for element in tree.announced if element.tag == "form"]
    return tuple(_form(by_form[form.index]) for form in forms[:MOST_FORMS])


def _form(fields: list[TreeElement]) -> Form:
    missing = [f"{f.control.hint or f.control.type} {f.tag}".strip() for f in fields if not f.control.name]
    return Form(len(fields), len(fields) - len(missing), tuple(missing))


def heading_hierarchy(tree: Tree) -> HeadingHierarchy:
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


def landmarks(tree: Tree) -> Landmarks:
    roles = {element.landmark for element in tree.announced}
    found = {name: role in roles for name, role in _LANDMARKS.items()}
    present = sum(found.values())
    return Landmarks(landmarks=found, present=present, total=len(found), passed=present >= _LEAST_LANDMARKS)


def skip_nav(tree: Tree) -> SkipNav:
    focusable = (element for element in tree.elements if element.control.tabbable)
    link = next(filter(_skips, itertools.islice(focusable, _FIRST_FOCUSABLES)), None)
    return SkipNav(found=link is not None, text=link.label if link else None, passed=link is not None)


def _skips(element: TreeElement) -> bool:
    words = f"{element.text} {element.control.name}".lower()
    says_so = "skip" in words and re.search("nav|content|main", words) is not None
    return says_so or (element.control.href or "").lower().startswith(("#main", "#content"))
