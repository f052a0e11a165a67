"""Decides whether frames are of the released build, and whether a stored verdict still clears a release."""

from collections.abc import Iterator, Mapping, Sequence

from attrs import frozen

from uxgrill_core.grading.scale import RUBRIC_VERSION, disposition_of
from uxgrill_core.grading.summary import headline_of, ungraded_lines
from uxgrill_core.schema.captures import Instant, Release
from uxgrill_core.schema.verdict import Disposition, Verdict

FRESHNESS_UNKNOWN = "freshness not checked"
PICTURES_UNREAD = "words in pictures not read"


@frozen
class GateDecision:
    """Whether a verdict clears a release. It has `passed` exactly when there are no `objections`."""

    passed: bool
    disposition: Disposition
    overall_score: float
    objections: tuple[str, ...]
    not_observed: tuple[str, ...]


@frozen
class Present:
    """The current state of a run: its released build ids, and the digests of its inputs."""

    artifact_refs: Mapping[str, str]
    digests: Mapping[str, str]


def decide_gate(verdict: Verdict, present: Present | Sequence[str]) -> GateDecision:
    """Decide whether the verdict approves, and is still true of the run.

    `present` is the run's current state, or else the reasons why the run can no longer be read.
    """
    if isinstance(present, Present):
        objections = (*_faults(verdict), *_changes(verdict, present))
    else:
        objections = (*_faults(verdict), *(present or ["the run is unknown"]))
    disposition = verdict.gate.disposition
    return GateDecision(not objections, disposition, verdict.overall_score, objections, unobserved(verdict))


def unobserved(verdict: Verdict) -> tuple[str, ...]:
    """A line for each thing that the verdict did not observe, with unchecked freshness and pictures."""
    messages = (concern.message for concern in verdict.auto_surfaced)
    unchecked = (text for text in messages if text.startswith((FRESHNESS_UNKNOWN, PICTURES_UNREAD)))
    return (*ungraded_lines(verdict.per_item), *unchecked)


def _faults(verdict: Verdict) -> Iterator[str]:
    """Objections to the verdict itself: it does not approve, contradicts its scores, or has other rules."""
    items, overall = verdict.per_item, verdict.overall_score
    if verdict.gate.disposition is not Disposition.APPROVE:
        yield headline_of(items, overall, verdict.gate)
    elif not items or disposition_of(items, overall) != Disposition.APPROVE:
        yield "the verdict says approve, which its own scores do not bear out"
    if verdict.rubric_version != RUBRIC_VERSION:
        yield f"the verdict is by rubric version {verdict.rubric_version}, not {RUBRIC_VERSION}; grade again"


def _changes(verdict: Verdict, present: Present) -> Iterator[str]:
    """An objection for each build or input that has changed since grading."""
    for name in _differing_keys(verdict.artifact_refs, present.artifact_refs):
        graded, released = verdict.artifact_refs.get(name, "none"), present.artifact_refs.get(name, "none")
        yield f"stale: {name} was {graded} when graded, and is {released} now; capture and grade again"
    for name in _differing_keys(verdict.inputs.digests, present.digests):
        yield f"stale: {name} changed after grading; grade again"


def _differing_keys(then: Mapping[str, str], now: Mapping[str, str]) -> list[str]:
    return [name for name in {**then, **now} if then.get(name) != now.get(name)]


def why_stale(release: Release, build_id: str | None, times: Sequence[Instant | None]) -> str | None:
    """Why frames of this build, taken at these times, may not be of the release. None if nothing says so."""
    released, known, build = release.released_at, list(filter(None, times)), f"build {release.build_id}"
    if build_id is not None and build_id != release.build_id:
        return f"they show build {build_id}, and {build} is released"
    if released and known and released.seconds > min(known).seconds:
        return f"{build} was released after they were captured"
    if not released or build_id:
        return None
    if any(time.seconds - released.seconds < max(time.margin, released.margin) for time in known):
        return f"a time has no zone, so {build} may have been released after they were captured"
    return None if known else f"with no time and no build id, nothing shows that they are of {build}"
