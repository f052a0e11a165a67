"""Whether a stored verdict still clears a release."""

from collections.abc import Iterator, Mapping, Sequence

from attrs import frozen

from uxgrill_core.grading.scale import RUBRIC_VERSION, disposition_of
from uxgrill_core.grading.summary import headline_of, not_observed
from uxgrill_core.schema.verdict import Disposition, Verdict

FRESHNESS_UNKNOWN = "freshness not checked"


@frozen
class GateDecision:
    """`objections` is empty exactly when the gate is `passed`."""

    passed: bool
    disposition: Disposition
    overall_score: float
    objections: tuple[str, ...]
    not_observed: tuple[str, ...]


@frozen
class Present:
    """The released builds and the digests of the inputs, as they are now."""

    artifact_refs: Mapping[str, str]
    digests: Mapping[str, str]


def decide_gate(verdict: Verdict, present: Present | Sequence[str]) -> GateDecision:
    """`present` is the reasons why the run cannot be read any more, if it cannot."""
    changes = (
        _changes(verdict, present) if isinstance(present, Present) else present or ["the run is unknown"]
    )
    objections = (*_faults(verdict), *changes)
    return GateDecision(
        not objections, verdict.gate.disposition, verdict.overall_score, objections, unobserved(verdict)
    )


def unobserved(verdict: Verdict) -> tuple[str, ...]:
    undated = (c.message for c in verdict.auto_surfaced if c.message.startswith(FRESHNESS_UNKNOWN))
    return (*not_observed(verdict.per_item), *undated)


def _faults(verdict: Verdict) -> Iterator[str]:
    if verdict.gate.disposition is not Disposition.APPROVE:
        yield headline_of(verdict.per_item, verdict.overall_score, verdict.gate)
    elif (
        not verdict.per_item or disposition_of(verdict.per_item, verdict.overall_score) != Disposition.APPROVE
    ):
        yield "the verdict says approve, which its own scores do not bear out"
    if verdict.rubric_version != RUBRIC_VERSION:
        yield f"the verdict is by rubric version {verdict.rubric_version}, not {RUBRIC_VERSION}; grade again"


def _changes(verdict: Verdict, present: Present) -> Iterator[str]:
    for name in _differing(verdict.artifact_refs, present.artifact_refs):
        graded, released = verdict.artifact_refs.get(name, "none"), present.artifact_refs.get(name, "none")
        yield f"stale: {name} was {graded} when graded, and is {released} now; capture and grade again"
    for name in _differing(verdict.inputs.digests, present.digests):
        yield f"stale: {name} changed after grading; grade again"


def _differing(then: Mapping[str, str], now: Mapping[str, str]) -> list[str]:
    return [name for name in {**then, **now} if then.get(name) != now.get(name)]
