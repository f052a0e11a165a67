"""The two checks for small targets: under 24 px (target-size-floor) and under 44 px (target-size-target)."""

from functools import partial

from uxgrill_core.measures.check import Check, Defect, Judgement, ReadingSource, defect_of, two_decimals
from uxgrill_core.measures.target_spacing import FLOOR_PX, TARGET_PX, TargetGeometry, sides
from uxgrill_core.schema.page_tree import digest
from uxgrill_core.schema.readings import Targets


def _judge(reading: Targets, *, at_least: float, below: float) -> Judgement:
    """Report the targets whose shorter side is in a range. Links in a sentence are exempt."""
    defects: list[Defect] = []
    undecided: list[Defect] = []
    geometry = TargetGeometry(reading.targets)
    for index, target in enumerate(reading.targets):
        width, height = sides(geometry.boxes[index])
        if target.in_sentence or not at_least <= min(width, height) < below:
            continue
        exceptions = {}
        if below == FLOOR_PX:
            exceptions["meetsSpacingException"] = geometry.is_spaced(index)
            if geometry.has_equivalent(index):
                exceptions["hasEquivalent"] = True
        # WCAG asks for 44 px only at level AAA, and for 24 px only without these exceptions.
        if not exceptions or any(exceptions.values()):
            exceptions["advice"] = True
        defect = defect_of(
            target.element,
            f"interactive target measures {two_decimals(width)}x{two_decimals(height)} CSS px",
            "something covers this field, so it may not be the real target" if target.obscured else "",
            width=two_decimals(width),
            height=two_decimals(height),
            style=digest(target.style),
            **exceptions,
        )
        (undecided if target.obscured else defects).append(defect)
    return Judgement(tuple(defects), tuple(undecided), frames_left_out=reading.frames_left_out)


FLOOR: Check[Targets] = Check(
    id="target-size-floor",
    source=ReadingSource.TARGETS,
    judge=partial(_judge, at_least=0, below=FLOOR_PX),
    measures=f"Controls under {FLOOR_PX} CSS px wide or high",
    fix=f"Add padding, or set min-width and min-height, until both sides reach {FLOOR_PX} px.",
    misses="Elements that only a script makes clickable.",
    wcag="2.5.8",
    thresholds={"floor_px": FLOOR_PX},
    revision=3,
    axe_rule="target-size",
)

TARGET: Check[Targets] = Check(
    id="target-size-target",
    source=ReadingSource.TARGETS,
    judge=partial(_judge, at_least=FLOOR_PX, below=TARGET_PX),
    measures=f"Controls that clear the floor but are under {TARGET_PX} CSS px wide or high",
    fix=f"Add padding, or set min-width and min-height, until both sides reach {TARGET_PX} px.",
    misses="Elements that only a script makes clickable.",
    wcag="2.5.5",
    thresholds={"floor_px": FLOOR_PX, "target_px": TARGET_PX},
    revision=3,
    axe_rule="target-size",
)
