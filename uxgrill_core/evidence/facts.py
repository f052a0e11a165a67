"""What the evidence probes answer. Nothing here is a verdict."""

from attrs import field, frozen

from uxgrill_core.schema.outside_text import OUTSIDE
from uxgrill_core.schema.readings import Box


@frozen(kw_only=True)
class Style:
    """Computed values. Elements that look alike share one."""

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
    """`finished`: the browser has stopped loading it, for good or ill."""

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
class Control:
    """`name` is the accessible name, of which a placeholder is no part. `form` is the index of its form."""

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
    """An element that is laid out. `parent` and `style` are indexes; parents come before their children.

    `text` is its own text before its first child, and `tail` its parent's text between it and the next.
    `label` is the `aria-label` of a landmark.
    `unseen`: hidden from the eye only, as text for screen readers is. `transparent`: hidden by opacity only.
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
    unseen: bool = False
    transparent: bool = False
    aria_hidden: bool = False
    masked: bool = False
    control: Control | None = None
    picture: ImageFacts | None = None


@frozen(kw_only=True)
class Layout:
    """The page as drawn, through open shadow roots and slots. `dialogs` counts closed ones too."""

    nodes: tuple[LayoutNode, ...]
    styles: tuple[Style, ...]
    width: int
    height: int
    lang: str | None = field(default=None, metadata=OUTSIDE)
    canvas: str = "rgb(255, 255, 255)"
    dialogs: int = 0
    truncated: bool = False


@frozen(kw_only=True)
class Passage:
    """An element's longest text between two forced breaks. `left` and `right` are the edges of that text."""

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
class TextOfASize:
    """How many characters a page sets in one font size, and the longest text among them."""

    characters: int
    longest: Passage


@frozen
class Prose:
    """`passages` are long paragraphs and list items. Only a page that has none tells of its `other_text`.

    `sizes` are the font sizes of the first visible element of each tag that was asked for.
    """

    passages: tuple[Passage, ...]
    sizes: dict[str, float]
    width: float
    other_text: tuple[TextOfASize, ...] = ()


@frozen
class CutText:
    """An element that hides some of its width. `lost` is how far its text reaches past the cut."""

    tag: str
    classes: str = field(metadata=OUTSIDE)
    text: str = field(metadata=OUTSIDE)
    scroll_width: int
    client_width: int
    lost: float
    is_deliberate: bool
    selector: str = field(default="", metadata=OUTSIDE)


@frozen
class CutTexts:
    texts: tuple[CutText, ...]


@frozen
class TouchTarget:
    """`boxes` are its own and those of its labels."""

    tag: str
    role: str | None
    text: str = field(metadata=OUTSIDE)
    onclick: bool
    boxes: tuple[Box, ...]
    in_sentence: bool
    selector: str = field(default="", metadata=OUTSIDE)


@frozen
class Touchables:
    targets: tuple[TouchTarget, ...]


@frozen
class Addresses:
    """A selector is empty where its element has left the page."""

    selectors: tuple[str, ...] = field(metadata=OUTSIDE)


@frozen
class Restyled:
    """An element or pseudo-element without the focus nearby, and with it. None: it is not drawn at all."""

    before: dict[str, str] | None
    after: dict[str, str] | None
    backdrop: str | None


@frozen
class FocusAround:
    """What changed for each stop, or None for one that did not take the focus again or is a canvas."""

    stops: tuple[tuple[Restyled, ...] | None, ...]


@frozen
class Shown:
    """Where elements lie on the screen as it is now. None: not on it, or covered."""

    width: int
    height: int
    is_scrolled: bool
    boxes: tuple[Box | None, ...]


@frozen
class Scroller:
    """`selector` is None for the document."""

    selector: str | None
    width: float
    height: float
    scroll_height: float


@frozen
class Scrollers:
    document: Scroller
    containers: tuple[Scroller, ...]


@frozen
class Pinned:
    key: int
    tag: str
    classes: str = field(metadata=OUTSIDE)
    position: str


@frozen
class LoadedImage:
    key: int
    src: str = field(metadata=OUTSIDE)
    has_alt: bool


@frozen
class Fold:
    """One scroll position: the sticky and fixed elements on screen, and the images loaded so far."""

    scroll_height: float
    pinned: tuple[Pinned, ...]
    images: tuple[LoadedImage, ...]


@frozen
class Aim:
    """Where a pointer reaches an element, or the `obstacle` to that. `leaves`: a click would navigate."""

    matches: int
    x: int = 0
    y: int = 0
    obstacle: str | None = None
    leaves: bool = False
    styles: dict[str, str] | None = None


@frozen(kw_only=True)
class Trigger:
    """An element that may promise something. `target` is what it controls or links to.

    `target_links` counts the links in the target, and `tab_count` the tabs of the `tab_list` that it is in.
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


@frozen
class Triggers:
    triggers: tuple[Trigger, ...]


@frozen(kw_only=True)
class WidgetState:
    """A trigger and its target at one moment. `mutations` counts the changes to the page so far."""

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
    viewport_height: float = 0
