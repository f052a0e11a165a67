"""Gives each of a check's defects its component."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from attrs import evolve

from uxgrill_core.measures.check import Defect
from uxgrill_core.measures.page.shapes import Shapes, census_key, digest
from uxgrill_core.schema.outline import Component

SIZE_CHECKS = ("target-size-floor", "target-size-target")

_COLOURS = re.compile(r"foreground color: (#[0-9a-f]+), background color: (#[0-9a-f]+)")


def family_of(check_id: str) -> str:
    """The two size checks are grades of one fault, and longer words move a target between them."""
    return "target-size" if check_id in SIZE_CHECKS else check_id


def colours_of(evidence: dict[str, Any]) -> str:
    """Those that axe names. Colours that are read from pixels differ from place to place over a picture."""
    found = _COLOURS.search(str(evidence.get("summary", "")))
    return f"{found[1]} on {found[2]}" if found else ""


def components_of(
    shapes: Shapes, faults: Sequence[tuple[str, Defect]], undecided: Sequence[str]
) -> list[Component | None]:
    """For all of a visit's defects, each with its check id. None is a fault of no known element."""
    nodes = [shapes.find(defect.element) if defect.element else None for _, defect in faults]
    not_passing = Counter(undecided)
    in_rows: defaultdict[tuple[str, str, str], Counter[int]] = defaultdict(Counter)
    keys = []
    for (check_id, defect), node in zip(faults, nodes, strict=True):
        way = colours_of(defect.evidence)
        keys.append(key := (family_of(check_id), shapes.of[node or 0], way))
        if node is not None:
            not_passing[outcome_key(check_id, shapes.of[node])] += 1
            in_rows[key][shapes.rows_of[node]] += 1

    def component(defect: Defect, node: int, key: tuple[str, str, str]) -> Component:
        family, shape, way = key
        passing, row = max(shapes.counts[shape] - not_passing[outcome_key(family, shape)], 0), None
        if (number := shapes.rows_of[node]) >= 0:
            row, faulty = shapes.row_at(number), in_rows[key]
            is_in_all = len(faulty) >= max(shapes.lists[row.like], 2)
            passing, row = min(passing, 1), evolve(row, faults=faulty[number], is_in_all=is_in_all)
        words, style = (digest(fact) if fact else "" for fact in defect.sized_by)
        return Component(shape, way, passing, row, words, style)

    return [
        None if node is None else component(defect, node, key)
        for (_, defect), node, key in zip(faults, nodes, keys, strict=True)
    ]


def outcome_key(check_id: str, shape: str) -> str:
    return f"{digest(family_of(check_id))}:{census_key(shape)}"
