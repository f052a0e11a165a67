"""Puts a verdict into words: each journey's note, the summary, and the list of what was not graded."""

from collections.abc import Iterator, Mapping, Sequence

from uxgrill_core.grading.rating import NOT_MEASURED
from uxgrill_core.grading.scale import FAIL, WARN
from uxgrill_core.schema.verdict import Dimension, Grade, JourneyVerdict, VerdictGate
from uxgrill_core.sequences import group_pairs


def journey_note(grades: Mapping[Dimension, Grade]) -> str:
    """A journey's note: the dimensions that it failed or got a warning on, or else how it completed."""
    failed = {name: grade for name, grade in grades.items() if grade.level == FAIL}
    faults = [f"Hard deduction on {name}: {grade.reason}." for name, grade in failed.items()]
    if capped := [name for name, grade in grades.items() if grade.level == WARN]:
        faults.append(f"At level 2: {', '.join(capped)}.")
    return " ".join(faults) or f"No deduction; {grades[Dimension.JOURNEY_COMPLETION].reason}."


def headline_of(items: Sequence[JourneyVerdict], overall: float, gate: VerdictGate) -> str:
    """The disposition, the score and the journeys that failed, as the opening sentences of a summary."""
    failed = [item for item in items if item.hard_deductions]
    passed = sum(not item.hard_deductions and not item.unreadable_frames for item in items)
    score = f"{overall:g} of 10 against a threshold of {gate.threshold:g}"
    sentences = [f"{gate.disposition.capitalize()}: {score}; {passed} of {len(items)} journeys pass."]
    if unreadable := sum(len(item.unreadable_frames) for item in items):
        sentences.append(f"{unreadable} of the frames could not be read.")
    for item in failed:
        kind = "Smoke" if item.is_smoke else "Non-smoke"
        sentences.append(f"{kind} journey {item.ref} fails {', '.join(item.hard_deductions)}.")
    return " ".join(sentences)


def summary_of(items: Sequence[JourneyVerdict], overall: float, gate: VerdictGate) -> str:
    """A verdict's summary: its headline, and what was not reached or not measured."""
    sentences = [headline_of(items, overall, gate)]
    sentences += [f"{line}." for line in _not_reached_lines(items)]
    unmeasured = [name for name in Dimension if any(_is_unmeasured(item.dimensions[name]) for item in items)]
    if unmeasured:
        sentences.append(f"Unmeasured in one journey or more: {', '.join(unmeasured)}.")
    return " ".join(sentences)


def ungraded_lines(items: Sequence[JourneyVerdict]) -> tuple[str, ...]:
    """A line for each criterion, frame or dimension that was not graded, which an approval does not cover."""
    lines = list(_not_reached_lines(items))
    lines += [f"Unaccounted: {name} of {item.ref}" for item in items for name in item.unaccounted]
    unreadable = (item for item in items if item.unreadable_frames)
    lines += [f"Unreadable: {', '.join(item.unreadable_frames)} of {item.ref}" for item in unreadable]
    refs_by_gap: dict[tuple[str, str], list[str]] = {}
    for item in items:
        gaps = ((name, grade) for name, grade in item.dimensions.items() if _is_unmeasured(grade))
        by_cause = group_pairs((grade.reason.removeprefix(NOT_MEASURED), name) for name, grade in gaps)
        for cause, names in by_cause.items():
            refs_by_gap.setdefault((", ".join(names), cause), []).append(item.ref)
    for (dimensions, cause), refs in refs_by_gap.items():
        where = "any journey" if len(refs) == len(items) > 1 else ", ".join(refs)
        lines.append(f"Not measured: {dimensions} of {where}: {cause}")
    return tuple(lines)


def _not_reached_lines(items: Sequence[JourneyVerdict]) -> Iterator[str]:
    for item in items:
        for unreached in item.not_reached:
            yield f"NOT REACHED: {unreached.criterion} of {item.ref}: {unreached.reason}"


def _is_unmeasured(grade: Grade) -> bool:
    return grade.level is not None and not grade.measured
