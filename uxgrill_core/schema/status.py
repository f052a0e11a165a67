"""The texts that each step of a journey brought up, and what a screen reader was told meanwhile."""

from attrs import field, frozen

from uxgrill_core.schema.outside_text import OUTSIDE
from uxgrill_core.schema.readings import Element


@frozen
class NewText:
    """A text that appeared during a step: of the `success`, by a form, or after a form was submitted.

    The `text` of a masked element is empty.
    """

    element: Element
    text: str = field(metadata=OUTSIDE)
    is_success: bool = False  # it is part of a line that matches the journey's `success`
    is_by_form: bool = False  # it lies in a form or beside a field
    is_in_live_region: bool = False  # in an alert, or in a region that was there before it
    is_read_on_focus: bool = False  # the focus went to it, to its new dialog, or to what it describes
    is_beside_focus: bool = False  # the focus went to something that appeared together with it
    is_disclosed: bool = False  # it lies in an editor, or in a tab panel, menu or section that was opened
    is_in_row_or_control: bool = False
    repeats_a_field: bool = False  # as a preview does
    is_named_notice: bool = False  # by a class or an id
    is_named_error: bool = False
    describes_invalid_field: bool = False
    was_renumbered: bool = False  # only its numbers changed, as those of a counter do
    colour: tuple[int, int, int] = (0, 0, 0)


@frozen
class Announcement:
    """What a live region or `ariaNotify` said. It is not reliable if the region came with its text."""

    text: str = field(metadata=OUTSIDE)
    is_reliable: bool = True


@frozen
class StepStatus:
    """What one step brought up in the page and its own frames. It is empty after a navigation.

    `new_characters` counts all the text that appeared. `was_refused`: the browser focused an invalid field
    and showed its own message. `frames_left_out` are those that were not read, as of another origin.
    `shows_success`: a new line matched the `success`, whether or not it is among the `messages`.
    """

    messages: tuple[NewText, ...] = ()
    announcements: tuple[Announcement, ...] = ()
    new_characters: int = 0
    was_refused: bool = False
    shows_success: bool = False
    frames_left_out: tuple[str, ...] = field(default=(), metadata=OUTSIDE)
