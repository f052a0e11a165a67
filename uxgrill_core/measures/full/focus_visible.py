"""focus-not-visible: a tab stop that looks the same with the focus as without it."""

from uxgrill_core.measures.check import (
    Check,
    Judgement,
    Source,
    defect_of,
    sorted_by_doubt,
)
from uxgrill_core.schema.choices import Profile
from uxgrill_core.schema.severity import Severity
from uxgrill_core.schema.trials import FocusLooks


def _judge(reading: FocusLooks) -> Judgement:
    defects = (
        defect_of(
            look.element,
            "nothing on the screen changes when this element gets the keyboard focus",
            look.doubt,
            changedPixels=look.changed_pixels,
            **({"styledLike": look.like} if look.like else {}),
        )
        for look in reading.looks
        if not look.changed_pixels
    )
    return sorted_by_doubt(defects, reading.reach)


CHECK = Check(
    id="focus-not-visible",
    source=Source.FOCUS_LOOKS,
    judge=_judge,
    measures="A tab stop where no pixel of the viewport differs between focused and unfocused",
    fix="Give it a :focus-visible outline. If it is off screen, take it out of the tab order.",
    misses="An indicator that is there but too faint, stops inside frames, and stops in closed menus.",
    wcag="2.4.7",
    severity=Severity.HIGH,
    profile=Profile.FULL,
)
