"""focus-not-visible: a tab stop that looks the same with the focus as without it."""

from attrs import Factory, field, frozen

from uxgrill_core.measures.check import Check, Defect, FullProfileReading, defect_of, make_judgement
from uxgrill_core.schema import Element, Severity
from uxgrill_core.schema.outside_text import OUTSIDE
from uxgrill_core.schema.readings import ReadingExtent
from uxgrill_core.schema.text_colours import ColourPair


@frozen
class FocusIndicator:
    """How many pixels of a tab stop change when it gets the focus."""

    element: Element
    changed_pixels: int | None  # None if that could not be measured
    doubt: str = ""  # why it could not
    like: str | None = field(default=None, metadata=OUTSIDE)  # a stop styled alike, pictured in its place
    has_caret: bool = False  # it is a field whose caret shows, and needs no picture
    colours: ColourPair | None = None  # the strongest of the changed pixels, and what it stands against

    @property
    def shows(self) -> bool:
        return self.has_caret or bool(self.changed_pixels)


@frozen
class FocusIndicators:
    """The focus indicators of a page's tab stops."""

    looks: tuple[FocusIndicator, ...]  # the stops that needed a closer look than their styles
    plain: int  # how many more have an indicator that their styles alone prove
    reach: ReadingExtent = Factory(ReadingExtent)


FOCUS_INDICATORS = FullProfileReading("focus_looks", FocusIndicators, "keyboard:focus-pixels")


def _defect(indicator: FocusIndicator) -> Defect | None:
    """Reports a tab stop that shows no focus, for review if it could not be measured."""
    if indicator.shows:
        return None
    message = "nothing on the screen changes when this element gets the keyboard focus"
    stand_in = {"styledLike": indicator.like} if indicator.like else {}
    return defect_of(
        indicator.element, message, indicator.doubt, changedPixels=indicator.changed_pixels, **stand_in
    )


CHECK: Check[FocusIndicators] = Check(
    id="focus-not-visible",
    source=FOCUS_INDICATORS,
    judge=lambda reading: make_judgement(filter(None, map(_defect, reading.looks)), reading.reach),
    measures="A tab stop where no caret shows, and no pixel differs between focused and unfocused",
    fix="Give it a :focus-visible outline. If it is off screen, take it out of the tab order.",
    misses="Stops inside frames and in closed menus. An indicator that is too faint is non-text-contrast's.",
    wcag="2.4.7",
    act=("oj04fd",),
    revision=2,
    severity=Severity.HIGH,
)
