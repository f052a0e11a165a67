"""The raw facts that the evidence probes report from a page. Field names are the keys that they return."""

from attrs import field, frozen

from uxgrill_core.schema.outside_text import OUTSIDE
from uxgrill_core.schema.readings import Box, Target


@frozen(kw_only=True)
class Style:
    """The computed CSS values of an element. Elements that look alike share one record."""

    display: str = "block"
    color: str = "rgb(0, 0, 0)"
    background_color: str = "rgba(0, 0, 0, 0)"
    background_image: str = field(default="none", metadata=OUTSIDE)
    background_clip: str = "border-box"
    backdrop_filter: str = "none"
    box_shadow: str = "none"
    text_shadow: str = "none"
    border_color: str = "rgb(0, 0, 0)"
    border_width: str = "0px"
    border_radius: str = "0px"
    padding: str = "0px"
    margin: str = "0px"
    gap: str = "normal"
    max_width: str = "none"
    font_family: str = "serif"
    font_size: str = "16px"
    font_weight: str = "400"
    line_height: str = "normal"
    letter_spacing: str = "normal"
    text_align: str = "start"
    cursor: str = "auto"
    transition_duration: str = "0s"
    transition_timing_function: str = "ease"
    animation_name: str = "none"
    animation_timing_function: str = "ease"


@frozen
class ImageFacts:
    """An image's address, alt text and natural size. `finished`: it has loaded, or failed to."""

    src: str = field(metadata=OUTSIDE)
    alt: str | None = field(default=None, metadata=OUTSIDE)
    natural_width: int = 0
    natural_height: int = 0
    finished: bool = True
    has_srcset: bool = False

    @property
    def is_broken(self) -> bool:
        return bool(self.src) and self.finished and not self.natural_width


@frozen
class ControlFacts:
    """The attributes of a link, button or field.

    `name` is the accessible name, without any placeholder. `form` is the node index of its form.
    """

    name: str = field(default="", metadata=OUTSIDE)
    type: str = ""
    href: str | None = field(default=None, metadata=OUTSIDE)
    hint: str = field(default="", metadata=OUTSIDE)
    form: int | None = None
    tabbable: bool = False
    onclick: bool = False
    expanded: str | None = None
    controls: str | None = field(default=None, metadata=OUTSIDE)
    haspopup: str | None = None


@frozen(kw_only=True)
class LayoutNode:
    """One laid-out element. `parent` and `style` index the layout's lists; parents come first.

    `text` is its own text before its first child, and `tail` is its parent's text up to the next sibling.
    `label` is the `aria-label` of a landmark. `transparent` means hidden by opacity only, and
    `visually_hidden` hidden from the eye but read by screen readers.
    """

    tag: str
    parent: int = -1
    style: int = 0
    box: Box
    text: str = field(default="", metadata=OUTSIDE)
    tail: str = field(default="", metadata=OUTSIDE)
    classes: str = field(default="", metadata=OUTSIDE)
    role: str | None = None
    label: str = field(default="", metadata=OUTSIDE)
    level: int | None = None
    selector: str = ""
    hidden: bool = False
    visually_hidden: bool = False
    transparent: bool = False
    aria_hidden: bool = False
    masked: bool = False
    control: ControlFacts | None = None
    picture: ImageFacts | None = None


@frozen(kw_only=True)
class Layout:
    """A page's laid-out elements, through shadow roots and slots. `dialogs` counts closed ones too."""

    nodes: tuple[LayoutNode, ...]
    styles: tuple[Style, ...]
    width: int
    height: int
    lang: str | None = field(default=None, metadata=OUTSIDE)
    canvas: str = "rgb(255, 255, 255)"
    dialogs: int = 0
    truncated: bool = False


@frozen(kw_only=True)
class TextPassage:
    """An element's longest run of text without a forced break, with its style and its edges."""

    tag: str
    selector: str = field(default="", metadata=OUTSIDE)
    length: int
    lines: int
    left: float
    right: float
    font_size: float
    line_height: str
    letter_spacing: str
    text_align: str
    text_transform: str


