"""Eight personas. Their weights rank the issues, and change no score."""

from attrs import frozen

from uxgrill_core.evidence.derive.reading_level import HIGHEST_GRADE
from uxgrill_core.evidence.records.bundle import Bundle
from uxgrill_core.scoring.patterns import PATTERNS, pattern
from uxgrill_core.scoring.pillars import accessibility, color, responsiveness, typography
from uxgrill_core.scoring.records import PersonaIssue, PersonaResult, Pillar, Status
from uxgrill_core.scoring.rule import Look, Rule, Seen, at, judge, seen, unmeasured, when

_HEAVIEST, _LIGHTEST = 4, 1
_HEAVY_ISSUES_OF_HIGH = 2


@frozen
class _Persona:
    """`weights` are in the order of `Pillar`. `unseen` are checks for which a bundle holds no evidence."""

    weights: tuple[int, int, int, int, int]
    checks: tuple[tuple[Pillar, Rule], ...]
    unseen: tuple[str, ...] = ()


def _check(name: str, *shown: str) -> Look:
    def look(bundle: Bundle) -> Seen:
        if (passed := at(bundle, f"{(path := f'personaChecks.{name}')}.passed")) is None:
            return unmeasured(path)
        value = {key: at(bundle, f"{path}.{key}") for key in shown}
        return seen(path, value, fault=not passed, whole=bundle.confidence.a11y_snapshot)

    return look


def _trap(bundle: Bundle) -> Seen:
    ending = at(bundle, path := "focusPass.endedBy")
    return seen(path, ending, fault=ending == "trap", whole=ending == "end")


def _access(rule: Rule) -> tuple[Pillar, Rule]:
    return Pillar.ACCESSIBILITY, rule


_HEADINGS, _ALT_TEXT = _access(accessibility.HEADINGS), _access(accessibility.ALT_TEXT)
_NAMES, _SKIP_LINK = _access(accessibility.CONTROL_NAMES), _access(accessibility.SKIP_LINK)
_FOCUS = _access(accessibility.FOCUS_INDICATORS)
_TRAPS = _access(Rule("focus-trap", "Tab cannot leave part of the page", "focus reaches the end", _trap))
_LANDMARKS = _access(
    Rule(
        "landmarks", "Landmarks are missing", "3 of main, nav, header, footer", _check("landmarks", "present")
    )
)
_ACTION = (
    Pillar.HIERARCHY,
    Rule(
        "above-fold-action",
        "The first screen has no call to action",
        "one",
        _check("aboveFoldCta", "aboveFold"),
    ),
)
_DENSITY = (
    Pillar.HIERARCHY,
    Rule(
        "density",
        "The first screen is crowded",
        "at most 3 calls to action, 8 nav items, 2 dense paragraphs",
        _check("cognitiveDensity", "ctaCount", "navItems", "denseTextBlocks"),
    ),
)
_IMAGES = (
    Pillar.RESPONSIVENESS,
    Rule(
        "images", "Images are oversized or broken", "none", _check("imageOptimization", "oversized", "broken")
    ),
)
_READING = (
    Pillar.TYPOGRAPHY,
    Rule(
        "reading-level",
        "The text is hard to read",
        f"grade {HIGHEST_GRADE} or lower",
        when("personaChecks.readingLevel.gradeLevel", lambda grade: grade > HIGHEST_GRADE),
    ),
)
_SPACING = (
    Pillar.HIERARCHY,
    Rule("pattern-21", PATTERNS[21].name, PATTERNS[21].absence, pattern(21)),
)

_PERSONAS = {
    "screen-reader-user": _Persona(
        (3, 2, 1, 2, 4),
        (_HEADINGS, _LANDMARKS, _NAMES, _ALT_TEXT, _SKIP_LINK, _access(accessibility.FORM_LABELS)),
        ("focus-order", "live-regions"),
    ),
    "keyboard-user": _Persona(
        (2, 1, 2, 2, 4), (_FOCUS, _SKIP_LINK, _NAMES, _LANDMARKS, _TRAPS), ("focus-order",)
    ),
    "low-vision-user": _Persona(
        (2, 3, 3, 3, 4),
        (_access(accessibility.CONTRAST), _FOCUS, _ALT_TEXT, _HEADINGS, _LANDMARKS),
        ("reflow-at-200",),
    ),
    "rushed-mobile-user": _Persona(
        (4, 2, 2, 4, 2),
        (_ACTION, (Pillar.RESPONSIVENESS, responsiveness.SMALL_TARGETS), _IMAGES),
        ("page-weight",),
    ),
    "slow-connection-user": _Persona(
        (2, 3, 1, 3, 2), (_IMAGES,), ("page-weight", "font-loading", "critical-css")
    ),
    "first-time-visitor": _Persona((4, 3, 2, 3, 2), (_ACTION, _HEADINGS, _READING, _DENSITY)),
    "non-native-english": _Persona((3, 3, 1, 2, 2), (_READING, _ALT_TEXT, _HEADINGS), ("icon-labels",)),
    "design-critic": _Persona(
        (4, 4, 4, 3, 2),
        (
            _SPACING,
            *((Pillar.COLOR, rule) for rule in color.RULES),
            *((Pillar.TYPOGRAPHY, rule) for rule in typography.RULES),
            _HEADINGS,
        ),
    ),
}


def judge_personas(bundle: Bundle) -> tuple[PersonaResult, ...]:
    return tuple(_judge(name, persona, bundle) for name, persona in _PERSONAS.items())


def _judge(name: str, persona: _Persona, bundle: Bundle) -> PersonaResult:
    weights = dict(zip(Pillar, persona.weights, strict=True))
    checks = [(pillar, rule, judge(rule.look, bundle)) for pillar, rule in persona.checks]
    issues = [
        PersonaIssue(rule.id, pillar, weights[pillar], rule.message, found.path, found.value, rule.threshold)
        for pillar, rule, found in checks
        if found.is_fault
    ]
    return PersonaResult(
        persona=name,
        priority=_priority([issue.weight for issue in issues]),
        issues=tuple(sorted(issues, key=lambda issue: -issue.weight)),
        clear=tuple(rule.id for _, rule, found in checks if found.status is Status.CLEAR),
        unmeasured=(
            *(rule.id for _, rule, found in checks if found.status is Status.UNMEASURED),
            *persona.unseen,
        ),
    )


def _priority(weights: list[int]) -> str | None:
    if not weights:
        return None
    if weights.count(_HEAVIEST) >= _HEAVY_ISSUES_OF_HIGH:
        return "High"
    return "Low" if max(weights) == _LIGHTEST else "Medium"
