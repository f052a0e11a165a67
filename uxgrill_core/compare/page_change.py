"""Whether a page is still the page it was."""

from collections import Counter

from uxgrill_core.measures.page.outline import PART_LENGTH, PLAIN_LENGTH
from uxgrill_core.measures.page.readiness import STILL_LOADING
from uxgrill_core.measures.page.shapes import pieces
from uxgrill_core.measures.page.wording import REPORTING
from uxgrill_core.schema.coverage import VisitCoverage
from uxgrill_core.schema.outline import Notice, Outline

LEAST_KEPT = 0.5

_SAME_TEMPLATE = 0.9
_DRIFT = 0.8
_FEW_PARTS = 3
# In binary digits: a quarter of the text, or less.
_SHRUNK_BY = 2


def what_changed(old: VisitCoverage, new: VisitCoverage) -> str | None:
    """None where it is the same page, or nothing is known of one of them."""
    was, now, then, today = old.outline, new.outline, old.conditions, new.conditions
    if not (was and now and then and today):
        return None
    if was.app:
        other_app = "another app was in front" if now.app != was.app else None
        return None if was.fault else now.fault or other_app
    if any(getattr(then, name) != getattr(today, name) for name in ("scope", "regions", "screen", "steps")):
        return None
    if now.notice is Notice.SIGN_IN and was.notice is not Notice.SIGN_IN:
        return "a sign-in form stands in its place"
    leads_elsewhere = today.landed and today.landed != then.landed and was.heading != now.heading
    # Where it always led on, the address may hold a name or a record.
    if leads_elsewhere and (not then.landed or _kept(was, now) < _SAME_TEMPLATE):
        return f"it now leads to {today.landed}"
    troubles = sorted(filter(_may_cost_content, set(today.obstacles) - set(then.obstacles)))
    if troubles and was.row_parts and not now.row_parts:
        return f"its list is missing, and {troubles[0]}"
    if not _has_lost_its_content(was, now, has_failures=bool(troubles)):
        return None
    says = f', and it says "{new.census.says}"' if new.census and new.census.says else ""
    return f"most of its main area is gone{says}"


def _may_cost_content(obstacle: str) -> bool:
    return obstacle == STILL_LOADING or (
        obstacle.startswith("the request") and not REPORTING.search(obstacle)
    )


def _has_lost_its_content(was: Outline, now: Outline, *, has_failures: bool) -> bool:
    has_its_heading, lost_its_rows = was.heading == now.heading, bool(was.row_parts and not now.row_parts)
    if has_its_heading and lost_its_rows and now.notice is Notice.EMPTY:
        return False
    kept, has_shrunk = _kept(was, now), was.size - now.size >= _SHRUNK_BY
    if now.notice is None:
        return kept < LEAST_KEPT
    if now.notice is Notice.ALARM and was.notice is not Notice.ALARM:
        return not has_its_heading or lost_its_rows or has_shrunk or kept < 1
    if has_its_heading and not was.row_parts and len(was.parts) <= _FEW_PARTS * PART_LENGTH:
        kept = 1.0  # any edit to so small a page is most of it
    return kept < LEAST_KEPT or ((lost_its_rows or has_shrunk) and (has_failures or not has_its_heading))


def _kept(was: Outline, now: Outline) -> float:
    """The share of the old parts that is still there. Under the same heading, a list may be empty."""
    has_its_heading = was.heading == now.heading
    length = PLAIN_LENGTH if has_its_heading else PART_LENGTH

    def parts(joined: str) -> Counter[str]:
        return Counter(part[:length] for part in pieces(joined, PART_LENGTH))

    there = parts(now.parts + now.row_parts)
    old, rows = parts(was.parts), parts(was.row_parts)
    old += rows & there if has_its_heading else rows
    return (old & there).total() / old.total() if old else 1.0


def has_drifted(was: Outline, now: Outline) -> bool:
    """Whether a baseline should take the new outline. Small changes are left out of its diffs."""
    if (was.heading, was.app, was.fault) != (now.heading, now.app, now.fault):
        return True
    # The length of a list is data.
    has_resized = not was.row_parts and (was.notice != now.notice or abs(was.size - now.size) >= _SHRUNK_BY)
    return (
        has_resized
        or min(_kept(was, now), _kept(now, was)) < _DRIFT
        or (not was.row_parts and bool(now.row_parts))
    )
