"""Makes a baseline from a run, or updates one while changing as few of its lines as possible."""

from collections.abc import Collection
from itertools import starmap, takewhile

from attrs import evolve, frozen

from uxgrill_core.compare import comparability
from uxgrill_core.compare.alignment import Alignment
from uxgrill_core.compare.baseline import Baseline, Rubric, command_mismatch, is_watched, rubric_warning
from uxgrill_core.compare.decision_table import OTHER_DATA, MatchResult
from uxgrill_core.compare.finding_fields import node_in, visit_of
from uxgrill_core.compare.ignores import apply_ignores
from uxgrill_core.compare.places import ItemPlace, places_of
from uxgrill_core.compare.runs import results_by_visit, sections_by_visit, unlisted_pages
from uxgrill_core.compare.visits import BaselineSection, VisitComparison, compare_visit
from uxgrill_core.compare.watched_states import WatchedStates
from uxgrill_core.measures import catalogue_id
from uxgrill_core.measures.assess import skipped_as
from uxgrill_core.measures.lost_semantics import SEMANTICS_LOST
from uxgrill_core.schema.coverage import VisitCoverage
from uxgrill_core.schema.finding import Finding
from uxgrill_core.schema.fingerprint import cut_locator
from uxgrill_core.schema.page_tree import GROUP, Trait, TreeNode, write_nodes
from uxgrill_core.schema.run import Run
from uxgrill_core.schema.visit import Visit

_TRAITS_OF_DATA = dict.fromkeys(map(ord, (Trait.NUMBER, Trait.TIME, Trait.CHECKED, Trait.CURRENT)))


@frozen
class BaselineUpdate:
    """An updated baseline, and what the update did to each finding.

    `removed` findings are fixed. `kept` ones are gone from the run, but are not proved fixed. `dropped` ones
    are not proved fixed either, but are obsolete: their page was redesigned or removed, their check was
    revised, the other rows were fixed, or a worse finding replaced them. `changed_pages` were left as they
    were.
    """

    baseline: Baseline
    added: tuple[Finding, ...]
    removed: tuple[Finding, ...]
    kept: tuple[Finding, ...]
    is_from_whole_run: bool
    dropped: tuple[Finding, ...] = ()
    changed_pages: tuple[Visit, ...] = ()


def take_baseline(run: Run) -> BaselineUpdate:
    """Makes a new baseline that accepts all of a run's findings, apart from the ignored ones."""
    return update_baseline(Baseline(Rubric.of(run), run.record.header.build, ()), run)


def update_baseline(
    old: Baseline, run: Run, *, add_new: bool = True, redesigned: Collection[str] = ()
) -> BaselineUpdate:
    """Updates a baseline from a run: removes what is fixed and, with `add_new`, accepts what is new.

    A page that is no longer the same page is taken only if its route is among the `redesigned`. Ignored
    findings are not added, or the expiry of their ignore would change nothing.
    """
    if old.rubric.hash != run.record.rubric_hash:
        raise ValueError(rubric_warning(old.rubric, Rubric.of(run)))
    if mismatch := command_mismatch(old, run):
        raise ValueError(mismatch)
    sections, ignored = sections_by_visit(old.sections), apply_ignores(run)
    unlisted = [page.visit for page in unlisted_pages(sections, run.record) if add_new]
    replaced = [c.visit for c in run.record.coverage if c.conditions and c.visit.name in redesigned]
    dropped = [f for visit in unlisted + replaced for one in sections.pop(visit, ()) for f in one.findings]
    added, removed, kept, changed = list[Finding](), list[Finding](), list[Finding](), []
    watched = WatchedStates(sections.copy(), run)
    for visit, now in results_by_visit(run, also=sections).items():
        compared = watched.correct(compare_visit(sections.get(visit, []), now, is_baseline=True))
        accepted = [m for m in compared.matches if not m.why_new or (add_new and m.finding not in ignored)]
        added += (match.finding for match in accepted if match.why_new)
        removed += (finding for finding, reason in compared.gone if not reason)
        obsolete = _obsolete_ids(compared)
        dropped += (finding for finding, _ in compared.gone if id(finding) in obsolete)
        compared = evolve(compared, gone=[one for one in compared.gone if id(one[0]) not in obsolete])
        kept += (finding for finding, reason in compared.gone if reason)
        dropped += (match.earlier for match in accepted if match.why_new and match.earlier)
        if compared.change:
            changed.append(visit)
        elif now.coverage.conditions:
            sections[visit] = _updated_sections(sections.get(visit, []), compared, accepted, add_new=add_new)
    visits = sorted(sections, key=lambda visit: (visit.name, visit.viewport, visit.kind))
    stored = tuple(one for visit in visits for one in sections[visit] if one.findings or one.coverage.tree)
    skips = tuple(skip for skip in run.record.skipped if skip.what not in map(skipped_as, unlisted))
    is_whole = not changed and evolve(run.record, skipped=skips).measured_everything
    is_from_watch = is_watched(run) if run.record.coverage else old.is_watched
    baseline = Baseline(old.rubric, run.record.header.build, stored, is_watched=is_from_watch)
    return BaselineUpdate(
        baseline, tuple(added), tuple(removed), tuple(kept), is_whole, tuple(dropped), tuple(changed)
    )


