"""The records of what is measured at each viewport."""

from attrs import field, frozen

from uxgrill_core.evidence.records import Record
from uxgrill_core.schema.outside_text import OUTSIDE


@frozen
class Font(Record):
    font_family: str
    font_size: str
    font_weight: str = ""
    line_height: str = ""
    letter_spacing: str = ""
    color: str = ""


@frozen
class TextSample(Record):
    tag: str
    font_size: float
    leading_ratio: float | None = None
    tracking_em: float | None = None
    text_align: str = ""
    text_transform: str = ""
    chars_per_line: float | None = None
    length: int = 0


@frozen
class TypographyMetrics(Record):
    """The size, spacing and line length of the body text, and the type scale, at one viewport.

    The body text is the longest sample, or else the longest text in the page's commonest font size.
    `hasRunningText` is false if that is too short to have lines; the metrics of lines are then null.
    """

    body_font_size: float | None = None
    body_leading_ratio: float | None = None
    body_tracking_em: float | None = None
    body_chars_per_line: float | None = None
    body_lines: int | None = None
    justified_body: bool | None = None
    all_caps_body: bool | None = None
    type_scale_ratio: float | None = None
    flat_hierarchy: bool | None = None
    h1_font_size: float | None = None
    oversized_h1: bool | None = None
    body_at_viewport_edge: bool | None = None
    samples: tuple[TextSample, ...] = ()
    has_running_text: bool | None = None
    body_selector: str | None = field(default=None, metadata=OUTSIDE)


@frozen
class ColorSample(Record):
    tag: str
    classes: str = ""
    bg: str = ""
    color: str = ""
    border_color: str | None = None
    background_image: str | None = None


@frozen
class SpacingSample(Record):
    tag: str
    classes: str = ""
    padding: str = ""
    margin: str = ""
    gap: str = ""
    max_width: str = ""


@frozen
class DecorationCounts(Record):
    shadows: int
    blurs: int
    rounded_elements: int
    gradient_texts: int


@frozen
class Decoration(Record):
    """An element with gradient text or a backdrop blur."""

    type: str
    tag: str
    text: str | None = None
    classes: str | None = None


@frozen
class Decorations(Record):
    counts: DecorationCounts
    details: tuple[Decoration, ...] = ()


@frozen
class TextContrast(Record):
    """The contrast of one text, from its painted colours. If those are unknown, so are ratio and verdict."""

    tag: str
    text: str
    fg: str | None
    bg: str | None
    ratio: float | None
    font_size: float
    is_large: bool
    passes_aa: bool | None
    selector: str | None = field(default=None, metadata=OUTSIDE)


@frozen
class ContrastCounts(Record):
    """How many of all the page's texts fail contrast or are unknown. `contrast` lists only the first."""

    texts: int
    failing: int
    unknown: int


@frozen
class Heading(Record):
    level: int
    text: str = ""
    tag: str = ""


@frozen
class Image(Record):
    src: str | None
    alt: str | None
    has_alt: bool


@frozen
class FormLabels(Record):
    """How many fields a form has, how many have a label, and which do not."""

    inputs: int
    labels: int
    missing_labels: tuple[str, ...]


@frozen
class A11yCounts(Record):
    """Counts of missing names on the whole page, since the lists are cut and omit fields outside forms."""

    images_without_alt: int
    unlabelled_fields: int
    unnamed_controls: int


@frozen
class A11ySnapshot(Record):
    headings: tuple[Heading, ...]
    landmarks: tuple[str, ...]
    images: tuple[Image, ...]
    forms: tuple[FormLabels, ...]
    aria_roles: tuple[str, ...]
    skip_link: bool
    lang_attribute: str | None
    counts: A11yCounts | None = None


@frozen
class OverflowingElement(Record):
    tag: str
    classes: str = ""
    right: float | None = None
    doc_width: float | None = None
    selector: str | None = field(default=None, metadata=OUTSIDE)


@frozen
class ClippedText(Record):
    tag: str
    classes: str
    scroll_width: float
    client_width: float
    text: str
    selector: str | None = field(default=None, metadata=OUTSIDE)


@frozen
class Overflow(Record):
    """Whether the page scrolls sideways, the elements that stick out, and the texts that are cut off."""

    has_overflow: bool
    count: int
    elements: tuple[OverflowingElement, ...] = ()
    clipped_count: int | None = None
    clipped: tuple[ClippedText, ...] | None = None


@frozen
class SmallTarget(Record):
    tag: str
    text: str
    width: float
    height: float
    selector: str | None = field(default=None, metadata=OUTSIDE)


@frozen
class TargetGroup(Record):
    """How many touch targets share a fault, and the smallest of them."""

    count: int
    targets: tuple[SmallTarget, ...] = ()


@frozen
class TouchTargets(Record):
    """How many touch targets are too small, and which.

    `judged` leaves out links in a sentence and covered fields. `smallestSide` is the least width or height of
    any target. `hardToHit` are the undersized ones that are tiny both ways, or on which a finger also covers
    others. `cramped` have neither the size nor the spacing that WCAG 2.5.8 asks for.
    """

    total_interactive: int
    undersized: int
    issues: tuple[SmallTarget, ...]
    smallest_side: float | None = None
    judged: int | None = None
    hard_to_hit: TargetGroup | None = None
    cramped: TargetGroup | None = None


@frozen
class ViewportView(Record):
    """What is measured at every viewport: its size, a screenshot and the overflow."""

    width: int
    height: int
    screenshot: str | None = None
    overflow: Overflow | None = None


@frozen
class DesktopView(ViewportView):
    typography: dict[str, Font] | None = None
    typography_metrics: TypographyMetrics | None = None
    colors: tuple[ColorSample, ...] | None = None
    spacing: tuple[SpacingSample, ...] | None = None
    decorations: Decorations | None = None
    contrast: tuple[TextContrast, ...] | None = None
    contrast_counts: ContrastCounts | None = None
    a11y_snapshot: A11ySnapshot | None = None


@frozen
class MobileView(ViewportView):
    """The mobile viewport's evidence. `fitsDevice`: a viewport tag stops a phone from shrinking the page."""

    touch_targets: TouchTargets | None = None
    typography_metrics: TypographyMetrics | None = None
    fits_device: bool | None = None


@frozen
class Viewports(Record):
    desktop: DesktopView | None = None
    tablet: ViewportView | None = None
    mobile: MobileView | None = None

    def by_name(self) -> dict[str, ViewportView | None]:
        return {"desktop": self.desktop, "tablet": self.tablet, "mobile": self.mobile}
