"""dialog-focus: an overlay that the keyboard does not get into, falls out of, or cannot close."""

from collections.abc import Iterator

from attrs import frozen

from uxgrill_core.measures.check import FENCED, Check, Defect, Trial, defect_of, each
from uxgrill_core.schema.choices import Profile
from uxgrill_core.schema.readings import Element
from uxgrill_core.schema.severity import Severity
from uxgrill_core.schema.trials import Survey

VEILED_SHARE = 0.9
# Where the middle of a box lies that is meant to be dealt with first. Notices keep to the edges.
_MIDDLE_ACROSS, _MIDDLE_DOWN = (0.45, 0.55), (0.15, 0.8)


@frozen
class Overlay:
    """`is_modal` is what it declares, and `is_native` if the browser keeps it so. `centre` is in viewports.

    `is_tied`: it lies against its opener, or the markup says that it is that one's popover.
    `is_notice`: a toast. `is_list`: a menu or a list of suggestions.
    """

    element: Element
    is_modal: bool = False
    is_native: bool = False
    covered_share: float = 0
    is_fixed: bool = False
    centre: tuple[float, float] = (0, 0)
    is_tied: bool = False
    is_notice: bool = False
    is_list: bool = False

    @property
    def blocks_page(self) -> bool:
        return self.is_modal or self.covered_share >= VEILED_SHARE

    @property
    def covers_page(self) -> bool:
        spans = zip(self.centre, (_MIDDLE_ACROSS, _MIDDLE_DOWN), strict=True)
        is_central = self.is_fixed and all(low <= at <= high for at, (low, high) in spans)
        return self.is_modal or ((self.blocks_page or is_central) and not (self.is_notice or self.is_list))


@frozen
class Opening:
    """What Enter on `opener` led to. `overlay` is None where a dialog was promised, and its request stopped.

    `closed_by` is `Escape` or `button`. `untried_buttons` did not look as if they only close it.
    """

    opener: Element
    overlay: Overlay | None
    took_focus: bool = True
    next_tab_enters: bool = False
    tab_escapes: bool = False
    closed_by: str | None = None
    untried_buttons: int = 0
    was_fenced: bool = False


OPENINGS = Trial("openings", Survey[Opening], "keyboard:dialogs")


def _faults(opening: Opening, overlay: Overlay) -> Iterator[tuple[str, str]]:
    """Each with the doubt about it."""
    is_popover = overlay.is_tied and not overlay.is_modal
    if not opening.took_focus and not (is_popover and opening.next_tab_enters):
        yield "the focus stays behind it", ""
    if opening.tab_escapes and (overlay.blocks_page or not is_popover):
        is_sure = overlay.blocks_page and not is_popover
        yield "Tab leads out of it to the page behind", "" if is_sure else "it may not be meant to be modal"
    if not opening.closed_by and (overlay.blocks_page or not is_popover):
        yield "no key closes it", "one of its buttons may close it" if opening.untried_buttons else ""


def defect(opening: Opening) -> Defect | None:
    if opening.overlay is None:
        return defect_of(opening.opener, "", FENCED)
    if not (faults := list(_faults(opening, opening.overlay))):
        return None
    sure = [fault for fault, doubt in faults if not doubt]
    doubt = FENCED if opening.was_fenced else "" if sure else ": ".join(faults[0])
    return defect_of(
        opening.overlay.element,
        f"this overlay covers the page, and {' and '.join(sure or [faults[0][0]])}",
        doubt,
        opener=opening.opener.selector,
    )


CHECK = Check(
    id="dialog-focus",
    source=OPENINGS,
    judge=each(defect),
    measures="An overlay that leaves the focus behind, is modal and lets Tab out, or closes on no key",
    fix="Use <dialog> with showModal(), which moves the focus, keeps it and closes on Escape.",
    misses="Dialogs that are open on arrival, that need data or a second step, or that only slide into view.",
    wcag="2.4.3",
    thresholds={"veiled_share": VEILED_SHARE},
    severity=Severity.HIGH,
    profile=Profile.FULL,
)
