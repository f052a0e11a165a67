"""Raw facts about a page, as a driver reports them. Nothing here is a verdict."""

from enum import StrEnum

from attrs import field, frozen

from uxgrill_core.schema.outside_text import OUTSIDE
from uxgrill_core.schema.text_colours import TextPaint


@frozen
class Gap:
    """Stands where a reading could not be taken, so that it never looks like an empty one."""

    gap: str = field(metadata=OUTSIDE)
    unsupported: bool = False


@frozen
class Box:
    """Unrounded CSS pixels, from the top left corner of the page."""

    x: float
    y: float
    width: float
    height: float

    @property
    def rounded(self) -> list[int]:
        """As evidence holds it."""
        return [round(number) for number in (self.x, self.y, self.width, self.height)]


@frozen
class Element:
    """`name` is the element's lasting identity; `selector` is CSS that finds it today.

    `node` is its number in the page's `Structure`, after those of the frames that it lies in.
    `appearance` is a digest of its type, its colours and what lies behind it, or 0 where that was not read.
    """

    name: str = field(metadata=OUTSIDE)
    selector: str = field(metadata=OUTSIDE)
    snippet: str = field(default="", metadata=OUTSIDE)
    box: Box | None = None
    node: tuple[int, ...] = ()
    appearance: int = 0


@frozen
class ComponentName:
    """Of the React or Vue component that drew an element."""

    selector: str = field(metadata=OUTSIDE)
    name: str = field(metadata=OUTSIDE)


@frozen
class Target:
    """A visible control, with the boxes of its visible labels.

    `in_sentence`: an inline link among other words. `obscured`: a field that is covered or out of reach.
    `areas` take its taps too: a pseudo-element, a picture that it wraps, a transparent input over it.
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
    """`overhangs` has a number for every protrusion; `sticking_out` only the outermost and widest of them.

    `pane`: they are the widths of this element, which scrolls in place of the document.
    """

    scroll_width: float
    client_width: float
    body_scroll_width: float
    sticking_out: tuple[Protrusion, ...] = ()
    overhangs: tuple[int, ...] = ()
    pane: Element | None = None


@frozen
class Title:
    """The core runs no pattern of a user's, so the collector stores whether it matched."""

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
    """`count` is all of them; `errors` may hold only the first."""

    count: int
    errors: tuple[PageError, ...]


@frozen
class AxeNode:
    """An element that an axe rule reported, with axe's explanation in `summary`.

    `ratio` is the contrast that was measured, or 0. `fg_color` and `bg_color` are the colours, as #rrggbb,
    of a text that has too little contrast with its background.
    """

    element: Element
    impact: str | None = None
    summary: str = field(default="", metadata=OUTSIDE)
    ratio: float = 0
    fg_color: str = ""
    bg_color: str = ""


@frozen
class AxeRule:
    id: str
    help: str
    help_url: str
    tags: tuple[str, ...]
    nodes: tuple[AxeNode, ...]


@frozen
class UnjudgedText:
    """Visible text that axe's rule for contrast passed over."""

    element: Element
    paint: TextPaint


@frozen
class AxeResults:
    """`rules` are the ids that ran to their end; `crashed` are those that axe could not run here.

    `extra_tags` were asked for besides the rubric's. `inner_roles`: axe was told of roles that are set
    through `ElementInternals`. `own_frames_unread` are the frames left out that show the app's own pages.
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
