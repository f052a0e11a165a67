"""The readings of a web page: facts as a driver reports them, before any check has judged them."""

from enum import StrEnum
from typing import Generic, TypeVar

from attrs import Factory, field, frozen

from uxgrill_core.schema.outside_text import OUTSIDE
from uxgrill_core.schema.text_colours import TextPaint, TextPixels

T = TypeVar("T")


@frozen
class Gap:
    """Why a reading could not be taken. It replaces the reading, which thus never looks merely empty."""

    gap: str = field(metadata=OUTSIDE)
    unsupported: bool = False


@frozen
class Box:
    """A rectangle in unrounded CSS pixels, from the top left corner of the page."""

    x: float
    y: float
    width: float
    height: float

    @property
    def rounded(self) -> list[int]:
        """[x, y, width, height] in whole pixels, as a finding's evidence holds it."""
        return [round(number) for number in (self.x, self.y, self.width, self.height)]


@frozen
class Element:
    """An element of a page. `name` identifies it across runs, and `selector` is CSS that finds it today.

    `node` is its number in the page's `Structure`, after those of the frames that it lies in. `appearance` is
    a digest of its type, its colours and what lies behind it, or 0 where that was not read.
    """

    name: str = field(metadata=OUTSIDE)
    selector: str = field(metadata=OUTSIDE)
    snippet: str = field(default="", metadata=OUTSIDE)
    box: Box | None = None
    node: tuple[int, ...] = ()
    appearance: int = 0


@frozen
class ComponentName:
    """The name of the React or Vue component that drew an element."""

    selector: str = field(metadata=OUTSIDE)
    name: str = field(metadata=OUTSIDE)


@frozen
class Target:
    """A visible control, with the boxes of its visible labels.

    `in_sentence`: an inline link among other words. `obscured`: a field that is covered or out of reach.
    `areas` take its taps too: a pseudo-element, an element that it wraps, a transparent input over it.
    Targets with the same `action` do the same, and those of different `layer`s scroll past each other.
    `style` is a digest of the styles that size it. Only older runs set `words`.
    """

    element: Element
    box: Box
    labels: tuple[Box, ...] = ()
    in_sentence: bool = False
    obscured: bool = False
    areas: tuple[Box, ...] = ()
    action: int = 0
    layer: int = 0
    words: int = 0
    style: int = 0


@frozen
class Targets:
    targets: tuple[Target, ...]
    frames_left_out: tuple[str, ...] = field(default=(), metadata=OUTSIDE)


@frozen
class Protrusion:
    """An element that reaches `overhang` pixels past the page's edge, and that nothing clips or scrolls.

    `two_dimensional`: it is, holds or lies in a table, a picture or the like.
    """

    element: Element
    tag: str
    classes: str = field(metadata=OUTSIDE)
    overhang: float
    outermost: bool
    two_dimensional: bool


@frozen
class Widths:
    """How wide a page is and how wide its viewport, with the elements that stick out.

    `overhangs` has a number for every protrusion, and `sticking_out` only the outermost and widest of them.
    If `pane` is set, the widths are those of this element, which scrolls in place of the document.
    """

    scroll_width: float
    client_width: float
    body_scroll_width: float
    sticking_out: tuple[Protrusion, ...] = ()
    overhangs: tuple[int, ...] = ()
    pane: Element | None = None


@frozen
class Title:
    """A page's title, and whether it matched the route's pattern. The core runs no user's regex itself."""

    text: str = field(metadata=OUTSIDE)
    pattern: str | None = None
    matched: bool = True


class ErrorKind(StrEnum):
    EXCEPTION = "exception"  # uncaught, or an unhandled rejection
    CONSOLE = "console.error"
    CRASH = "logcat"
    DIALOG = "error dialog"


@frozen
class PageError:
    kind: ErrorKind
    text: str = field(metadata=OUTSIDE)


@frozen
class PageErrors:
    """The errors that a page raised. `count` is of all, and `errors` may hold only the first few."""

    count: int
    errors: tuple[PageError, ...]


