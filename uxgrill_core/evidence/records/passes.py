"""The ref map, and what the five passes find by using the page."""

from typing import Any

from attrs import field, frozen

from uxgrill_core.evidence.records.base import Record
from uxgrill_core.schema.outside_text import OUTSIDE

MOBILE_MENU, ANCHOR_LINK, TABS, ACCORDION = "mobile-menu", "anchor-link", "tabs", "accordion"


@frozen
class Rect(Record):
    top: float
    left: float
    width: float
    height: float


@frozen(kw_only=True)
class InteractiveElement(Record):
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
    """`after` is null when the pointer could not reach the element."""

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
    selector: str = field(metadata=OUTSIDE)
    tag: str
    alt: str | None = None
    before: str | None
    after: str | None
    transformed: bool
    scale: float | None = None


@frozen
class ImageHoverTransforms(Record):
    tested: int
    transformed: int
    uniform: bool
    uniform_transform: str | None = None
    uniform_count: int = 0
    samples: tuple[ImageHover, ...] = ()


@frozen(kw_only=True)
class MissingIndicator(Record):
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
    """`endedBy` is `end` when focus left the page, or else `limit`, `trap`, `dialog`, `frame` or `timeout`.

    A stop inside a frame is tabbed to, but counts neither as with an indicator nor as without.
    """

    total_focusable: int
    tabbed: int
    with_indicator: int
    without_indicator: int
    missing_indicators: tuple[MissingIndicator, ...] = ()
    non_semantic_clickables: tuple[NonSemanticClickable, ...] | None = None
    ended_by: str | None = None


@frozen(kw_only=True)
class Promise(Record):
    pattern: str
    trigger_selector: str | None = field(default=None, metadata=OUTSIDE)
    target_selector: str | None = field(default=None, metadata=OUTSIDE)
    viewport: str = "desktop"
    confidence: str = "high"


@frozen(kw_only=True)
class PromiseResult(Promise):
    action: str
    expected: str = ""
    actual: str = ""
    passed: bool

    @property
    def was_skipped(self) -> bool:
        return self.action.startswith("skipped")


@frozen
class InteractivePromises(Record):
    detected: tuple[Promise, ...]
    results: tuple[PromiseResult, ...]
