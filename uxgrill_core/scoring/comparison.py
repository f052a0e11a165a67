"""What changed between two scorecards. A fault is fixed only when its rule is now measured and clear."""

from attrs import frozen

from uxgrill_core.scoring.other_collectors import OTHER_METHOD
from uxgrill_core.scoring.pillars import RULES
from uxgrill_core.scoring.records import Pillar, PillarScore, Scorecard, Status

# What the second method measures differently from the first.
_REMEASURED = frozenset(
    {
        *("weak-h1", "crowded-first-screen", "pattern-24", "no-focus-indicator", "focus-mostly-unseen"),
        *("line-length", "small-text", "leading", "tracking", "justified-or-caps", "text-at-edge"),
        *("no-viewport-tag", "small-targets", "tiny-targets", "small-mobile-text", "clipped-text"),
        *("overflow", "overflow-and-broken-menu", "posing-controls"),
        *("Nested cards", "Cards everywhere", "Grey on colour"),
    }
)


@frozen
class Changes:
    """The ids of rules, or the names of patterns.

    `incomparable` ones came or went between two bundles that measured them in different ways.
    """

    new: tuple[str, ...]
    persisting: tuple[str, ...]
    fixed: tuple[str, ...]
    unmeasured: tuple[str, ...]
    incomparable: tuple[str, ...] = ()


@frozen
class PillarChange:
    """`change` is None when a score is missing, or when a rise may come from a fault that went unmeasured."""

    old: int | None
    new: int | None
    change: int | None
    rules: Changes


@frozen
class ScoreComparison:
    old_total: int | None
    new_total: int | None
    change: int | None
    pillars: dict[Pillar, PillarChange]
    patterns: Changes


def compare_scores(old: Scorecard, new: Scorecard) -> ScoreComparison:
    apart = _measured_apart(old, new)
    pillars = {pillar: _compare_pillar(old.pillars[pillar], new.pillars[pillar], apart) for pillar in Pillar}
    changes = [pillar.change for pillar in pillars.values() if pillar.change is not None]
    patterns = _changes(
        _named(old, Status.FAULT), _named(new, Status.FAULT), _named(new, Status.CLEAR), apart
    )
    return ScoreComparison(
        old.total, new.total, sum(changes) if len(changes) == len(pillars) else None, pillars, patterns
    )


def _measured_apart(old: Scorecard, new: Scorecard) -> frozenset[str]:
    if old.method_version == new.method_version:
        return frozenset()
    if OTHER_METHOD not in (old.method_version, new.method_version):
        return _REMEASURED
    rules = (rule.id for pillar in Pillar for rule in RULES[pillar])
    return frozenset((*rules, *(result.name for result in new.patterns.results)))


def _named(card: Scorecard, status: Status) -> list[str]:
    return [result.name for result in card.patterns.results if result.status is status]


def _compare_pillar(old: PillarScore, new: PillarScore, apart: frozenset[str]) -> PillarChange:
    before, now = ([deduction.rule for deduction in pillar.deductions] for pillar in (old, new))
    rules = _changes(before, now, [] if new.score is None else [*new.clear], apart)
    is_in_doubt = rules.unmeasured or rules.incomparable
    change = None if old.score is None or new.score is None or is_in_doubt else new.score - old.score
    return PillarChange(old.score, new.score, change, rules)


def _changes(before: list[str], now: list[str], clear: list[str], apart: frozenset[str]) -> Changes:
    came = [name for name in now if name not in before]
    went = [name for name in before if name in clear]
    return Changes(
        new=tuple(name for name in came if name not in apart),
        persisting=tuple(name for name in now if name in before),
        fixed=tuple(name for name in went if name not in apart),
        unmeasured=tuple(name for name in before if name not in now and name not in clear),
        incomparable=tuple(name for name in came + went if name in apart),
    )
