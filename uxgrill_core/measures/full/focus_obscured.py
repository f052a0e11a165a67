"""focus-obscured: something opaque hides all of the focused element."""

from attrs import Factory, frozen

from uxgrill_core.measures.check import Check, Defect, FullProfileReading, defect_of, make_judgement
from uxgrill_core.measures.full.effects import REQUEST_BLOCKED
from uxgrill_core.schema import Element, Severity
from uxgrill_core.schema.readings import ReadingExtent

OPAQUE_FROM = 0.95
SEE_THROUGH_BELOW = 0.5


@frozen
class FocusCover:
    """A focused element that `cover` hid wholly. `opacity` is the cover's at its most see-through point."""

    element: Element
    cover: Element
    opacity: float
    backwards: bool
    dismissed_by_escape: bool = False
    was_fenced: bool = False


@frozen
class FocusCovers:
    covers: tuple[FocusCover, ...]
    reach: ReadingExtent = Factory(ReadingExtent)


FOCUS_COVERS = FullProfileReading("focus_covers", FocusCovers, "keyboard:focus-covers")


def _defect(found: FocusCover) -> Defect | None:
    """Reports a focused element under a cover, unless the cover is see-through or Escape removes it."""
    if found.opacity < SEE_THROUGH_BELOW or found.dismissed_by_escape:
        return None
    key = "Shift+Tab" if found.backwards else "Tab"
    reason = "" if found.opacity >= OPAQUE_FROM else "what covers the focused element may let it show through"
    return defect_of(
        found.element,
        f"after {key}, the focused element is hidden behind {found.cover.name}",
        REQUEST_BLOCKED if found.was_fenced else reason,
        cover=found.cover.selector,
        coverOpacity=found.opacity,
    )


CHECK: Check[FocusCovers] = Check(
    id="focus-obscured",
    source=FOCUS_COVERS,
    judge=lambda reading: make_judgement(filter(None, map(_defect, reading.covers)), reading.reach),
    measures="A focused element that opaque content covers wholly, after Tab or Shift+Tab",
    fix="For a sticky bar, set scroll-padding to its height. For an overlay, make what lies under it inert.",
    misses="Elements that are partly covered, covers that ignore the pointer, and stops inside frames.",
    wcag="2.4.11",
    thresholds={"opaque": OPAQUE_FROM, "see_through": SEE_THROUGH_BELOW},
    severity=Severity.MEDIUM,
)
