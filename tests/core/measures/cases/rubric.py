"""The default profile's checks on the web, and those of journeys. test_checks.py has their thresholds and exceptions."""

from attrs import evolve

from tests.core.measures.cases import finding, gap, passing, review
from tests.support.records import axe, page, rule, target, targets, walk
from uxgrill_core.schema import Element, ErrorKind, Gap, PageError, PageErrors, Title, Widths
from uxgrill_core.schema.status import Announcement, NewText, StepStatus

CAUSE = "the page did not answer"
UNPROVEN = (
    "its `success` has matched since the start page, and so proves nothing. "
    "Give it a `success` that shows only once the task is done"
)


def unread(reading):
    return gap("a reading that failed is no pass", page(**{reading: Gap(CAUSE)}), CAUSE)


def sized(width, height):
    return page(targets=targets(target(width, height, "#one")))


def shown(*messages, **facts):
    """A journey whose one step brought up these texts."""
    return evolve(walk(1), steps=(evolve(walk(1).steps[0], status=StepStatus(messages, **facts)),))


SAVED = NewText(Element("#one", "#one"), "Your plot is saved", is_success=True)
ERROR = NewText(Element("#two", "#two"), "No such plot", is_by_form=True, is_named_error=True)
SILENT_SUCCESS = "after step 1 the success message appears, and nothing announces it"

unproven = gap("a success that always showed", evolve(walk(1, reached=False), is_unproven=True), UNPROVEN)

# fmt: off
JOURNEY_CASES = {
    "journey-failed": [
        finding("no success", walk(1, reached=False), "journey did not reach its success condition after 1 step(s)", at="buy"),
        passing("a late success", walk(3)),
        unproven,
    ],
    "journey-step-count": [
        finding("one step too many", walk(3), "journey reached success in 3 step(s), budget is 2", at="buy"),
        passing("within the budget", walk(2)),
        unproven,
    ],
}

CASES = JOURNEY_CASES | {
    "status-not-announced": [
        finding("a silent success", shown(SAVED), SILENT_SUCCESS, at="buy", text="Your plot is saved", selector="#one"),
        finding("an error and a success are one finding", shown(ERROR, SAVED), SILENT_SUCCESS, at="buy"),
        finding("a silent error", shown(ERROR), "after step 1 the form's error appears, and nothing announces it", at="buy"),
        passing("a live region", shown(evolve(SAVED, is_in_live_region=True))),
        passing("an announcer with most of the words", shown(SAVED, announcements=(Announcement("Plot 4 is saved"),))),
        passing("the focus on one of two errors", shown(ERROR, evolve(ERROR, is_read_on_focus=True))),
        passing("an alert that sums the errors up", shown(ERROR, announcements=(Announcement("2 errors"),))),
        passing("a counter of an invalid field", shown(evolve(ERROR, was_renumbered=True))),
        passing("a navigation", shown()),
        review("a region that came with its text", shown(SAVED, announcements=(Announcement(SAVED.text, False),)), "its live region appeared together with it, and not every screen reader announces that", at="buy"),
        review("other words", shown(SAVED, announcements=(Announcement("Done"),)), "something else was announced, which may say the same", at="buy"),
        review("a whole new view", shown(SAVED, new_characters=241), "it may be new content, which needs no announcement", at="buy"),
        review("red words alone", shown(evolve(ERROR, is_named_error=False, colour=(200, 0, 0))), "it may be no error", at="buy"),
        gap("a run that did not read the messages", walk(1), "this run did not read the steps' messages", "unsupported"),
    ],
    "axe-violations": [
        finding("a violation", page(axe=axe(rule("label", "#one"))), "Help for label", impact="serious"),
        passing("no violation", page()),
        unread("axe"),
    ],
    "console-errors": [
        finding("one error", page(errors=PageErrors(1, (PageError(ErrorKind.CONSOLE, "boom"),))), "1 page error(s) recorded on this route", at="console"),
        passing("no error", page()),
        unread("errors"),
    ],
    "target-size-floor": [
        finding("under 24 px", sized(23, 44), "interactive target measures 23x44 CSS px"),
        passing("24 px", sized(24, 24)),
        unread("targets"),
    ],
    "target-size-target": [
        finding("under 44 px", sized(43, 44), "interactive target measures 43x44 CSS px"),
        passing("44 px", sized(44, 44)),
        unread("targets"),
    ],
    "horizontal-overflow": [
        finding("2 px too wide", page(widths=Widths(395, 393, 395)), "page scrolls horizontally: scrollWidth 395 > innerWidth 393", at="document"),
        passing("1 px too wide", page(widths=Widths(394, 393, 394))),
        unread("widths"),
    ],
    "title-mismatch": [
        finding("another title", page(title=Title("Home", "^Orders", matched=False)), "page title does not match title-pattern ^Orders", at="title"),
        passing("the expected title", page(title=Title("Home", "^Home"))),
        unread("title"),
    ],
}
