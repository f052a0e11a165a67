"""axe-violations: one finding for each axe rule and element."""

from collections.abc import Iterable, Iterator
from typing import Any

from attrs import evolve

from uxgrill_core.css.contrast import hex_of, required_ratio
from uxgrill_core.measures.axe_corrections import CORRECTIONS, Result
from uxgrill_core.measures.check import (
    Check,
    Defect,
    Judgement,
    ReadingSource,
    element_evidence,
    two_decimals,
)
from uxgrill_core.schema.choices import Choices, Profile
from uxgrill_core.schema.finding import ALL_AXE_RULES, AXE_PREFIX
from uxgrill_core.schema.readings import AxeNode, AxeResults, AxeRule, UnjudgedText

TAGS = ("wcag2a", "wcag2aa")

# axe's rules have no `Check` of their own, so what they are about is listed here.
CONTRAST_RULES = ("axe-color-contrast", "axe-color-contrast-enhanced")
NAMING_RULE_ENDINGS = ("-name", "label")

CONTRAST_HELP = "Elements must meet minimum color contrast ratio thresholds"

_HEADING = "Fix any of the following:\n  "
# Stored decisions hold a digest of this text, so rewording it would void them.
_UNSURE = "The text is a single character or has its ground's colour, and may not be meant to be read"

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


def _judge_skipped_texts(texts: Iterable[UnjudgedText]) -> tuple[AxeRule, AxeRule]:
    """Judge the contrast of the texts that axe passed over, and report it as axe's own rule would.

    Returns the texts that fail, and those that a person has to look at.
    """
    failing, unsure = [], []
    for text in texts:
        pair, required = text.paint.composite(), required_ratio(text.paint.size, text.paint.weight)
        if pair is None or pair.ratio >= required:
            continue
        ratio = two_decimals(pair.ratio)
        if pair.foreground == pair.background or text.paint.length == 1:
            unsure.append(AxeNode(text.element, "serious", _HEADING + _UNSURE, ratio))
            continue
        foreground, background = hex_of(pair.foreground), hex_of(pair.background)
        reason = (
            f"Element has insufficient color contrast of {ratio} (foreground color: {foreground}, "
            f"background color: {background}, font size: {text.paint.size:g}px). "
            f"Expected contrast ratio of {required:g}:1"
        )
        summary = _HEADING + reason
        failing.append(AxeNode(text.element, "serious", summary, ratio, foreground, background, required))
    return _contrast_rule(failing), _contrast_rule(unsure)


def _contrast_rule(nodes: list[AxeNode]) -> AxeRule:
    return AxeRule(
        "color-contrast",
        CONTRAST_HELP,
        "https://dequeuniversity.com/rules/axe/4.14/color-contrast?application=axeAPI",
        ("wcag2aa", "wcag143"),
        tuple(nodes),
    )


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


def _reported(results: AxeResults) -> Iterator[tuple[AxeRule, AxeNode, Result]]:
    """Yields each element that an axe rule reported, with axe's result for it."""
    failing, unsure = _judge_skipped_texts(results.unjudged)
    for rules, said in (
        ((*results.violations, failing), Result.FAIL),
        ((*results.incomplete, unsure), Result.REVIEW),
    ):
        yield from ((rule, node, said) for rule in rules for node in rule.nodes)


def _judge(results: AxeResults) -> Judgement:
    defects: dict[Result, list[Defect]] = {result: [] for result in Result}
    overruled = []
    for rule, node, said in _reported(results):
        check_id, evidence = AXE_PREFIX + rule.id, _evidence(rule, node)
        defect = Defect(node.element.name, rule.help, evidence, check_id, element=node.element)
        result, reason = said, _first_reason(node.summary)
        if correction := CORRECTIONS.get(node.fact):
            result, reason = correction.result, correction.reason
            if said is Result.FAIL and result is not Result.FAIL:
                overruled.append(evolve(defect, message=reason))
            own = {"summary": _HEADING + reason, "decidedBy": "uxgrill", **correction.evidence}
            defect = evolve(defect, evidence=evidence | own)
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