def _obsolete_ids(compared: VisitComparison) -> set[int]:
    """The `id()` of each unmeasured finding that the baseline should drop.

    Its check has been revised, or its place has been fixed in all the rows that are left. If it were kept, it
    would excuse that fault's return.
    """

    def place(finding: Finding) -> ItemPlace | None:
        places = places_of(node_in(compared.alignment.old, finding), finding.check_id)
        return next((place for _, place in places), None)

    fixed_places = {place(finding) for finding, reason in compared.gone if not reason}
    if fixed_places:
        fixed_places -= {None, *(place(match.earlier) for match in compared.matches if match.earlier)}
    unmeasured = ((finding, reason) for finding, reason in compared.gone if reason)
    return {id(f) for f, reason in unmeasured if reason == comparability.REVISED or place(f) in fixed_places}


def _updated_sections(
    earlier: list[BaselineSection], compared: VisitComparison, accepted: list[MatchResult], *, add_new: bool
) -> list[BaselineSection]:
    """A visit's sections after the update. They keep the old page tree if only its data has changed."""
    # By their ids, the old findings that stay as they are, each with the reason.
    to_keep = {id(finding): reason for finding, reason in compared.gone if reason}
    has_new, replaced = any(m.why_new for m in accepted), {id(match.earlier) for match in accepted}
    # A new row's fault may be excused only by an entry that is about to be removed.
    to_remove = {id(finding) for one in earlier for finding in one.findings} - to_keep.keys() - replaced
    loses_a_precedent = to_remove and any(not match.earlier for match in accepted)
    if has_new or loses_a_precedent or not earlier or _tree_needs_update(compared, add_new=add_new):
        to_keep |= {id(m.earlier): "" for m in compared.matches if id(m.earlier) not in replaced}
        return _sections_with_new_tree(earlier, compared, accepted, to_keep)
    to_keep |= {id(match.earlier): "" for match in compared.matches}
    return [
        BaselineSection(one.coverage, tuple(f for f in one.findings if id(f) in to_keep)) for one in earlier
    ]


def _tree_needs_update(compared: VisitComparison, *, add_new: bool) -> bool:
    """Whether the new visit differs from the stored one in more than data, or has an improved finding."""
    old, new = compared.alignment.old, compared.alignment.new
    if compared.new.conditions and compared.new.conditions.unsettled:
        return False
    if not (old and new and add_new):
        return not (old and new)
    # Inside items, only a kind of node that the old tree lacks is more than data.
    before, after = ([_kind_without_data(node) for node in side if not node.item] for side in (old, new))
    has_new_kinds = not set(map(_kind_without_data, new)) <= set(map(_kind_without_data, old))
    stored = evolve(compared.old, notice=compared.new.notice, tree=None)
    has_improved = any(match.has_improved for match in compared.matches)
    return before != after or has_new_kinds or _coverage_to_store(compared) != stored or has_improved


def _kind_without_data(node: TreeNode) -> tuple[str, str]:
    """A node's role and traits, without the traits that change with data, such as being checked."""
    return node.role, node.traits.translate(_TRAITS_OF_DATA)


def _coverage_to_store(compared: VisitComparison) -> VisitCoverage:
    """The part of the run's coverage that a baseline stores. A check that did not run keeps its entry."""
    measured = {key: check for key, check in compared.new.checks.items() if check.is_measured}
    measured.pop(SEMANTICS_LOST.id, None)
    checks = {key: evolve(check, rules=(), undecided=(), detail="") for key, check in measured.items()}
    in_order = dict(sorted((compared.old.checks | checks).items()))
    return evolve(compared.new, checks=in_order, scrolling={}, tree=None, tests=())


