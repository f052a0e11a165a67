"""Runs axe in a page and its frames, and joins the results."""

import functools
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from attrs import evolve

from uxgrill.support.deadline import Deadline
from uxgrill.web.closed_roots import reveal_closed_roots
from uxgrill.web.devtools import Devtools, find_object
from uxgrill.web.frames import FrameElement, PageFrame, read_frames
from uxgrill.web.realm import Realm
from uxgrill_core.css.contrast import CLEAR_RATIO
from uxgrill_core.driver import A11yRequest
from uxgrill_core.schema import AxeResults, AxeRule, Element, from_json

# A page meets these when any one of its documents does.
_PAGE_WIDE_RULES = ("landmark-one-main", "page-has-heading-one")

_MAX_ROLE_LOOKUPS = 500
_NO_ROLE = ("generic", "none")


def load_axe(frame: PageFrame, inject: Callable[[Realm, float], None], deadline: Deadline) -> None:
    """Install axe in a document, unless it is there."""
    if not frame.call("has-axe", deadline):
        inject(frame.realm, deadline.left)


def run_axe(
    frame: PageFrame,
    request: A11yRequest,
    inject: Callable[[Realm, float], None],
    devtools: Devtools | None,
    deadline: Deadline,
    context: Any = None,
) -> AxeResults:
    """Run axe in a document and in all its frames. `context` is what axe in the parent says of this one."""
    load_axe(frame, inject, deadline)
    own = _run_in_document(frame, request, devtools, deadline, context)

    hosts = frame.hosts(deadline)
    contexts = frame.call("axe-frame-contexts", deadline) if hosts else []
    exposed = [host for host in hosts if host.in_scope and contexts[host.index]]
    # The landmark around a frame's content is in the outer document, where a run in the frame cannot see it.
    in_frames = evolve(request, off=(*request.off, "region"))

    def read(child: PageFrame, host: FrameElement, limit: Deadline) -> AxeResults:
        if not host.visible:  # those of a visible frame were revealed with the page's structure
            reveal_closed_roots(child.realm, limit)
        return run_axe(child, in_frames, inject, devtools, limit, contexts[host.index])

    inner, left_out = read_frames(frame, exposed, read, deadline)
    unread = (host for host in exposed if host.element.name in left_out)
    own_unread = [host.element.name for host in unread if host.is_own and host.visible and host.loaded]
    rules = tuple(sorted(set(own.rules)))
    own = evolve(own, rules=rules, frames_left_out=tuple(left_out), own_frames_unread=tuple(own_unread))
    return evolve(joined_results(own, *inner), violations=_merge_by_rule(_violations_of_page(own, inner)))


def _run_in_document(
    frame: PageFrame, request: A11yRequest, devtools: Devtools | None, deadline: Deadline, context: Any
) -> AxeResults:
    """Run axe in one document, and again if custom elements near a violation turn out to have roles.

    Asking the browser for roles is slow, so it is not asked about any other element.
    """
    chosen = {"tags": request.tags, "rules": request.rules, "off": request.off}
    run = functools.partial(frame.call, "axe", deadline, **chosen, clear_ratio=CLEAR_RATIO, context=context)
    answer, roles = run(), {}
    if devtools and (custom := answer.get("custom_elements")):
        in_page = {frame.place(Element("", selector)).selector: selector for selector in custom}
        found = _custom_roles(devtools, list(in_page), deadline)
        roles = {in_page[selector]: role for selector, role in found.items()}
    if roles:
        answer = run(roles=roles)
    results = from_json(answer, AxeResults)
    return evolve(
        results,
        violations=_placed(results.violations, frame),
        incomplete=_placed(results.incomplete, frame),
        unjudged=tuple(evolve(text, element=frame.place(text.element)) for text in results.unjudged),
        inner_roles=bool(roles),
    )


def joined_results(*parts: AxeResults) -> AxeResults:
    """Join axe's runs on different parts of one page. The first part says which rules ran."""
    crashed = {rule for part in parts for rule in part.crashed}
    return evolve(
        parts[0],
        rules=tuple(rule for rule in parts[0].rules if rule not in crashed),
        violations=_merge_by_rule(rule for part in parts for rule in part.violations),
        incomplete=_merge_by_rule(rule for part in parts for rule in part.incomplete),
        crashed=tuple(sorted(crashed)),
        frames_left_out=tuple(name for part in parts for name in part.frames_left_out),
        own_frames_unread=tuple(name for part in parts for name in part.own_frames_unread),
        unjudged=tuple(text for part in parts for text in part.unjudged),
        inner_roles=any(part.inner_roles for part in parts),
    )


def _violations_of_page(own: AxeResults, inner: Sequence[AxeResults]) -> Iterator[AxeRule]:
    """The violations of a document and its frames, without page-wide rules that any of them meets."""
    broken_in_frames = [{rule.id for rule in part.violations} for part in inner]
    for rule in own.violations:
        if rule.id not in _PAGE_WIDE_RULES or all(rule.id in broken for broken in broken_in_frames):
            yield rule
    yield from (rule for part in inner for rule in part.violations if rule.id not in _PAGE_WIDE_RULES)


def _placed(rules: tuple[AxeRule, ...], frame: PageFrame) -> tuple[AxeRule, ...]:
    """Make the selectors and boxes in a frame's results relative to the whole page."""
    return tuple(
        evolve(rule, nodes=tuple(evolve(node, element=frame.place(node.element)) for node in rule.nodes))
        for rule in rules
    )


def _merge_by_rule(rules: Iterable[AxeRule]) -> tuple[AxeRule, ...]:
    by_id: dict[str, AxeRule] = {}
    for rule in rules:
        earlier = by_id.get(rule.id)
        by_id[rule.id] = evolve(rule, nodes=earlier.nodes + rule.nodes) if earlier else rule
    return tuple(by_id.values())


def _custom_roles(send: Devtools, selectors: Sequence[str], deadline: Deadline) -> dict[str, dict[str, str]]:
    """By selector, the role and name that custom elements have set through `ElementInternals`.

    Only the browser's accessibility tree tells these. The result has the form in which axe reads them.
    """
    found = {}
    for selector in selectors[:_MAX_ROLE_LOOKUPS]:
        if not (element := find_object(send, selector, deadline)):
            continue
        request = {"objectId": element, "fetchRelatives": False}
        node = send("Accessibility.getPartialAXTree", request, deadline.left)["nodes"][0]
        role, name = node.get("role", {}), node.get("name", {}).get("value")
        if role.get("type") == "role" and role["value"] not in _NO_ROLE:
            found[selector] = {"role": role["value"], **({"ariaLabel": name} if name else {})}
    return found
