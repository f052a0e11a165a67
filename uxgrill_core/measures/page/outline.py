"""A visit's outline, by which a later run knows the page again, and its census."""

from collections import Counter
from collections.abc import Iterable

from uxgrill_core.android import crashes, screen
from uxgrill_core.android.ownership import is_system_package
from uxgrill_core.measures.page.readiness import notice_of
from uxgrill_core.measures.page.shapes import Shapes, census_key, digest
from uxgrill_core.schema.hierarchy import Hierarchy
from uxgrill_core.schema.outline import Census, Notice, Outline
from uxgrill_core.schema.structure import Structure

# A part is two digests: of its tags alone, which restyling leaves as they are, and of its first class.
PART_LENGTH, PLAIN_LENGTH = 4, 2

# So that long prose, or many fields, do not outweigh the rest.
_MOST_ALIKE = 3
_TELLING_TAGS = {"section", "article", "form", "table", "ul", "ol", "dl", "figure", "fieldset", "pre"}
_LISTS = {"ul", "ol", "tbody", "table", "list", "grid", "feed", "listbox"}
_QUOTED_LENGTH = 80


def outline_of(structure: Structure, shapes: Shapes) -> Outline:
    tree = shapes.tree
    parts: Counter[str] = Counter()
    row_parts: set[str] = set()
    setting: list[str] = []
    for node, (kind, parent) in enumerate(zip(tree.kinds, tree.parents, strict=True)):
        around = setting[parent] if parent >= 0 else ""
        setting.append(kind.tag if kind.tag in _TELLING_TAGS else around)
        if tree.marks[node] == "m":
            plain = digest(f"{around} {kind.tag} {kind.input}", PLAIN_LENGTH)
            part = plain + digest("".join(kind.classes[:1]), PART_LENGTH - PLAIN_LENGTH)
            if shapes.rows_of[node] >= 0:
                row_parts.add(part)
            elif around != "table":  # its headers may come and go with its rows
                parts[part] = min(parts[part] + 1, _MOST_ALIKE)
    notice = notice_of(structure.content)
    if notice is Notice.PLAIN and not row_parts and _has_an_empty_list(shapes):
        notice = Notice.EMPTY
    return Outline(
        heading=digest(structure.heading),
        parts="".join(sorted(parts.elements())),
        row_parts="".join(sorted(row_parts)),
        size=structure.content.characters.bit_length(),
        notice=notice,
    )


def _has_an_empty_list(shapes: Shapes) -> bool:
    tree = shapes.tree
    return any(
        (kind.role or kind.tag) in _LISTS and not tree.children[node] and tree.marks[node] == "a"
        for node, kind in enumerate(tree.kinds)
    )


def census_of(structure: Structure, shapes: Shapes, undecided: Iterable[str]) -> Census:
    content = structure.content
    said = " ".join(filter(None, (content.heading, content.words))) if notice_of(content) else ""
    return Census(
        shapes=" ".join(sorted(f"{census_key(shape)}:{count}" for shape, count in shapes.counts.items())),
        rows=" ".join(sorted({shapes.row_at(row).words for row in shapes.rows} - {""})),
        lists=" ".join(sorted(shapes.lists)),
        undecided=" ".join(sorted(undecided)),
        says=said if len(said) <= _QUOTED_LENGTH else f"{said[:_QUOTED_LENGTH]}…",
    )


def outline_of_screen(hierarchy: Hierarchy) -> Outline:
    window = screen.main_window(hierarchy)
    own = [node for node in window.walk() if node.is_shown]
    fault = ""
    if crashes.error_dialogs(hierarchy):
        fault = "Android's crash dialog was showing"
    elif is_system_package(window.package):
        fault = "a window of the system was in front"
    elif not any(node.own_label or node.is_target or node.is_web_view for node in own):
        fault = "the screen was blank"
    return Outline(app=digest(window.package), fault=fault)
