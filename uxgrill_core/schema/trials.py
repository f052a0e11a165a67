"""What the full profile's trials show: a page under key presses, at other sizes, and in pixels."""

from attrs import Factory, field, frozen

from uxgrill_core.schema.outside_text import OUTSIDE
from uxgrill_core.schema.readings import Element, Gap, Widths
from uxgrill_core.schema.text_colours import TextPaint, TextPixels


@frozen
class Reach:
    """How far a trial got. `left_out` is empty when it saw everything; `ran_out`: a limit was the cause."""

    left_out: str = ""
    ran_out: bool = False
    frames: tuple[str, ...] = field(default=(), metadata=OUTSIDE)


@frozen
class FocusLook:
    """A tab stop's change between focused and unfocused. `changed_pixels` is None for the reason in `doubt`.

    `like`: the stop whose pictures stand for this one too, because it is styled the same.
    """

    element: Element
    changed_pixels: int | None
    doubt: str = ""
    like: str | None = field(default=None, metadata=OUTSIDE)


@frozen
class FocusLooks:
    """`plain` counts the stops whose styles left no doubt that the focus shows, and needed no picture."""

    looks: tuple[FocusLook, ...]
    plain: int
    reach: Reach = Factory(Reach)


@frozen
class FocusCover:
    """Something lay over all of a focused element. `opacity` is the cover's at its most see-through point."""

    element: Element
    cover: Element
    opacity: float
    backwards: bool
    dismissed_by_escape: bool = False


@frozen
class FocusCovers:
    covers: tuple[FocusCover, ...]
    reach: Reach = Factory(Reach)


@frozen
class Trap:
    """Stops that the focus went round in. `element` is the first of them in the document.

    `way_out`: the key that led on, if any did. `help_keys`: those that the page's text names.
    `unread_help`: the text seems to tell of a way out, but names no key in a form that is understood.
    `is_unseen`: it is a frame of another origin, in which the focus cannot be followed.
    """

    element: Element
    stops: int
    way_out: str | None = None
    help_keys: tuple[str, ...] = ()
    unread_help: bool = False
    is_editor: bool = False
    is_unseen: bool = False


@frozen
class TabRun:
    backwards: bool
    stops: int
    got_through: bool
    traps: tuple[Trap, ...] = ()


@frozen
class TabRuns:
    runs: tuple[TabRun, ...]
    reach: Reach = Factory(Reach)


@frozen
class Loss:
    """The most pixels that any line of a text has lost, sideways and in height."""

    across: float = 0
    down: float = 0


@frozen
class Clipping:
    """One text that `clipper` cuts. `before` is what it had lost already, where a trial changed its styles.

    `shows`: some of it is still to be seen. `ellipsis`: it is one line that ends in one.
    `is_elsewhere`: a title or a link may give all of it. `by_design`: it looks like a carousel or a teaser.
    """

    clipper: Element
    text: str = field(metadata=OUTSIDE)
    size: float
    line_height: float
    clipper_height: float
    loss: Loss
    shows: bool
    ellipsis: bool
    is_elsewhere: bool
    by_design: bool
    before: Loss = Factory(Loss)


@frozen
class Clippings:
    clippings: tuple[Clipping, ...]
    reach: Reach = Factory(Reach)


@frozen
class RenderedText:
    """A text whose contrast axe could not decide. `paint` is None if it is in a frame or has no text to see.

    `is_symbol`: it stands for no words. `excuse`: why a low contrast may not count.
    """

    element: Element
    paint: TextPaint | None = None
    pixels: TextPixels | None = None
    is_symbol: bool = False
    excuse: str = ""


@frozen
class RenderedTexts:
    texts: tuple[RenderedText, ...]
    reach: Reach = Factory(Reach)


@frozen
class Turn:
    """An element's rotation in degrees. Its shares are of the viewport's area and of the page's text.

    `when_square`: the difference between two screens that are square but for one pixel.
    """

    element: Element
    portrait: float
    landscape: float
    area_share: float
    text_share: float
    when_square: float | None = None


@frozen
class Turns:
    turns: tuple[Turn, ...]
    reach: Reach = Factory(Reach)


@frozen
class Shortcut:
    """An in-page link among the first tab stops. `lands`: on content, outside the repeated blocks."""

    element: Element
    moved: bool
    lands: bool


@frozen
class Shortcuts:
    """`block` is the first header, navigation or sidebar that comes before the content, if one does."""

    shortcuts: tuple[Shortcut, ...]
    block: Element | None = None
    modal_dialog: bool = False


@frozen
class Trials:
    """None is a trial that nobody asked for."""

    focus_looks: FocusLooks | Gap | None = None
    focus_covers: FocusCovers | Gap | None = None
    tab_runs: TabRuns | Gap | None = None
    zoomed: Clippings | Gap | None = None
    spaced: Clippings | Gap | None = None
    rendered: RenderedTexts | Gap | None = None
    turns: Turns | Gap | None = None
    shortcuts: Shortcuts | Gap | None = None
    narrow: Widths | Gap | None = None
