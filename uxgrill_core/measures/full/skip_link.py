"""no-skip-to-content and no-way-past-navigation: nothing leads past the repeated blocks to the content."""

from attrs import evolve, frozen

from uxgrill_core.measures.check import Check, Defect, FullProfileReading, Judgement, make_judgement
from uxgrill_core.measures.full.effects import REQUEST_BLOCKED
from uxgrill_core.schema import Element, Gap, Severity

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
    is_content_marked: bool | None = None  # by a heading or a landmark; None in an older run
    has_early_control: bool = False  # a button or an in-page link comes before the content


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


def _judge_any_way(reading: SkipLinks) -> Judgement:
    """Reports a page that has neither a skip link nor any of the other ways that WCAG accepts."""
    if reading.is_content_marked is None:
        return Judgement(gap=Gap("the release that made this run did not have this check", unsupported=True))
    if reading.block is None or reading.is_content_marked or any(link.lands for link in reading.shortcuts):
        return Judgement()
    may_have_a_way = reading.has_early_control or reading.modal_dialog
    reason = "a control before the content may skip the block or fold it away" if may_have_a_way else ""
    message = f"no link, heading or landmark leads past {reading.block.name} to the content"
    evidence = {"block": reading.block.selector}
    return make_judgement([Defect("document", message, evidence, undecided_reason=reason)])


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

ANY_WAY = evolve(
    CHECK,
    id="no-way-past-navigation",
    judge=_judge_any_way,
    measures="Content behind a header, navigation or sidebar, with no skip link, heading or landmark",
    fix="Put the content in <main>, start it with a heading, and add a skip link.",
    misses="Repeated blocks that are no landmark.",
    act=("cf77f2",),
    severity=Severity.MEDIUM,
)
