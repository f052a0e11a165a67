"""focus-obscured: something opaque hides all of the focused element."""

from attrs import Factory, frozen

from uxgrill_core.measures.check import FENCED, Check, Defect, Judgement, Trial, defect_of, sorted_by_doubt
from uxgrill_core.schema.choices import Profile
from uxgrill_core.schema.readings import Element
from uxgrill_core.schema.severity import Severity
from uxgrill_core.schema.trials import Reach

OPAQUE = 0.95
SEE_THROUGH = 0.5


@frozen
class FocusCover:
    """Something lay over all of a focused element. `opacity` is the cover's at its most see-through point."""

    element: Element
    cover: Element
    opacity: float
    backwards: bool
    dismissed_by_escape: bool = False
    was_fenced: bool = False


@frozen
class FocusCovers:
    covers: tuple[FocusCover, ...]
    reach: Reach = Factory(Reach)


FOCUS_COVERS = Trial("focus_covers", FocusCovers, "keyboard:focus-covers")


def _defect(found: FocusCover) -> Defect:
    key = "Shift+Tab" if found.backwards else "Tab"
    doubt = "" if found.opacity >= OPAQUE else "what covers the focused element may let it show through"
    return defect_of(
        found.element,
        f"after {key}, the focused element is hidden behind {found.cover.name}",
        FENCED if found.was_fenced else doubt,
        cover=found.cover.selector,
        coverOpacity=found.opacity,
    )


def _judge(reading: FocusCovers) -> Judgement:
    hidden = (
        found for found in reading.covers if found.opacity >= SEE_THROUGH and not found.dismissed_by_escape
    )
    return sorted_by_doubt(map(_defect, hidden), reading.reach)


CHECK = Check(
    id="focus-obscured",
    source=FOCUS_COVERS,
    judge=_judge,
    measures="A focused element that opaque content covers wholly, after Tab or Shift+Tab",
    fix="For a sticky bar, set scroll-padding to its height. For an overlay, make what lies under it inert.",
    misses="Elements that are partly covered, covers that ignore the pointer, and stops inside frames.",
    wcag="2.4.11",
    thresholds={"opaque": OPAQUE, "see_through": SEE_THROUGH},
    severity=Severity.MEDIUM,
    profile=Profile.FULL,
)
