"""target-size-floor and target-size-target: two grades of the same measurement."""

from functools import partial

from uxgrill_core.measures.check import Check, Defect, Judgement, ReadingSource, defect_of, two_decimals
from uxgrill_core.measures.target_spacing import Neighbourhood
from uxgrill_core.schema.page_tree import digest
from uxgrill_core.schema.readings import Box, Target, Targets

FLOOR_PX = 24
TARGET_PX = 44

# Browsers report boxes in single precision, so a transform or a fractional offset can turn 24 into
# 23.99998. Layout itself moves in steps of 1/64 px, which this is far below.
_FLOAT_NOISE_DIGITS = 3


def _sides(box: Box) -> tuple[float, float]:
    return round(box.width, _FLOAT_NOISE_DIGITS), round(box.height, _FLOAT_NOISE_DIGITS)


def _best_box(target: Target) -> Box:
    """A label activates its control, so the two are one target."""
    return max((target.box, *target.labels, *target.areas), key=lambda box: min(_sides(box)))


def _judge(reading: Targets, *, at_least: float, below: float) -> Judgement:
    defects: list[Defect] = []
    undecided: list[Defect] = []
    targets = reading.targets
    boxes = [_best_box(target) for target in targets]
    neighbourhood = Neighbourhood(targets, boxes, FLOOR_PX) if below == FLOOR_PX else None
    done_by_a_larger = {
        t.action for t, box in zip(targets, boxes, strict=True) if min(_sides(box)) >= FLOOR_PX
    }
    for index, target in enumerate(targets):
        width, height = _sides(boxes[index])
        if target.in_sentence or not at_least <= min(width, height) < below:
            continue
        exceptions = {}
        if neighbourhood:
            exceptions["meetsSpacingException"] = neighbourhood.is_spaced(index)
            if target.action and target.action in done_by_a_larger:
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
    revision=2,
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
    revision=2,
    axe_rule="target-size",
)
