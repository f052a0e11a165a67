"""text-keeps-changing: text that updates by itself beside other content, with nothing to stop it."""

from attrs import frozen

from uxgrill_core.measures.check import Check, Defect, FullProfileReading, element_evidence, judge_each
from uxgrill_core.schema import Element, Severity
from uxgrill_core.schema.readings import PassiveReading

# A number that counts up as the page opens has come to rest by then.
MIN_SECONDS = 5
# Every page with a script is watched for this long. Slower changes would be seen in some runs only.
MAX_PAUSE_SECONDS = 1.5


@frozen
class ChangingText:
    """An element whose text went on changing for `MIN_SECONDS`, and what may stop it."""

    element: Element
    is_alone: bool = False  # the page has no other text
    shows_time_or_progress: bool = False
    has_stop: bool = False  # some control's name offers to stop it
    has_control_beside: bool = False


CHANGING_TEXTS = FullProfileReading("changing_texts", PassiveReading[ChangingText], "eval:changing-texts")


def _defect(text: ChangingText) -> Defect | None:
    """Reports the page, since an element's name may hold its text, and would then differ in each run."""
    if text.is_alone or text.has_stop:
        return None
    reason = "a control beside it may stop it" if text.has_control_beside else ""
    if text.shows_time_or_progress:
        reason = "it may be a clock, a countdown or a sign of progress that the task needs"
    message = "text on this page keeps changing by itself, and no control stops it"
    return Defect("document", message, element_evidence(text.element), undecided_reason=reason)


CHECK = Check(
    id="text-keeps-changing",
    source=CHANGING_TEXTS,
    judge=judge_each(_defect),
    measures=f"Text that changes by itself for over {MIN_SECONDS} s with nothing to stop it",
    fix="Add a button that pauses or hides it, or change it only when the user asks.",
    misses=f"Text that rests for over {MAX_PAUSE_SECONDS} s between changes, as in most carousels.",
    wcag="2.2.2",
    act=("efbfc7",),
    thresholds={"fewest_seconds": MIN_SECONDS, "longest_pause_seconds": MAX_PAUSE_SECONDS},
    severity=Severity.MEDIUM,
)
