"""The points of a journey at which the route checks run, and the names that they go by."""

import re
from collections import Counter
from collections.abc import Sequence

from uxgrill.inputs.yaml_tree import Value
from uxgrill_core.schema.manifest import AuditPoint
from uxgrill_core.schema.steps import BuiltInStep, Selector, Step

_AUDIT = re.compile(r"\s*audit(?:\s+(.*))?", re.IGNORECASE | re.DOTALL)


def point_name(entry: Value) -> str | None:
    """NAME if the entry is `audit NAME`, and None for a step."""
    if (match := _AUDIT.fullmatch(entry.text() or "")) is None:
        return None
    name = " ".join((match[1] or "").split()).strip("\"'")
    if not name:
        entry.defect("audit needs a name for the state, such as: audit payment-dialog")
    return name


def audit_points(
    journey: str, steps: Sequence[Step], named: Sequence[tuple[str, int]], *, each_step: bool
) -> tuple[AuditPoint, ...]:
    """A step's state is named by what the step does, so that inserting a step renames no other."""
    points = [AuditPoint(f"{journey}: {name}", after) for name, after in named]
    taken, ranks = {after for _, after in named}, Counter[str]()
    for after, step in enumerate(steps if each_step else (), 1):
        ranks[gist := _gist(step)] += 1
        if after not in taken:
            rank = f" ({ranks[gist]})" if ranks[gist] > 1 else ""
            points.append(AuditPoint(f"{journey}: after {gist}{rank}", after, required=False))
    return tuple(sorted(points, key=lambda point: point.after))


def _gist(step: Step) -> str:
    """Without what is typed, which may be private."""
    targets = [
        one.source if isinstance(one, Selector) else f"{one.value} {one.name or ''}" for one in step.targets
    ]
    told = step.values if step.does is BuiltInStep.OPEN or step.word == "press" else ()
    return " ".join(" ".join([step.word, *targets, *told]).split())
