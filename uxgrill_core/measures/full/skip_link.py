"""no-skip-to-content: nothing early in the tab order leads past the repeated blocks."""

from attrs import frozen

from uxgrill_core.measures.check import Check, Defect, FullProfileReading, Judgement, make_judgement
from uxgrill_core.measures.full.effects import REQUEST_BLOCKED
from uxgrill_core.schema import Element, Severity

FIRST_STOPS = 15


@frozen
class SkipLink:
    """An in-page link among the first tab stops."""

    element: Element
    moved: bool  # Enter on it moved the focus, or went to a target in the page
    lands: bool  # it leads to content, past the repeated blocks
    was_fenced: bool = False


@frozen
class SkipLinks:
    """What a page has to skip before its content, and the links that may skip it."""

    shortcuts: tuple[SkipLink, ...]  # the links that were tried
    block: Element | None = None  # the first header, navigation or sidebar before the content
    modal_dialog: bool = False


SKIP_LINKS = FullProfileReading("shortcuts", SkipLinks, "keyboard:skip-links")


def _judge(reading: SkipLinks) -> Judgement:
    """Advises a skip link where a repeated block comes first, and no early link leads past it."""
    # A page with no such block counts as measured, because taking the block away is a fix.
    if reading.block is None or any(link.lands for link in reading.shortcuts):
        return Judgement()
    tried = [{"selector": link.element.selector, "moved": link.moved} for link in reading.shortcuts]
    fenced = REQUEST_BLOCKED if any(link.was_fenced for link in reading.shortcuts) else ""
    defect = Defect(
        "document",
        f"no link among the first {FIRST_STOPS} tab stops leads past {reading.block.name} to the content",
        {"block": reading.block.selector, "linksTried": tried, "advice": True},
        undecided_reason="a modal dialog kept the keyboard from the page" if reading.modal_dialog else fenced,
    )
    return make_judgement([defect])


CHECK = Check(
    id="no-skip-to-content",
    source=SKIP_LINKS,
    judge=_judge,
    measures="Advice: no early link leads past the header, navigation or sidebar before the content",
    fix='Make <a href="#main">Skip to content</a> the first tab stop, and give the content that id.',
    misses="Repeated blocks that are no landmark. Landmarks or headings alone can also meet the criterion.",
    wcag="2.4.1",
    act=("ye5d6e",),
    thresholds={"first_stops": FIRST_STOPS},
    severity=Severity.LOW,
    needs_whole_page=True,
)
