"""Describes the built-in checks, for `uxgrill rubric` and for the catalogue in the docs."""

import functools
import json
import re
from collections.abc import Iterator
from typing import Any

from uxgrill.web.scripts import AXE_FILE
from uxgrill_core import describe_rubric
from uxgrill_core.measures.rubric import AXE_VERSION
from uxgrill_core.schema.choices import Profile
from uxgrill_core.schema.finding import ALL_AXE_RULES, ANDROID_PREFIX, AXE_PREFIX

Entry = dict[str, Any]

_AXE_RULE_WITH_ACT_IDS = r'\{id:"([\w-]+)",impact:(?:(?!\{id:).)*?actIds:(\[.*?\])'


def sections() -> dict[str, list[Entry]]:
    """Return the descriptions of all checks, under the catalogue's headings."""
    rubric = describe_rubric()
    return {
        "The rubric": [one for one in rubric["checks"] if one["profile"] == Profile.RUBRIC],
        "Added by --profile full": [one for one in rubric["checks"] if one["profile"] == Profile.FULL],
        "Android only": [one for one in rubric["android_checks"] if one["id"].startswith(ANDROID_PREFIX)],
        "CommCare forms": rubric["form_checks"],
    }


def rubric_with_axe_rules() -> dict[str, Any]:
    """Return `describe_rubric`, with an entry among its checks for each axe rule that answers an ACT rule."""
    rubric = describe_rubric()
    return rubric | {"checks": [*rubric["checks"], *map(entry_of, _act_rules_of_axe())]}


@functools.cache
def _act_rules_of_axe() -> dict[str, list[str]]:
    """The ACT rules that axe's own metadata names for each of its rules, by check id."""
    rules = re.findall(_AXE_RULE_WITH_ACT_IDS, AXE_FILE.read_text("utf-8"))
    # The rule for required children also covers a plain list, which axe leaves to its rule `list`.
    return {AXE_PREFIX + rule: json.loads(ids) for rule, ids in rules} | {f"{AXE_PREFIX}list": ["bc4a75"]}


def entry_of(check_id: str) -> Entry:
    """Return the description of one check. An axe rule gets axe's general one, with a link to its page."""
    entries = {entry["id"]: entry for section in sections().values() for entry in section}
    if check_id in entries:
        return entries[check_id]
    rule, release = check_id.removeprefix(AXE_PREFIX), AXE_VERSION.rpartition(".")[0]
    return entries[ALL_AXE_RULES] | {
        "id": check_id,
        "measures": f"axe-core's rule {rule}",
        "fix": f"See https://dequeuniversity.com/rules/axe/{release}/{rule}",
        "act": _act_rules_of_axe().get(check_id, []),
    }


def heading(entry: Entry) -> str:
    """Return a check's id and severity as a heading."""
    severity = entry["severity"]
    if isinstance(severity, dict):
        severity = ", ".join(f"{impact} is {level}" for impact, level in severity.items())
    return f"{entry['id']} ({severity})"


def facts(entry: Entry) -> Iterator[tuple[str, str]]:
    """Yield the label and the text of each non-empty part of a check's description."""
    labels = {"measures": "Measures", "wcag": "WCAG", "act": "ACT rules", "fix": "Fix", "misses": "Misses"}
    texts = entry | {"act": ", ".join(entry["act"])}
    return ((label, texts[key]) for key, label in labels.items() if texts[key])
