"""Makes a baseline from a run, or brings one up to date with as small a diff as will do."""

from collections.abc import Collection
from itertools import starmap, takewhile

from attrs import evolve, frozen

from uxgrill_core.compare import proof
from uxgrill_core.compare.alignment import Alignment
from uxgrill_core.compare.baseline import Baseline, Rubric, rubric_change
from uxgrill_core.compare.element import node_in, visit_in
from uxgrill_core.compare.ignores import apply_ignores
from uxgrill_core.compare.places import Place, places_of
from uxgrill_core.compare.runs import by_visit, unlisted_pages, visits_of
from uxgrill_core.compare.table import OTHER_DATA, Verdict
from uxgrill_core.compare.visits import Section, VisitComparison, compare_visit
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
    """`removed` are fixed. `kept` are gone from the run, which does not prove them fixed.

    `dropped` are not known to be fixed, and have no more use: their page was redesigned or removed, their
    check has been revised, the other rows have been mended, or a worse finding has taken their place.
    `changed_pages` were left as they were.
    """

    baseline: Baseline
    added: tuple[Finding, ...]
    removed: tuple[Finding, ...]
    kept: tuple[Finding, ...]
    is_from_whole_run: bool
    dropped: tuple[Finding, ...] = ()
    changed_pages: tuple[Visit, ...] = ()


def take_baseline(run: Run) -> BaselineUpdate:
    return update_baseline(Baseline(Rubric.of(run), run.record.header.build, ()), run)


def update_baseline(
    old: Baseline, run: Run, *, add_new: bool = True, redesigned: Collection[str] = ()
) -> BaselineUpdate:
    """A page that is no longer the page it was is taken only if its route is among the `redesigned`.

    Ignored findings are not added, or the expiry of their ignore would change nothing.
    """
    if old.rubric.hash != run.record.rubric_hash:
        raise ValueError(rubric_change(old.rubric, Rubric.of(run)))
    sections, ignored = by_visit(old.sections), apply_ignores(run)
    unlisted = [page.visit for page in unlisted_pages(sections, run.record) if add_new]
    replaced = [c.visit for c in run.record.coverage if c.conditions and c.visit.name in redesigned]
    dropped = [f for visit in unlisted + replaced for one in sections.pop(visit, ()) for f in one.findings]
    added, removed, kept, changed = list[Finding](), list[Finding](), list[Finding](), []
    for visit, now in visits_of(run, also=sections).items():
        compared = compare_visit(sections.get(visit, []), now, is_baseline=True)
        accepted = [v for v in compared.verdicts if not v.why_new or (add_new and v.finding not in ignored)]
        added += (verdict.finding for verdict in accepted if verdict.why_new)
        removed += (finding for finding, doubt in compared.gone if not doubt)
        obsolete = _obsolete(compared)
        dropped += (finding for finding, _ in compared.gone if id(finding) in obsolete)
        compared = evolve(compared, gone=[one for one in compared.gone if id(one[0]) not in obsolete])
        kept += (finding for finding, doubt in compared.gone if doubt)
        dropped += (verdict.earlier for verdict in accepted if verdict.why_new and verdict.earlier)
        if compared.change:
            changed.append(visit)
        elif now.coverage.conditions:
            sections[visit] = _updated(sections.get(visit, []), compared, accepted, add_new=add_new)
    visits = sorted(sections, key=lambda visit: (visit.name, visit.viewport, visit.kind))
    lasting = tuple(one for visit in visits for one in sections[visit] if one.findings or one.coverage.tree)
    skips = tuple(skip for skip in run.record.skipped if skip.what not in map(skipped_as, unlisted))
    is_whole = not changed and evolve(run.record, skipped=skips).measured_everything
    baseline = Baseline(old.rubric, run.record.header.build, lasting)
    return BaselineUpdate(
        baseline, tuple(added), tuple(removed), tuple(kept), is_whole, tuple(dropped), tuple(changed)
    )


def _obsolete(compared: VisitComparison) -> set[int]:
    """The ids of the unmeasured findings that have no more use.

    Their check has been revised, or their place has been mended in all the rows that are left. Kept, they
    would excuse that fault's return.
    """

    def place(finding: Finding) -> Place | None:
        places = places_of(node_in(compared.alignment.old, finding), finding.check_id)
        return next((place for _, place in places), None)

    mended = {place(finding) for finding, doubt in compared.gone if not doubt}
    mended -= {None, *(place(verdict.earlier) for verdict in compared.verdicts if mended and verdict.earlier)}
    return {id(f) for f, doubt in compared.gone if doubt == proof.REVISED or (doubt and place(f) in mended)}


def _updated(
    earlier: list[Section], compared: VisitComparison, accepted: list[Verdict], *, add_new: bool
) -> list[Section]:
    """A visit's sections after the update. They take the run's page only if it has more than other data."""
    # By their ids, the old findings that stay as they are, each with the reason.
    staying = {id(finding): doubt for finding, doubt in compared.gone if doubt}
    has_new, replaced = any(v.why_new for v in accepted), {id(verdict.earlier) for verdict in accepted}
    # A new row may persist only by an entry that now goes.
    going = {id(finding) for one in earlier for finding in one.findings} - staying.keys() - replaced
    loses_a_precedent = going and any(not verdict.earlier for verdict in accepted)
    if has_new or loses_a_precedent or not earlier or _has_more_to_tell(compared, add_new=add_new):
        staying |= {id(v.earlier): "" for v in compared.verdicts if id(v.earlier) not in replaced}
        return _rewritten(earlier, compared, accepted, staying)
    staying |= {id(verdict.earlier): "" for verdict in compared.verdicts}
    return [Section(one.coverage, tuple(f for f in one.findings if id(f) in staying)) for one in earlier]


