"""focus-not-visible: a tab stop that looks the same with the focus as without it."""

from attrs import Factory, field, frozen

from uxgrill_core.measures.check import Check, FullProfileReading, Judgement, defect_of, make_judgement
from uxgrill_core.schema import Element, Severity
from uxgrill_core.schema.outside_text import OUTSIDE
from uxgrill_core.schema.readings import ReadingExtent


@frozen
class FocusIndicator:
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
class FocusIndicators:
    """The tab stops whose focus indicator was tested. `plain` counts those whose styles alone prove one."""

    looks: tuple[FocusIndicator, ...]
    plain: int
    reach: ReadingExtent = Factory(ReadingExtent)


FOCUS_INDICATORS = FullProfileReading("focus_looks", FocusIndicators, "keyboard:focus-pixels")


def _judge(reading: FocusIndicators) -> Judgement:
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
    return make_judgement(defects, reading.reach)


CHECK = Check(
    id="focus-not-visible",
    source=FOCUS_INDICATORS,
    judge=_judge,
    measures="A tab stop where no caret shows, and no pixel differs between focused and unfocused",
    fix="Give it a :focus-visible outline. If it is off screen, take it out of the tab order.",
    misses="An indicator that is there but too faint, stops inside frames, and stops in closed menus.",
    wcag="2.4.7",
    revision=2,
    severity=Severity.HIGH,
)
