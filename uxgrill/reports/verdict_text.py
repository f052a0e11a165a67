"""Puts a verdict in words: what it means for the release, what to change, and its terminal output."""

from pathlib import Path

from attrs import frozen

from uxgrill.reports.terminal import Terminal
from uxgrill_core.grading import GateDecision
from uxgrill_core.grading.changes import VerdictComparison
from uxgrill_core.grading.scale import FAIL, WARN
from uxgrill_core.schema.verdict import Dimension, Disposition, Grade, Outcome, Urgency, Verdict
from uxgrill_core.sequences import group_by

_TO_FIX = {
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

_DISPOSITIONS = {Disposition.APPROVE: "green", Disposition.ITERATE: "yellow", Disposition.REJECT: "red"}
_URGENCIES = {Urgency.BLOCKER: "red", Urgency.WARN: "yellow", Urgency.INFO: "dim"}
_MAX_CONCERNS = 30


@frozen
class SuggestedChange:
    """What to change so that a fault no longer blocks the release. `grade` says what the fault is."""

    journeys: tuple[str, ...]
    dimensions: tuple[Dimension, ...]
    grade: Grade
    fix: str


def release_status(verdict: Verdict) -> str:
    """Say in a sentence whether the release is blocked, and why."""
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


def suggested_changes(verdict: Verdict) -> list[SuggestedChange]:
    """List what blocks the release and how to fix it, worst first.

    A level 2 blocks it only through a low overall score or an unreadable frame.
    """
    is_low = verdict.overall_score < verdict.gate.threshold
    faults = []
    for item in sorted(verdict.per_item, key=lambda item: not item.is_smoke):
        for name, grade in item.dimensions.items():
            is_unread = name is Dimension.CLARITY and not grade.measured and item.unreadable_frames
            if grade.level == FAIL or (grade.level == WARN and (is_low or is_unread)):
                faults.append((grade, item.ref, name))
    changes = []
    # Journeys share a fault only if it has no frame, since frames of one name may be anywhere in the app.
    for alike in group_by(faults, lambda one: (one[0].reason, one[0].frames and one[1])).values():
        (grade, *_), refs, names = zip(*alike, strict=True)
        to_measure = _TO_MEASURE.get(names[0], "Capture these frames again, with their hierarchies.")
        changes.append(
            SuggestedChange(refs, names, grade, _TO_FIX[names[0]] if grade.measured else to_measure)
        )
    return sorted(changes, key=lambda change: change.grade.level != FAIL)


def print_verdict(verdict: Verdict, path: Path) -> None:
    terminal, gate = Terminal(), verdict.gate
    score = f"{verdict.overall_score:g} of 10 (threshold {gate.threshold:g})"
    terminal.line(f"{gate.disposition.capitalize()}: {score}", f"bold {_DISPOSITIONS[gate.disposition]}")
    terminal.line(release_status(verdict))
    for name, dimension in verdict.dimensions.items():
        terminal.line(f"  {dimension.score:5.2f}  {name}")
    terminal.line()
    for item in verdict.per_item:
        outcome = "unread" if item.unreadable_frames and not item.hard_deductions else item.verdict
        line = f"  {item.score:5.2f}  {outcome}  {item.ref}{' (smoke)' if item.is_smoke else ''}"
        terminal.line(line, "red" if item.verdict is Outcome.FAIL else "")
    terminal.line()
    for concern in verdict.auto_surfaced[:_MAX_CONCERNS]:
        terminal.line(f"{concern.severity} {concern.owner} {concern.message}", _URGENCIES[concern.severity])
    if rest := len(verdict.auto_surfaced[_MAX_CONCERNS:]):
        terminal.line(f"and {rest} more concerns")
    fixes = dict.fromkeys(f"{change.dimensions[0]}: {change.fix}" for change in suggested_changes(verdict))
    terminal.listing("What to change:", list(fixes), "bold")
    terminal.line(f"The verdict is in {path}", "dim")


def print_changes(comparison: VerdictComparison) -> None:
    """Print which journeys got better or worse between two verdicts."""
    terminal, old, new = Terminal(), comparison.old, comparison.new
    terminal.line(
        f"From {old.disposition} at {old.overall_score:g} to {new.disposition} at {new.overall_score:g} "
        f"of 10: {len(comparison.better)} better, {len(comparison.worse)} worse, "
        f"{len(comparison.no_longer_measured)} no longer measured",
        "bold",
    )
    if not comparison.comparable:
        versions = f"{old.rubric_version} and {new.rubric_version}"
        terminal.line(f"The verdicts are by rubric versions {versions}; grade both runs again", "magenta")
    for heading, changes, style in (
        ("Worse", comparison.worse, "red"),
        ("No longer measured", comparison.no_longer_measured, "magenta"),
        ("Better", comparison.better, "green"),
        ("Newly measured", comparison.newly_measured, ""),
    ):
        lines = [
            f"{c.journey}: {c.dimension} {c.before or '-'} to {c.after or '-'}: {c.reason}" for c in changes
        ]
        terminal.listing(heading, lines, style)


def print_decision(decision: GateDecision) -> None:
    """Print whether the release gate passed, its objections, and what was not observed."""
    terminal = Terminal()
    if decision.passed:
        terminal.line(f"Passed: approved at {decision.overall_score:g} of 10, and still fresh", "bold green")
    terminal.listing("Not passed:", decision.objections, "bold red", limit=len(decision.objections))
    terminal.listing("Not observed:", decision.not_observed, "magenta", limit=len(decision.not_observed))
    if not decision.not_observed:
        terminal.line("All that the test cases ask for was observed.")
