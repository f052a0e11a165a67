"""Decides whether a visit showed the whole of the page that the baseline has.

A page that failed to render has fewer findings, which must not read as fixed. So it is skipped if a part is
gone and something newly failed, or if so little is left that it is another page. A part that is gone while
nothing failed was removed on purpose, and the page is compared as usual.
"""

from collections import Counter

from attrs import frozen

from uxgrill_core.compare.alignment import Alignment, kind_of
from uxgrill_core.measures.page.readiness import BEHIND_A_WRITE, VIRTUAL_ROWS
from uxgrill_core.measures.page.wording import EMPTY
from uxgrill_core.schema.coverage import Conditions, Notice, VisitCoverage
from uxgrill_core.schema.page_tree import GROUP, Trait, TreeNode
from uxgrill_core.schema.visit import Visit

_MIN_SHARE_KEPT = 0.5
_SAME_TEMPLATE_SHARE = 0.9
_TINY_PAGE_PARTS = 3
# So that long prose, or many fields, do not outweigh the rest.
_MAX_PARTS_OF_A_KIND = 3


@frozen
class ChangedPage:
    """A visit that did not show the page which the baseline has. `cause` says what it showed.

    `has_failed` means that something broke, so that it cannot be a redesign. `is_unlisted` means that its
    sitemap, folder or Storybook no longer lists it.
    """

    visit: Visit
    cause: str
    has_failed: bool = False
    is_unlisted: bool = False


def shows_the_same_part(old: VisitCoverage, new: VisitCoverage) -> bool:
    """Whether two visits had the same scope, regions, screen and steps, so that their trees compare."""
    names = ("scope", "regions", "screen", "steps")
    return all(getattr(old.conditions, name, 0) == getattr(new.conditions, name, 0) for name in names)


def newly_failed_requests(then: Conditions | None, today: Conditions) -> tuple[str, ...]:
    known = then.obstacles if then else ()
    return tuple(request for request in today.failed_requests if request not in known)


def detect_page_change(old: VisitCoverage, new: VisitCoverage, alignment: Alignment) -> ChangedPage | None:
    """How a visit failed to show the whole of its old page. None if it did show it, or if that is unknown."""
    was, now, then, today = old.tree, new.tree, old.conditions, new.conditions
    # Of a watched state, the tests that ran decide how much shows, and they fail if it is broken.
    if not (now and then and today) or (was and was.fault) or new.tests:
        return None
    says = f', and it says "{now.says}"' if now.says else ""
    is_error = new.notice is Notice.ALARM and old.notice is not Notice.ALARM
    if now.fault or (is_error and was is None):
        return ChangedPage(new.visit, now.fault or f"it is only an error notice{says}", has_failed=True)
    if was is None or not shows_the_same_part(old, new):
        return None
    if alignment.old[0].id != alignment.new[0].id:
        return ChangedPage(new.visit, "another app was in front")
    gone, has_its_heading = _gone_parts(alignment), was.heading == now.heading
    has_lost_a_part = any(Trait.MAIN in node.traits for node in gone)
    cause = _new_failure(then, today, gone) or _unreached_part(old, new, gone)
    if cause := cause or _broken_content(alignment, gone):
        return ChangedPage(new.visit, cause + says * is_error, has_failed=True)
    is_empty = _says_its_list_is_empty(new, alignment.new)
    if is_error and ((has_lost_a_part and not is_empty) or not has_its_heading):
        return ChangedPage(new.visit, f"it is only an error notice{says}", has_failed=True)
    if new.notice is Notice.SIGN_IN and old.notice is not Notice.SIGN_IN:
        return ChangedPage(new.visit, "a sign-in form stands in its place")
    kept = _share_kept(alignment, has_its_heading=has_its_heading)
    leads_elsewhere = today.landed and today.landed != then.landed and not has_its_heading
    # If it redirected before too, the address may differ only by a user's name or a record's id.
    if leads_elsewhere and (not then.landed or kept < _SAME_TEMPLATE_SHARE):
        return ChangedPage(new.visit, f"it now leads to {today.landed}")
    has_shrunk_to_a_notice = new.notice and not old.notice and has_lost_a_part and not has_its_heading
    if has_shrunk_to_a_notice or (kept < _MIN_SHARE_KEPT and not (is_empty and has_its_heading)):
        return ChangedPage(new.visit, f"most of its main area is gone{says}")
    return None


def _says_its_list_is_empty(visit: VisitCoverage, nodes: list[TreeNode]) -> bool:
    """Whether the page says that it has no data, as with "Sorry, no results" or a list with no rows."""
    if visit.notice is Notice.ALARM:
        return bool(visit.tree and EMPTY.search(visit.tree.says))
    lists = (node for node in nodes if node.role in ("list", "table") and Trait.MAIN in node.traits)
    return visit.notice is Notice.EMPTY or (visit.notice is not None and any(not n.children for n in lists))


