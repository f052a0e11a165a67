"""status-not-announced: a journey's success, or a form's error, appears and no screen reader is told."""

import re
from collections.abc import Iterator, Sequence

from attrs import evolve

from uxgrill_core.measures.check import Check, Defect, Judgement, ReadingSource, defect_of, make_judgement
from uxgrill_core.measures.page.wording import REFUSAL
from uxgrill_core.schema import Gap, Severity, Walk
from uxgrill_core.schema.fingerprint import sha256
from uxgrill_core.schema.readings import ReadingExtent
from uxgrill_core.schema.status import NewText, StepStatus

# More new text than this is a new view, in which the `success` may be ordinary content.
MAX_STATUS_CHARACTERS = 240
MIN_SHARED_WORDS = 0.6


def _error_signs(text: NewText) -> int:
    """How strongly a text looks like a form's error. One sign is a hint, and two make it one."""
    if text.is_success or text.is_disclosed or text.was_renumbered:
        return 0
    red, *others = text.colour
    signs = (red > 100 and red > 1.8 * max(others)) + bool(REFUSAL.search(text.text))
    if text.describes_invalid_field or (text.is_named_error and text.is_by_form):
        return signs + 2
    if text.is_in_row_or_control:  # such as a failed job among the results of a search
        return int(text.is_named_error)
    return signs + 2 * text.is_named_error


def _repeats(announcement: str, text: str) -> bool:
    """Whether an announcement has most of a text's words, or is itself a part of the text."""
    said, shown = (re.findall(r"\w+", one.casefold()) for one in (announcement, text))
    if not (said and shown):
        return False
    shared = sum(word in said for word in shown) / len(shown)
    is_part = "".join(shown) in "".join(said) or "".join(said) in "".join(shown)
    return is_part or shared >= MIN_SHARED_WORDS


def _doubt_about(texts: Sequence[NewText], status: StepStatus) -> str | None:
    """None if any of these texts was announced. Otherwise why they may have been, or "" if surely not."""
    heard = [one for one in status.announcements if any(_repeats(one.text, text.text) for text in texts)]
    is_told = any(text.is_in_live_region or text.is_read_on_focus for text in texts)
    if is_told or any(one.is_reliable for one in heard):
        return None
    if heard:
        return "its live region appeared together with it, and not every screen reader announces that"
    if status.announcements:
        return "something else was announced, which may say the same"
    return "the focus moved to something beside it" if any(text.is_beside_focus for text in texts) else ""


def unannounced(status: StepStatus) -> Iterator[tuple[str, NewText, str]]:
    """Yields a step's success and its first error if they were not announced, each with any doubt of that.

    One error that is announced stands for the others, since the user then knows to look for them.
    """
    success = [text for text in status.messages if text.is_success and not text.is_disclosed]
    is_new_view = any(text.is_beside_focus for text in success)
    if success and not is_new_view and (doubt := _doubt_about(success, status)) is not None:
        text = max(success, key=lambda one: (one.is_named_notice, len(one.text)))
        is_among_much = status.new_characters > MAX_STATUS_CHARACTERS
        if (is_among_much or text.is_in_row_or_control or text.repeats_a_field) and not text.is_named_notice:
            doubt = doubt or "it may be new content, which needs no announcement"
        yield "success message", text, doubt
    errors = sorted(filter(_error_signs, status.messages), key=_error_signs, reverse=True)
    has_summary = any(one.is_reliable and REFUSAL.search(one.text) for one in status.announcements)
    if (
        errors
        and not (status.was_refused or has_summary)
        and (doubt := _doubt_about(errors, status)) is not None
    ):
        yield (
            "form's error",
            errors[0],
            doubt or ("" if _error_signs(errors[0]) > 1 else "it may be no error"),
        )


def _left_out(walk: Walk) -> str:
    """Why the journey's success message was not judged, or "" if it was or there is none."""
    statuses = [step.status for step in walk.steps if isinstance(step.status, StepStatus)]
    is_seen = any(text.is_success for status in statuses for text in status.messages)
    if not is_seen and any(status.shows_success for status in statuses):
        return "its success message was gone too soon, or lies in a part that was left out"
    return "" if walk.reached else "the journey did not succeed"


def _judge(walk: Walk) -> Judgement:
    """Gives one defect for the whole journey: its first silent message, or else its first doubtful one."""
    defects: list[Defect] = []
    frames: set[str] = set()
    for step in (step for step in walk.steps if not step.error):
        if not isinstance(step.status, StepStatus):
            return Judgement(gap=step.status or Gap("this run did not read the steps' messages", True))
        frames.update(step.status.frames_left_out)
        for kind, text, doubt in unannounced(step.status):
            message = f"after step {step.index} the {kind} appears, and nothing announces it"
            pictures = [step.screenshot] if step.screenshot else []
            element = evolve(text.element, name="", box=None)
            defects.append(defect_of(element, message, doubt, text=text.text, screenshots=pictures))
    reach = ReadingExtent(_left_out(walk), frames=tuple(sorted(frames)))
    # With other steps, the message may simply not have been brought up.
    steps = sha256("\n".join(step.text for step in walk.steps))[:16]
    parameters = {"start": walk.start, "success": walk.success, "steps": steps}
    return evolve(make_judgement(defects, reach), parameters=parameters)


CHECK = Check(
    id="status-not-announced",
    source=ReadingSource.WALK,
    judge=_judge,
    measures="A journey's success message or a form's error that no screen reader is told of",
    fix="Put the text into a role=status or role=alert that is already there, or move the focus to it.",
    misses="Other messages, one that is gone before the page settles, and frames of other origins.",
    wcag="4.1.3",
    thresholds={"max_status_characters": MAX_STATUS_CHARACTERS, "min_shared_words": MIN_SHARED_WORDS},
    severity=Severity.HIGH,
)
