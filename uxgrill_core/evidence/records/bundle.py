"""The bundle as a whole."""

from attrs import Factory, field, frozen

from uxgrill_core.evidence.records.base import Record
from uxgrill_core.evidence.records.marks import Marks
from uxgrill_core.evidence.records.passes import (
    FocusPass,
    HoverState,
    ImageHoverTransforms,
    InteractiveElement,
    InteractivePromises,
    Scroll,
)
from uxgrill_core.evidence.records.persona_checks import PersonaChecks
from uxgrill_core.evidence.records.signals import PatternSignals
from uxgrill_core.evidence.records.viewports import Viewports
from uxgrill_core.schema.outside_text import OUTSIDE

BUNDLE_VERSION = 1
METHOD_VERSION = 2

# In `meta.capped`: frames that show text, which is not read.
OWN_FRAMES, OTHER_FRAMES = "frames", "frames of other origins"


@frozen(kw_only=True)
class Confidence(Record):
    """A flag is true only when the steps behind it ran to their end."""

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
    """A status of 0 means that no response came."""

    url: str
    status: int
    type: str


@frozen
class Network(Record):
    failed: tuple[FailedRequest, ...] | None = None


@frozen
class SourcePattern(Record):
    id: str
    name: str
    matches: int
    files: tuple[str, ...]
    evidence: str


@frozen
class Bailout(Record):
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
    """`missing` lists what failed or was cut short; `capped`, where a page has more than a mode looks at.

    `methodVersion` rises when uxgrill comes to measure an unchanged page differently.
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
    """All that one visit found out about a page. A field that is null was not measured."""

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
    interactive_elements: tuple[InteractiveElement, ...] | None = None
    scroll: Scroll | None = None
    hover_states: tuple[HoverState, ...] | None = None
    image_hover_transforms: ImageHoverTransforms | None = None
    focus_pass: FocusPass | None = None
    interactive_promises: InteractivePromises | None = None
    pattern_signals: PatternSignals | None = None
    marks: dict[str, Marks] | None = None
    meta: Meta = Factory(Meta)
