"""Lists the faults that matter to each of eight kinds of user. Their weights change no score."""

from collections.abc import Sequence
from functools import partial

from attrs import frozen

from uxgrill_core.evidence.derive.persona_checks import MAX_READING_GRADE
from uxgrill_core.evidence.records.bundle import Bundle
from uxgrill_core.scoring.patterns import pattern_rule
from uxgrill_core.scoring.pillars import RULES, accessibility
from uxgrill_core.scoring.records import PersonaIssue, PersonaResult, Pillar, Status
from uxgrill_core.scoring.rule import RuleResult, ScoreRule, fault_if, value_at

_MAX_WEIGHT, _MIN_WEIGHT = 4, 1
_TOP_WEIGHT_ISSUES_FOR_HIGH = 2


@frozen
class _Persona:
    """A kind of user: a weight for each `Pillar` in order, and the rules that matter to them.

    `rules` and `unmeasurable` are ids between spaces. A bundle holds no evidence for the unmeasurable ones.
    """

    weights: tuple[int, int, int, int, int]
    rules: str
    unmeasurable: str = ""


def _stored_check(name: str, keys: Sequence[str], bundle: Bundle) -> RuleResult:
    """Take the verdict of one of the bundle's `personaChecks`, with its fields `keys` as the value."""
    path = f"personaChecks.{name}"
    if (passed := value_at(bundle, f"{path}.passed")) is None:
        return RuleResult.unmeasured(path)
    value = {key: value_at(bundle, f"{path}.{key}") for key in keys}
    return RuleResult.of(path, value, fault=not passed, complete=bundle.confidence.a11y_snapshot)


def _focus_trap(bundle: Bundle) -> RuleResult:
    """Find a fault if Tab could not leave a part of the page. To pass, it must have reached the end."""
    ending = value_at(bundle, path := "focusPass.endedBy")
    return RuleResult.of(path, ending, fault=ending == "trap", complete=ending == "end")


_no_action = partial(_stored_check, "aboveFoldCta", ["aboveFold"])
_crowded = partial(_stored_check, "cognitiveDensity", ["ctaCount", "navItems", "denseTextBlocks"])
_bad_images = partial(_stored_check, "imageOptimization", ["oversized", "broken"])
_few_landmarks = partial(_stored_check, "landmarks", ["present"])
_hard_to_read = fault_if("personaChecks.readingLevel.gradeLevel", lambda grade: grade > MAX_READING_GRADE)
_DENSITY_LIMITS = "at most 3 calls to action, 8 nav items, 2 dense paragraphs"
_GRADE_LIMIT = f"grade {MAX_READING_GRADE} or lower"

# Personas use these rules besides the pillars' own. They cost no points.
_EXTRA_RULES = {
    Pillar.HIERARCHY: (
        ScoreRule("above-fold-action", "The first screen has no call to action", "one", _no_action),
        ScoreRule("density", "The first screen is crowded", _DENSITY_LIMITS, _crowded),
        pattern_rule(21),
    ),
    Pillar.TYPOGRAPHY: (ScoreRule("reading-level", "The text is hard to read", _GRADE_LIMIT, _hard_to_read),),
    Pillar.RESPONSIVENESS: (ScoreRule("images", "Images are oversized or broken", "none", _bad_images),),
    Pillar.ACCESSIBILITY: (
        ScoreRule("missing-alt", "Images lack alt text", "none", accessibility.missing_alt),
        ScoreRule("unnamed-control", "Buttons or links have no name", "none", accessibility.unnamed_controls),
        ScoreRule("focus-trap", "Tab cannot leave part of the page", "focus reaches the end", _focus_trap),
        ScoreRule("landmarks", "Landmarks are missing", "3 of main, nav, header, footer", _few_landmarks),
    ),
}
_RULES_BY_ID = {
    rule.id: (pillar, rule) for pillar in Pillar for rule in (*RULES[pillar], *_EXTRA_RULES.get(pillar, ()))
}
_STYLE_RULES = " ".join(rule.id for rule in (*RULES[Pillar.COLOR], *RULES[Pillar.TYPOGRAPHY]))

_PERSONAS = {
    "screen-reader-user": _Persona(
        (3, 2, 1, 2, 4),
        "heading-order landmarks unnamed-control missing-alt no-skip-link unlabelled-field",
        "focus-order live-regions",
    ),
    "keyboard-user": _Persona(
        (2, 1, 2, 2, 4), "no-focus-indicator no-skip-link unnamed-control landmarks focus-trap", "focus-order"
    ),
    "low-vision-user": _Persona(
        (2, 3, 3, 3, 4),
        "low-contrast no-focus-indicator missing-alt heading-order landmarks",
        "reflow-at-200",
    ),
    "rushed-mobile-user": _Persona((4, 2, 2, 4, 2), "above-fold-action small-targets images", "page-weight"),
    "slow-connection-user": _Persona((2, 3, 1, 3, 2), "images", "page-weight font-loading critical-css"),
    "first-time-visitor": _Persona((4, 3, 2, 3, 2), "above-fold-action heading-order reading-level density"),
    "non-native-english": _Persona((3, 3, 1, 2, 2), "reading-level missing-alt heading-order", "icon-labels"),
    "design-critic": _Persona((4, 4, 4, 3, 2), f"pattern-21 {_STYLE_RULES} heading-order"),
}


def judge_personas(bundle: Bundle) -> tuple[PersonaResult, ...]:
    return tuple(_judge_persona(name, persona, bundle) for name, persona in _PERSONAS.items())


def _judge_persona(name: str, persona: _Persona, bundle: Bundle) -> PersonaResult:
    """Run a persona's rules on a bundle, and rank the faults by the persona's weight for their pillar."""
    weights = dict(zip(Pillar, persona.weights, strict=True))
    rules = (_RULES_BY_ID[rule_id] for rule_id in persona.rules.split())
    checks = [(pillar, rule, rule.judge(bundle)) for pillar, rule in rules]
    issues = [
        PersonaIssue(rule.id, pillar, weights[pillar], rule.message, found.path, found.value, rule.threshold)
        for pillar, rule, found in checks
        if found.is_fault
    ]
    unknown = [rule.id for _, rule, found in checks if found.status is Status.UNMEASURED]
    return PersonaResult(
        persona=name,
        priority=_priority([issue.weight for issue in issues]),
        issues=tuple(sorted(issues, key=lambda issue: -issue.weight)),
        clear=tuple(rule.id for _, rule, found in checks if found.status is Status.CLEAR),
        unmeasured=(*unknown, *persona.unmeasurable.split()),
    )


def _priority(weights: list[int]) -> str | None:
    """Rate a persona High, Medium or Low from the weights of their issues, or None if there are none."""
    if not weights:
        return None
    if weights.count(_MAX_WEIGHT) >= _TOP_WEIGHT_ISSUES_FOR_HIGH:
        return "High"
    return "Low" if max(weights) == _MIN_WEIGHT else "Medium"