def _has_more_to_tell(compared: VisitComparison, *, add_new: bool) -> bool:
    old, new = compared.alignment.old, compared.alignment.new
    if compared.new.conditions and compared.new.conditions.unsettled:
        return False
    if not (old and new and add_new):
        return not (old and new)
    # Of items, only a kind of node that none had is something to learn.
    before, after = ([_kind(node) for node in side if not node.item] for side in (old, new))
    has_other_parts = before != after or not set(map(_kind, old)) >= set(map(_kind, new))
    is_measured_alike = _coverage(compared) == evolve(compared.old, notice=compared.new.notice, tree=None)
    return has_other_parts or not is_measured_alike or any(v.has_improved for v in compared.verdicts)


def _kind(node: TreeNode) -> tuple[str, str]:
    return node.role, node.traits.translate(_TRAITS_OF_DATA)


def _coverage(compared: VisitComparison) -> VisitCoverage:
    """The part of the run's coverage that a baseline stores. A check that did not run keeps its entry."""
    measured = {key: check for key, check in compared.new.checks.items() if check.is_measured}
    measured.pop(SEMANTICS_LOST.id, None)
    checks = {key: evolve(check, rules=(), undecided=(), detail="") for key, check in measured.items()}
    return evolve(
        compared.new, checks=dict(sorted((compared.old.checks | checks).items())), scrolling={}, tree=None
    )


def _rewritten(
    earlier: list[Section], compared: VisitComparison, accepted: list[Verdict], staying: dict[int, str]
) -> list[Section]:
    """The run's page with its accepted findings, and with the old findings that are `staying`."""
    alignment, coverage, tree, older = compared.alignment, _coverage(compared), compared.new.tree, []
    then, today = compared.old.conditions, coverage.conditions
    if then and today and any(doubt.startswith(proof.MISSING) for doubt in staying.values()):
        # If the baseline took an obstacle for usual, what that has hidden would next read as fixed.
        usual = evolve(today, obstacles=then.obstacles, unreached=then.unreached)
        coverage = evolve(coverage, conditions=usual)
    with_tree = evolve(coverage, tree=tree)
    findings = (verdict.finding for verdict in accepted if not verdict.finding.is_against_baseline)
    entries = [(finding, node_in(alignment.new, finding)) for finding in findings]
    for section in earlier:
        apart = []
        for finding in (finding for finding in section.findings if id(finding) in staying):
            node = node_in(alignment.old, finding)
            if proof.are_measured_alike(catalogue_id(finding.check_id), section.coverage, with_tree):
                entries.append((finding, node and _carried_over(node, staying[id(finding)], alignment)))
            else:
                apart.append(_entry(finding, None))
        older.append(Section(evolve(section.coverage, tree=None), tuple(apart)))
    tree = tree and evolve(tree, nodes=write_nodes(alignment.new[0]), says="", selectors="")
    in_order = sorted(starmap(_entry, entries), key=_position)
    return [Section(evolve(coverage, tree=tree), tuple(in_order)), *older]


def _position(entry: Finding) -> tuple[int, str, str]:
    return entry.evidence.get("node", -1), entry.locator, entry.check_id


def _carried_over(node: TreeNode, doubt: str, alignment: Alignment) -> TreeNode:
    """The node of the new tree for an old finding.

    A row that has left or changed is put into the new tree as it was, so that its fault stays known.
    """
    partner = alignment.partner
    if node in partner and doubt != OTHER_DATA:
        return partner[node]
    top = _part_to_keep(node, alignment)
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


def _part_to_keep(node: TreeNode, alignment: Alignment) -> TreeNode:
    """The row that has changed, or else what has gone with the node."""
    partner = alignment.partner
    if node in partner:
        return [one for one in (node, *node.ancestors()) if one.is_item][-1]
    # Not a wrapper that has gone while its content is still there, or that content would be there twice.
    gone = takewhile(lambda one: one not in partner, node.ancestors())
    top = [node, *(one for one in gone if one.is_item or partner.keys().isdisjoint(one.walk()))][-1]
    holder = alignment.container_for(top)
    return top.item if top.item and not holder.item else top


def _keep_as_items(rows: list[TreeNode], partner: dict[TreeNode, TreeNode]) -> None:
    """Marks those that were items. The last card of a list no longer looks like one."""
    for row in (row for row in rows if row in partner and Trait.ITEM not in row.traits):
        if Trait.ITEM in partner[row].traits:
            row.traits, row.state = row.traits + Trait.ITEM, partner[row].state
            for inner in row.walk():
                inner.item = inner.item or row


def _entry(finding: Finding, node: TreeNode | None) -> Finding:
    """A finding as a baseline keeps it. One in an item is named by its place, as its words are data."""
    evidence = {key: value for key, value in finding.evidence.items() if key not in ("node", "component")}
    place = "a row" if "row" in finding.evidence.get("component", ()) else ""
    if node and (node.item or any(inner.item for inner in node.walk())):
        path = [outer for outer in (node, *node.ancestors()) if outer.role != GROUP or outer.is_item]
        place = " > ".join(_step(outer) for outer in reversed(path[:-1]))
    locator = cut_locator(visit_in(finding).locator(place)) if place else finding.locator
    return evolve(finding, locator=locator, evidence=evidence | ({"node": node.number} if node else {}))


def _step(node: TreeNode) -> str:
    is_cell = node.parent is not None and node.parent.role == "row"
    return f"column {node.index + 1}" if is_cell else "item" if node.role == GROUP else node.role