def _gone_parts(alignment: Alignment) -> list[TreeNode]:
    """The old nodes without a partner, apart from those whose absence other data explains.

    Data explains a missing row, or a missing part of one, as long as another of its kind is left. Items that
    no markup declares may be hand-written panels, and count as rows only if they are links.
    """
    old, partner = alignment.old, alignment.partner
    rows = [n for n in old if n.is_item and (Trait.GUESSED not in n.traits or n.role == "link")]
    with_rows = {row.parent for row in rows if row in partner}
    kept = {(row.parent, n.role, n.look) for row in rows for n in row.walk() if n in partner}
    data: set[TreeNode] = set()
    for row in (row for row in rows if row.parent in with_rows):
        data.update(n for n in row.walk() if row not in partner or (row.parent, n.role, n.look) in kept)
    return [node for node in old if node not in partner and node.role != GROUP and node not in data]


def _describe_gone(gone: list[TreeNode]) -> str:
    counts = Counter(node.role for node in gone).items()
    listed = [f"{count} {role}s" if count > 1 else role for role, count in counts]
    return f"a part of the page is gone ({', '.join(listed[:5])})"


def _new_failure(then: Conditions, today: Conditions, gone: list[TreeNode]) -> str | None:
    """Describes a style sheet that no longer loads, or a new script or request failure if a part is gone."""
    if today.style_sheets[0] < then.style_sheets[0] and today.style_sheets[1] > then.style_sheets[1]:
        requests = newly_failed_requests(then, today)
        return ", as ".join(["a style sheet that it had did not load", *requests[:1]])
    failures = [failure for failure in today.failures if failure not in then.failures]
    return f"{_describe_gone(gone)}, and {failures[0]}" if failures and gone else None


def _unreached_part(old: VisitCoverage, new: VisitCoverage, gone: list[TreeNode]) -> str | None:
    """Describes a part of the page or a frame that the baseline reached and this visit did not, or None."""
    before, after = (set(one.conditions.unreached if one.conditions else ()) for one in (old, new))
    # A virtual list has unseen rows as soon as there is enough data, and they are like the rows in view.
    # Most held writes would have brought nothing, and the tree shows when one would have.
    unseen = sorted(after - before - ({VIRTUAL_ROWS} if gone else {VIRTUAL_ROWS, BEHIND_A_WRITE}))
    if any(outer.role == "frame" for node in gone for outer in node.ancestors()):
        unseen += (f"the frame {frame}" for check in new.checks.values() for frame in check.frames_left_out)
    return f"it was seen only in part, without {unseen[0]}" if unseen else None


def _broken_content(alignment: Alignment, gone: list[TreeNode]) -> str | None:
    """Describes content that is newly inert, or an error notice in the place of a missing part, or None."""
    partner = alignment.partner
    is_newly_inert = _is_mostly_inert(alignment.new) and not _is_mostly_inert(alignment.old)
    if is_newly_inert and not alignment.has_new_dialog:
        return "its content is left inert, so that nobody can use it"
    lost_in = Counter(map(alignment.container_for, gone))
    for node in (node for node in alignment.new if Trait.ERROR in node.traits):
        holders = [outer for outer in node.ancestors() if outer in partner]
        row = node.item
        is_data = row and (row not in partner or partner[row].item) and not _is_a_lone_notice(row)
        is_new = node not in partner or Trait.ERROR not in partner[node].traits
        if is_new and not is_data and sum(lost_in[holder] for holder in holders[:2]) > 1:
            return f"{_describe_gone(gone)}, and an error notice stands in its place"
    return None


def _is_a_lone_notice(row: TreeNode) -> bool:
    """Whether a row is the only one of its list, and holds just a sentence and perhaps a button."""
    return (row.parent or row).items == [row] and len(row.content.split()) <= 2


def _is_mostly_inert(nodes: list[TreeNode]) -> bool:
    texts = [Trait.INERT in node.traits for node in nodes if node.words and Trait.MAIN in node.traits]
    return 2 * sum(texts) > len(texts)


def _share_kept(alignment: Alignment, *, has_its_heading: bool) -> float:
    """The share of the old main area's leaf nodes that are still there, from 0 to 1.

    If the page still has its heading, missing rows do not count, since its list may just be empty.
    """
    had, kept = Counter[tuple[str, ...]](), Counter[tuple[str, ...]]()
    for node in (n for n in alignment.old if Trait.MAIN in n.traits and not n.children and n.role != GROUP):
        around = [outer.role for outer in node.ancestors() if outer.role not in (GROUP, "main", "page")]
        if node in alignment.partner or not (has_its_heading and (node.item or "table" in around)):
            had[kind_of(node), *around[:1]] += 1
            kept[kind_of(node), *around[:1]] += node in alignment.partner
    total = sum(min(count, _MAX_PARTS_OF_A_KIND) for count in had.values())
    still_there = sum(min(count, _MAX_PARTS_OF_A_KIND) for count in kept.values())
    is_tiny = has_its_heading and total <= _TINY_PAGE_PARTS  # any edit to so small a page is most of it
    return still_there / total if total and not is_tiny else 1
