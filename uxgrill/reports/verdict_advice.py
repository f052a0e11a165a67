"""What a verdict means for the release, and what to change."""

from attrs import frozen

from uxgrill_core.grading.scale import FAIL, WARN
from uxgrill_core.schema.verdict import Dimension, Disposition, Verdict

_FIXES = {
    Dimension.CLARITY: "Reword that text in the user's own words.",
    Dimension.FLOW_PREDICTABILITY: "Check the conditions that decide which screen comes next.",
    Dimension.ERROR_RECOVERY: "Remove the error's cause, or say how to put it right and keep the answers.",
    Dimension.TIME_BUDGET: "Bring the number of steps and the journey's time budget into line.",
    Dimension.JOURNEY_COMPLETION: "Make the journey reach its goal and say so, or correct its steps.",
    Dimension.CAPTURE_ROBUSTNESS: "Add a validation that refuses this input, with a message that says why.",
}
_TO_MEASURE = {
    Dimension.TIME_BUDGET: "Give the test case a time budget, and name the folder of its flows.",
    Dimension.ERROR_RECOVERY: "Capture a journey that meets an error and gets past it, with hierarchies.",
    Dimension.CAPTURE_ROBUSTNESS: "Capture a negative path, up to the form's answer to the bad input.",
}


@frozen
class Remedy:
    journeys: tuple[str, ...]
    dimension: Dimension
    reason: str
    fix: str


def release_line(verdict: Verdict) -> str:
    """Whether the release is blocked, and why."""
    score, threshold = verdict.overall_score, verdict.gate.threshold
    if verdict.gate.disposition is Disposition.APPROVE:
        return f"The release is not blocked: no journey failed, and the score is {score:g} of 10."
    failed = [item for item in verdict.per_item if item.hard_deductions]
    smoke = ", a smoke journey among them" if any(item.is_smoke for item in failed) else ""
    causes = [
        f"{len(failed)} of {len(verdict.per_item)} journeys failed{smoke}" * bool(failed),
        f"{score:g} of 10 is under the threshold of {threshold:g}" * (score < threshold),
        "some frames could not be read" * (not verdict.read_every_frame),
    ]
    return f"The release is blocked: {', and '.join(filter(None, causes))}."


def remedies(verdict: Verdict) -> list[Remedy]:
    """What blocks the release, worst first. A level 2 does so only through a low score or an unread frame."""
    is_low = verdict.overall_score < verdict.gate.threshold
    found: dict[tuple[int, Dimension, str, str], list[str]] = {}
    for item in sorted(verdict.per_item, key=lambda item: not item.is_smoke):
        for name, grade in item.dimensions.items():
            is_unread = name is Dimension.CLARITY and not grade.measured and item.unreadable_frames
            if grade.level == FAIL or (grade.level == WARN and (is_low or is_unread)):
                to_measure = _TO_MEASURE.get(name, "Capture these frames again, with their hierarchies.")
                fix = _FIXES[name] if grade.measured else to_measure
                found.setdefault((grade.level, name, grade.reason, fix), []).append(item.ref)
    return [Remedy(tuple(refs), *key[1:]) for key, refs in sorted(found.items(), key=lambda one: one[0][0])]
