"""The named, typed questions that `Session.eval` answers."""

from typing import Any, Generic, TypeVar

from attrs import Factory, frozen

from uxgrill_core.schema.page_texts import PageTexts
from uxgrill_core.schema.readings import Targets, Title, Widths
from uxgrill_core.schema.viewport import Screen

T = TypeVar("T")


@frozen
class Probe(Generic[T]):
    """`arguments` are plain JSON. A driver that does not know `name` raises `UnsupportedError`."""

    name: str
    answer: type[T]
    arguments: dict[str, Any] = Factory(dict)


@frozen
class PageState:
    """What the collector watches while a page settles.

    `document_id` changes with each load. `busy`: a visible region is marked `aria-busy`.
    `is_error_page`: the browser shows its own page for a failed load.
    `stable_path` is the path without the ids and tokens that change from run to run.
    """

    url: str
    stable_path: str = ""
    document_id: str = ""
    ready_state: str = "complete"
    element_count: int = 0
    finite_animations: int = 0
    busy: bool = False
    is_error_page: bool = False
    password_field: bool = False
    modal_dialog: bool = False
    focus_in_foreign_frame: bool = False


@frozen
class Masked:
    """The pieces of text inside the masked elements."""

    texts: tuple[str, ...]


VIEWPORT_WIDTH = Probe("viewport-width", int)
"""The layout width that the device gives a page which asks for it. Asked before any page is open."""

SCREEN = Probe("screen", Screen)
"""The geometry that a borrowed page happens to have."""

STATE = Probe("state", PageState)
TITLE = Probe("title", Title)
OVERFLOW = Probe("overflow", Widths)
VISIBLE_TEXT = Probe("visible-text", str)


def targets(mask: tuple[str, ...] = (), within: str | None = None) -> Probe[Targets]:
    return Probe("targets", Targets, {"mask": list(mask), "within": within})


def page_texts(mask: tuple[str, ...]) -> Probe[PageTexts]:
    return Probe("page-texts", PageTexts, {"mask": list(mask)})


def masked_text(mask: tuple[str, ...]) -> Probe[Masked]:
    return Probe("masked-text", Masked, {"mask": list(mask)})
