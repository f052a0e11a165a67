"""Decides whether a run proves that an old finding, which it does not have, is fixed."""

from uxgrill_core.compare.matching import Entry, Matching
from uxgrill_core.measures import catalogue_id
from uxgrill_core.measures.page.readiness import MODAL_DIALOG
from uxgrill_core.schema.coverage import CheckCoverage, Conditions, CoverageState, VisitCoverage, view_key
from uxgrill_core.schema.finding import Finding
from uxgrill_core.schema.outline import Notice

REVISED = "the check has been revised"
_UNDECIDED = "the check could not decide"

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


def doubt(gone: Entry, matching: Matching, old: VisitCoverage, new: VisitCoverage | None) -> str | None:
    """Why its absence proves nothing, or None when it is fixed."""
    finding = gone.finding
    check_id = catalogue_id(finding.check_id)
    if old.conditions is None or check_id not in old.checks:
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
    if finding.fingerprint in after.undecided:
        return _UNDECIDED
    return (
        _check_difference(before, after)
        or _visit_difference(old.conditions, new.conditions)
        or _scrolled_away(finding, new)
        or _not_seen_again(gone, matching, old, new)
        or (REVISED if before.revision != after.revision else None)
    )


def _not_seen_again(gone: Entry, matching: Matching, old: VisitCoverage, new: VisitCoverage) -> str | None:
    """A fault is fixed if its element or component was seen to pass, or is gone from a page that is whole."""
    component, presence = gone.component, matching.presence
    if old.outline is None and new.outline and (new.outline.notice is Notice.ALARM or new.outline.fault):
        return "the page shows a notice of an error, and the old run has no outline to tell it by"
    if component.shape and new.census:
        like = matching.like_of(gone) if component.row else []
        if presence.newly_passing(component) and not like:
            return None
        if presence.undecided(component.shape):
            return _UNDECIDED
        if row := component.row:
            is_mended = presence.has_row(row) and not any(
                one.row and one.row.words == row.words for one in like
            )
            if like and not is_mended:
                return "its row has left the list, and others like it still have the fault"
            if not is_mended and not (row.is_in_all and presence.has_rows_like(row)):
                return "its row has left the list"
    before, after = (entry.conditions.hindrances if entry.conditions else set() for entry in (old, new))
    # An obstacle that went away hides nothing, and its going may be the fix.
    if added := sorted(after - before):
        return f"part of the page may have been missing: {added[0]}"
    return None


def _scrolled_away(finding: Finding, new: VisitCoverage) -> str | None:
    evidence = finding.evidence
    if str(evidence.get("scrollsIn")) not in new.scrolling:
        return None
    showing = {key for keys in new.scrolling.values() for key in keys}
    involved = {view_key(str(name)) for name in (evidence.get("selector"), *evidence.get("others", ()))}
    return None if involved <= showing else "the view may have been scrolled out of sight"


def _check_difference(old: CheckCoverage, new: CheckCoverage) -> str | None:
    names = old.parameters.keys() | new.parameters.keys()
    if changed := sorted(name for name in names if old.parameters.get(name) != new.parameters.get(name)):
        return f"{', '.join(changed)} changed"
    if new.left_out:
        return new.left_out
    if set(old.frames_left_out) != set(new.frames_left_out):
        return "other frames were left out"
    return None


def _visit_difference(old: Conditions, new: Conditions) -> str | None:
    """What an unsettled old run found was there all the same, so only the new run's state matters."""
    if new.unsettled:
        return f"the page had not settled: {new.unsettled}"
    for name, label in _CONDITIONS_THAT_MUST_BE_EQUAL.items():
        if getattr(old, name) != getattr(new, name):
            return f"{label} changed"
    # The page behind it shows, and yet no key or pointer gets there.
    if MODAL_DIALOG in new.obstacles and MODAL_DIALOG not in old.obstacles:
        return f"part of the page may have been missing: {MODAL_DIALOG}"
    return None