@frozen
class AxeNode:
    """An element that an axe rule reported, with axe's explanation in `summary`.

    `ratio` is the contrast that was measured, or 0. A text that has too little contrast with its
    background also has its colours, as #rrggbb, and the `required_ratio`. `fact` names something that axe
    does not look at, and that may change its result.
    """

    element: Element
    impact: str | None = None
    summary: str = field(default="", metadata=OUTSIDE)
    ratio: float = 0
    fg_color: str = ""
    bg_color: str = ""
    required_ratio: float = 0
    fact: str = ""


@frozen
class AxeRule:
    """An axe rule with the elements that it reported."""

    id: str
    help: str
    help_url: str
    tags: tuple[str, ...]
    nodes: tuple[AxeNode, ...]


@frozen
class UnjudgedText:
    """A text whose contrast axe skipped, left open or may have misjudged, with its styles and its pixels.

    `paint` is None if no text was seen. `is_symbol`: it stands for no words. `may_be_hidden`: if it cannot be
    seen, that is on purpose. `excuse` says why a low contrast may not count.
    """

    element: Element
    paint: TextPaint | None = None
    pixels: TextPixels | None = None
    is_symbol: bool = False
    may_be_hidden: bool = False
    excuse: str = ""


@frozen
class AxeResults:
    """What axe-core reported for a page.

    `rules` are the ids that ran to their end, and `crashed` those that axe could not run here. `extra_tags`
    were asked for besides the rubric's. `inner_roles`: axe was given the roles that are set through
    `ElementInternals`. `own_frames_unread` are the frames left out that show the app's own pages.
    """

    rules: tuple[str, ...]
    violations: tuple[AxeRule, ...]
    incomplete: tuple[AxeRule, ...] = ()
    crashed: tuple[str, ...] = ()
    frames_left_out: tuple[str, ...] = field(default=(), metadata=OUTSIDE)
    extra_tags: tuple[str, ...] = ()
    unjudged: tuple[UnjudgedText, ...] = ()
    inner_roles: bool = False
    own_frames_unread: tuple[str, ...] = field(default=(), metadata=OUTSIDE)


class PageTextRole(StrEnum):
    """What a text or a field is for on a web page."""

    LABEL = "label"  # of a field, or of a group of choices
    CHOICE = "choice"  # the label of one choice, or a placeholder
    FILLED = "filled"  # a field, whose value is never read
    EMPTY = "empty"
    INVALID = "invalid"  # what is said of a field that the page marks as invalid
    ALERT = "alert"
    DATA = "data"  # a table's cell, or code
    TEXT = "text"


@frozen
class PageText:
    part: PageTextRole
    text: str = field(default="", metadata=OUTSIDE)


@frozen
class PagePicture:
    """A part of a web page that may show words which are not text, such as an image or a canvas.

    `is_content` is false for decoration, and in links, headers and the like. `description` is its alt text.
    """

    selector: str = field(metadata=OUTSIDE)
    width: int
    is_content: bool
    description: str = field(default="", metadata=OUTSIDE)


@frozen
class PageTexts:
    """The texts of a web page after a journey's step, each with what it is for.

    `frames_left_out` are the frames that could not be read. It is None if no frame was looked for,
    and so is `pictures` if no picture was.
    """

    texts: tuple[PageText, ...]
    frames_left_out: tuple[str, ...] | None = field(default=None, metadata=OUTSIDE)
    pictures: tuple[PagePicture, ...] | None = None


@frozen
class ReadingExtent:
    """How much of the page a full-profile reading covered.

    `left_out` is empty when it saw everything. `ran_out`: a limit was the cause. `frames` were left out.
    """

    left_out: str = ""
    ran_out: bool = False
    frames: tuple[str, ...] = field(default=(), metadata=OUTSIDE)


@frozen
class PassiveReading(Generic[T]):
    """A full-profile reading that is a list of records of one type, with how much of the page it covers."""

    items: tuple[T, ...]
    reach: ReadingExtent = Factory(ReadingExtent)
