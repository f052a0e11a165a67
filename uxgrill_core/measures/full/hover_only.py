"""hover-only-content: links or text that only the pointer brings to light."""

from attrs import field, frozen

from uxgrill_core.measures.check import FENCED, Check, Defect, Trial, defect_of, each
from uxgrill_core.schema.choices import Profile
from uxgrill_core.schema.outside_text import OUTSIDE
from uxgrill_core.schema.readings import Element
from uxgrill_core.schema.severity import Severity
from uxgrill_core.schema.trials import Survey


@frozen
class HoverContent:
    """`has_words` is false for a mere sign that links to its own place.

    Some of its `controls` may be links that are `linked_elsewhere` too. Its text may also stand on the page,
    or be the name of what was hovered. `untried_stops` lie in that, beyond the few nearest.
    """

    text: str = field(metadata=OUTSIDE)
    has_words: bool = True
    controls: int = 0
    linked_elsewhere: int = 0
    untried_stops: int = 0
    is_on_page: bool = False
    is_name: bool = False


@frozen
class Hover:
    """`shown_by` is `focus`, or the key that shows the content too. `stays`: it outlasts the pointer."""

    element: Element
    content: HoverContent
    shown_by: str | None = None
    stays: bool = False
    was_fenced: bool = False


HOVERS = Trial("hovers", Survey[Hover], "pointer:hovers")


def is_had_otherwise(content: HoverContent) -> bool:
    return content.linked_elsewhere == content.controls if content.controls else content.is_on_page


def defect(hover: Hover) -> Defect | None:
    content = hover.content
    if hover.shown_by or is_had_otherwise(content):
        return None
    doubts = {
        FENCED: hover.was_fenced,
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
        next((doubt for doubt, holds in doubts.items() if holds), ""),
        shows=content.text,
    )


CHECK = Check(
    id="hover-only-content",
    source=HOVERS,
    judge=each(defect),
    measures="Links or text that hovering shows, and that no focus or key shows",
    fix="Make the trigger a button that opens it, or show it on :focus-within as on :hover.",
    misses="The browser's own title tooltips, text in pseudo-elements, and what a script draws without "
    "a hint in the markup.",
    wcag="2.1.1, 1.4.13",
    severity=Severity.HIGH,
    profile=Profile.FULL,
)