@frozen
class FontSizeUsage:
    """How many characters a page sets in one font size, and the longest text among them."""

    characters: int
    longest: TextPassage


@frozen
class Prose:
    """A page's body text, and in `sizes` the font size of the first visible element of each requested tag.

    `passages` are long paragraphs and list items. `other_text` is filled only if there are none.
    """

    passages: tuple[TextPassage, ...]
    sizes: dict[str, float]
    width: float
    other_text: tuple[FontSizeUsage, ...] = ()


@frozen
class CutText:
    """An element that clips its content sideways. `lost` is how many pixels of its text are cut off."""

    tag: str
    classes: str = field(metadata=OUTSIDE)
    text: str = field(metadata=OUTSIDE)
    scroll_width: int
    client_width: int
    lost: float
    is_deliberate: bool
    selector: str = field(default="", metadata=OUTSIDE)


@frozen
class TouchTarget(Target):
    """A target as the audit reads it, with what a bundle lists. `is_scripted`: it only has `onclick`."""

    tag: str = ""
    text: str = field(default="", metadata=OUTSIDE)
    is_scripted: bool = False


@frozen
class Touchables:
    targets: tuple[TouchTarget, ...]
    frames_left_out: tuple[str, ...] = field(default=(), metadata=OUTSIDE)


@frozen
class SelectorList:
    """The selectors of the requested elements. One is empty if its element has left the page."""

    selectors: tuple[str, ...] = field(metadata=OUTSIDE)


@frozen
class FocusStyleChange:
    """The styles of a (pseudo-)element before and after a nearby control gets focus. None: not drawn."""

    before: dict[str, str] | None
    after: dict[str, str] | None
    backdrop: str | None


@frozen
class Scroller:
    """The sizes of something that scrolls: an element, or the document if `selector` is None."""

    selector: str | None
    width: float
    height: float
    scroll_height: float


@frozen
class PinnedElement:
    """A sticky or fixed element on screen. `key` identifies it across scroll positions."""

    key: int
    tag: str
    classes: str = field(metadata=OUTSIDE)
    position: str


@frozen
class LoadedImage:
    """An image that has loaded. `key` identifies its element across scroll positions."""

    key: int
    src: str = field(metadata=OUTSIDE)
    has_alt: bool


@frozen
class ScrollStop:
    """What is seen at one scroll position: the sticky and fixed elements, and the images loaded so far."""

    scroll_height: float
    pinned: tuple[PinnedElement, ...]
    images: tuple[LoadedImage, ...]


@frozen
class PointerAim:
    """Where a pointer reaches an element, or the `obstacle` to that. `leaves`: a click would navigate."""

    matches: int
    x: int = 0
    y: int = 0
    obstacle: str | None = None
    leaves: bool = False
    styles: dict[str, str] | None = None


@frozen(kw_only=True)
class WidgetTrigger:
    """A button, tab or link that may open a menu or panel, or lead to an anchor: its `target`.

    `target_links` counts the links in the target, and `tab_count` the tabs in the trigger's `tab_list`.
    """

    selector: str
    text: str = field(default="", metadata=OUTSIDE)
    label: str = field(default="", metadata=OUTSIDE)
    visible: bool = True
    is_button: bool = False
    href: str | None = field(default=None, metadata=OUTSIDE)
    expanded: str | None = None
    selected: bool = False
    disabled: bool = False
    tab_list: int | None = None
    tab_count: int = 0
    target: str | None = None
    controls_target: bool = False
    target_is_nav: bool = False
    target_links: int = 0
    hidden_nav_beside: bool = False


@frozen(kw_only=True)
class WidgetState:
    """A widget's trigger and target at one moment. `mutations` counts the page's changes so far.

    `new_links` have come on screen since the first reading, and `new_texts` have been shown, anywhere.
    """

    document_id: str
    address: str
    element_count: int = 0
    mutations: int = 0
    moving: bool = False
    expanded: bool = False
    selected: bool = False
    target_shows: bool = False
    target_top: float | None = None
    links_on_screen: int = 0
    new_links: int = 0
    new_texts: int = 0
    viewport_height: float = 0
