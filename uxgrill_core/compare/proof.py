"""Decides whether a run's silence about an old finding proves that it is fixed."""

from collections.abc import Iterable

from uxgrill_core.measures import catalogue_id
from uxgrill_core.schema.coverage import CheckCoverage, Conditions, CoverageState, VisitCoverage, view_key
from uxgrill_core.schema.finding import Finding

_VisitKey = tuple[str, str, str]

_CONDITIONS_THAT_MUST_BE_EQUAL = {
    "persona": "the persona",
    "engine": "the browser engine",
    "screen": "the viewport's geometry",
    "scope": "the measured part of the page",
    "mask": "the mask",
    "regions": "the choice of regions",
    "preferences": "the viewport's preferences",
    "landed": "the page that the route leads to",
}


class FixProver:
    def __init__(self, old: Iterable[VisitCoverage], new: Iterable[VisitCoverage]) -> None:
        self._old, self._new = _by_visit(old), _by_visit(new)
        self._undecided = {
            key for visit in self._new.values() for check in visit.checks.values() for key in check.undecided
        }

    def doubt(self, finding: Finding) -> str | None:
        """Why the finding's absence proves nothing, or None when it is fixed."""
        key = _visit_key(finding)
        old, new = self._old.get(key), self._new.get(key)
        check_id = catalogue_id(finding.check_id)
        if old is None or old.conditions is None or check_id not in old.checks:
            return "the old run does not say how it was measured"
        if new is None:
            return "the new run did not include this visit"
        if check_id not in new.checks:
            return "the new run did not have this check"
        before, after = old.checks[check_id], new.checks[check_id]
        if after.state is not CoverageState.MEASURED or new.conditions is None:
            return after.detail or f"the check was {after.state.replace('-', ' ')}"
        if check_id != finding.check_id and finding.check_id not in after.rules:
            return "this rule did not run"
        if finding.fingerprint in self._undecided:
            return "the check could not decide"
        return (
            _check_difference(before, after)
            or _visit_difference(old.conditions, new.conditions)
            or _scrolled_away(finding, new)
        )


def _scrolled_away(finding: Finding, new: VisitCoverage) -> str | None:
    evidence = finding.evidence
    if str(evidence.get("scrollsIn")) not in new.scrolling:
        return None
    showing = {key for keys in new.scrolling.values() for key in keys}
    involved = {view_key(str(name)) for name in (evidence.get("selector"), *evidence.get("others", ()))}
    return None if involved <= showing else "the view may have been scrolled out of sight"


def _check_difference(old: CheckCoverage, new: CheckCoverage) -> str | None:
    if old.revision != new.revision:
        return "the check has been revised"
    names = old.parameters.keys() | new.parameters.keys()
    if changed := sorted(name for name in names if old.parameters.get(name) != new.parameters.get(name)):
        return f"{', '.join(changed)} changed"
    if new.left_out:
        return new.left_out
    if set(old.frames_left_out) != set(new.frames_left_out):
        return "other frames were left out"
    return None


def _visit_difference(old: Conditions, new: Conditions) -> str | None:
    if new.unsettled:
        return f"the page had not settled: {new.unsettled}"
    if old.unsettled:
        return "the page had not settled in the old run"
    for name, label in _CONDITIONS_THAT_MUST_BE_EQUAL.items():
        if getattr(old, name) != getattr(new, name):
            return f"{label} changed"
    # An obstacle that went away hides nothing, and its going may be the fix.
    if added := sorted(set(new.obstacles) - set(old.obstacles)):
        return f"part of the page may have been missing: {added[0]}"
    return None


def _by_visit(coverage: Iterable[VisitCoverage]) -> dict[_VisitKey, VisitCoverage]:
    return {(entry.visit.kind.value, entry.visit.name, entry.visit.viewport): entry for entry in coverage}


def _visit_key(finding: Finding) -> _VisitKey:
    """From the evidence, never the locator, which can be cut short and can hold `|`."""
    match finding.evidence.get("visit"):
        case {"kind": str(kind), "name": str(name), "viewport": str(viewport)}:
            return kind, name, viewport
    return "", "", ""
