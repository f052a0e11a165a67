"""The named, typed questions that `Session.eval` answers."""

from typing import Any, Generic, TypeVar, cast

from attrs import Factory, evolve, frozen

from uxgrill_core.schema.coverage import Regions
from uxgrill_core.schema.readings import PageErrors, PageTexts, Targets, Title, Widths
from uxgrill_core.schema.structure import MainContent, ModalDialog, Structure
from uxgrill_core.schema.viewport import Preferences, Screen

T = TypeVar("T")


@frozen
class Probe(Generic[T]):
    """A named question for a session's `eval`, with the type of its answer and its arguments as plain JSON.

    A driver that does not know `name` raises `UnsupportedError`.
    """

    name: str
    answer: type[T]
    arguments: dict[str, Any] = Factory(dict)

    def given(self, **arguments: Any) -> "Probe[T]":
        """A copy of this probe with more arguments."""
        return evolve(self, arguments=self.arguments | arguments)


@frozen
class Scope:
    """The part of a page that a probe looks at, and in `mask` the selectors of what it must not quote."""

    mask: tuple[str, ...] = ()
    within: str | None = None
    regions: Regions = Factory(Regions)

    def of(self, probe: Probe[T]) -> Probe[T]:
        """A copy of a probe that has this scope."""
        include, exclude = list(self.regions.include), list(self.regions.exclude)
        return probe.given(mask=list(self.mask), within=self.within, include=include, exclude=exclude)


@frozen
class PageState:
    """What the collector watches while a page settles."""

    url: str
    stable_path: str = ""  # the path without the ids and tokens that change from run to run
    document_id: str = ""  # changes with each load
    ready_state: str = "complete"
    element_count: int = 0
    finite_animations: int = 0  # how many animations will soon end
    is_error_page: bool = False  # the browser shows its own page for a failed load
    password_field: bool = False
    modal_dialog: bool = False
    focus_in_foreign_frame: bool = False
    scrolled_to: tuple[float, float] | None = None
    animated: int = 0  # a digest of what the finite animations are
    started: int = 0  # a digest of when they began
    kinds: int = 0  # a digest of the tags and classes in use
    has_scripts: bool = True  # the page can change by itself
    content: MainContent | None = None
    dialog: ModalDialog | None = None


@frozen
class StoredValue:
    """A value that a page keeps: a cookie, an item of storage, a field or a meta tag."""

    name: str
    value: str


@frozen
class FilledField:
    """A visible field, with a selector that a mask can use."""

    selector: str
    value: str


@frozen
class ShownValues:
    """The text and the filled fields of a page and its frames."""

    text: str
    fields: tuple[FilledField, ...]


@frozen
class ShownFrame:
    """A visible frame at any depth. `selector` is its place, for `Query.frame`. `text` is what it shows."""

    selector: str
    origin: str
    text: str


@frozen
class HeldWrite:
    """A request or a message that the fence blocked, `seconds` after its document had begun."""

    seconds: float
    address: str


@frozen
class FenceReport:
    """What the fence has noted in a document.

    `errors` are the messages of a frame's uncaught errors. `has_left_traces`: it did what no wiping undoes.
    """

    held: tuple[HeldWrite, ...]
    errors: tuple[str, ...]
    has_left_traces: bool


VIEWPORT_WIDTH = Probe("viewport-width", int)
"""The layout width that the device gives a page which asks for it. Asked before any page is open."""

SCREEN = Probe("screen", Screen)
"""The size, scale and touch support of a borrowed page."""

PREFERENCES = Probe("preferences", Preferences)
STATE = Probe("state", PageState)
STATE_AND_CONTENT = Probe("state-and-content", PageState)
"""The state, with what the main area shows. With `dialog_first`, an open modal dialog is that area."""

STRUCTURE = Probe("structure", Structure)
"""The elements of the page tree, numbered for later probes. `dialog_first` is as for `STATE_AND_CONTENT`."""

TITLE = Probe("title", Title)
OVERFLOW = Probe("overflow", Widths)
VISIBLE_TEXT = Probe("visible-text", str)
MASKED_TEXT = Probe("masked-text", list[str])
PAGE_TEXTS = Probe("page-texts", PageTexts)
STORED_VALUES = Probe("stored-values", list[StoredValue])
SHOWN_VALUES = Probe("shown-values", ShownValues)
HOLDERS = Probe("holders", list[str])
"""Selectors for a mask, of the elements whose text has one of the `words`."""

ERRORS_IN_SCOPE = Probe("errors-in-scope", PageErrors)
"""What `errors` gives, less the errors of the frames that the scope excludes."""

SENT = Probe("sent", int)
"""How many requests and messages the page's scripts have sent, polls aside. It needs a prepared fence."""

FENCE_REPORT = Probe("fence", FenceReport, {"order": "report"})
HOLD_WRITES = FENCE_REPORT.given(order="hold-writes")
"""Has the fence block what the page's scripts write from now on. They may still read."""

ALLOW_WRITES = FENCE_REPORT.given(order="allow-writes")

SHOWN_FRAMES = Probe("frames-with-text", list[ShownFrame])


def untyped_probe(name: str) -> Probe[Any]:
    """Declare a probe whose answer is plain JSON, or nothing."""
    return Probe(name, cast(type, Any))


REST = untyped_probe("rest")
"""Waits until the page has drawn a frame, and finishes its transitions."""


def targets(mask: tuple[str, ...] = (), within: str | None = None) -> Probe[Targets]:
    """The probe for a page's controls and their sizes."""
    return Probe("targets", Targets, {"mask": list(mask), "within": within})
