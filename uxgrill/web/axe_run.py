"""Runs axe in a page and its frames, and joins the results."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from attrs import evolve

from uxgrill.support.deadline import Deadline
from uxgrill.web.devtools import Devtools
from uxgrill.web.frames import PageFrame, read_frames
from uxgrill.web.inner_roles import inner_roles
from uxgrill.web.realm import Realm
from uxgrill_core.css.contrast import CLEAR_RATIO
from uxgrill_core.driver import A11yRequest
from uxgrill_core.schema import AxeResults, AxeRule, Element, from_json

# A page meets these when any one of its documents does.
_MET_ANYWHERE = ("landmark-one-main", "page-has-heading-one")


def run_axe(
    frame: PageFrame,
    request: A11yRequest,
    inject: Callable[[Realm, float], None],
    devtools: Devtools | None,
    deadline: Deadline,
    context: Any = None,
) -> AxeResults:
    """`context` is what axe in the parent frame says about this one."""
    if not frame.call("has-axe", deadline):
        inject(frame.realm, deadline.left)
    own = _run_in(frame, request, devtools, deadline, context)

    hosts = frame.hosts(deadline)
    contexts = frame.call("axe-frame-contexts", deadline) if hosts else []
    exposed = [(index, host) for index, host in enumerate(hosts) if host.in_scope and contexts[index]]
    left_out: list[str] = []
    # The landmark around a frame's content is in the outer document, where a run in the frame cannot see it.
    in_frames = evolve(request, off=(*request.off, "region"))
    results = read_frames(
        frame,
        exposed,
        lambda child, index, allowance: run_axe(
            child, in_frames, inject, devtools, allowance, contexts[index]
        ),
        left_out,
        deadline,
    )
    inner = list(results)
    parts = [own, *inner]

    unread = (host for _, host in exposed if host.element.name in left_out)
    own_unread = [host.element.name for host in unread if host.is_own and host.visible and host.loaded]
    crashed = {rule for part in parts for rule in part.crashed}
    return AxeResults(
        rules=tuple(sorted(set(own.rules) - crashed)),
        violations=_joined(_violations_of_page(own, inner)),
        incomplete=_joined(rule for part in parts for rule in part.incomplete),
        crashed=tuple(sorted(crashed)),
        frames_left_out=(*left_out, *(name for part in parts for name in part.frames_left_out)),
        own_frames_unread=(*own_unread, *(name for part in parts for name in part.own_frames_unread)),
        unjudged=tuple(text for part in parts for text in part.unjudged),
        inner_roles=any(part.inner_roles for part in parts),
    )


def _run_in(
    frame: PageFrame, request: A11yRequest, devtools: Devtools | None, deadline: Deadline, context: Any
) -> AxeResults:
    """Asking the browser for roles is slow, so it is asked only about elements near a fault."""
    arguments = {
        "tags": request.tags,
        "rules": request.rules,
        "off": request.off,
        "clear_ratio": CLEAR_RATIO,
        "context": context,
    }
    answer, roles = frame.call("axe", deadline, **arguments), {}
    if devtools and (custom := answer.get("custom_elements")):
        in_page = {frame.place(Element("", selector)).selector: selector for selector in custom}
        roles = {in_page[key]: role for key, role in inner_roles(devtools, list(in_page), deadline).items()}
    if roles:
        answer = frame.call("axe", deadline, roles=roles, **arguments)
    results = from_json(answer, AxeResults)
    return evolve(
        results,
        violations=_placed(results.violations, frame),
        incomplete=_placed(results.incomplete, frame),
        unjudged=tuple(evolve(text, element=frame.place(text.element)) for text in results.unjudged),
        inner_roles=bool(roles),
    )


def joined_results(one: AxeResults, other: AxeResults) -> AxeResults:
    """Of two runs on different parts of one page."""
    crashed = {*one.crashed, *other.crashed}
    return evolve(
        one,
        rules=tuple(rule for rule in one.rules if rule not in crashed),
        violations=_joined((*one.violations, *other.violations)),
        incomplete=_joined((*one.incomplete, *other.incomplete)),
        crashed=tuple(sorted(crashed)),
        frames_left_out=one.frames_left_out + other.frames_left_out,
        own_frames_unread=one.own_frames_unread + other.own_frames_unread,
        unjudged=one.unjudged + other.unjudged,
        inner_roles=one.inner_roles or other.inner_roles,
    )


def _violations_of_page(own: AxeResults, inner: Sequence[AxeResults]) -> Iterator[AxeRule]:
    broken_in_frames = [{rule.id for rule in part.violations} for part in inner]
    for rule in own.violations:
        if rule.id not in _MET_ANYWHERE or all(rule.id in broken for broken in broken_in_frames):
            yield rule
    yield from (rule for part in inner for rule in part.violations if rule.id not in _MET_ANYWHERE)


def _placed(rules: tuple[AxeRule, ...], frame: PageFrame) -> tuple[AxeRule, ...]:
    return tuple(
        evolve(rule, nodes=tuple(evolve(node, element=frame.place(node.element)) for node in rule.nodes))
        for rule in rules
    )


def _joined(rules: Iterable[AxeRule]) -> tuple[AxeRule, ...]:
    by_id: dict[str, AxeRule] = {}
    for rule in rules:
        earlier = by_id.get(rule.id)
        by_id[rule.id] = evolve(rule, nodes=earlier.nodes + rule.nodes) if earlier else rule
    return tuple(by_id.values())
