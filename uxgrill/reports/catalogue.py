"""Describes the built-in checks, for `uxgrill rubric` and for the catalogue in the docs."""

from collections.abc import Iterator
from typing import Any

from uxgrill_core import describe_rubric
from uxgrill_core.measures.rubric import AXE_VERSION
from uxgrill_core.schema.finding import ALL_AXE_RULES, ANDROID_PREFIX, AXE_PREFIX

Entry = dict[str, Any]


def sections() -> dict[str, list[Entry]]:
    """Return the descriptions of all checks, under the catalogue's headings."""
    rubric = describe_rubric()
    return {
        "The rubric": rubric["checks"],
        "Added by --profile full": rubric["full_checks"],
        "Android only": [one for one in rubric["android_checks"] if one["id"].startswith(ANDROID_PREFIX)],
        "CommCare forms": rubric["form_checks"],
    }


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
    }


def heading(entry: Entry) -> str:
    """Return a check's id and severity as a heading."""
    severity = entry["severity"]
    if isinstance(severity, dict):
        severity = ", ".join(f"{impact} is {level}" for impact, level in severity.items())
    return f"{entry['id']} ({severity})"


def facts(entry: Entry) -> Iterator[tuple[str, str]]:
    """Yield the label and the text of each non-empty part of a check's description."""
    labels = {"measures": "Measures", "wcag": "WCAG", "fix": "Fix", "misses": "Misses"}
    return ((label, entry[key]) for key, label in labels.items() if entry[key])
