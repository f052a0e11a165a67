"""hover-only-content: links or text that show only while the pointer hovers."""

from attrs import field, frozen

from uxgrill_core.measures.check import Check, Defect, FullProfileReading, defect_of, judge_each
from uxgrill_core.measures.full.effects import REQUEST_BLOCKED
from uxgrill_core.schema import Element, Severity
from uxgrill_core.schema.outside_text import OUTSIDE
from uxgrill_core.schema.readings import PassiveReading


@frozen
class HoverContent:
    """What appeared while the pointer was over an element."""

    text: str = field(metadata=OUTSIDE)
    has_words: bool = True  # false for a mere sign that links to its own place
    controls: int = 0
    linked_elsewhere: int = 0  # how many of the controls are links that the page also has elsewhere
    untried_stops: int = 0  # tab stops in the hovered element, beyond the few nearest that were tried
    is_on_page: bool = False  # its text is also elsewhere on the page
    is_name: bool = False  # its text is the hovered element's name


@frozen
class Hover:
    """An element that shows `content` on hover, and whether the keyboard shows it too."""

    element: Element
    content: HoverContent
    shown_by: str | None = None  # `focus`, or the key that shows it too
    stays: bool = False  # it remained after the pointer left
    was_fenced: bool = False


HOVERS = FullProfileReading("hovers", PassiveReading[Hover], "pointer:hovers")


def is_available_elsewhere(content: HoverContent) -> bool:
    """Whether the page offers the same links, or else the same text, without hovering."""
    return content.linked_elsewhere == content.controls if content.controls else content.is_on_page


def defect(hover: Hover) -> Defect | None:
    """Reports content that hovering shows and the keyboard does not."""
    content = hover.content
    if hover.shown_by or is_available_elsewhere(content):
        return None
    review_reasons = {
        REQUEST_BLOCKED: hover.was_fenced,
        "it stayed when the pointer left, so a key could not be tried": hover.stays,
        "one of the tab stops that were not tried may show it": content.untried_stops,
        "it is only a sign that links to its own place": not content.has_words,
        "it only repeats the element's name, which a screen reader says": content.is_name
        and not content.controls,
    }
    what = f"{content.controls} link(s) or control(s)" if content.controls else "text"
    return defect_of(
        hover.element,
        f"hovering here shows {what} that no focus or key shows",
        next((reason for reason, holds in review_reasons.items() if holds), ""),
        shows=content.text,
    )


CHECK = Check(
    id="hover-only-content",
    source=HOVERS,
    judge=judge_each(defect),
    measures="Links or text that hovering shows, and that no focus or key shows",
    fix="Make the trigger a button that opens it, or show it on :focus-within as on :hover.",
    misses="The browser's own title tooltips, text in pseudo-elements, and what a script draws without "
    "a hint in the markup.",
    revision=2,
    wcag="2.1.1, 1.4.13",
    severity=Severity.HIGH,
)