def _sections_with_new_tree(
    earlier: list[BaselineSection],
    compared: VisitComparison,
    accepted: list[MatchResult],
    to_keep: dict[int, str],
) -> list[BaselineSection]:
    """A visit's sections with the run's page tree, its accepted findings and the old findings `to_keep`.

    Old findings that were measured under other conditions stay in sections of their own, with no tree.
    """
    alignment, coverage, tree, older = compared.alignment, _coverage_to_store(compared), compared.new.tree, []
    then, today = compared.old.conditions, coverage.conditions
    are_seen = (node_in(alignment.old, old) in alignment.partner for old, reason in compared.gone if reason)
    if then and today and any(comparability.new_obstacle(then, today, is_seen=seen) for seen in are_seen):
        # Once the baseline has the new obstacle, the findings that it hides would read as fixed.
        usual = evolve(today, obstacles=then.obstacles, failed_requests=then.failed_requests)
        coverage = evolve(coverage, conditions=evolve(usual, unreached=then.unreached))
    with_tree = evolve(coverage, tree=tree)
    findings = (match.finding for match in accepted if not match.finding.is_against_baseline)
    entries = [(finding, node_in(alignment.new, finding)) for finding in findings]
    for section in earlier:
        measured_differently = []
        for finding in (finding for finding in section.findings if id(finding) in to_keep):
            node = node_in(alignment.old, finding)
            if comparability.are_measured_alike(catalogue_id(finding.check_id), section.coverage, with_tree):
                entries.append((finding, node and _carry_over(node, to_keep[id(finding)], alignment)))
            else:
                measured_differently.append(_baseline_entry(finding, None))
        older.append(BaselineSection(evolve(section.coverage, tree=None), tuple(measured_differently)))
    tree = tree and evolve(tree, nodes=write_nodes(alignment.new[0]), says="", selectors="")
    in_order = sorted(starmap(_baseline_entry, entries), key=_position)
    return [BaselineSection(evolve(coverage, tree=tree), tuple(in_order)), *older]


def _position(entry: Finding) -> tuple[int, str, str]:
    return entry.evidence.get("node", -1), entry.locator, entry.check_id


def _carry_over(node: TreeNode, reason: str, alignment: Alignment) -> TreeNode:
    """The node in the new tree for an old finding that is kept.

    If its row has left or changed, the old row is inserted into the new tree, so that its fault stays known.
    """
    partner = alignment.partner
    if node in partner and reason != OTHER_DATA:
        return partner[node]
    top = _subtree_to_keep(node, alignment)
    holder = alignment.container_for(top)
    if top in holder.children:
        return node
    if top.is_item:
        _keep_as_items(holder.children, partner)
    # A closed panel is known by the button above it. A row goes last, so that no other changes its stripe.
    above = partner.get(top.parent.children[top.index - 1]) if top.parent and not top.item else None
    siblings = holder.children
    siblings.insert(siblings.index(above) + 1 if above and above in siblings else len(siblings), top)
    return node


def _subtree_to_keep(node: TreeNode, alignment: Alignment) -> TreeNode:
    """The old subtree to insert for a node: its changed row, or else its outermost ancestor that is gone."""
    partner = alignment.partner
    if node in partner:
        return [one for one in (node, *node.ancestors()) if one.is_item][-1]
    # Not a wrapper that has gone while its content is still there, or that content would be there twice.
    gone = takewhile(lambda one: one not in partner, node.ancestors())
    top = [node, *(one for one in gone if one.is_item or partner.keys().isdisjoint(one.walk()))][-1]
    holder = alignment.container_for(top)
    return top.item if top.item and not holder.item else top


def _keep_as_items(rows: list[TreeNode], partner: dict[TreeNode, TreeNode]) -> None:
    """Marks as items the new rows whose old partners were. A list's last card no longer looks like one."""
    for row in (row for row in rows if row in partner and Trait.ITEM not in row.traits):
        if Trait.ITEM in partner[row].traits:
            row.traits, row.state = row.traits + Trait.ITEM, partner[row].state
            for inner in row.walk():
                inner.item = inner.item or row


def _baseline_entry(finding: Finding, node: TreeNode | None) -> Finding:
    """A finding as a baseline stores it. One in an item is named by its place, since its words are data."""
    evidence = {key: value for key, value in finding.evidence.items() if key not in ("node", "component")}
    place = "a row" if "row" in finding.evidence.get("component", ()) else ""
    if node and (node.item or any(inner.item for inner in node.walk())):
        path = [outer for outer in (node, *node.ancestors()) if outer.role != GROUP or outer.is_item]
        place = " > ".join(_step(outer) for outer in reversed(path[:-1]))
    locator = cut_locator(visit_of(finding).locator(place)) if place else finding.locator
    return evolve(finding, locator=locator, evidence=evidence | ({"node": node.number} if node else {}))


def _step(node: TreeNode) -> str:
    """One part of the path that names a finding in an item, such as "column 2" or "link"."""
    is_cell = node.parent is not None and node.parent.role == "row"
    return f"column {node.index + 1}" if is_cell else "item" if node.role == GROUP else node.role
