"""dialog-focus: an overlay that the keyboard does not get into, falls out of, or cannot close."""

from collections.abc import Iterator

from attrs import frozen

from uxgrill_core.measures.check import Check, Defect, FullProfileReading, defect_of, judge_each
from uxgrill_core.measures.full.effects import REQUEST_BLOCKED
from uxgrill_core.schema import Element, Severity
from uxgrill_core.schema.readings import PassiveReading

BLOCKING_SHARE = 0.9
# Where the middle of a box lies that is meant to be dealt with first. Notices keep to the edges.
_MIDDLE_ACROSS, _MIDDLE_DOWN = (0.45, 0.55), (0.15, 0.8)


@frozen
class Overlay:
    """A dialog, popover or menu that appeared over the page."""

    element: Element
    is_modal: bool = False  # as it declares
    is_native: bool = False  # the browser itself keeps it modal
    covered_share: float = 0
    is_fixed: bool = False
    centre: tuple[float, float] = (0, 0)  # in shares of the viewport's width and height
    is_tied: bool = False  # it touches its opener, or the markup makes it the opener's popover
    is_notice: bool = False  # a toast
    is_list: bool = False  # a menu or a list of suggestions

    @property
    def blocks_page(self) -> bool:
        return self.is_modal or self.covered_share >= BLOCKING_SHARE

    @property
    def covers_page(self) -> bool:
        """Whether it acts as a dialog: it is modal, hides the page, or is fixed in the middle."""
        spans = zip(self.centre, (_MIDDLE_ACROSS, _MIDDLE_DOWN), strict=True)
        is_central = self.is_fixed and all(low <= at <= high for at, (low, high) in spans)
        return self.is_modal or ((self.blocks_page or is_central) and not (self.is_notice or self.is_list))


@frozen
class DialogOpening:
    """The overlay that Enter on `opener` opened, and how the keyboard focus behaved in it."""

    opener: Element
    overlay: Overlay | None  # None where the markup promised a dialog, and the fence stopped its request
    took_focus: bool = True
    next_tab_enters: bool = False  # it did not take the focus, but one Tab led into it
    tab_escapes: bool = False  # Tab or Shift+Tab led to the page behind it
    closed_by: str | None = None  # `Escape` or `button`
    untried_buttons: int = 0  # not pressed, as they may do more than close it
    was_fenced: bool = False


DIALOG_OPENINGS = FullProfileReading("openings", PassiveReading[DialogOpening], "keyboard:dialogs")


def _faults(opening: DialogOpening, overlay: Overlay) -> Iterator[tuple[str, str]]:
    """Yields each keyboard fault of an overlay, with the reason to review it, or "" if it is sure."""
    is_popover = overlay.is_tied and not overlay.is_modal
    if not opening.took_focus and not (is_popover and opening.next_tab_enters):
        yield "the focus stays behind it", ""
    if opening.tab_escapes and (overlay.blocks_page or not is_popover):
        is_sure = overlay.blocks_page and not is_popover
        yield "Tab leads out of it to the page behind", "" if is_sure else "it may not be meant to be modal"
    if not opening.closed_by and (overlay.blocks_page or not is_popover):
        yield "no key closes it", "one of its buttons may close it" if opening.untried_buttons else ""


def defect(opening: DialogOpening) -> Defect | None:
    """Reports an overlay's sure keyboard faults as one defect, or else its first unsure one for review."""
    if opening.overlay is None:
        return defect_of(opening.opener, "", REQUEST_BLOCKED)
    if not (faults := list(_faults(opening, opening.overlay))):
        return None
    sure = [fault for fault, reason in faults if not reason]
    reason = REQUEST_BLOCKED if opening.was_fenced else "" if sure else ": ".join(faults[0])
    return defect_of(
        opening.overlay.element,
        f"this overlay covers the page, and {' and '.join(sure or [faults[0][0]])}",
        reason,
        opener=opening.opener.selector,
    )


CHECK = Check(
    id="dialog-focus",
    source=DIALOG_OPENINGS,
    judge=judge_each(defect),
    measures="An overlay that leaves the focus behind, is modal and lets Tab out, or closes on no key",
    fix="Use <dialog> with showModal(), which moves the focus, keeps it and closes on Escape.",
    misses="Dialogs that are open on arrival, that need data or a second step, or that only slide into view.",
    wcag="2.4.3",
    thresholds={"veiled_share": BLOCKING_SHARE},
    severity=Severity.HIGH,
)
