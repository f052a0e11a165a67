"""The bundle, and its parts that belong to no single viewport or pass."""

from attrs import Factory, field, frozen

from uxgrill_core.evidence.records import Record, passes
from uxgrill_core.evidence.records.persona_checks import PersonaChecks
from uxgrill_core.evidence.records.viewports import Viewports
from uxgrill_core.schema.outside_text import OUTSIDE

BUNDLE_VERSION = 1
METHOD_VERSION = 4

# The names in `meta.capped` for frames whose text is not read.
OWN_FRAMES, OTHER_FRAMES = "frames", "frames of other origins"


@frozen
class MarkedElement(Record):
    """An element at fault, and its `rect` in `screenshot`. Both are null if no screenshot shows it."""

    label: str
    note: str = ""
    selector: str | None = field(default=None, metadata=OUTSIDE)
    screenshot: str | None = None
    rect: passes.Rect | None = None


@frozen
class FaultMarks(Record):
    """The first of the `count` elements that cause one fault, and their screenshots' size in CSS pixels."""

    viewport: str
    count: int
    elements: tuple[MarkedElement, ...]
    width: float = 0
    height: float = 0


@frozen(kw_only=True)
class PatternSignals(Record):
    """The counts over the desktop page from which visual patterns are judged. Null means not measured."""

    page_background: str | None = None
    body_font: str | None = None
    body_font_size: float | None = None
    font_families: tuple[str, ...] | None = None
    gradient_headings: int | None = None
    glow_shadows: int | None = None
    cyan_texts: int | None = None
    purple_blue_gradients: int | None = None
    hero_metrics: int | None = None
    identical_cards: int | None = None
    nested_cards: int | None = None
    rounded_shadow_boxes: int | None = None
    monospace_texts: int | None = None
    bounce_easings: int | None = None
    dialogs: int | None = None
    accent_borders: int | None = None
    text_blocks: int | None = None
    centred_blocks: int | None = None
    icon_headings: int | None = None
    redundant_subheads: int | None = None
    buttons: int | None = None
    button_styles: int | None = None
    neon_texts: int | None = None
    padded_cards: int | None = None
    grey_on_colour_texts: int | None = None


@frozen(kw_only=True)
class Confidence(Record):
    """Which kinds of evidence were collected completely. A flag is true only if its steps ran to the end."""

    screenshots: bool = False
    computed_styles: bool = False
    contrast_ratios: bool = False
    a11y_snapshot: bool = False
    source_grepped: bool = False
    multi_viewport: bool = False
    interactive_map: bool = False
    scroll_data: bool = False
    hover_states: bool = False
    image_hover_transforms: bool = False
    focus_pass: bool = False
    interactive_promises: bool = False


@frozen
class ConsoleEntry(Record):
    type: str
    text: str
    url: str | None = None


@frozen
class Console(Record):
    errors: tuple[ConsoleEntry, ...] | None = None
    warnings: tuple[ConsoleEntry, ...] | None = None


@frozen
class FailedRequest(Record):
    """A request of the page that failed. A status of 0 means that no response came."""

    url: str
    status: int
    type: str


@frozen
class Network(Record):
    failed: tuple[FailedRequest, ...] | None = None


@frozen
class SourcePattern(Record):
    """A sign of templated work in the source code: its count, its first places, and a sample line."""

    id: str
    name: str
    matches: int
    files: tuple[str, ...]
    evidence: str


@frozen
class Bailout(Record):
    """A pass that was stopped early, with the reason and the time that it had taken."""

    step: str
    reason: str
    elapsed_ms: float


@frozen
class Omission(Record):
    """Something that the bundle lacks, and why."""

    what: str
    reason: str = field(metadata=OUTSIDE)


@frozen(kw_only=True)
class Meta(Record):
    """How a bundle was collected: the mode, the timings, and what was left out.

    `missing` lists what failed or was cut short, and `capped` where the page has more than the mode looks at.
    `methodVersion` rises when uxgrill starts to measure an unchanged page differently.
    """

    mode: str = "standard"
    collection_time_ms: float | None = None
    pass_timings: dict[str, float] = Factory(dict)
    bailouts: tuple[Bailout, ...] = ()
    missing: tuple[Omission, ...] = ()
    capped: tuple[Omission, ...] = ()
    browser: str | None = None
    method_version: int = 1


@frozen(kw_only=True)
class Bundle(Record):
    """All the evidence that one visit collected about a page. A field that is null was not measured."""

    schema_version: int = BUNDLE_VERSION
    url: str = field(metadata=OUTSIDE)
    title: str | None = None
    timestamp: str | None = None
    root: str | None = None
    navigation_error: str | None = field(default=None, metadata=OUTSIDE)
    confidence: Confidence
    viewports: Viewports
    console: Console | None = None
    network: Network | None = None
    persona_checks: PersonaChecks | None = None
    source_patterns: tuple[SourcePattern, ...] | None = ()
    interactive_elements: tuple[passes.InteractiveElement, ...] | None = None
    scroll: passes.Scroll | None = None
    hover_states: tuple[passes.HoverState, ...] | None = None
    image_hover_transforms: passes.ImageHoverTransforms | None = None
    focus_pass: passes.FocusPass | None = None
    interactive_promises: passes.InteractivePromises | None = None
    pattern_signals: PatternSignals | None = None
    marks: dict[str, FaultMarks] | None = None
    meta: Meta = Factory(Meta)
