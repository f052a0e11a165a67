"""axe-violations: one finding for each axe rule and element."""

from attrs import evolve

from uxgrill_core.measures.check import Check, Defect, Judgement, Source, element_evidence
from uxgrill_core.measures.unjudged_text import judge_texts
from uxgrill_core.schema.choices import Choices, Profile
from uxgrill_core.schema.finding import ALL_AXE_RULES, AXE_PREFIX
from uxgrill_core.schema.readings import AxeResults, AxeRule

TAGS = ("wcag2a", "wcag2aa")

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
    """The full profile adds WCAG 2.1 and 2.2, less axe's rule for target sizes, which the rubric covers."""
    if choices.profile is not Profile.FULL:
        return choices
    off = () if "wcag22aa" in choices.axe_tags else (f"{AXE_PREFIX}target-size",)
    tags = tuple(sorted({*choices.axe_tags, *EXTRA_TAGS["wcag22"]}))
    return evolve(choices, axe_tags=tags, off=(*choices.off, *off))


def _first_reason(summary: str) -> str:
    """axe's summary is a heading, and under it the reasons."""
    return "".join(summary.split("\n")[1:2]).strip() or "axe could not decide"


def _defects(rules: tuple[AxeRule, ...], *, are_incomplete: bool = False) -> tuple[Defect, ...]:
    return tuple(
        Defect(
            node.element.name,
            rule.help,
            {
                "impact": node.impact,
                "helpUrl": rule.help_url,
                "tags": [tag for tag in rule.tags if tag.startswith("wcag")],
                "summary": node.summary,
                **({"ratio": node.ratio} if node.ratio else {}),
                **element_evidence(node.element),
                **({"fgColor": node.fg_color, "bgColor": node.bg_color} if node.fg_color else {}),
            },
            check_id=AXE_PREFIX + rule.id,
            doubt=_first_reason(node.summary) if are_incomplete else "",
            element=node.element,
        )
        for rule in rules
        for node in rule.nodes
    )


def _judge(results: AxeResults) -> Judgement:
    failing, unsure = judge_texts(results.unjudged)
    # Told of inner roles, axe drops findings that nobody has mended.
    inner_roles = {"the roles of custom elements": "known"} if results.inner_roles else {}
    unread = ", ".join(results.own_frames_unread)
    return Judgement(
        defects=_defects((*results.violations, failing)),
        undecided=_defects((*results.incomplete, unsure), are_incomplete=True),
        parameters={"tags": [*TAGS, *results.extra_tags], **inner_roles},
        frames_left_out=results.frames_left_out,
        left_out=unread and f"a frame of the app could not be read: {unread}",
        ran_out=bool(unread),
        rules=tuple(AXE_PREFIX + rule for rule in results.rules),
        detail=f"axe could not run {', '.join(results.crashed)}" if results.crashed else "",
    )


CHECK = Check(
    id=ALL_AXE_RULES,
    source=Source.AXE,
    judge=_judge,
    measures="axe-core's WCAG 2 A and AA rules, on the page and its frames",
    fix="Follow the rule's own advice, which each finding links to.",
    misses="What needs a key press, a resize or pixels, and what only a person can judge.",
)
