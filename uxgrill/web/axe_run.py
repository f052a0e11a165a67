"""Runs axe in a page and its frames, and joins the results."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from attrs import evolve

from uxgrill.support.deadline import Deadline
from uxgrill.web.frames import PageFrame, read_frames
from uxgrill.web.realm import Realm
from uxgrill_core.driver import A11yRequest
from uxgrill_core.schema import AxeResults, AxeRule, from_json

# A page meets these when any one of its documents does.
_MET_ANYWHERE = ("landmark-one-main", "page-has-heading-one")


def run_axe(
    frame: PageFrame,
    request: A11yRequest,
    inject: Callable[[Realm, float], None],
    deadline: Deadline,
    context: Any = None,
) -> AxeResults:
    """`context` is what axe in the parent frame says about this one."""
    if not frame.call("has-axe", deadline):
        inject(frame.realm, deadline.left)
    answer = frame.call(
        "axe", deadline, tags=request.tags, rules=request.rules, off=request.off, context=context
    )
    own = from_json(answer, AxeResults)
    own = evolve(own, violations=_placed(own.violations, frame), incomplete=_placed(own.incomplete, frame))

    hosts = frame.hosts(deadline)
    contexts = frame.call("axe-frame-contexts", deadline) if hosts else []
    exposed = [(index, host) for index, host in enumerate(hosts) if host.in_scope and contexts[index]]
    # axe waits on timers, and these never fire in a sandbox that allows no scripts.
    left_out = [host.element.name for _, host in exposed if not host.scripted]
    # The landmark around a frame's content is in the outer document, where a run in the frame cannot see it.
    in_frames = evolve(request, off=(*request.off, "region"))
    results = read_frames(
        frame,
        [(index, host) for index, host in exposed if host.scripted],
        lambda child, index, allowance: run_axe(child, in_frames, inject, allowance, contexts[index]),
        left_out,
        deadline,
    )
    inner = list(results)
    parts = [own, *inner]

    crashed = {rule for part in parts for rule in part.crashed}
    return AxeResults(
        rules=tuple(sorted(set(own.rules) - crashed)),
        violations=_joined(_violations_of_page(own, inner)),
        incomplete=_joined(rule for part in parts for rule in part.incomplete),
        crashed=tuple(sorted(crashed)),
        frames_left_out=(*left_out, *(name for part in parts for name in part.frames_left_out)),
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
