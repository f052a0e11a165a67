"""Joins the samples of a watched state into one visit, so that the gate can compare it like any other.

`uxgrill watch` measures a state again whenever it shows a new kind of element. Each sample is judged alone.
Their page trees are then merged into one that has every node which any of them showed, and the state's
findings are the union of theirs.
"""

from collections.abc import Hashable
from typing import TypeVar

from attrs import evolve

from uxgrill_core.measures.assess import Assessment, assess
from uxgrill_core.measures.axe import CONTRAST_RULES
from uxgrill_core.measures.page.tree import with_nodes
from uxgrill_core.schema.coverage import CheckCoverage, CoverageState
from uxgrill_core.schema.finding import Finding
from uxgrill_core.schema.observations import RunHeader, VisitObservation
from uxgrill_core.schema.page_tree import CONTROLS, TreeNode
from uxgrill_core.schema.run import ReviewItem
from uxgrill_core.schema.visit import PlannedVisit
from uxgrill_core.sequences import group_by

T = TypeVar("T", Finding, ReviewItem)

UNDER_THE_POINTER = "the pointer rested on it, so these may be the colours of its hover state"

_COLOUR_RULES = (*CONTRAST_RULES, "axe-link-in-text-block")
# A check counts for the state as it does for the sample in which it did worst.
_WORST_FIRST = (CoverageState.FAILED, CoverageState.UNSUPPORTED, CoverageState.MEASURED)


def assess_samples(planned: PlannedVisit, state: VisitObservation, header: RunHeader) -> Assessment:
    """Runs the checks on each sample of a state, and joins the results."""
    samples = (state, *state.samples)
    results = [_hovered_to_review(assess(planned, one.outcome, header), one.hovered) for one in samples]
    trees = [result.coverage.tree.parse() if result.coverage.tree else [] for result in results]
    merged = {node: node for nodes in trees for node in nodes}
    roots = [nodes[0] for nodes in trees if nodes]
    for root in roots[1:]:
        _merge(roots[0], root, merged)
    tree = next((with_nodes(one.coverage.tree, roots[0]) for one in results if one.coverage.tree), None)

    def in_state(item: T, sample: VisitObservation, nodes: list[TreeNode]) -> T:
        node = {"node": merged[nodes[item.evidence["node"]]].number} if "node" in item.evidence else {}
        return evolve(item, evidence={**item.evidence, **node, "test": sample.test})

    judged = list(zip(results, samples, trees, strict=True))
    found = (in_state(finding, sample, nodes) for one, sample, nodes in judged for finding in one.findings)
    findings = {
        key: min(same, key=_mildness) for key, same in group_by(found, lambda f: f.fingerprint).items()
    }
    cases = (in_state(item, sample, nodes) for one, sample, nodes in reversed(judged) for item in one.review)
    review = {item.fingerprint: item for item in cases if item.fingerprint not in findings}
    checks = {
        check: _joined([one.coverage.checks[check] for one in results if check in one.coverage.checks])
        for check in results[0].coverage.checks
    }
    coverage = evolve(results[0].coverage, checks=checks, tree=tree, tests=state.tests or (state.test,))
    skips = [skip for one in results for skip in one.skips]
    overruled = dict.fromkeys(violation for one in results for violation in one.overruled)
    return Assessment(coverage, list(findings.values()), skips, list(review.values()), list(overruled))


def _hovered_to_review(result: Assessment, hovered: tuple[str, ...]) -> Assessment:
    """Leaves the colours of what the pointer rested on undecided, as its place depends on earlier tests."""
    moved = [f for f in result.findings if f.check_id in _COLOUR_RULES and f.evidence["selector"] in hovered]
    for finding in moved:
        evidence = {key: value for key, value in finding.evidence.items() if key != "ratio"}
        place = finding.check_id, finding.locator, finding.fingerprint
        visit, selector = result.coverage.visit, finding.evidence["selector"]
        result.review.append(ReviewItem(*place, UNDER_THE_POINTER, visit, selector, evidence))
    return evolve(result, findings=[finding for finding in result.findings if finding not in moved])


def _merge(kept: TreeNode, other: TreeNode, merged: dict[TreeNode, TreeNode]) -> None:
    """Adds to `kept` the descendants of `other` that it lacks, and notes in `merged` the ones that it has.

    A child goes with one that has the same words. A mere container may go with one that has other words.
    """
    merged[other] = kept
    pairs: dict[TreeNode, TreeNode] = {}
    for key in (_with_words, _identity):
        taken = set(pairs.values())
        free = group_by((child for child in kept.children if child not in taken), key)
        for child in other.children:
            if child not in pairs and (alike := free.get(key(child))):
                pairs[child] = alike.pop(0)
    place = 0
    for child in other.children:
        if child in pairs:
            _merge(pairs[child], child, merged)
            place = kept.children.index(pairs[child]) + 1
        else:
            kept.children.insert(place, child)
            place += 1


def _identity(node: TreeNode) -> Hashable:
    has_own_words = node.words or node.is_item or node.role in (*CONTROLS, "heading")
    marks = node.role, node.traits, node.look, node.address, node.name, node.id, node.icon, node.description
    return marks, has_own_words and node.content


def _with_words(node: TreeNode) -> Hashable:
    return _identity(node), node.content


def _mildness(finding: Finding) -> tuple[bool, float, float]:
    """A key that sorts the findings of one element from the worst to the mildest."""
    evidence = finding.evidence
    return (
        finding.is_advice,
        evidence.get("ratio", 0),
        min(evidence.get("width", 0), evidence.get("height", 0)),
    )


def _joined(checks: list[CheckCoverage]) -> CheckCoverage:
    """The coverage of one check over all samples."""
    worst = next((check for state in _WORST_FIRST for check in checks if check.state is state), checks[0])
    return evolve(
        worst,
        frames_left_out=tuple(sorted({frame for check in checks for frame in check.frames_left_out})),
        undecided=tuple(sorted({fingerprint for check in checks for fingerprint in check.undecided})),
        left_out=max(check.left_out for check in checks),
    )
