"""The checks of the default profile on the web. test_checks.py has their thresholds and exceptions."""

from attrs import evolve

from tests.core.measures.cases import finding, gap, passing
from tests.support.records import axe, page, rule, target, targets, walk
from uxgrill_core.schema import ErrorKind, Gap, PageError, PageErrors, Title, Widths

CAUSE = "the page did not answer"
UNPROVEN = (
    "its `success` has matched since the start page, and so proves nothing. "
    "Give it a `success` that shows only once the task is done"
)


def unread(reading):
    return gap("a reading that failed is no pass", page(**{reading: Gap(CAUSE)}), CAUSE)


def sized(width, height):
    return page(targets=targets(target(width, height, "#one")))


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
