"""Compares two scorecards. A fault counts as fixed only if its rule is now measured and passes."""

from attrs import frozen

from uxgrill_core.scoring.other_collectors import OTHER_METHOD
from uxgrill_core.scoring.pillars import RULES
from uxgrill_core.scoring.records import Pillar, PillarScore, Scorecard, Status

# The rules and patterns that each method version measures differently from the one before.
_REMEASURED = {
    2: {
        *("weak-h1", "crowded-first-screen", "pattern-24", "no-focus-indicator", "focus-mostly-unseen"),
        *("line-length", "small-text", "leading", "tracking", "justified-or-caps", "text-at-edge"),
        *("no-viewport-tag", "small-targets", "tiny-targets", "small-mobile-text", "clipped-text"),
        *("overflow", "overflow-and-broken-menu", "posing-controls"),
        *("Nested cards", "Cards everywhere", "Grey on colour"),
    },
    3: {"small-targets", "tiny-targets"},
    4: {"broken-menu", "overflow-and-broken-menu", "broken-widget"},
}


@frozen
class RuleChanges:
    """The rule ids or pattern names whose faults are new, persisting, fixed or no longer measured.

    `incomparable` faults appeared or went away between two bundles that measured them in different ways.
    """

    new: tuple[str, ...]
    persisting: tuple[str, ...]
    fixed: tuple[str, ...]
    unmeasured: tuple[str, ...]
    incomparable: tuple[str, ...] = ()


@frozen
class PillarChange:
    """A pillar's old and new score, their difference, and the rules that changed.

    `change` is None if a score is missing, or if a fault is now unmeasured or incomparable.
    """

    old: int | None
    new: int | None
    change: int | None
    rules: RuleChanges


@frozen
class ScoreComparison:
    """How the total, each pillar and the patterns changed between two scorecards."""

    old_total: int | None
    new_total: int | None
    change: int | None
    pillars: dict[Pillar, PillarChange]
    patterns: RuleChanges


def compare_scores(old: Scorecard, new: Scorecard) -> ScoreComparison:
    """Compare two scorecards. The total's `change` is None unless all five pillars can be compared."""
    incomparable = _incomparable_rules(old, new)
    pillars = {name: _compare_pillar(old.pillars[name], new.pillars[name], incomparable) for name in Pillar}
    changes = [pillar.change for pillar in pillars.values() if pillar.change is not None]
    before, now = _pattern_names(old, Status.FAULT), _pattern_names(new, Status.FAULT)
    patterns = _classify(before, now, _pattern_names(new, Status.CLEAR), incomparable)
    change = sum(changes) if len(changes) == len(pillars) else None
    return ScoreComparison(old.total, new.total, change, pillars, patterns)


def _incomparable_rules(old: Scorecard, new: Scorecard) -> frozenset[str]:
    """Return the rules and patterns that the two scorecards' bundles measured in different ways."""
    first, last = sorted((old.method_version, new.method_version))
    if first == last or OTHER_METHOD not in (first, last):
        changes = (names for version, names in _REMEASURED.items() if first < version <= last)
        return frozenset().union(*changes)
    rules = (rule.id for pillar in Pillar for rule in RULES[pillar])
    return frozenset((*rules, *(result.name for result in new.patterns.results)))


def _pattern_names(card: Scorecard, status: Status) -> list[str]:
    return [result.name for result in card.patterns.results if result.status is status]


def _compare_pillar(old: PillarScore, new: PillarScore, incomparable: frozenset[str]) -> PillarChange:
    before, now = ([deduction.rule for deduction in pillar.deductions] for pillar in (old, new))
    rules = _classify(before, now, [] if new.score is None else [*new.clear], incomparable)
    is_uncertain = rules.unmeasured or rules.incomparable
    change = None if old.score is None or new.score is None or is_uncertain else new.score - old.score
    return PillarChange(old.score, new.score, change, rules)


def _classify(
    before: list[str], now: list[str], clear: list[str], incomparable: frozenset[str]
) -> RuleChanges:
    """Sort the faults `before` and `now` into new, fixed and so on. `clear` are the rules that now pass."""
    appeared = [name for name in now if name not in before]
    cleared = [name for name in before if name in clear]
    return RuleChanges(
        new=tuple(name for name in appeared if name not in incomparable),
        persisting=tuple(name for name in now if name in before),
        fixed=tuple(name for name in cleared if name not in incomparable),
        unmeasured=tuple(name for name in before if name not in now and name not in clear),
        incomparable=tuple(name for name in appeared + cleared if name in incomparable),
    )
