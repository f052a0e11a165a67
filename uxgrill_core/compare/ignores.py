"""Applies a run's ignore rules to its findings, and reports the rules that are unused or expired."""

import re
from fnmatch import fnmatchcase

from attrs import frozen

from uxgrill_core.compare.finding_fields import classes_of, name_of, selector_of, tag_of, visit_names
from uxgrill_core.measures import catalogue_id
from uxgrill_core.schema.decision import Ignore
from uxgrill_core.schema.finding import Finding
from uxgrill_core.schema.run import Run

_BY_CLASS = re.compile(r"([\w-]*)((?:\.[\w-]+)+)")


@frozen
class Ignored:
    """The result of applying ignore rules. `by_fingerprint` has the first rule that covers each finding."""

    by_fingerprint: dict[str, Ignore]
    unused: tuple[Ignore, ...]
    expired: tuple[Ignore, ...]

    def __contains__(self, finding: Finding) -> bool:
        return finding.fingerprint in self.by_fingerprint

    @property
    def warnings(self) -> tuple[str, ...]:
        return (
            *(f"the ignore of {i.label} ran out on {i.expires}, and no longer applies" for i in self.expired),
            *(f"the ignore of {i.label} matched no finding in what was measured" for i in self.unused),
        )


def apply_ignores(run: Run) -> Ignored:
    """Finds the findings that a run's ignores cover. Expiry goes by the run's date, not by today's."""
    header = run.record.header
    today = header.timestamp[:10]
    covered: dict[str, Ignore] = {}
    unused, expired = [], []
    for ignore in header.settings.ignores:
        if ignore.expires and ignore.expires < today:
            expired.append(ignore)
        elif found := [finding.fingerprint for finding in run.findings if _covers(ignore, finding)]:
            covered = dict.fromkeys(found, ignore) | covered
        else:
            unused.append(ignore)
    return Ignored(covered, tuple(unused), tuple(expired))


def matches(pattern: str, text: str) -> bool:
    """Whether a text matches a pattern with `*`. Brackets and `?` are literal, as locators contain them."""
    return fnmatchcase(text, pattern.replace("[", "[[]").replace("?", "[?]"))


def _covers(ignore: Ignore, finding: Finding) -> bool:
    check, check_id = ignore.check, finding.check_id
    if check and check != catalogue_id(check_id) and not matches(check, check_id):
        return False
    route, viewport = visit_names(finding)
    is_on_route = not ignore.route or matches(ignore.route, route)
    is_at_viewport = not ignore.viewport or matches(ignore.viewport, viewport)
    return is_on_route and is_at_viewport and (not ignore.element or _is_or_lies_in(ignore.element, finding))


def _is_or_lies_in(element: str, finding: Finding) -> bool:
    """Whether a finding's element, or an ancestor of it, is the one that an ignore's `element` names."""
    if by_class := _BY_CLASS.fullmatch(element):
        tag, classes = by_class[1], by_class[2].split(".")[1:]
        if tag in ("", tag_of(finding)) and set(classes) <= set(classes_of(finding)):
            return True
    selector = selector_of(finding)
    names = (name_of(finding), selector) if selector else ()
    return any(matches(element, name) or matches(f"{element} *", name) for name in names)
