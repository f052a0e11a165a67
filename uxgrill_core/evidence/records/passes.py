"""The records of a page's interactive elements, and of the five passes that scroll, hover, tab and click."""

from typing import Any

from attrs import field, frozen

from uxgrill_core.evidence.records import Record
from uxgrill_core.schema.outside_text import OUTSIDE
from uxgrill_core.schema.readings import Box

MOBILE_MENU, ANCHOR_LINK, TABS, ACCORDION = "mobile-menu", "anchor-link", "tabs", "accordion"


@frozen
class Rect(Record):
    top: float
    left: float
    width: float
    height: float

    @classmethod
    def of(cls, box: Box) -> "Rect":
        return cls(round(box.y), round(box.x), round(box.width), round(box.height))


@frozen(kw_only=True)
class InteractiveElement(Record):
    """A control, landmark or fake control on the page, with an id (`ref`) that other fields refer to."""

    ref: str
    tag: str
    text: str
    classes: str = ""
    role: str | None = None
    selector: str = field(metadata=OUTSIDE)
    rect: Rect
    is_semantic_interactive: bool
    category: str
    non_semantic_reason: str | None = None
    aria_expanded: str | None = None
    aria_controls: str | None = None
    aria_haspopup: str | None = None


@frozen
class StickyElement(Record):
    tag: str
    classes: str
    position: str
    persists_across_folds: bool


@frozen
class LazyImage(Record):
    src: str
    appeared_at_fold: int
    has_alt: bool


@frozen(kw_only=True)
class Scroll(Record):
    """The result of the scroll pass: the page's length in screens (`folds`), and what scrolling showed."""

    total_height: float
    viewport_height: float
    folds: int
    ratio: float
    scroll_strategy: str = "document"
    container_selector: str | None = field(default=None, metadata=OUTSIDE)
    fold_screenshots: tuple[str, ...] = ()
    sticky_elements: tuple[StickyElement, ...]
    lazy_images: tuple[LazyImage, ...] = ()
    below_fold_typography: Any = None
    below_fold_colors: Any = None


@frozen(kw_only=True)
class HoverState(Record):
    """A control's styles before and during hover. `after` is null if the pointer could not reach it."""

    ref: str | None = None
    selector: str = field(metadata=OUTSIDE)
    text: str = ""
    category: str = ""
    before: dict[str, str] | None = None
    after: dict[str, str] | None = None
    changed: bool = False
    changed_properties: tuple[str, ...] = ()
    transition_value: str | None = None


@frozen(kw_only=True)
class ImageHover(Record):
    """An image's CSS transform before and during hover."""

    selector: str = field(metadata=OUTSIDE)
    tag: str
    alt: str | None = None
    before: str | None
    after: str | None
    transformed: bool
    scale: float | None = None


@frozen
class ImageHoverTransforms(Record):
    """How many images change their transform on hover. `uniform`: most of those do so in the same way."""

    tested: int
    transformed: int
    uniform: bool
    uniform_transform: str | None = None
    uniform_count: int = 0
    samples: tuple[ImageHover, ...] = ()


@frozen(kw_only=True)
class MissingIndicator(Record):
    """A tab stop that shows no focus indicator."""

    ref: str | None = field(default=None, metadata=OUTSIDE)
    selector: str = field(metadata=OUTSIDE)
    text: str = ""
    outline: str = ""
    box_shadow: str = ""


@frozen
class NonSemanticClickable(Record):
    tag: str
    classes: str = ""
    cursor: str = ""
    has_onclick: bool = False
    has_role: bool = False
    text: str = ""


@frozen
class FocusPass(Record):
    """The result of tabbing through the page: how many stops show a focus indicator, and which do not.

    `endedBy` is `end` if focus left the page, or else `limit`, `trap`, `dialog`, `frame` or `timeout`. A stop
    inside a frame is tabbed to, but counts neither as with an indicator nor as without.
    """

    total_focusable: int
    tabbed: int
    with_indicator: int
    without_indicator: int
    missing_indicators: tuple[MissingIndicator, ...] = ()
    non_semantic_clickables: tuple[NonSemanticClickable, ...] | None = None
    ended_by: str | None = None


@frozen
class Promise(Record):
    """A widget whose markup promises that a click shows something: a menu, anchor link, tab or accordion."""

    pattern: str
    trigger_selector: str | None = field(default=None, metadata=OUTSIDE)
    target_selector: str | None = field(default=None, metadata=OUTSIDE)
    viewport: str = "desktop"
    confidence: str = "high"


@frozen(kw_only=True)
class PromiseResult(Promise):
    """Whether clicking a widget did what its markup promises. `action` says if the click was skipped."""

    action: str
    expected: str = ""
    actual: str = ""
    passed: bool

    @property
    def was_skipped(self) -> bool:
        return self.action.startswith("skipped")


@frozen
class InteractivePromises(Record):
    """The widgets that were detected on the page, and the results of clicking them."""

    detected: tuple[Promise, ...]
    results: tuple[PromiseResult, ...]
