"""Decides which checks apply to a Storybook story, by its `parameters.a11y` and because it is no page."""

from typing import Any

from attrs import evolve

from uxgrill_core.measures.check import Check, Judgement, ReadingSource
from uxgrill_core.schema.choices import StoryChoices
from uxgrill_core.schema.coverage import Regions
from uxgrill_core.schema.finding import AXE_PREFIX

TURNED_OFF = "the story's a11y settings turn off"

# axe leaves out its other rules for whole pages by itself, as long as it is not run on the root element.
_PAGE_RULE = f"{AXE_PREFIX}region"


def story_choices(parameters: object) -> StoryChoices:
    """Parse a story's `parameters.a11y`, which may be any JSON. What is not understood turns nothing off.

    `manual` only asks the addon to wait for a click, and `element` is Storybook 8's name for `context`.
    """
    given = _mapping(parameters)
    is_off = given.get("test") == "off" or given.get("disable") is True
    # As in axe, a later entry outweighs an earlier one, and the options outweigh the config.
    rules = [(_mapping(one).get("id"), one) for one in _listed(_mapping(given.get("config")).get("rules"))]
    rules += _mapping(_mapping(given.get("options")).get("rules")).items()
    enabled = {str(name): rule["enabled"] for name, rule in rules if name and "enabled" in _mapping(rule)}
    context = given.get("context", given.get("element"))
    parts = context if isinstance(context, dict) else {"include": context}
    include, exclude = (_selectors(parts.get(key)) for key in ("include", "exclude"))
    regions = Regions(include if all(include) else (), tuple(filter(None, exclude)))
    return StoryChoices(is_off, tuple(sorted(name for name, on in enabled.items() if on is False)), regions)


def _mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _selectors(context: object) -> tuple[str, ...]:
    """The CSS selectors in an axe context. An element, or a path through frames or shadow roots, gives ""."""
    paths = map(_listed, _listed(context))
    return tuple(path[0] if len(path) == 1 and isinstance(path[0], str) else "" for path in paths)


def why_not_checked(check: Check[Any], story: StoryChoices | None) -> str | None:
    """Why a check is not made on a story. None if it is made, or the route is no story."""
    if story is None:
        return None
    if check.needs_whole_page:  # the title and the language, for example, are those of Storybook's frame
        return "a story is no whole page"
    if story.is_off and check.source not in (ReadingSource.ERRORS, ReadingSource.OWN):
        return f"{TURNED_OFF} all accessibility checks"
    # A team that turns an axe rule off does not want the same fault back under uxgrill's name.
    return f"{TURNED_OFF} {check.axe_rule}" if check.axe_rule in story.rules_off else None


def without_rules_off(judgement: Judgement, story: StoryChoices) -> Judgement:
    """Remove the axe rules that do not apply to a story. They count as not run, so they fix nothing."""
    named = [rule for rule in story.rules_off if AXE_PREFIX + rule in judgement.rules]
    off = {_PAGE_RULE, *(AXE_PREFIX + rule for rule in story.rules_off)}
    details = (judgement.detail, f"{TURNED_OFF} {', '.join(named)}" if named else "")
    return evolve(
        judgement,
        defects=tuple(one for one in judgement.defects if one.check_id not in off),
        undecided=tuple(one for one in judgement.undecided if one.check_id not in off),
        rules=tuple(rule for rule in judgement.rules if rule not in off),
        detail="; ".join(filter(None, details)),
    )
