"""axe-violations: one finding for each axe rule and element."""

from collections.abc import Iterator
from typing import Any

from attrs import evolve

from uxgrill_core.measures.axe_corrections import CORRECTIONS, Correction, Result, correct_contrast
from uxgrill_core.measures.check import (
    Check,
    Defect,
    Judgement,
    ReadingSource,
    element_evidence,
)
from uxgrill_core.measures.text_contrast import AXE_RULE
from uxgrill_core.schema.choices import Choices, Profile
from uxgrill_core.schema.finding import ALL_AXE_RULES, AXE_PREFIX
from uxgrill_core.schema.readings import AxeNode, AxeResults, AxeRule

TAGS = ("wcag2a", "wcag2aa")

# axe's rules have no `Check` of their own, so what they are about is listed here.
CONTRAST_RULES = ("axe-color-contrast", "axe-color-contrast-enhanced")
NAMING_RULE_ENDINGS = ("-name", "label")

_HEADING = "Fix any of the following:\n  "
_CONTRAST_RULE = AxeRule(
    AXE_RULE,
    "Elements must meet minimum color contrast ratio thresholds",
    "https://dequeuniversity.com/rules/axe/4.14/color-contrast?application=axeAPI",
    ("wcag2aa", "wcag143"),
    nodes=(),
)

# What a user may ask for besides. A version of WCAG includes those before it.
EXTRA_TAGS = {
    "wcag21": ("wcag21a", "wcag21aa"),
    "wcag22": ("wcag21a", "wcag21aa", "wcag22aa"),
    **{
        tag: (tag,)
        for tag in ("wcag21a", "wcag21aa", "wcag22aa", "wcag2aaa", "best-practice", "experimental")
    },
    **dict.fromkeys(TAGS, ()),
}


def with_rules_of_profile(choices: Choices) -> Choices:
    """Add the axe tags of WCAG 2.1 and 2.2 to the choices, if they ask for the full profile.

    axe's rule for target sizes stays off unless the user asked for it, since the rubric covers that.
    """
    if choices.profile is not Profile.FULL:
        return choices
    off = () if "wcag22aa" in choices.axe_tags else (f"{AXE_PREFIX}target-size",)
    tags = tuple(sorted({*choices.axe_tags, *EXTRA_TAGS["wcag22"]}))
    return evolve(choices, axe_tags=tags, off=(*choices.off, *off))


def _first_reason(summary: str) -> str:
    """The first reason in an axe summary, which has a heading and then one reason to a line."""
    return "".join(summary.split("\n")[1:2]).strip() or "axe could not decide"


def _evidence(rule: AxeRule, node: AxeNode) -> dict[str, Any]:
    evidence: dict[str, Any] = {
        "impact": node.impact,
        "helpUrl": rule.help_url,
        "tags": [tag for tag in rule.tags if tag.startswith("wcag")],
        "summary": node.summary,
    }
    if node.ratio:
        evidence["ratio"] = node.ratio
    if node.fg_color:
        evidence |= {"fgColor": node.fg_color, "bgColor": node.bg_color, "requiredRatio": node.required_ratio}
    return evidence | element_evidence(node.element)


def _reported(results: AxeResults) -> Iterator[tuple[AxeRule, AxeNode, Result, Correction | None]]:
    """Yields each element that axe or uxgrill has something to say of, with axe's result and uxgrill's."""
    texts = {text.element.selector: text for text in results.unjudged}
    for rules, said in ((results.violations, Result.FAIL), (results.incomplete, Result.REVIEW)):
        for rule, node in [(one, node) for one in rules for node in one.nodes]:
            if rule.id == AXE_RULE and (text := texts.pop(node.element.selector, None)):
                yield rule, evolve(node, element=text.element), said, correct_contrast(text, said)
            else:
                correction = CORRECTIONS.get(node.fact)
                yield rule, node, said, correction if correction and correction.result is not said else None
    for text in texts.values():
        yield (
            _CONTRAST_RULE,
            AxeNode(text.element, "serious"),
            Result.PASS,
            correct_contrast(text, Result.PASS),
        )


def _judge(results: AxeResults) -> Judgement:
    defects: dict[Result, list[Defect]] = {result: [] for result in Result}
    overruled = []
    for rule, node, said, correction in _reported(results):
        check_id, evidence = AXE_PREFIX + rule.id, _evidence(rule, node)
        defect = Defect(node.element.name, rule.help, evidence, check_id, element=node.element)
        result, reason = said, _first_reason(node.summary)
        if correction:
            result, reason = correction.result, correction.reason
            if said is Result.FAIL and result is not Result.FAIL:
                overruled.append(evolve(defect, message=reason))
            corrected = AxeNode(node.element, node.impact, _HEADING + reason)
            evidence = _evidence(rule, corrected) | correction.evidence | {"decidedBy": "uxgrill"}
            defect = evolve(defect, evidence=evidence)
        defects[result].append(evolve(defect, undecided_reason=reason) if result is Result.REVIEW else defect)
    # Once axe knows the roles of custom elements, it drops some findings, which must not count as fixed.
    inner_roles = {"the roles of custom elements": "known"} if results.inner_roles else {}
    unread = ", ".join(results.own_frames_unread)
    return Judgement(
        defects=tuple(defects[Result.FAIL]),
        undecided=tuple(defects[Result.REVIEW]),
        overruled=tuple(overruled),
        parameters={"tags": [*TAGS, *results.extra_tags], **inner_roles},
        frames_left_out=results.frames_left_out,
        left_out=unread and f"a frame of the app could not be read: {unread}",
        ran_out=bool(unread),
        rules=tuple(AXE_PREFIX + rule for rule in results.rules),
        detail=f"axe could not run {', '.join(results.crashed)}" if results.crashed else "",
    )


CHECK = Check(
    id=ALL_AXE_RULES,
    source=ReadingSource.AXE,
    judge=_judge,
    measures="axe-core's WCAG 2 A and AA rules, on the page and its frames",
    fix="Follow the rule's own advice, which each finding links to.",
    misses="What needs a key press, a resize or pixels, and what only a person can judge.",
    revision=2,
)
