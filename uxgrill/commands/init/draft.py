"""A first manifest, and its text with the comments that a newcomer needs."""

import re
from collections.abc import Iterator
from typing import Any

from attrs import Factory, define

from uxgrill.support import urls
from uxgrill.support.files import json_text
from uxgrill_core.triage.plain_text import one_line

_MAX_REMARKS = 1000

# Most teams are held to WCAG 2.1 or 2.2.
_DEFAULT_CHECKS = """\
checks:
  axe-tags: [wcag22]
  off: [axe-target-size]  # uxgrill's own size checks cover it"""
_EXAMPLES = {
    "viewports": """\
# Every route is measured on desktop and mobile. To choose:
# viewports:
#   - {name: desktop}
#   - {name: phone, device: Pixel 9}""",
    "journeys": """\
# A journey checks that a task can be done, and in how many steps:
# journeys:
#   - name: search
#     start: /
#     steps:
#       - find role searchbox fill coffee
#       - press Enter
#     success: Results""",
    "ignores": """\
# Findings to live with. They stay in the report, and fail no run:
# ignores:
#   - {check: axe-color-contrast, element: "#chat", reason: A vendor's widget, expires: 2099-12-31}""",
}
_HEADINGS = {
    "personas": "# Who signs in. The keys name environment variables; their values are never stored.",
    "routes": "# The pages to measure. A route may also have title-pattern, ready (a selector) or status.",
}


@define
class ManifestDraft:
    """A manifest that `init` is putting together, which `text` writes as commented YAML.

    Each entry is a manifest's mapping, with its comment under the key `#`. `left_out` says what did not
    become part of it, and why. `app` has the keys that bring the app up. `listed` are the pages that a route
    with `from` stands for today. `access` names the variables with which the server let the search in.
    """

    origin: str
    routes: list[dict[str, Any]] = Factory(list)
    personas: list[dict[str, Any]] = Factory(list)
    viewports: list[dict[str, Any]] = Factory(list)
    journeys: list[dict[str, Any]] = Factory(list)
    ignores: list[dict[str, Any]] = Factory(list)
    checks: dict[str, list[str]] | None = None  # None for the usual ones
    variables: list[str] = Factory(list)
    left_out: list[str] = Factory(list)
    advice: list[str] = Factory(list)
    insecure: bool = False
    access: list[str] = Factory(list)
    app: dict[str, str | None] = Factory(dict)
    listed: list[str] = Factory(list)

    @property
    def paths(self) -> list[str]:
        return self.listed or [route["path"] for route in self.routes]

    def text(self) -> str:
        return "\n".join([*self._setting_lines(), *self._list_lines()]) + "\n"

    def _setting_lines(self) -> Iterator[str]:
        yield "# What `uxgrill audit` measures. Edit it freely, and commit it."
        yield from _mapping_lines({"base-url": self.origin or None, **self.app})
        if self.origin and not any(self.app.values()):
            yield "# start-command: npm start  # with this, uxgrill starts the app and stops it"
        if self.origin and not urls.is_loopback(self.origin):
            yield "allow-remote: true  # journeys sign in and change data on this host"
        if self.insecure:
            yield "insecure: true  # any certificate is accepted"
        if self.access:
            yield f"# The server also needs {' and '.join(self.access)}, in the environment or an env-file."
        yield "build: prod  # or dev, which makes findings about sizes provisional"
        if self.variables:
            yield f"variables: {json_text(self.variables)}  # set these in the environment"
        yield "profile: rubric  # or full, which adds keyboard, zoom and pixel checks"
        if self.checks is None:
            yield _DEFAULT_CHECKS
        elif self.checks:
            yield "checks:"
            for key, names in self.checks.items():
                yield f"  {key}: [{', '.join(map(_yaml_word, names))}]"

    def _list_lines(self) -> Iterator[str]:
        for key in ("personas", "routes", "viewports", "journeys", "ignores"):
            if entries := getattr(self, key):
                yield from ("", *filter(None, [_HEADINGS.get(key)]), f"{key}:")
                yield from (line for entry in entries for line in _entry_lines(entry))
            elif key in _EXAMPLES:
                yield from ("", _EXAMPLES[key])
        if self.left_out:
            yield from ("", "# Left out:")
            yield from (f"#   {one_line(remark, 300)}" for remark in self.left_out[:_MAX_REMARKS])
            if rest := self.left_out[_MAX_REMARKS:]:
                yield f"#   and {len(rest)} more"


def _entry_lines(entry: dict[str, Any]) -> list[str]:
    """The YAML lines of one list entry, with its comment on the first."""
    first, *rest = _mapping_lines({key: value for key, value in entry.items() if key != "#"})
    comment = f"  # {one_line(entry['#'])}" if entry.get("#") else ""
    return [f"  - {first}{comment}", *(f"    {line}" for line in rest)]


def _mapping_lines(values: dict[str, Any]) -> Iterator[str]:
    """The YAML lines of a mapping, without its None values. Text is quoted as in JSON, so it stays text."""
    for key, value in values.items():
        if isinstance(value, dict):
            yield from (f"{key}:", *(f"  {line}" for line in _mapping_lines(value)))
        elif isinstance(value, list):
            yield from (f"{key}:", *(f"  - {json_text(item)}" for item in value))
        elif value is not None:
            yield f"{key}: {json_text(value)}"


def _yaml_word(text: str) -> str:
    """A tag or a check's id for a YAML list, in quotes unless it is of a usual form."""
    return text if re.fullmatch(r"(wcag|axe-|best-)[a-z0-9-]+", text) else json_text(text)
