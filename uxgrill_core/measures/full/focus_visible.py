"""focus-not-visible: a tab stop that looks the same with the focus as without it."""

from attrs import Factory, field, frozen

from uxgrill_core.measures.check import Check, Judgement, Trial, defect_of, sorted_by_doubt
from uxgrill_core.schema import Element, Severity
from uxgrill_core.schema.outside_text import OUTSIDE
from uxgrill_core.schema.trials import Reach


@frozen
class FocusLook:
    """How many pixels of a tab stop change when it gets the focus."""

    element: Element
    changed_pixels: int | None  # None if that could not be measured
    doubt: str = ""  # why it could not
    like: str | None = field(default=None, metadata=OUTSIDE)  # a stop styled alike, pictured in its place
    has_caret: bool = False  # it is a field whose caret shows, and needs no picture

    @property
    def shows(self) -> bool:
        return self.has_caret or bool(self.changed_pixels)


@frozen
class FocusLooks:
    """The tab stops whose focus indicator was tested. `plain` counts those whose styles alone prove one."""

    looks: tuple[FocusLook, ...]
    plain: int
    reach: Reach = Factory(Reach)


FOCUS_LOOKS = Trial("focus_looks", FocusLooks, "keyboard:focus-pixels")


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
        if not look.shows
    )
    return sorted_by_doubt(defects, reading.reach)


CHECK = Check(
    id="focus-not-visible",
    source=FOCUS_LOOKS,
    judge=_judge,
    measures="A tab stop where no caret shows, and no pixel differs between focused and unfocused",
    fix="Give it a :focus-visible outline. If it is off screen, take it out of the tab order.",
    misses="An indicator that is there but too faint, stops inside frames, and stops in closed menus.",
    wcag="2.4.7",
    revision=2,
    severity=Severity.HIGH,
)
