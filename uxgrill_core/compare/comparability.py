"""Decides whether two visits were measured alike, so that the later one can prove a finding fixed."""

from uxgrill_core.compare.finding_fields import is_about_an_element
from uxgrill_core.measures import catalogue_id
from uxgrill_core.measures.page.readiness import MODAL_DIALOG
from uxgrill_core.schema.coverage import CheckCoverage, Conditions, VisitCoverage, view_key
from uxgrill_core.schema.finding import Finding

REVISED = "the check has been revised"
UNDECIDED = "the check could not decide"
_NO_TREE = "it was stored without a page tree, so its element cannot be looked for"

_CONDITIONS_THAT_MUST_BE_EQUAL = {
    "persona": "the persona",
    "engine": "the browser engine",
    "screen": "the viewport's geometry",
    "scope": "the measured part of the page",
    "mask": "the mask",
    "regions": "the choice of regions",
    "preferences": "the viewport's preferences",
    "steps": "the route's steps",
    "landed": "the page that the route leads to",
}


def why_not_fixed(finding: Finding, old: VisitCoverage, new: VisitCoverage, *, is_seen: bool) -> str | None:
    """Why the way two visits were measured keeps a missing finding from counting as fixed, or None.

    `is_seen` says that the finding's element is still on the page.
    """
    check_id = catalogue_id(finding.check_id)
    if old.conditions is None or check_id not in old.checks:
        return "the old run does not say how it was measured"
    if not new.checks:
        return (
            "no test reached its state"
            if "test" in finding.evidence
            else "the new run did not include this visit"
        )
    if "test" in finding.evidence and finding.evidence["test"] not in new.tests:
        return "the test that showed it did not reach its state"
    if check_id not in new.checks:
        return "the new run did not have this check"
    before, after = old.checks[check_id], new.checks[check_id]
    if not after.is_measured or new.conditions is None:
        return after.detail or f"the check was {after.state.replace('-', ' ')}"
    if check_id != finding.check_id and finding.check_id not in after.rules:
        return after.detail if after.detail and not after.rules else "this rule did not run"
    if finding.fingerprint in after.undecided:
        return UNDECIDED
    obstacle = new_obstacle(old.conditions, new.conditions, is_seen=is_seen)
    needs_a_tree = is_about_an_element(finding) and (new.tree or "component" in finding.evidence)
    may_be_data = (
        is_about_an_element(finding) and not is_seen and old.conditions.record != new.conditions.record
    )
    return (
        _check_difference(before, after)
        # Only the new visit has to have settled: what an unsettled old one found was really there.
        or (new.conditions.unsettled and f"the page had not settled: {new.conditions.unsettled}")
        or _changed_condition(old.conditions, new.conditions)
        or ("another record was measured, which lacks its element" if may_be_data else None)
        or _scrolled_away(finding, new)
        or (obstacle and f"part of the page may have been missing: {obstacle}")
        or (_NO_TREE if needs_a_tree and old.tree is None else None)
    )


def new_obstacle(old: Conditions, new: Conditions, *, is_seen: bool) -> str | None:
    """Something that only the new visit met, such as a failed request, and that may have hidden a finding.

    An obstacle that went away hides nothing. If the finding's element `is_seen`, only a modal dialog counts:
    the page behind it shows, but no key or pointer gets there.
    """
    if MODAL_DIALOG in new.obstacles and MODAL_DIALOG not in old.obstacles:
        return MODAL_DIALOG
    return None if is_seen else min(new.hindrances - old.hindrances, default=None)


def is_revised(finding: Finding, old: VisitCoverage, new: VisitCoverage) -> bool:
    """Whether a finding's check has another revision in the new visit."""
    before, after = (visit.checks.get(catalogue_id(finding.check_id)) for visit in (old, new))
    return before is not None and after is not None and before.revision != after.revision


def why_newly_measured(finding: Finding, old: VisitCoverage, new: VisitCoverage) -> str | None:
    """Why a new finding may only be newly measured, such as a check that did not run before, or None."""
    check_id = catalogue_id(finding.check_id)
    if old.conditions is None:
        return "this visit was not measured before"
    if is_revised(finding, old, new):
        return f"{REVISED}, and may find more"
    before = old.checks.get(check_id)
    return "this check did not run before" if old.tree and not (before and before.is_measured) else None


def are_measured_alike(check_id: str, old: VisitCoverage, new: VisitCoverage) -> bool:
    """Whether a check ran with the same settings and conditions in both visits."""
    before, after = old.checks.get(check_id), new.checks.get(check_id)
    if not (before and after and old.conditions and new.conditions) or bool(old.tree) != bool(new.tree):
        return False
    return not (_check_difference(before, after) or _changed_condition(old.conditions, new.conditions))


def _changed_condition(old: Conditions, new: Conditions) -> str | None:
    """Names the first condition of measuring, such as the persona, that differs between two visits."""
    for field, label in _CONDITIONS_THAT_MUST_BE_EQUAL.items():
        if getattr(old, field) != getattr(new, field):
            return f"{label} changed"
    return None


def _scrolled_away(finding: Finding, new: VisitCoverage) -> str | None:
    """Says so if an Android finding's view lay in a scrolling list and is not among those now shown."""
    evidence = finding.evidence
    if str(evidence.get("scrollsIn")) not in new.scrolling:
        return None
    showing = {key for keys in new.scrolling.values() for key in keys}
    involved = {view_key(str(name)) for name in (evidence.get("selector"), *evidence.get("others", ()))}
    return None if involved <= showing else "the view may have been scrolled out of sight"


def _check_difference(old: CheckCoverage, new: CheckCoverage) -> str | None:
    """Says how a check had other parameters or covered less of the page in the new visit, or None."""
    names = old.parameters.keys() | new.parameters.keys()
    if changed := sorted(name for name in names if old.parameters.get(name) != new.parameters.get(name)):
        return f"{', '.join(changed)} changed"
    if new.left_out:
        return new.left_out
    if set(old.frames_left_out) != set(new.frames_left_out):
        return "other frames were left out"
    return None
